"""The rounds of a stress test: the user's inputs, and then the plan."""

from collections.abc import Iterator
from itertools import chain, count, islice

from subtangle._limits import Limits
from subtangle._testdata.plan import Batch, fixed_batches, seeded_batches

_PASSES = 4  # mixed inputs at each small size


class Schedule:
    """It gives the same rounds each time. Rounds past the plan's end repeat it with new games."""

    def __init__(
        self,
        given: list[Batch],
        limits: Limits,
        seed: int,
        max_size: int | None,
        rounds: int | None,
    ) -> None:
        self._limits, self._seed, self._max_size = limits, seed, max_size
        seeded = seeded_batches(limits, seed, _PASSES, max_size)
        self._first = given + fixed_batches(limits, max_size) + seeded
        self.rounds = rounds or len(self._first)
        if not seeded:  # More rounds could only repeat these.
            self.rounds = min(self.rounds, len(self._first))

    def __iter__(self) -> Iterator[Batch]:
        laps = (
            seeded_batches(self._limits, (self._seed, lap), _PASSES, self._max_size)
            for lap in count()
        )
        return islice(chain(self._first, chain.from_iterable(laps)), self.rounds)
