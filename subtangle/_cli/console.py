"""Rich on the command's two output streams."""

import sys
from collections.abc import Callable, Iterator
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


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int, str], None]]:
    """Yields `show(step, what)`. The bar is drawn on standard error, only on a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):  # Rich 14.0 ends a disabled bar with a blank line.
        yield lambda step, what: None
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    with Progress(
        *(BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}"),
        console=Console(stderr=True),
        transient=True,
    ) as progress:
        task = progress.add_task("", total=total)
        yield lambda step, what: progress.update(task, completed=step - 1, description=what)
