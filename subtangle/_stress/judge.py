"""One run of a solution, and its verdict."""

import codecs
from enum import StrEnum
from typing import NamedTuple

from subtangle._game import Game
from subtangle._solver.solve import solve
from subtangle._stress.diagnosis import fault_in, java_heap_was_full
from subtangle._stress.process import Runner
from subtangle._stress.run import MOST_OUTPUT, Allowance, Outcome, Program
from subtangle._text.games import judge_text


class Verdict(StrEnum):
    PASSED = "Passed"
    WRONG_ANSWER = "Wrong answer"
    WRONG_LETTER_CASE = "Right answers in the wrong letter case"
    WRONG_COUNT = "Wrong number of answers"
    TOO_MUCH_OUTPUT = "Too much output"
    TOO_MUCH_MEMORY = "Too much memory"
    UNDEFINED_BEHAVIOUR = "Undefined behaviour"
    CRASH = "Crash"
    TIME_OUT = "Time-out"


OVER_A_LIMIT = (Verdict.TIME_OUT, Verdict.TOO_MUCH_MEMORY)


class Trial(NamedTuple):
    """A run on some games, judged."""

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


def judge(runner: Runner, program: Program, games: list[Game], allowance: Allowance) -> Trial:
    expected = [solve(*game).encode() for game in games]
    outcome = runner.run(program, judge_text(games), allowance)
    if len(outcome.output) <= MOST_OUTPUT:  # The judge's checker, testlib, skips this mark too.
        outcome = outcome._replace(output=outcome.output.removeprefix(codecs.BOM_UTF8))
    return Trial(_verdict(expected, outcome, allowance), games, expected, outcome)


def _verdict(expected: list[bytes], outcome: Outcome, allowance: Allowance) -> Verdict:
    """A cause comes before its effects: a program that eats memory is often slow too."""
    if len(outcome.output) > MOST_OUTPUT:
        return Verdict.TOO_MUCH_OUTPUT
    if fault_in(outcome.errors):
        return Verdict.UNDEFINED_BEHAVIOUR
    if outcome.peak > allowance.memory or java_heap_was_full(outcome.errors):
        return Verdict.TOO_MUCH_MEMORY
    if outcome.status is None or outcome.seconds > allowance.seconds:
        return Verdict.TIME_OUT
    if outcome.status != 0:
        return Verdict.CRASH
    actual = outcome.output.split()
    if len(actual) != len(expected):
        return Verdict.WRONG_COUNT
    if outcome.output.upper().split() != expected:
        return Verdict.WRONG_ANSWER
    return Verdict.WRONG_LETTER_CASE if actual != expected else Verdict.PASSED
