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

_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_SHELL_CANNOT_START = (126, 127)
_SUPERVISOR_GROWTH = 8 * MB  # how far the supervisor's own peak can lie above its present size


def _raise_the_stack(program: Program) -> Program | None:
    """Sets the limit that the program will inherit, or else returns a shell that will do that."""
    if program.stack is None:
        return None
    size, (_, most) = allowed_stack(program.stack), resource.getrlimit(resource.RLIMIT_STACK)
    with suppress(ValueError, OSError):  # macOS refuses this to CPython, but not to a shell.
        resource.setrlimit(resource.RLIMIT_STACK, (size, most))
        return None
    # macOS keeps the loader's settings from its own shell, so the shell has to set them again.
    settings = program.whole_environment.items()
    exports = [shlex.join(["export", f"{name}={x}"]) for name, x in settings if name[:5] == "DYLD_"]
    script = "; ".join([f"ulimit -s {size // 1024}", *exports, 'exec "$@"'])
    return program._replace(command=["/bin/sh", "-c", script, "sh", *program.command])


def _forbid_core_dumps() -> None:
    """Shrinking can crash a solution hundreds of times.

    If dumps go to a collecting program, Linux ignores a limit of 0, but not one of 1 byte.
    """
    _, most = resource.getrlimit(resource.RLIMIT_CORE)
    resource.setrlimit(resource.RLIMIT_CORE, (1 if most else 0, most))


class Child:
    """A running program. `peak` and `processor` are as in `Outcome`, and final after `clean_up`."""

    def __init__(self, program: Program, source: IO[bytes]) -> None:
        die_with_us = None
        if sys.platform == "linux":
            prctl = ctypes.CDLL(None).prctl
            prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]
            # Orphans then become our children, even outside the group.
            prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
            die_with_us = partial(prctl, _PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
        _forbid_core_dumps()
        self._program, self._source, self._shell = program, source, _raise_the_stack(program)
        self.peak, self.processor = 0, 0.0
        self._inherited_peak = psutil.Process().memory_info().rss + _SUPERVISOR_GROWTH
        first = self._shell or program
        self.process = first.start(source, start_new_session=True, preexec_fn=die_with_us)

    def wait(self) -> None:
        _, status, self._usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)

    def measure(self, processes: list[psutil.Process]) -> None:
        """Memory is not summed, which would count twice the pages that a fork shares."""
        seconds = 0.0
        for process in processes:
            with suppress(psutil.Error):  # It has ended meanwhile.
                seconds += sum(process.cpu_times()[:4])  # its own, and its ended children's
                self.peak = max(self.peak, process.memory_info().rss)
        self.processor = max(self.processor, seconds)

    @staticmethod
    def is_ready(processes: list[psutil.Process]) -> bool:
        """Whether some thread only lacks a free core. Linux alone tells."""
        for process in processes if sys.platform == "linux" else []:
            with suppress(psutil.Error):
                threads = (psutil.Process(thread.id) for thread in process.threads())
                if any(thread.status() == psutil.STATUS_RUNNING for thread in threads):
                    return True
        return False

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies.
            os.killpg(self.process.pid, signal.SIGKILL)

    def clean_up(self) -> None:
        """After `wait`: end and collect the descendants that are left."""
        self.processor = max(self.processor, self._usage.ru_utime + self._usage.ru_stime)
        peak = self._usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        # This peak covers the program and the children that it waited for. It starts at the
        # supervisor's own, about 25 MB, so below that only the samples count.
        if peak > self._inherited_peak:
            self.peak = max(self.peak, peak)
        self._end_descendants()
        # With these statuses the shell says that it cannot start a program, but a program can exit
        # with them too. Starting it without the shell raises an error only in the first case.
        if self._shell and self.process.returncode in _SHELL_CANNOT_START:
            with self._program.start(self._source) as process:
                process.kill()

    @staticmethod
    def _end_descendants() -> None:
        with suppress(ChildProcessError, psutil.AccessDenied):  # The first says that none is left.
            while True:
                os.waitpid(-1, os.WNOHANG)
                for descendant in psutil.Process().children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        descendant.kill()
