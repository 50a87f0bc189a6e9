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

_KEPT_OF_STDERR = MB  # This reaches back to the start of a sanitizer's report of a deep stack.
_SECONDS_BETWEEN_CHECKS = 0.02
_MOST_SECONDS_BETWEEN_LISTINGS = 0.25  # of the processes that a program has started
_SECONDS_TO_DRAIN = 1
_BLOCK_SIZE = 1 << 16
_THREAD_STACK = 8 * MB  # The default follows `ulimit -s`, which may be more than the machine has.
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
    stack_size(_THREAD_STACK)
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
    output = bytearray()
    stderr = bytearray()
    # For `_was_read`: Linux updates a file's time of access only if that is old.
    os.utime(input_path, (0, time.time()))
    with open(input_path, "rb", buffering=0) as stdin:
        accessed_at = os.fstat(stdin.fileno()).st_atime_ns
        child = Child(program, stdin)
        watch = _Watch(child, allowance)
        waiter = _in_thread(child.wait)
        try:
            on_start(child.process.pid)
            readers = [
                _in_thread(_keep_start, child.process.stdout, output),
                _in_thread(_keep_end, child.process.stderr, stderr),
            ]
            while True:
                waiter.join(_SECONDS_BETWEEN_CHECKS)
                wall_seconds = watch.wall_seconds()
                finished = not waiter.is_alive()
                if finished or abandoned.is_set() or len(output) > MOST_OUTPUT:
                    break
                watch.sample()
                if watch.says_stop():
                    break
            if finished:  # A helper such as `tee` may still be passing the answers on.
                _drain(readers)
        finally:
            child.kill()
            waiter.join()
            child.clean_up()
        _drain(readers)
        read_input = _was_read(stdin, accessed_at)
    return Outcome(
        status=child.process.returncode if finished else None,
        output=bytes(output),
        stderr=bytes(stderr),
        cpu_seconds=child.cpu_seconds,
        wall_seconds=wall_seconds,
        idle=watch.is_idle,
        peak=child.peak,
        read_input=read_input,
    )


def _was_read(stdin: IO[bytes], accessed_at: int) -> bool | None:
    """Whether the child has read its input, or None if that cannot be told.

    Reading moves the offset, which the child shares with us. Mapping the file or opening /dev/stdin
    does not, but Linux then sets the time of access, unless the disk is mounted not to.
    """

    def was_accessed() -> bool:
        return os.fstat(stdin.fileno()).st_atime_ns != accessed_at

    if stdin.tell() > 0 or was_accessed():
        return True
    stdin.read(1)  # If even this does not show, then the child's reading need not have either.
    if was_accessed() and sys.platform == "linux":
        return False
    return None


class _Watch:
    """Samples a running child, and tells when it has to be stopped."""

    def __init__(self, child: Child, allowance: Allowance) -> None:
        self._child = child
        self._allowance = allowance
        self._started = time.monotonic()
        # These moments are in seconds since the start.
        self._sampled_at = 0.0
        self._last_worked_at = 0.0
        self._next_listing_at = 0.0
        self._seconds_asleep = 0.0
        self._processes: list[psutil.Process] = []
        with suppress(psutil.Error):  # It may have ended already.
            self._processes = [psutil.Process(child.process.pid)]

    @property
    def is_idle(self) -> bool:
        return self._seconds_asleep > _IDLE_ALLOWANCE * self._allowance.seconds

    def wall_seconds(self) -> float:
        return time.monotonic() - self._started

    def sample(self) -> None:
        """Measure the child, and add up the time in which it neither works nor waits for a core."""
        now = self.wall_seconds()
        if now >= self._next_listing_at:  # Listing all processes is slow, so the pauses grow.
            self._next_listing_at = now + min(now / 2, _MOST_SECONDS_BETWEEN_LISTINGS)
            with suppress(psutil.Error):  # The system may refuse, and then the old list serves.
                self._processes = psutil.Process().children(recursive=True)
        used_before = self._child.cpu_seconds
        self._child.measure(self._processes)
        has_paused_long = now - self._last_worked_at > _LONGEST_WAIT_FOR_A_CORE
        if self._child.cpu_seconds > used_before:
            self._last_worked_at = now
        elif has_paused_long and not self._child.is_waiting_for_a_core(self._processes):
            self._seconds_asleep += now - self._sampled_at
        self._sampled_at = now

    def says_stop(self) -> bool:
        """Whether, by the last sample, it is idle, over its time, or far over its memory."""
        is_late = min(self._child.cpu_seconds, self._sampled_at) > self._allowance.seconds
        is_too_large = self._child.peak > self._allowance.memory + _MEMORY_OVERRUN
        return self.is_idle or is_late or is_too_large


def _in_thread(work: Callable[..., None], *arguments: object) -> Thread:
    # A daemon, because a child that got away may hold a pipe open for ever.
    thread = Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


def _drain(readers: list[Thread]) -> None:
    """Give the readers a moment to reach the ends of their pipes."""
    deadline = time.monotonic() + _SECONDS_TO_DRAIN
    for reader in readers:
        reader.join(max(0, deadline - time.monotonic()))


def _keep_start(pipe: IO[bytes], kept: bytearray) -> None:
    with pipe:
        while len(kept) <= MOST_OUTPUT and (block := pipe.read(_BLOCK_SIZE)):
            kept += block
    del kept[MOST_OUTPUT + 1 :]  # How much more the last block held is a matter of chance.


def _keep_end(pipe: IO[bytes], kept: bytearray) -> None:
    with pipe:
        while block := pipe.read(_BLOCK_SIZE):
            kept += block
            del kept[:-_KEPT_OF_STDERR]
