"""What the command says on standard error, and its exit statuses."""

import errno
import io
import locale
import os
import sys

from subtangle._wording import printable

BAD_INPUT, BAD_USAGE, INTERRUPTED, PIPE_CLOSED = 1, 2, 130, 141


class UsageError(ValueError):
    """Arguments that parse, but cannot be carried out."""


class Messages(io.TextIOBase):
    """Standard error, where a message that cannot be written is dropped.

    So a full disk or a closed terminal never changes the exit status.
    """

    encoding = locale.getpreferredencoding(False)  # Rich draws in ASCII if it has to.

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


def is_terminal(descriptor: int) -> bool:
    if sys.platform == "win32" and os.isatty(descriptor):
        # Windows says that of any character device, NUL included. Only a console has a mode.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return os.isatty(descriptor)


def say(message: str, *more_lines: str) -> None:
    lines = [f"subtangle: {message}", *(line.expandtabs() for line in more_lines)]
    Messages().write("".join(printable(line) + "\n" for line in lines))


def report_failure(error: BaseException, status: int = BAD_INPUT) -> int:
    """Say in one line what went wrong, and return the exit status."""
    if isinstance(error, KeyboardInterrupt):
        return 128 + int(error.args[0]) if error.args else INTERRUPTED  # the signal's number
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
