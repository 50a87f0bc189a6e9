"""What a stress test is asked to do, and the rounds that follow from that."""

from collections.abc import Iterator
from itertools import chain, count
from typing import NamedTuple

from subtangle._limits import Limits
from subtangle._stress.program import Allowance
from subtangle._testdata.plan import Batch, fixed_batches, seeded_batches


class Request(NamedTuple):
    command: list[str]  # a source file alone, or a program and its arguments
    given: list[Batch]  # the user's own inputs
    limits: Limits
    seed: int
    max_size: int | None
    rounds: int | None
    allowance: Allowance
    sanitize: bool

    def batches(self) -> Iterator[tuple[int, Batch]]:
        """Each with its round's number. Rounds past the plan's end repeat it with new games."""
        limits, size = self.limits, self.max_size
        plan = seeded_batches(limits, self.seed, size, more_mixes=True)
        batches = chain(self.given, fixed_batches(limits, size), plan)
        if self.rounds and limits.side_within(size) > 1:  # Size 1 has no new games.
            laps = (
                seeded_batches(limits, (self.seed, lap), size, more_mixes=True) for lap in count()
            )
            batches = chain(batches, chain.from_iterable(laps))
        return zip(range(1, self.rounds + 1) if self.rounds else count(1), batches, strict=False)
