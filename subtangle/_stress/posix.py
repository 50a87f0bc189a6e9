"""A child of the supervisor on Linux and macOS: its stack, its peak memory and its descendants."""

import ctypes
import os
import signal
import sys
from contextlib import suppress
from typing import IO

import psutil

from subtangle._stress.run import MB, Program, allowed_stack

assert sys.platform != "win32"
import resource  # noqa: E402

_PR_SET_CHILD_SUBREAPER = 36
_SUPERVISOR_GROWTH = 8 * MB  # how far the supervisor's own peak can lie above its present size


class Child:
    """A running program. `peak` is that of its largest process, and is final after `clean_up`."""

    def __init__(self, program: Program, source: IO[bytes]) -> None:
        if sys.platform == "linux":  # Orphans then become our children, even outside the group.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))
        _, most = resource.getrlimit(resource.RLIMIT_STACK)
        with suppress(ValueError, OSError):  # macOS may refuse. Then the stack stays as it was.
            resource.setrlimit(resource.RLIMIT_STACK, (allowed_stack(program.stack), most))
        self.peak = self._counted_peak = 0
        self._inherited_peak = psutil.Process().memory_info().rss + _SUPERVISOR_GROWTH
        self.process = program.start(source, start_new_session=True)

    def wait(self) -> None:
        _, status, usage = os.wait4(self.process.pid, 0)
        self.process.returncode = os.waitstatus_to_exitcode(status)
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        # The kernel's count starts at the supervisor's peak, so a low one says nothing.
        self._counted_peak = peak if peak > self._inherited_peak else 0

    def measure(self, descendants: list[psutil.Process]) -> None:
        """Not their sum, which would count twice the pages that a fork shares."""
        for descendant in descendants:
            with suppress(psutil.Error):  # It has ended meanwhile.
                self.peak = max(self.peak, descendant.memory_info().rss)

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):  # macOS refuses a group of zombies.
            os.killpg(self.process.pid, signal.SIGKILL)

    def clean_up(self) -> None:
        """After `wait`: end and collect the descendants that are left."""
        self.peak = max(self.peak, self._counted_peak)
        with suppress(ChildProcessError, psutil.AccessDenied):  # The first says that none is left.
            while True:
                os.waitpid(-1, os.WNOHANG)
                for descendant in psutil.Process().children(recursive=True):
                    with suppress(psutil.NoSuchProcess):
                        descendant.kill()
