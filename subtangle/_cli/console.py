"""Rich on the command's two output streams."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with status 1, which here means bad input.


@contextmanager
def output_console() -> Iterator[Console]:
    """Standard output. As with `open_output`, a failed write is raised here and not at exit."""
    with open(1, "w", errors="backslashreplace", closefd=False) as file:
        yield _Console(file=file)
