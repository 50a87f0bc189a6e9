"""Asking a supervisor, which is a small process of its own, to run programs.

There are two reasons for it. On Linux a child's peak memory starts at its parent's peak, and this
process holds large games. And the supervisor cleans up however this process dies.
"""

import errno
import os
import pickle
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from subtangle._stress.program import Allowance, Outcome, Program

_SERVE = """
import sys
scratch, folder_of_subtangle, *search_path = sys.argv[1:]

# Import the very subtangle that is asking, wherever it lies.
sys.path[:] = [folder_of_subtangle, *search_path]
import subtangle

# Other files in that folder must not hide a module of Python's own.
del sys.path[0]
from subtangle._stress.supervisor_server import serve

serve(scratch)
"""
_SECONDS_TO_CLEAN_UP = 5


class NotAProgramError(OSError):
    """The file or its interpreter is missing, or it was built for another system."""


class Supervisor:
    """Runs one program at a time. When it is closed, it removes the folder `scratch`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._running: int | None = None  # the process group of the program that it is running
        folder_of_subtangle = Path(__file__).parents[2]
        # It is kept from the terminal's signals, so that it lives to clean up.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _SERVE, scratch, folder_of_subtangle, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        self._requests = self._process.stdin
        self._replies = self._process.stdout

    def run(self, program: Program, input_path: Path, allowance: Allowance) -> Outcome:
        """Run a program to its end, or until it exceeds its allowance.

        Its standard input is the file itself and no pipe, because solutions may seek in or map it.
        """
        try:
            self._requests.write(pickle.dumps((program, os.fspath(input_path), allowance)))
            self._requests.flush()
            # If the program starts, its process id comes first. Then comes an outcome or an error.
            while isinstance(reply := pickle.load(self._replies), int):
                self._running = reply
        except (OSError, EOFError) as error:
            raise OSError("the process that supervises the solution was ended") from error
        self._running = None
        if isinstance(reply, OSError):
            kind = NotAProgramError if reply.errno in (errno.ENOENT, errno.ENOEXEC) else OSError
            raise kind(self._why_not_started(program, reply)) from reply
        assert isinstance(reply, Outcome)
        return reply

    def stop(self) -> None:
        """End any run at once, also one that another thread is waiting for."""
        with suppress(OSError):
            self._requests.close()

    def close(self) -> None:
        """After `stop`: give the supervisor time to clean up, and then make sure that it ends."""
        with suppress(subprocess.TimeoutExpired):  # It may be frozen.
            self._process.wait(_SECONDS_TO_CLEAN_UP)
        self._process.kill()
        # If it was killed, it has not ended its program. On Windows the program's job does that.
        was_killed = self._process.wait() != 0
        if was_killed and self._running and sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._running, signal.SIGKILL)
        self._replies.close()

    def _why_not_started(self, program: Program, error: OSError) -> str:
        was_built_by_us = program.folder and program.command[0].startswith("./")
        if was_built_by_us and error.errno == errno.EACCES and _is_noexec(self._scratch):
            return (
                f"no program can run in the temporary folder {self._scratch.parent}, which is "
                "mounted noexec; name another with TMPDIR"
            )
        return (
            f"cannot run '{program.command[0]}': {error.strerror}; give a source file, or after -- "
            "a program and its arguments as separate words, like ./a.out or python3 solution.py"
        )


def _is_noexec(folder: Path) -> bool:
    return sys.platform == "linux" and bool(os.statvfs(folder).f_flag & os.ST_NOEXEC)
