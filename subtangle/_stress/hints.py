"""What else to tell the user about a finding. Each hint needs its evidence."""

import re
import signal
from collections.abc import Iterator

from subtangle._game import Game
from subtangle._limits import LIMITS
from subtangle._stress.judge import Verdict
from subtangle._stress.program import JUDGE_STACK, MB, allowed_stack
from subtangle._stress.search import Ending, Finding
from subtangle._stress.solution import Solution

_EASY = LIMITS["easy"]
_NAME_OF_E1 = r"(?i)(?<![a-z])(e1(?!\d)|easy)"


def hints(solution: Solution, finding: Finding) -> Iterator[str]:
    verdict, _, outcome = finding.smallest.trial
    if finding.build is not solution.plain:
        yield (
            "Only the sanitized build fails. The plain build passed every round, and the judge may "
            "well accept it. To go on without this check, add --no-sanitize."
        )
        if verdict != Verdict.UNDEFINED_BEHAVIOUR:
            yield "Likely cause: memory is read before it is set. That build fills it with junk."
        return

    if not outcome.read_input:
        yield "The solution never read standard input."
        # One that dies before `main` has not reached its freopen either.
        if solution.diagnose(outcome).file_was_missing:
            yield "Likely cause: it opens a file, but the judge gives the input on standard input."
        elif solution.plain.calls_freopen and not _overflowed_its_stack(solution, finding):
            yield "Likely cause: it calls freopen. Put that under #ifndef ONLINE_JUDGE."
    stack = allowed_stack(JUDGE_STACK) if finding.build.program.stack else JUDGE_STACK
    if outcome.status == -signal.SIGSEGV and stack < JUDGE_STACK:
        yield (
            f"This system allows a stack of only {stack // MB} MB (see ulimit -Hs), and the judge "
            f"gives {JUDGE_STACK // MB} MB. If the stack ran out, the solution may be right."
        )
    if verdict.is_over_a_limit and not outcome.idle and solution.advice_on_limits:
        yield solution.advice_on_limits
    if _may_be_for_e1(solution, finding):
        yield "This input lies outside E1's limits. If the solution is for E1, add --limits easy."


def _overflowed_its_stack(solution: Solution, finding: Finding) -> bool:
    fault = finding.sanitized and solution.diagnose(finding.sanitized.outcome).fault
    return bool(fault and fault.kind == "stack-overflow")


def _may_be_for_e1(solution: Solution, finding: Finding) -> bool:
    """Its name says so, or it begins to fail just past E1's limits, as arrays sized for E1 do."""
    games, trial = finding.smallest
    share = _share_of_easy_limits(games)
    if solution.source and re.search(_NAME_OF_E1, solution.source.stem):
        return share > 1
    is_sharp = finding.ending == Ending.FIXED_POINT and not trial.verdict.is_over_a_limit
    return is_sharp and 1 < share <= 2


def _share_of_easy_limits(games: list[Game]) -> float:
    """Of the limit that the games come nearest to, or pass by most."""
    return max(
        len(games) / _EASY.cases,
        sum(len(sequence) for sequence, _ in games) / _EASY.total_length,
        sum(matrix.size for _, matrix in games) / _EASY.total_cells,
        max(max(matrix.shape) for _, matrix in games) / _EASY.side,
        max(int(array.max()) for game in games for array in game) / _EASY.value,
    )
