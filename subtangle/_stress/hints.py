"""What else to tell the user about a finding. Each hint needs its evidence."""

import re
import signal
from collections.abc import Iterator

from subtangle._game import Game
from subtangle._limits import LIMITS
from subtangle._stress.judge import Verdict
from subtangle._stress.program import JUDGE_STACK, MB, allowed_stack
from subtangle._stress.request import Request
from subtangle._stress.result import Ending, Finding
from subtangle._stress.solution import Solution

_EASY = LIMITS["easy"]
_NAME_OF_E1 = r"(?i)(?<![a-z])(e1(?!\d)|easy)"


def hints(solution: Solution, finding: Finding, request: Request) -> Iterator[str]:
    trial, lane = finding.smallest.trial, solution.sanitized
    verdict, outcome = trial.verdict, trial.outcome
    if finding.is_right_alone and (earlier_cases := trial.wrong_cases()[0]):
        yield (
            f"Case {earlier_cases + 1} is right on its own, so something is left from the case "
            "before: an array that is not cleared, or input that was not read."
        )
    elif finding.is_right_alone:
        yield "Case 1 is right on its own, so the cases after it change its answer."
    if finding.build.is_sanitized and verdict == Verdict.TOO_MUCH_MEMORY:
        yield (
            "That is its static arrays and all that it allocated, which the judge counts even if "
            "it is never touched. The sanitized build measured it, without its own memory."
        )
        return
    if finding.build.is_sanitized:
        yield (
            "Only the sanitized build fails. The plain build passed every round that was run, and "
            "the judge may well accept it. To go on without this check, add --no-sanitize."
        )
        if verdict != Verdict.UNDEFINED_BEHAVIOUR:
            yield "Likely cause: memory is read before it is set. That build fills it with junk."
        return
    if lane and lane.finding:
        earlier = lane.finding.first.trial
        what = earlier.diagnosis.fault or earlier.verdict.lower()
        yield f"The sanitized build failed earlier, in {lane.finding.round}: {what}."

    there = finding.sanitized.diagnosis if finding.sanitized else trial.diagnosis
    if not outcome.read_input:
        yield "The solution never read standard input."
        if trial.diagnosis.file_was_missing:
            yield "Likely cause: it opens a file, but the judge gives the input on standard input."
        # A program whose locals overflow the stack dies before it reaches its freopen.
        elif finding.build.calls_freopen and not there.stack_overflowed:
            yield "Likely cause: it calls freopen. Put that under #ifndef ONLINE_JUDGE."
    stack = allowed_stack(JUDGE_STACK) if finding.build.program.stack else JUDGE_STACK
    has_other_cause = there.fault and not there.stack_overflowed
    if outcome.status == -signal.SIGSEGV and stack < JUDGE_STACK and not has_other_cause:
        yield (
            f"This system allows a stack of only {stack // MB} MB (see ulimit -Hs), and the judge "
            f"gives {JUDGE_STACK // MB} MB. If the stack ran out, the solution may be right."
        )
    if verdict.is_over_a_limit and not outcome.idle:
        if verdict == Verdict.TIME_OUT and outcome.is_far_below(outcome.wall - outcome.asleep):
            yield "The machine was busy, which adds CPU time too. It may pass on a quiet one."
        for language in solution.languages:
            if advice := language.advice_on_limits(solution.words, request.same_options):
                yield advice
    if _may_be_for_e1(solution, finding):
        yield "This input lies outside E1's limits. If the solution is for E1, add --limits easy."


def _may_be_for_e1(solution: Solution, finding: Finding) -> bool:
    """Its name says so, or it begins to fail just past E1's limits, as arrays sized for E1 do."""
    games, trial = finding.smallest
    share = _share_of_easy_limits(games)
    if solution.source and re.search(_NAME_OF_E1, solution.source.stem):
        return share > 1
    is_sharp = finding.ending == Ending.FIXED_POINT and not trial.verdict.is_over_a_limit
    return is_sharp and 1 < share <= 2


def _share_of_easy_limits(games: list[Game]) -> float:
    """The greatest share that the games use of any one limit. Above 1, they exceed it."""
    return max(
        len(games) / _EASY.cases,
        sum(len(sequence) for sequence, _ in games) / _EASY.total_length,
        sum(matrix.size for _, matrix in games) / _EASY.total_cells,
        max(max(matrix.shape) for _, matrix in games) / _EASY.side,
        max(int(array.max()) for game in games for array in game) / _EASY.value,
    )
