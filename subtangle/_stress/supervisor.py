"""The process that runs programs for `Runner`. They may hang, flood, grow or leave children."""

import os
import pickle
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Event, Thread
from typing import IO

import psutil

from subtangle._stress.run import MB, MOST_OUTPUT, Allowance, Outcome, Program

if sys.platform == "win32":
    from subtangle._stress.windows import Child
else:
    from subtangle._stress.posix import Child

_KEPT_ERRORS = MB  # A sanitizer's report of a deep stack is long, and its start is what matters.
_SECONDS_BETWEEN_CHECKS = 0.02
_SECONDS_TO_DRAIN = 1
# A program is stopped only this far past its memory limit, so that the usual failure can be
# reported with its true peak.
_MEMORY_OVERRUN = 768 * MB


def serve() -> None:
    """Answer pickled requests on standard input until it ends, which stops any run at once."""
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
    Thread(target=listen).start()
    with suppress(OSError), open(1, "wb") as replies:
        while request := requests.get():
            try:
                pickle.dump(_run(*request, abandoned), replies)
            except OSError as error:
                pickle.dump(error, replies)
            replies.flush()


def _run(program: Program, input_path: str, allowance: Allowance, abandoned: Event) -> Outcome:
    output, errors = bytearray(), bytearray()
    os.utime(input_path, (0, time.time()))  # An old time of access is one that Linux updates.
    with open(input_path, "rb", buffering=0) as source:
        accessed = os.fstat(source.fileno()).st_atime_ns
        child = Child(program, source)
        started = time.monotonic()
        try:
            waiter = _in_thread(child.wait)
            readers = [
                _in_thread(_keep_start, child.process.stdout, output),
                _in_thread(_keep_end, child.process.stderr, errors),
            ]
            while True:
                waiter.join(_SECONDS_BETWEEN_CHECKS)
                seconds, finished = time.monotonic() - started, not waiter.is_alive()
                if finished or seconds > allowance.seconds or abandoned.is_set():
                    break
                child.measure(psutil.Process().children(recursive=True))
                if child.peak > allowance.memory + _MEMORY_OVERRUN or len(output) > MOST_OUTPUT:
                    break
            if finished:  # A helper such as `tee` may still be passing the answers on.
                _drain(readers)
        finally:
            child.kill()
        waiter.join()
        child.clean_up()
        _drain(readers)
        # Reading moves the offset, which the child shares. Mapping the file or opening
        # /dev/stdin does not, but sets the time of access.
        read_input = source.tell() > 0 or os.fstat(source.fileno()).st_atime_ns != accessed
    status = child.process.returncode if finished else None
    return Outcome(status, bytes(output), bytes(errors), seconds, child.peak, read_input)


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


def _keep_end(pipe: IO[bytes], kept: bytearray) -> None:
    with pipe:
        while block := pipe.read(1 << 16):
            kept += block
            del kept[:-_KEPT_ERRORS]
