"""A child of the supervisor on Windows. A Job Object holds it and all of its descendants."""

import ctypes
import os
import shutil
import sys
from ctypes import wintypes
from typing import IO

import psutil

from subtangle._stress.run import Program

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE

_CREATE_SUSPENDED = 0x4
_PROCESS_ALL_ACCESS = 0x1FFFFF
_NO_CRASH_DIALOGS = 0x3  # SEM_FAILCRITICALERRORS and SEM_NOGPFAULTERRORBOX


class _MemoryCounters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS. psutil reads it only while the process lives."""

    _fields_ = (
        ("size", wintypes.DWORD),
        ("page_faults", wintypes.DWORD),
        ("peak_working_set", ctypes.c_size_t),
        ("others", ctypes.c_size_t * 7),
    )


class Child:
    """A running program. `peak` is that of its largest process, and is final after `clean_up`."""

    def __init__(self, program: Program, source: IO[bytes]) -> None:
        _kernel.SetErrorMode(_NO_CRASH_DIALOGS)  # Children inherit it. A dialog would be a hang.
        name, *arguments = program.command
        if program.folder:
            name = os.path.join(program.folder, name)
        # Left to itself, Windows would prefer the base python.exe to the active environment's.
        program = program._replace(command=[shutil.which(name) or name, *arguments])
        self.peak = 0
        # Suspended until it is in the job, so that no descendant can start outside it.
        self.process = program.start(source, creationflags=_CREATE_SUSPENDED)
        self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        self._handles = {self.process.pid: _handle_of(self.process.pid)}
        if not _kernel.AssignProcessToJobObject(self._job, self._handles[self.process.pid]):
            self.process.kill()
            raise ctypes.WinError(ctypes.get_last_error())
        psutil.Process(self.process.pid).resume()

    def wait(self) -> None:
        self.process.wait()

    def measure(self, descendants: list[psutil.Process]) -> None:
        """A handle keeps a process's peak known after it ends, so each need be seen only once."""
        for descendant in descendants:
            if descendant.pid not in self._handles:
                self._handles[descendant.pid] = _handle_of(descendant.pid)
        for handle in self._handles.values():
            counters = _MemoryCounters()
            _kernel.K32GetProcessMemoryInfo(handle, ctypes.byref(counters), ctypes.sizeof(counters))
            self.peak = max(self.peak, counters.peak_working_set)

    def kill(self) -> None:
        _kernel.TerminateJobObject(self._job, 1)

    def clean_up(self) -> None:
        self.measure([])
        for handle in (*self._handles.values(), self._job):
            _kernel.CloseHandle(handle)


def _handle_of(pid: int) -> wintypes.HANDLE:
    return wintypes.HANDLE(_kernel.OpenProcess(_PROCESS_ALL_ACCESS, 0, pid))
