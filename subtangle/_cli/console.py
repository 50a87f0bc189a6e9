"""Rich on the command's two output streams."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.segment import Segments
from rich.text import Text

from subtangle._cli.messages import Messages, is_terminal
from subtangle._cli.streams import open_text_output
from subtangle._wording import printable


class _Console(Console):
    def __init__(self, file: Any) -> None:
        super().__init__(file=file)
        if self.width < 1:  # With COLUMNS=0, Rich makes it 0, or -1 on an old Windows console.
            self.width = 79 if self.legacy_windows else 80  # as Rich does when it knows no width

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with status 1, which here means bad input.


@contextmanager
def output_console() -> Iterator[Console]:
    """Standard output. As with `open_output`, a failed write is raised here and not at exit."""
    with open_text_output() as file:
        yield _Console(file)


def print_lines(console: Console, lines: Iterable[Text]) -> None:
    """Print lines that already fit the width, without the slow layout of `console.print`."""
    text = Text("\n").join(lines)
    console.print(Segments(text.render(console, end="\n")), crop=False)


@contextmanager
def progress_bar(count_steps: Callable[[], int]) -> Iterator[Callable[[int, str], None]]:
    """Show a bar if standard error is a terminal.

    The block gets a function to call with the number of steps done and the name of the present one.
    """
    if not is_terminal(2):  # Disabling Rich's bar is not enough: 14.0 then prints a blank line.
        yield lambda done, step: None
        return
    from rich import progress

    bar = progress.Progress(
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=_Console(Messages()),
        transient=True,
    )
    with bar:
        task = bar.add_task("", total=count_steps())
        yield lambda done, step: bar.update(task, completed=done, description=printable(step))
