"""What else to tell the user about a finding.

A hint states what was seen. It names a cause as fact only if a run has ruled out the others.
"""

import re
import signal
from collections.abc import Iterator

from subtangle._game import Game
from subtangle._limits import LIMITS
from subtangle._stress.edits import with_the_cut
from subtangle._stress.judge import Trial, Verdict
from subtangle._stress.program import JUDGE_STACK, MB, allowed_stack
from subtangle._stress.recursion_limit import block_size
from subtangle._stress.request import Request
from subtangle._stress.result import Ending, Finding
from subtangle._stress.sanitized import why_it_failed
from subtangle._stress.solution import Solution
from subtangle._wording import megabytes

_EASY = LIMITS["easy"]
_NAME_OF_E1 = r"(?i)(?<![a-z])(e1(?!\d)|easy)"
# Arrays that are sized for E1 have a margin, but seldom one of more than this factor.
_JUST_PAST_E1 = 2

# Why several cases can fail together, though they pass on their own.
_LEFT_BY_AN_EARLIER_CASE = (
    "an array that is not cleared between cases, input that is left unread, and random numbers"
)
_CAUSES_AMONG_CASES = {
    Verdict.WRONG_COUNT: "answers with no white space between them, a program that ends too "
    "early, and input that is left unread",
    Verdict.TIME_OUT: "times that add up over the cases, and an array that is not cleared between "
    "them",
    Verdict.TOO_MUCH_MEMORY: "memory that is kept from one case to the next, and reading the whole "
    "input at once",
}


def hints(solution: Solution, finding: Finding, request: Request) -> Iterator[str]:
    trial = finding.smallest.trial
    if finding.passes_with_the_cut:
        yield _about_the_cut(finding.smallest.games)
    if finding.is_right_alone:
        yield _about_the_other_cases(trial)
    if finding.build.is_sanitized:
        yield from _about_the_sanitized_build(trial.verdict)
    else:
        if earlier := solution.sanitized_finding:
            cause = why_it_failed(earlier.first.trial)
            yield f"The sanitized build failed earlier, in {earlier.round}: {cause}."
        yield from _about_the_input(finding)
        yield from _about_the_stack(finding)
    if trial.memory.recursion_block > request.allowance.memory:
        yield _about_the_recursion_limit(finding.ending, most_moves=request.limits.side)
    if _has_a_huge_request(solution, finding):
        yield (
            "AddressSanitizer refused one request for over 2 GB. The usual causes are a table that "
            "is too large, a negative size, and a size that is junk because it comes from an unset "
            "variable."
        )
    was_slow = trial.verdict == Verdict.TIME_OUT and not trial.outcome.idle
    if was_slow and finding.build.advice_if_slow:
        yield finding.build.advice_if_slow
    if _may_be_for_e1(solution, finding):
        yield "This input lies outside E1's limits. If the solution is for E1, add --limits easy."


def _about_the_cut(games: list[Game]) -> str:
    longest = max(len(with_the_cut(game).sequence) for game in games)
    if len(games) == 1:
        cut = f"its sequence is cut before the first repeated value, which leaves l = {longest}"
    else:
        cut = (
            f"each sequence is cut before its first repeated value, which leaves l up to {longest}"
        )
    return (
        f"This input passes when {cut}. That cut never changes the winner, so the solution can "
        "make it too."
    )


def _about_the_other_cases(trial: Trial) -> str:
    if trial.verdict == Verdict.WRONG_ANSWER:
        number = trial.wrong_cases()[0] + 1
        if number == 1:
            return "Case 1 is right on its own, and was wrong with the other cases after it."
        fact = f"Case {number} is right on its own."
    else:
        fact = "Each case passes on its own."
    causes = _CAUSES_AMONG_CASES.get(trial.verdict, _LEFT_BY_AN_EARLIER_CASE)
    return f"{fact} The usual causes are {causes}."


