"""The command's input and output."""

import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import IO, BinaryIO

    from _typeshed import ReadableBuffer, WriteableBuffer


class _WaitingFile(io.FileIO):
    """A file that waits for its data even if its descriptor is non-blocking.

    Otherwise a pause would read as the end of the input. The descriptor is shared with the program
    that started us, so it is not ours to make blocking.
    """

    def readinto(self, buffer: "WriteableBuffer") -> int:
        while (count := super().readinto(buffer)) is None:
            _wait(readable=[self], writable=[])
        return count

    def write(self, data: "ReadableBuffer") -> int:
        while (count := super().write(data)) is None:
            _wait(readable=[], writable=[self])
        return count


def _wait(readable: list[io.FileIO], writable: list[io.FileIO]) -> None:
    import select

    select.select(readable, writable, [])


def name_of_input(path: str) -> str:
    return "standard input" if path == "-" else path


def open_input(path: str, encoding: str | None = None) -> "IO[bytes] | IO[str]":
    """A file, or standard input for "-", with its line ends as they are."""
    try:
        raw_file = _WaitingFile(0, closefd=False) if path == "-" else _WaitingFile(path)
        file = io.BufferedReader(raw_file)
    except OSError as error:
        error.filename = name_of_input(path)
        raise
    if file.isatty():  # `is_terminal` is more exact on Windows, but costs an import.
        from subtangle._cli.messages import is_terminal, say

        if is_terminal(file.fileno()):
            end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
            say(f"reading the input from the terminal; end it with {end}, or see --help")
    # A byte that does not decode becomes U+FFFD, which the reader refuses with its line.
    return io.TextIOWrapper(file, encoding, errors="replace", newline="") if encoding else file


def open_output() -> "BinaryIO":
    """Standard output with a buffer of its own: a failed write is raised here, not at exit."""
    return io.BufferedWriter(_WaitingFile(1, "w", closefd=False))


def print_winners(first_player_wins: "Iterable[bool]") -> None:
    # Nothing is printed until the end, so that a misread file yields no verdict.
    answers = bytearray()
    for wins in first_player_wins:
        answers += b"T\n" if wins else b"N\n"
    with open_output() as output:
        output.write(answers)


def open_text_output() -> "IO[str]":
    if sys.platform == "win32":  # Only `open` knows how to write Unicode to a Windows console.
        return open(1, "w", errors="backslashreplace", closefd=False)
    return io.TextIOWrapper(open_output(), errors="backslashreplace")
