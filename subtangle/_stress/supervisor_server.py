"""The supervisor's own side: it runs programs that may hang, flood, grow or leave children.

It samples the CPU time and the memory of the program's processes many times a second. A peak of
memory between two samples is known from the system's own count, which `Child` reads.
"""

import os
import pickle
import shutil
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread, stack_size
from typing import IO

import psutil

from subtangle._stress.program import MB, MOST_OUTPUT, Allowance, Outcome, Program

if sys.platform == "win32":
    from subtangle._stress.windows import Child
else:
    from subtangle._stress.posix import Child

_KEPT_ERRORS = MB  # A sanitizer's report of a deep stack is long, and its start is what matters.
_SECONDS_BETWEEN_CHECKS = 0.02
_MOST_SECONDS_BETWEEN_LISTINGS = 0.25  # of the processes that a program has started
_SECONDS_TO_DRAIN = 1
# A program is stopped only this far past its memory limit, so that the usual failure can be
# reported with its true peak.
_MEMORY_OVERRUN = 768 * MB
# A program may be idle for twice its time, since one behind docker or wine only seems to be.
_IDLE_ALLOWANCE = 2
_LONGEST_WAIT_FOR_A_CORE = 0.25  # in seconds


def serve(scratch: str) -> None:
    """Answer pickled requests on standard input, each with the child's id and then its outcome.

    When the requests end, however that comes about, any run is stopped and `scratch` is removed.
    """
    requests: SimpleQueue[tuple[Program, str, Allowance] | None] = SimpleQueue()
    abandoned = Event()

    def listen() -> None:
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                requests.put(pickle.load(sys.stdin.buffer))
        abandoned.set()
        requests.put(None)

    # `pkill python` reaches both processes. This one must stay until the other lets it go.
    signal.signal(signal.SIGTERM, lambda *_: None)
    stack_size(8 * MB)  # The default follows `ulimit -s`, which may be more than the machine has.
    Thread(target=listen).start()
    with suppress(OSError), open(1, "wb") as replies:

        def reply(message: object) -> None:
            pickle.dump(message, replies)
            replies.flush()

        while request := requests.get():
            try:
                outcome = _run(*request, abandoned, on_start=reply)
                if not abandoned.is_set():  # A run that we cut short would look like a time-out.
                    reply(outcome)
            except OSError as error:
                reply(error)
    shutil.rmtree(scratch, ignore_errors=True)


def _run(
    program: Program,
    input_path: str,
    allowance: Allowance,
    abandoned: Event,
    on_start: Callable[[int], None],
) -> Outcome:
    output, errors = bytearray(), bytearray()
    os.utime(input_path, (0, time.time()))  # An old time of access is one that Linux updates.
    with open(input_path, "rb", buffering=0) as source:
        accessed = os.fstat(source.fileno()).st_atime_ns
        child = Child(program, source)
        watch, waiter = _Watch(child, allowance), _in_thread(child.wait)
        try:
            on_start(child.process.pid)
            readers = [
                _in_thread(_keep_start, child.process.stdout, output),
                _in_thread(_keep_end, child.process.stderr, errors),
            ]
            while True:
                waiter.join(_SECONDS_BETWEEN_CHECKS)
                wall, finished = watch.wall(), not waiter.is_alive()
                if finished or abandoned.is_set() or len(output) > MOST_OUTPUT or watch.says_stop():
                    break
            if finished:  # A helper such as `tee` may still be passing the answers on.
                _drain(readers)
        finally:
            child.kill()
            waiter.join()
            child.clean_up()
        _drain(readers)
        read_input = _was_read(source, accessed)
    status = child.process.returncode if finished else None
    usage = child.processor, wall, watch.is_idle, child.peak
    return Outcome(status, bytes(output), bytes(errors), *usage, read_input)


def _was_read(source: IO[bytes], accessed: int) -> bool | None:
    """Reading moves the offset, which the child shares.

    Mapping the file or opening /dev/stdin does not, but Linux then sets the time of access, unless
    the disk is mounted otherwise. A read of our own shows whether it is.
    """

    def was_accessed() -> bool:
        return os.fstat(source.fileno()).st_atime_ns != accessed

    if source.tell() > 0 or was_accessed():
        return True
    source.read(1)
    return False if was_accessed() and sys.platform == "linux" else None


class _Watch:
    """Samples a running child, and tells whether it is waiting for a free core or is asleep."""

    def __init__(self, child: Child, allowance: Allowance) -> None:
        self._child, self._allowance, self._started = child, allowance, time.monotonic()
        self._checked = self._last_worked = self._asleep = self._next_listing = 0.0
        self._processes: list[psutil.Process] = []
        with suppress(psutil.Error):  # It may have ended already.
            self._processes = [psutil.Process(child.process.pid)]
        self.is_idle = False

    def wall(self) -> float:
        return time.monotonic() - self._started

    def says_stop(self) -> bool:
        child, (seconds, memory), now = self._child, self._allowance, self.wall()
        if now >= self._next_listing:  # Listing all processes is slow, so the pauses grow.
            self._next_listing = now + min(now / 2, _MOST_SECONDS_BETWEEN_LISTINGS)
            with suppress(psutil.Error):  # The system may refuse, and then the old list serves.
                self._processes = psutil.Process().children(recursive=True)
        used_before = child.processor
        child.measure(self._processes)
        if child.processor > used_before:
            self._last_worked = now
        elif now - self._last_worked > _LONGEST_WAIT_FOR_A_CORE:
            self._asleep += 0 if child.is_ready(self._processes) else now - self._checked
        self._checked = now
        self.is_idle = self._asleep > _IDLE_ALLOWANCE * seconds
        is_late = min(child.processor, now) > seconds
        return self.is_idle or is_late or child.peak > memory + _MEMORY_OVERRUN


def _in_thread(work: Callable[..., None], *arguments: object) -> Thread:
    # A daemon, because a child that got away may hold a pipe open for ever.
    thread = Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _drain(readers: list[Thread]) -> None:
    deadline = time.monotonic() + _SECONDS_TO_DRAIN
    for reader in readers:
        reader.join(max(0, deadline - time.monotonic()))


def _keep_start(pipe: IO[bytes], kept: bytearray) -> None:
    with pipe:
        while len(kept) <= MOST_OUTPUT and (block := pipe.read(1 << 16)):
            kept += block
    del kept[MOST_OUTPUT + 1 :]  # How much more the last block held is a matter of chance.


def _keep_end(pipe: IO[bytes], kept: bytearray) -> None:
    with pipe:
        while block := pipe.read(1 << 16):
            kept += block
            del kept[:-_KEPT_ERRORS]
