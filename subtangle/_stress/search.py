"""A whole stress test: find a failure, see that it repeats, shrink it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, count, islice

from subtangle._game import Game
from subtangle._stress.edits import count_numbers
from subtangle._stress.judge import Failure, Verdict, judge
from subtangle._stress.shrink import Shrinker
from subtangle._testdata.limits import Limits
from subtangle._testdata.plan import Batch, plan

SHRINK_SECONDS = 60

_PASSES = 8  # mixed inputs at each small size
_LAST_REPEATS = 8


class Ending(StrEnum):
    FIXED_POINT = "no smaller input was found"
    OUT_OF_TIME = f"shrinking stopped after {SHRINK_SECONDS} s"
    INTERRUPTED = "shrinking was interrupted"
    FLAKY = "the failure is flaky: the same input did not fail in the same way again"


@dataclass
class Finding:
    round: int
    batch: str
    first: Failure
    smallest: Failure
    ending: Ending


def schedule(
    limits: Limits, seed: int, max_size: int | None, rounds: int | None, given: list[Game] | None
) -> tuple[int, Iterator[Batch]]:
    """The number of rounds and their inputs. More rounds than the plan has start it afresh."""
    first = [Batch("your input", given.copy)] if given else []
    first += plan(limits, seed, max_size, _PASSES)
    later = chain.from_iterable(plan(limits, (seed, lap), max_size, _PASSES) for lap in count())
    rounds = rounds or len(first)
    return rounds, islice(chain(first, later), rounds)


def search(
    command: Sequence[str],
    batches: Iterator[Batch],
    limits: Limits,
    timeout: float,
    tell: Callable[[int, str], None],
) -> Finding | None:
    """`tell` hears of the round and what is being done. Ctrl-C does not lose a failure."""
    for number, batch in enumerate(batches, 1):
        tell(number, batch.name)
        if first := judge(command, batch.games(), timeout):
            break
    else:
        return None

    # A time-out shrunk to the very limit would not repeat, so a smaller input must be slower.
    patience = timeout * (1.5 if first.verdict == Verdict.TIME_OUT else 1)

    def attempt(games: list[Game]) -> Failure | None:
        tell(number, f"shrinking: {count_numbers(shrinker.best.games):,} numbers")
        return judge(command, games, patience)

    def repeats(failure: Failure, times: int) -> bool:
        reruns = (judge(command, failure.games, timeout) for _ in range(times))
        return all(rerun and rerun.verdict == failure.verdict for rerun in reruns)

    shrinker = Shrinker(first, attempt, limits)
    ending = Ending.FLAKY
    try:
        if repeats(first, 1):
            finished = shrinker.shrink(SHRINK_SECONDS)
            if repeats(shrinker.best, 1 if first.verdict == Verdict.TIME_OUT else _LAST_REPEATS):
                ending = Ending.FIXED_POINT if finished else Ending.OUT_OF_TIME
    except KeyboardInterrupt:
        ending = Ending.INTERRUPTED
    return Finding(number, batch.name, first, shrinker.best, ending)
