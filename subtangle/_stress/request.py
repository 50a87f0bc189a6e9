"""What a stress test is asked to do, and the rounds that follow from that."""

from collections.abc import Iterator
from itertools import chain, count
from typing import NamedTuple

from subtangle._limits import Limits
from subtangle._stress.program import Allowance
from subtangle._testdata.plan import Batch, fixed_batches, seeded_batches


class Request(NamedTuple):
    command: list[str]  # a source file alone, or a program and its arguments
    user_batches: list[Batch]  # the inputs from --input
    limits: Limits
    seed: int
    max_size: int | None
    rounds: int | None
    allowance: Allowance
    sanitize: bool

    def batches(self) -> Iterator[tuple[int, Batch]]:
        """The input of each round, with the round's number from 1."""
        batches = chain(
            self.user_batches,
            fixed_batches(self.limits, self.max_size),
            self._seeded_batches(self.seed),
        )
        if not self.rounds:
            return enumerate(batches, 1)
        return zip(range(1, self.rounds + 1), chain(batches, self._extra_batches()), strict=False)

    def count_rounds(self) -> int:
        return self.rounds or sum(1 for _ in self.batches())

    def _extra_batches(self) -> Iterator[Batch]:
        """For rounds past the end of the plan: the plan over and over, each time with new games."""
        if self.limits.side_within(self.max_size) == 1:  # There is only one game of that size.
            return
        for lap in count():
            yield from self._seeded_batches((self.seed, lap))

    def _seeded_batches(self, seed: object) -> Iterator[Batch]:
        return seeded_batches(self.limits, seed, self.max_size, more_mixes=True)
