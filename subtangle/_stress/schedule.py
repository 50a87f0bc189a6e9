"""The rounds of a stress test: the user's inputs, and then the plan."""

from collections.abc import Iterator
from itertools import chain, count, islice

from subtangle._testdata.limits import Limits
from subtangle._testdata.plan import Batch, plan

_PASSES = 8  # mixed inputs at each small size


class Schedule:
    """It can be gone through again. More rounds than the plan has start it afresh."""

    def __init__(
        self,
        given: list[Batch],
        limits: Limits,
        seed: int,
        max_size: int | None,
        rounds: int | None,
    ) -> None:
        self._first = given + plan(limits, seed, max_size, _PASSES)
        self._limits, self._seed, self._max_size = limits, seed, max_size
        self.rounds = rounds or len(self._first)

    def __iter__(self) -> Iterator[Batch]:
        laps = (plan(self._limits, (self._seed, lap), self._max_size, _PASSES) for lap in count())
        return islice(chain(self._first, chain.from_iterable(laps)), self.rounds)
