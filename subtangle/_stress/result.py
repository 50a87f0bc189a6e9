"""All that a stress test saw, however it ended."""

from enum import StrEnum
from typing import NamedTuple

from subtangle._game import Game
from subtangle._stress.building import Build
from subtangle._stress.diagnosis import Diagnosis
from subtangle._stress.judge import Input, Trial
from subtangle._stress.program import Outcome
from subtangle._stress.request import Request
from subtangle._text.games import read_games


class Round(NamedTuple):
    number: int
    name: str

    def __str__(self) -> str:
        return f"round {self.number} ({self.name})"


class Ending(StrEnum):
    """How far shrinking came. A report says in place of {stopped} what cut it short."""

    UNSTARTED = "the search {stopped} before shrinking began"
    UNFINISHED = "shrinking {stopped}"
    FIXED_POINT = "no smaller input was found"
    OUT_OF_TIME = "shrinking used up its time"
    FLAKY = "the failure is flaky: an input that had failed did not fail in the same way again"
    ANY_INPUT = "any input fails, since the judge counts static arrays in full, touched or not"


class Failure(NamedTuple):
    games: list[Game]
    trial: Trial


class Comparison(NamedTuple):
    """Of several inputs that had failed, how the one that fails most often did in further runs."""

    inputs: int
    runs: int
    failures: int


class Finding(NamedTuple):
    round: Round
    build: Build
    first: Failure
    smallest: Failure
    ending: Ending = Ending.UNSTARTED
    has_repeated: bool = False
    is_right_alone: bool = False  # whether the first wrong case passes as an input of its own
    sanitized: Trial | None = None  # the sanitized build on the plain build's smallest failure
    comparison: Comparison | None = None  # If there was one, `smallest` is its winner.

    @property
    def best_diagnosis(self) -> Diagnosis:
        return (self.sanitized or self.smallest.trial).diagnosis


def first_finding(now: Round, build: Build, given: Input, trial: Trial) -> Finding:
    failure = Failure(list(read_games(given.path)), trial)
    return Finding(now, build, failure, failure)


class Allocations(NamedTuple):
    """Static data and the heap together, touched or not."""

    rounds_counted: int = 0
    highest_peak: tuple[int, Round] = (0, Round(0, ""))


class Result(NamedTuple):
    request: Request
    static_size: int = 0
    rounds_passed: int = 0
    slowest: tuple[Outcome, Round] | None = None
    highest_peak: tuple[int, Round] = (0, Round(0, ""))  # of resident memory
    allocations: Allocations = Allocations()
    excused: tuple[Round, ...] = ()  # rounds that passed in one run, and timed out in the other
    finding: Finding | None = None
    remarks: tuple[str, ...] = ()
    stopped_by: BaseException | None = None  # a signal, or an error that is not a verdict

    @property
    def was_interrupted(self) -> bool:
        return isinstance(self.stopped_by, KeyboardInterrupt)
