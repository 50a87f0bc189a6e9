"""A child of the supervisor on Linux and macOS: its stack, what it uses, and its descendants."""

import ctypes
import os
import shlex
import signal
import sys
from contextlib import suppress
from functools import partial
from typing import IO

import psutil

from subtangle._stress.program import MB, Program, allowed_stack

assert sys.platform != "win32"
import resource  # noqa: E402

_PR_SET_PDEATHSIG = 1  # These two are operations of Linux's prctl.
_PR_SET_CHILD_SUBREAPER = 36
_SHELL_CANNOT_START = (126, 127)  # exit statuses
_BYTES_IN_A_UNIT_OF_MAXRSS = 1 if sys.platform == "darwin" else 1024
_SUPERVISOR_GROWTH = 8 * MB  # how far the supervisor's own peak can lie above its present size


def _raise_the_stack(program: Program) -> Program | None:
    """Set the limit on the stack that the program will inherit.

    If the system refuses, return a shell that sets the limit and then starts the program.
    """
    if program.stack is None:
        return None
    size = allowed_stack(program.stack)
    _, hard_limit = resource.getrlimit(resource.RLIMIT_STACK)
    try:
        resource.setrlimit(resource.RLIMIT_STACK, (size, hard_limit))
    except (ValueError, OSError):  # macOS refuses this to CPython, but not to a shell.
        return _behind_a_shell(program, size)
    return None


def _behind_a_shell(program: Program, stack: int) -> Program:
    # macOS removes the DYLD_ variables when it starts /bin/sh, so the shell has to set them again.
    exports = [
        shlex.join(["export", f"{name}={value}"])
        for name, value in program.whole_environment.items()
        if name.startswith("DYLD_")
    ]
    script = "; ".join([f"ulimit -s {stack // 1024}", *exports, 'exec "$@"'])
    return program._replace(command=["/bin/sh", "-c", script, "sh", *program.command])


def _forbid_core_dumps() -> None:
    """Shrinking can crash a solution hundreds of times, and no crash should leave a file.

    If dumps go to a collecting program, Linux ignores a limit of 0, but not one of 1 byte.
    """
    _, hard_limit = resource.getrlimit(resource.RLIMIT_CORE)
    soft_limit = 0 if hard_limit == 0 else 1
    resource.setrlimit(resource.RLIMIT_CORE, (soft_limit, hard_limit))


class Child:
    """A running program. `peak` and `cpu_seconds` are as in `Outcome`, once it is cleaned up."""

    def __init__(self, program: Program, stdin: IO[bytes]) -> None:
        die_with_us = None
        if sys.platform == "linux":
            prctl = ctypes.CDLL(None).prctl
            prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]
            # A process whose parent ends then becomes our child, so that we can still end it.
            prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
            die_with_us = partial(prctl, _PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
        _forbid_core_dumps()
        self._program = program
        self._stdin = stdin
        self._shell = _raise_the_stack(program)
        self.peak = 0
        self.cpu_seconds = 0.0
        self._inherited_peak = psutil.Process().memory_info().rss + _SUPERVISOR_GROWTH
        first = self._shell or program
        self.process = first.start(stdin, start_new_session=True, preexec_fn=die_with_us)

    def wait(self) -> None:
        _, status, self._usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)

    def measure(self, processes: list[psutil.Process]) -> None:
        """Update the CPU time, which is their sum, and the peak, which is that of the largest.

        A sum of their memory would count twice the pages that a fork shares.
        """
        seconds = 0.0
        for process in processes:
            with suppress(psutil.Error):  # It has ended meanwhile.
                times = process.cpu_times()
                seconds += times.user + times.system + times.children_user + times.children_system
                self.peak = max(self.peak, process.memory_info().rss)
        self.cpu_seconds = max(self.cpu_seconds, seconds)

    @staticmethod
    def is_waiting_for_a_core(processes: list[psutil.Process]) -> bool:
        """Whether some thread would run if a core were free. Only Linux tells that."""
        if sys.platform != "linux":
            return False
        for process in processes:
            with suppress(psutil.Error):
                threads = (psutil.Process(thread.id) for thread in process.threads())
                if any(thread.status() == psutil.STATUS_RUNNING for thread in threads):
                    return True
        return False

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies.
            os.killpg(self.process.pid, signal.SIGKILL)

    def clean_up(self) -> None:
        """After `wait`: take the final figures, and end the descendants that are left."""
        self.cpu_seconds = max(self.cpu_seconds, self._usage.ru_utime + self._usage.ru_stime)
        peak = self._usage.ru_maxrss * _BYTES_IN_A_UNIT_OF_MAXRSS
        # This peak covers the program and the children that it waited for. It starts at the
        # supervisor's own, about 25 MB, so below that only the samples count.
        if peak > self._inherited_peak:
            self.peak = max(self.peak, peak)
        self._end_descendants()
        if self._shell and self.process.returncode in _SHELL_CANNOT_START:
            self._raise_if_it_cannot_start()

    def _raise_if_it_cannot_start(self) -> None:
        """Start the program without the shell, only to see whether that raises an OSError.

        The shell's exit status does not settle this, because a program can exit with it too.
        """
        with self._program.start(self._stdin) as process:
            process.kill()

    @staticmethod
    def _end_descendants() -> None:
        # `waitpid` collects one that has ended. Its ChildProcessError says that none is left.
        with suppress(ChildProcessError, psutil.AccessDenied):
            while True:
                os.waitpid(-1, os.WNOHANG)
                for descendant in psutil.Process().children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        descendant.kill()
