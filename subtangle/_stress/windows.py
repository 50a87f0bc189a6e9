"""A child of the supervisor on Windows. A Job Object holds it and all of its descendants."""

import ctypes
import os
import shutil
import sys
import time
from ctypes import wintypes
from typing import IO

import psutil

from subtangle._stress.program import Program

assert sys.platform == "win32"

_kernel = ctypes.WinDLL("kernel32", use_last_error=True)
_kernel.CreateJobObjectW.restype = wintypes.HANDLE
_kernel.OpenProcess.restype = wintypes.HANDLE

_CREATE_SUSPENDED = 0x4
_PROCESS_ALL_ACCESS = 0x1FFFFF
_NO_CRASH_DIALOGS = 0x3  # SEM_FAILCRITICALERRORS and SEM_NOGPFAULTERRORBOX
_KILL_ON_JOB_CLOSE = 0x2000
_EXTENDED_LIMITS = 9  # These two are classes of information about a job.
_BASIC_ACCOUNTING = 1
_STATUS_IF_KILLED = 1
_TICKS_A_SECOND = 10**7
_SECONDS_TO_EMPTY = 5


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only the one field that is set here named."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("basic_limits", ctypes.c_size_t * 4),
        ("classes", wintypes.DWORD * 2),
        ("input_and_output", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
    )


class _JobAccounts(ctypes.Structure):
    """JOBOBJECT_BASIC_ACCOUNTING_INFORMATION. Its times cover processes that no sample saw."""

    _fields_ = (
        ("user_and_kernel_ticks", ctypes.c_int64 * 2),
        ("others", ctypes.c_uint32 * 6),
        ("live_processes", ctypes.c_uint32),
    )


class _MemoryCounters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS. psutil reads it only while the process lives."""

    _fields_ = (
        ("size", ctypes.c_uint32),
        ("page_faults", ctypes.c_uint32),
        ("others", ctypes.c_size_t * 7),
        ("peak_committed", ctypes.c_size_t),  # PeakPagefileUsage, which the judge reads too
    )


class Child:
    """A running program. `peak` and `cpu_seconds` are as in `Outcome`, once it is cleaned up."""

    def __init__(self, program: Program, stdin: IO[bytes]) -> None:
        _kernel.SetErrorMode(_NO_CRASH_DIALOGS)  # Children inherit it. A dialog would be a hang.
        name, *arguments = program.command
        if program.folder:
            name = os.path.join(program.folder, name)
        # Left to itself, Windows would prefer the base python.exe to the active environment's.
        program = program._replace(command=[shutil.which(name) or name, *arguments])
        self.peak = 0
        self.cpu_seconds = 0.0
        # Suspended until it is in the job, so that no descendant can start outside it.
        self.process = program.start(stdin, creationflags=_CREATE_SUSPENDED)
        self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
        # However the supervisor dies, its handle is closed, and that ends the job.
        limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
        size = ctypes.sizeof(limits)
        _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, ctypes.byref(limits), size)
        self._handles = {self.process.pid: _handle_of(self.process.pid)}
        if not _kernel.AssignProcessToJobObject(self._job, self._handles[self.process.pid]):
            self.process.kill()
            raise ctypes.WinError(ctypes.get_last_error())
        psutil.Process(self.process.pid).resume()

    def wait(self) -> None:
        self.process.wait()

    def measure(self, processes: list[psutil.Process]) -> None:
        """Update the CPU time and the peak, from these processes and all that were seen before.

        A handle keeps a process's figures after it ends, so each need be seen only once.
        """
        for process in processes:
            if process.pid not in self._handles:
                self._handles[process.pid] = _handle_of(process.pid)
        ticks = 0
        for handle in self._handles.values():
            counters = _MemoryCounters()
            times = [ctypes.c_uint64() for _ in range(4)]
            _kernel.K32GetProcessMemoryInfo(handle, ctypes.byref(counters), ctypes.sizeof(counters))
            _kernel.GetProcessTimes(handle, *map(ctypes.byref, times))
            _started, _ended, in_kernel, in_user_code = times
            self.peak = max(self.peak, counters.peak_committed)
            ticks += in_kernel.value + in_user_code.value
        # Wine leaves the job's times at 0, so the processes' own are needed too.
        ticks_of_job: int = sum(self._accounts().user_and_kernel_ticks)
        self.cpu_seconds = max(ticks, ticks_of_job) / _TICKS_A_SECOND

    @staticmethod
    def is_waiting_for_a_core(processes: list[psutil.Process]) -> bool:
        """Windows does not tell whether a thread would run if a core were free."""
        return False

    def kill(self) -> None:
        _kernel.TerminateJobObject(self._job, _STATUS_IF_KILLED)

    def clean_up(self) -> None:
        """Wait until the job is empty, take the final figures, and close the handles.

        `kill` only starts to end the job, and until it is empty its files are still open.
        """
        deadline = time.monotonic() + _SECONDS_TO_EMPTY
        while self._accounts().live_processes and time.monotonic() < deadline:
            time.sleep(0.001)
        self.measure([])
        for handle in (*self._handles.values(), self._job):
            _kernel.CloseHandle(handle)

    def _accounts(self) -> _JobAccounts:
        accounts = _JobAccounts()
        _kernel.QueryInformationJobObject(
            self._job, _BASIC_ACCOUNTING, ctypes.byref(accounts), ctypes.sizeof(accounts), None
        )
        return accounts


def _handle_of(pid: int) -> wintypes.HANDLE:
    is_inherited = 0
    return wintypes.HANDLE(_kernel.OpenProcess(_PROCESS_ALL_ACCESS, is_inherited, pid))
