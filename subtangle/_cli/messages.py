"""What the command says on standard error, and its exit statuses."""

import errno
import io
import locale
import os
import sys

from subtangle._wording import printable

BAD_INPUT = 1
BAD_USAGE = 2
_ENDED_BY_A_SIGNAL = 128  # As in a shell, the signal's number is added to this.
INTERRUPTED = 130
PIPE_CLOSED = 141


class UsageError(ValueError):
    """Arguments that do not parse, or that cannot be carried out."""


class Messages(io.TextIOBase):
    """Standard error, where a message that cannot be written is dropped.

    So a full disk or a closed terminal never changes the exit status.
    """

    encoding = locale.getpreferredencoding(False)  # Rich draws in ASCII if it has to.

    def write(self, text: str) -> int:
        if sys.stderr:  # It is None if it was closed when Python started.
            try:
                # Text that could not be written would stay in the buffer of sys.stderr, and fail
                # again at exit. So each message gets a stream of its own.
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


def say_what_failed(error: BaseException) -> None:
    """Say it in one line. Ctrl-C and a closed pipe are the user's own doing, and need no words."""
    if isinstance(error, KeyboardInterrupt) or _is_a_closed_pipe(error):
        return
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        say(f"{error.filename}: {cause}" if error.filename else cause)
    elif isinstance(error, MemoryError):
        say("not enough memory for this input")
    else:
        say(str(error))


def status_for(error: BaseException, otherwise: int) -> int:
    """The exit status that this kind of error always has, if it has one."""
    if isinstance(error, KeyboardInterrupt):
        # Our own handler gives the signal's number, and Python's gives nothing.
        return _ENDED_BY_A_SIGNAL + int(error.args[0]) if error.args else INTERRUPTED
    if _is_a_closed_pipe(error):
        return PIPE_CLOSED
    if isinstance(error, UsageError | ImportError):
        return BAD_USAGE
    return otherwise


def _is_a_closed_pipe(error: BaseException) -> bool:
    if isinstance(error, BrokenPipeError):
        return True
    # Windows reports it as an invalid argument.
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return os.name == "nt" and is_invalid