def _about_the_recursion_limit(ending: Ending, most_moves: int) -> str:
    if ending == Ending.RECURSION_LIMIT:
        start = "The cause is the recursion limit."
    else:
        start = "The solution would also need too much memory for its recursion limit alone."
    return (
        f"{start} PyPy allocates room for all those calls at once, "
        f"{megabytes(block_size(100_000))} for every 100,000, and the judge counts it even if it "
        f"is never touched. No game has more than {most_moves:,} moves, so try a limit of 10,000."
    )


def _about_the_sanitized_build(verdict: Verdict) -> Iterator[str]:
    if verdict == Verdict.TOO_MUCH_MEMORY:
        yield (
            "The memory in the verdict is its static arrays and what it asked for, which the judge "
            "counts even if it is never touched. The sanitized build measured it, without its own "
            "memory."
        )
        return
    yield (
        "Only the sanitized build failed. The plain build passed every round that was run, so the "
        "judge may accept it. To go on without this check, add --no-sanitize."
    )
    if verdict != Verdict.UNDEFINED_BEHAVIOUR:
        yield (
            "The usual causes are memory that is read before it is set, which that build fills "
            "with junk, and a result that depends on the clock or on chance."
        )


def _about_the_input(finding: Finding) -> Iterator[str]:
    trial = finding.smallest.trial
    if trial.outcome.read_input:
        return
    if trial.outcome.read_input is None:
        yield "The solution was not seen to read standard input, but this system can hide that."
    else:
        yield "The solution never read standard input."
    if trial.diagnosis.file_was_missing:
        yield (
            "Its standard error speaks of a missing file. The judge has none of your files, and "
            "gives the input on standard input."
        )
    # A program whose locals overflow the stack dies before it reaches its freopen.
    elif finding.build.calls_freopen and not finding.best_diagnosis.stack_overflowed:
        yield "If a freopen in it redirects stdin, put that under #ifndef ONLINE_JUDGE."


def _about_the_stack(finding: Finding) -> Iterator[str]:
    if finding.build.program.stack is None:  # The linker gave it the judge's stack.
        return
    stack = allowed_stack(JUDGE_STACK)
    diagnosis = finding.best_diagnosis
    is_segfault = finding.smallest.trial.outcome.status == -signal.SIGSEGV
    has_other_cause = diagnosis.fault and not diagnosis.stack_overflowed
    if is_segfault and stack < JUDGE_STACK and not has_other_cause:
        yield (
            f"This system allows a stack of only {stack // MB} MB (see ulimit -Hs), and the judge "
            f"gives {JUDGE_STACK // MB} MB. If the stack ran out, the solution may be right."
        )


def _has_a_huge_request(solution: Solution, finding: Finding) -> bool:
    """Whether AddressSanitizer refused over 2 GB in any of the runs that a report speaks of."""
    trials = [finding.smallest.trial]
    if finding.sanitized_rerun:
        trials.append(finding.sanitized_rerun)
    earlier = solution.sanitized_finding
    if earlier and not finding.build.is_sanitized:
        trials.append(earlier.first.trial)
    return any(trial.diagnosis.refused_over_2_gb for trial in trials)


def _may_be_for_e1(solution: Solution, finding: Finding) -> bool:
    """Whether the input exceeds E1's limits, and there is a sign that the solution is for E1.

    One sign is its name. The other is that it begins to fail just past those limits, as a solution
    with arrays for E1 does.
    """
    games, trial = finding.smallest
    share = _share_of_easy_limits(games)
    if share <= 1:
        return False
    if solution.source and re.search(_NAME_OF_E1, solution.source.stem):
        return True
    begins_here = finding.ending == Ending.MINIMAL and not trial.verdict.is_over_a_limit
    return begins_here and share <= _JUST_PAST_E1


def _share_of_easy_limits(games: list[Game]) -> float:
    """The greatest share that the games use of any one limit. Above 1, they exceed it."""
    return max(
        len(games) / _EASY.cases,
        sum(len(sequence) for sequence, _ in games) / _EASY.total_length,
        sum(matrix.size for _, matrix in games) / _EASY.total_cells,
        max(max(matrix.shape) for _, matrix in games) / _EASY.side,
        max(int(array.max()) for game in games for array in game) / _EASY.value,
    )
