"""The command's input, output and messages."""

import errno
import io
import os
import sys

from subtangle._wording import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any, BinaryIO

    from _typeshed import ReadableBuffer, WriteableBuffer

BAD_INPUT, BAD_USAGE, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


class UsageError(ValueError):
    """Arguments that parse, but cannot be carried out."""


class Stopped(KeyboardInterrupt):
    """SIGTERM or SIGHUP, handled like Ctrl-C. Its argument is the signal's number."""


class _WaitingFile(io.FileIO):
    """Waits when its descriptor is non-blocking, where a pause would read as the end of the input.

    The descriptor is shared with the caller, so it is not ours to make blocking.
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


def open_input(path: str, encoding: str | None = None) -> "IO[bytes] | IO[str]":
    """A file, or standard input for "-", with its line ends as they are."""
    try:
        file = io.BufferedReader(_WaitingFile(0 if path == "-" else path, closefd=path != "-"))
    except OSError as error:
        error.filename = "standard input" if path == "-" else path
        raise
    if is_terminal(file.fileno()):
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        say(f"reading the input from the terminal; end it with {end}, or see --help")
    # A byte that does not decode becomes U+FFFD, which the reader refuses with its line.
    return io.TextIOWrapper(file, encoding, "replace", newline="") if encoding else file


def open_output() -> "BinaryIO":
    """Standard output with a buffer of its own: a failed write is raised here, not at exit."""
    return io.BufferedWriter(_WaitingFile(1, "w", closefd=False))


def open_text_output() -> "IO[str]":
    if sys.platform == "win32":  # Only `open` knows how to write Unicode to a Windows console.
        return open(1, "w", errors="backslashreplace", closefd=False)
    return io.TextIOWrapper(open_output(), errors="backslashreplace")


def refuse_to_overwrite(input_path: str, output_path: str, role: str = "the input") -> None:
    try:
        same = os.path.samestat(
            os.stat(0 if input_path == "-" else input_path), os.stat(output_path)
        )
    except OSError:  # One is missing, which is either fine or reported when it is opened.
        return
    if same:
        raise UsageError(f"{output_path} is {role}, and will not be overwritten")


def is_terminal(descriptor: int) -> bool:
    if sys.platform == "win32" and os.isatty(descriptor):
        # Windows says that of any character device, NUL included. Only a console has a mode.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return os.isatty(descriptor)


class _Messages(io.TextIOBase):
    """Standard error, where a message that cannot be written is dropped.

    So a full disk or a closed terminal never changes the exit status.
    """

    def write(self, text: str) -> int:
        if sys.stderr:  # It is None if it was closed when Python started.
            try:
                # A stream of its own, since what stayed in Python's would fail again at exit.
                with open(2, "w", errors="backslashreplace", closefd=False) as stream:
                    stream.write(text)
            except OSError:
                pass
        return len(text)

    def isatty(self) -> bool:
        return is_terminal(2)

    def fileno(self) -> int:
        return 2


def open_messages() -> "Any":
    return _Messages()


def show_lines(lines: list[str]) -> None:
    _Messages().write("".join(printable(line.expandtabs()) + "\n" for line in lines))


def say(message: str) -> None:
    show_lines([f"subtangle: {printable(message)}"])


def report_failure(error: BaseException, status: int = BAD_INPUT) -> int:
    """Say in one line what went wrong, and return the exit status."""
    if isinstance(error, KeyboardInterrupt):
        return 128 + int(error.args[0]) if isinstance(error, Stopped) else INTERRUPTED
    if isinstance(error, OSError):
        # Windows reports a closed pipe as an invalid argument.
        closed_on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or closed_on_windows:
            return PIPE_CLOSED
        cause = error.strerror or str(error)
        say(f"{error.filename}: {cause}" if error.filename else cause)
    elif isinstance(error, MemoryError):
        say("not enough memory for this input")
    else:
        say(str(error))
    return BAD_USAGE if isinstance(error, UsageError | ImportError) else status


def chosen_seed(seed: int | None) -> int:
    """The user's seed, or a fresh one, which is announced so that the run can be repeated."""
    if seed is None:
        seed = int.from_bytes(os.urandom(5))
        say(f"seed {seed}")
    return seed
