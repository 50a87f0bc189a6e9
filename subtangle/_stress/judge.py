"""One run of a solution, and its verdict."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from subtangle._game import Game
from subtangle._solver.solve import solve
from subtangle._stress.process import MOST_OUTPUT, Outcome, run_program
from subtangle._text.games import judge_text


class Verdict(StrEnum):
    WRONG_ANSWER = "Wrong answer"
    WRONG_LETTER_CASE = "Right answers in the wrong letter case"
    WRONG_COUNT = "Wrong number of answers"
    TOO_MUCH_OUTPUT = "Too much output"
    CRASH = "Crash"
    TIME_OUT = "Time-out"


class Failure(NamedTuple):
    verdict: Verdict
    games: list[Game]
    expected: list[bytes]
    outcome: Outcome

    def wrong_cases(self) -> list[int]:
        """Indices into `games`, where the verdict lets one tell."""
        if self.verdict != Verdict.WRONG_ANSWER:
            return []
        pairs = zip(self.expected, self.outcome.output.upper().split(), strict=True)
        return [at for at, (expected, actual) in enumerate(pairs) if expected != actual]


def judge(command: Sequence[str], games: list[Game], timeout: float) -> Failure | None:
    expected = [solve(*game).encode() for game in games]
    outcome = run_program(command, judge_text(games), timeout)
    verdict = _verdict(expected, outcome)
    return Failure(verdict, games, expected, outcome) if verdict else None


def _verdict(expected: list[bytes], outcome: Outcome) -> Verdict | None:
    if len(outcome.output) > MOST_OUTPUT:
        return Verdict.TOO_MUCH_OUTPUT
    if outcome.status != 0:
        return Verdict.TIME_OUT if outcome.status is None else Verdict.CRASH
    actual = outcome.output.split()
    if len(actual) != len(expected):
        return Verdict.WRONG_COUNT
    if outcome.output.upper().split() != expected:
        return Verdict.WRONG_ANSWER
    return Verdict.WRONG_LETTER_CASE if actual != expected else None
