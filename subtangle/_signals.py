"""Ctrl-C, SIGTERM and SIGHUP raise KeyboardInterrupt, so that a command cleans up as it unwinds.

Work that must not be broken off, such as that cleaning up, runs under a shield. The process has one
shield, the flag `_handler.is_shielded`, and two parties set it:

- A `shielded` or `unshielded` block sets it, and at its end puts back what it found. The command
  `stress` is shielded as a whole, but unshielded while it tests the solution or waits for a pipe.
- The handler sets it when it stops the command. It then stays set until the innermost such block
  ends, or for good if there is none.

A signal can arrive between any two statements, so their order in this file matters.
"""

import signal
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # No system has all four.


class _Handler:
    is_shielded = False
    held_back: int | None = None  # a signal that came under the shield, and waits for `unshielded`
    has_stopped = False  # whether a signal has been raised

    def __call__(self, number: int, frame: object = None) -> None:
        if self.is_shielded:
            # Once the command is stopping, further signals are dropped.
            self.held_back = None if self.has_stopped else number
            return
        # A closed terminal sends SIGHUP twice, and the second must not break off the cleaning up.
        self.is_shielded = True
        self.held_back = None
        self.has_stopped = True
        raise KeyboardInterrupt(number)


_handler = _Handler()


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """In the block, each signal to stop raises KeyboardInterrupt, unless it is being ignored.

    `nohup` starts a command with SIGHUP ignored, and a shell's & with SIGINT ignored.
    """
    if hasattr(signal, "SIGCHLD"):  # If that is inherited as ignored, exit statuses are lost.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    stops = [number for number in signal.Signals if number.name in _STOP_SIGNALS]
    heeded = [number for number in stops if signal.getsignal(number) != signal.SIG_IGN]
    old_handlers = {number: signal.signal(number, _handler) for number in heeded}
    try:
        yield
    finally:
        for number, old_handler in old_handlers.items():
            signal.signal(number, signal.SIG_IGN if _handler.has_stopped else old_handler)


def shielded() -> AbstractContextManager[None]:
    """No signal stops the block. One that arrives is held back for an `unshielded` block."""
    return _with_shield(is_up=True)


def unshielded() -> AbstractContextManager[None]:
    """A signal stops the block. One that was held back does so at its start."""
    return _with_shield(is_up=False)


@contextmanager
def _with_shield(is_up: bool) -> Iterator[None]:
    was_up = _handler.is_shielded
    try:
        _handler.is_shielded = is_up
        if _handler.held_back:
            _handler(_handler.held_back)  # It raises, unless the shield is up.
        yield
    finally:
        _handler.is_shielded = was_up
