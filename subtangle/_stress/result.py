"""All that a stress test saw, however it ended."""

from enum import StrEnum
from typing import NamedTuple

from subtangle._game import Game
from subtangle._stress.building import Build
from subtangle._stress.diagnosis import Diagnosis
from subtangle._stress.judge import InputFile, Trial
from subtangle._stress.program import Outcome
from subtangle._stress.request import Request
from subtangle._text.games import read_games


class Round(NamedTuple):
    """One input of the search. Rounds count from 1."""

    number: int
    name: str
    purpose: str | None = None  # what it is built to catch, unless it is the user's own

    def __str__(self) -> str:
        return f"round {self.number} ({self.name})"


class Ending(StrEnum):
    """How far shrinking came, in the report's words. {stopped} becomes what cut it short."""

    UNSTARTED = "the search {stopped} before shrinking began"
    UNFINISHED = "shrinking {stopped}"
    MINIMAL = "no smaller input was found"
    OUT_OF_TIME = "shrinking used up its time"
    FLAKY = "the failure is flaky: an input that had failed did not fail in the same way again"
    ANY_INPUT = "any input fails, since the judge counts static arrays in full, touched or not"
    RECURSION_LIMIT = "it was not shrunk, since it fails only for the recursion limit"


class Failure(NamedTuple):
    """An input, and a run that failed on it."""

    games: list[Game]
    trial: Trial


class Comparison(NamedTuple):
    """Several inputs of a flaky failure were run again, to find the one that fails most often."""

    inputs: int
    runs: int  # of each input
    failures: int  # of the one that was kept


class Finding(NamedTuple):
    """The first failure of a search, and all that has been learnt about it since."""

    round: Round
    build: Build
    first: Failure
    smallest: Failure
    ending: Ending = Ending.UNSTARTED
    has_repeated: bool = False  # whether the search has already seen it fail twice
    # Whether the first wrong case passes as an input of its own. If the verdict does not tell which
    # case is wrong, each of them must.
    is_right_alone: bool = False
    passes_with_the_cut: bool = False  # with each sequence cut before its first repeated value
    sanitized_rerun: Trial | None = None  # the sanitized build on the plain build's smallest input
    comparison: Comparison | None = None  # If there was one, `smallest` is its winner.

    @property
    def has_shrunk(self) -> bool:
        return self.smallest is not self.first

    @property
    def best_diagnosis(self) -> Diagnosis:
        """That of the sanitized build if it was run on the smallest input, as it says more."""
        trial = self.sanitized_rerun or self.smallest.trial
        return trial.diagnosis


def first_finding(this_round: Round, build: Build, input_file: InputFile, trial: Trial) -> Finding:
    failure = Failure(list(read_games(input_file.path)), trial)
    return Finding(this_round, build, first=failure, smallest=failure)


class Peak(NamedTuple):
    """The memory of one round. Peaks compare by size, and of two equal ones the later is more."""

    size: int = 0  # in bytes
    round: Round = Round(0, "")


class SlowestRun(NamedTuple):
    outcome: Outcome
    round: Round


class Allocations(NamedTuple):
    """What the sanitized build counted: static data and the heap together, touched or not."""

    rounds_counted: int = 0
    highest_peak: Peak = Peak()


class Result(NamedTuple):
    """A whole stress test: the figures of the rounds that passed, and a finding if one failed."""

    request: Request
    static_size: int = 0
    rounds_passed: int = 0
    slowest: SlowestRun | None = None
    highest_peak: Peak = Peak()  # of the plain build, as the system has measured it
    recursion_block: int = 0  # the largest that PyPy has allocated
    allocations: Allocations = Allocations()
    excused: tuple[Round, ...] = ()  # rounds that passed in one run, and timed out in the other
    finding: Finding | None = None
    remarks: tuple[str, ...] = ()
    stopped_by: BaseException | None = None  # a signal, or an error that is not a verdict

    @property
    def was_interrupted(self) -> bool:
        return isinstance(self.stopped_by, KeyboardInterrupt)
