"""SIGTERM and SIGHUP unwind the program as Ctrl-C does, so that it cleans up."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from subtangle._cli.messages import Stopped

_STOPS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    """A signal that the caller has chosen to ignore, as `nohup` does, stays ignored."""
    heeded = [number for number in _STOPS if signal.getsignal(number) == signal.SIG_DFL]

    def stop(number: int, _: object) -> None:
        # A closed terminal sends SIGHUP twice, and the second must not break off the cleaning up.
        for each in heeded:
            signal.signal(each, signal.SIG_IGN)
        raise Stopped(number)

    for number in heeded:
        signal.signal(number, stop)
    try:
        yield
    finally:
        for number in heeded:
            if signal.getsignal(number) is stop:
                signal.signal(number, signal.SIG_DFL)
