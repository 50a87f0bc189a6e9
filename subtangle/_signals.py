"""Ctrl-C, SIGTERM and SIGHUP unwind a command, so that it cleans up, but not at a bad moment."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


class _Handler:
    is_shielded = False
    held_back: int | None = None
    has_stopped = False

    def __call__(self, number: int, frame: object = None) -> None:
        if self.is_shielded:
            self.held_back = None if self.has_stopped else number
            return
        # A closed terminal sends SIGHUP twice, and the second must not break off the cleaning up.
        self.is_shielded, self.held_back, self.has_stopped = True, None, True
        raise KeyboardInterrupt(number)


_handler = _Handler()


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """Each of these signals raises KeyboardInterrupt, unless it is ignored, as under `nohup`."""
    if hasattr(signal, "SIGCHLD"):  # If that is inherited as ignored, exit statuses are lost.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    stops = [n for n in signal.Signals if n.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]
    heeded = [number for number in stops if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, _handler) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_IGN if _handler.has_stopped else handler)


@contextmanager
def shielded(is_shielded: bool = True) -> Iterator[None]:
    """No signal stops the block. An inner `shielded(False)` lets one through, even an early one."""
    before = _handler.is_shielded
    try:
        _handler.is_shielded = is_shielded
        if _handler.held_back:
            _handler(_handler.held_back)
        yield
    finally:
        _handler.is_shielded = before
