"""After a failure: see that it repeats, shrink it, and look for its cause."""

import time
from collections.abc import Callable
from pathlib import Path

from subtangle._game import Game
from subtangle._stress.edits import count_numbers, with_the_cut
from subtangle._stress.judge import InputFile, Trial, Verdict, write_input
from subtangle._stress.program import Allowance
from subtangle._stress.request import Request
from subtangle._stress.result import Comparison, Ending, Failure, Finding
from subtangle._stress.sanitized import SanitizedSearch
from subtangle._stress.shrink import Shrinker
from subtangle._stress.solution import Solution
from subtangle._text.games import judge_text

_SHRINK_SECONDS = 60
# A run that is over a limit is slow, and the size of its input is the clue anyway.
_SHRINK_SECONDS_OVER_A_LIMIT = 7
_SHRINK_TIME_LIMITS = 3.5  # Under a long time limit, a time-out gets this many times the limit.
# An input that is only just over a limit might pass next time, so a smaller one needs a margin.
_TIME_MARGIN = 1.5
_MEMORY_MARGIN_PERCENT = 105
_LAST_REPEATS = 8  # runs of the smallest input, which must all fail
_MOST_CASES_TRIED_ALONE = 5
# A solution that calls srand(time(0)) gives the same answers for a whole second. So runs that are
# to show whether it is flaky are spread over several seconds.
_RUNS_OF_A_CASE_ALONE = 2  # each in another second
_LAG_OF_THE_CLOCK = 0.02  # What time(0) reads can be this many seconds behind.
_RUNS_TO_COMPARE = 20
_SECONDS_BETWEEN_COMPARISONS = 0.15


class Investigation:
    """Improves a finding step by step.

    `finding` is always up to date, so whatever stops `run` loses nothing.
    """

    def __init__(
        self, finding: Finding, solution: Solution, request: Request, folder: Path
    ) -> None:
        self.finding = finding
        self._request = request
        self._folder = folder
        self._verdict = finding.first.trial.verdict
        self._milestones = [finding.first]  # Each is at most half as large as the one before.
        self._last_failed_at = time.time()

        self._run_failing_build: Callable[[InputFile, Allowance], Trial]
        if solution.sanitized_search and finding.build.is_sanitized:
            self._run_failing_build = solution.sanitized_search.run
            self._second_opinion = None
        else:
            self._run_failing_build = solution.plain.run
            self._second_opinion = solution.sanitized_search

    def run(self, show_progress: Callable[[str], None]) -> None:
        if self.finding.ending in (Ending.ANY_INPUT, Ending.RECURSION_LIMIT):  # The cause is known.
            return
        if self.finding.ending == Ending.UNSTARTED:
            self._shrink(show_progress)
        if self.finding.ending != Ending.FLAKY:
            self._try_cases_alone()
        if self.finding.ending != Ending.FLAKY and self._verdict.is_over_a_limit:
            self._try_the_cut()
        if self.finding.ending == Ending.FLAKY and self.finding.has_shrunk:
            show_progress("comparing the inputs that failed")
            self._keep_the_most_reliable()
        if self._second_opinion:
            self._run_with_sanitizers(self._second_opinion)

    def _shrink(self, show_progress: Callable[[str], None]) -> None:
        """Shrink the first failure, and check that it repeats both before and after."""
        allowance = self._allowance_to_exceed()

        def attempt(games: list[Game]) -> list[int] | None:
            trial = self._run_failing_build(self._written(games), allowance)
            if not trial.verdict.is_like(self._verdict):
                return None
            self._record(Failure(games, trial))
            show_progress(f"shrinking: {count_numbers(games):,} numbers")
            return trial.wrong_cases()

        self._end_as(Ending.UNFINISHED)
        if not self.finding.has_repeated and not self._fails_again(times=1):
            self._end_as(Ending.FLAKY)
            return

        games, trial = self.finding.first
        shrinker = Shrinker(games, trial.wrong_cases(), attempt, self._request.limits)
        is_finished = shrinker.shrink(self._seconds_to_spend())
        self._end_as(Ending.MINIMAL if is_finished else Ending.OUT_OF_TIME)

        _wait_for_the_second_after(self._last_failed_at)
        repeats = 1 if self._verdict.is_over_a_limit else _LAST_REPEATS
        if not self._fails_again(repeats):
            self._end_as(Ending.FLAKY)

    def _allowance_to_exceed(self) -> Allowance:
        """The limits under which a smaller input has to fail."""
        if self._verdict.is_over_a_limit and not self.finding.first.trial.outcome.idle:
            return _with_margins(*self._request.allowance)
        return self._request.allowance

    def _record(self, smaller: Failure) -> None:
        self._last_failed_at = time.time()
        self.finding = self.finding._replace(smallest=smaller)
        if 2 * count_numbers(smaller.games) <= count_numbers(self._milestones[-1].games):
            self._milestones.append(smaller)

    def _seconds_to_spend(self) -> float:
        if self._verdict == Verdict.TIME_OUT:
            a_few_runs = _SHRINK_TIME_LIMITS * self._request.allowance.seconds
            return max(_SHRINK_SECONDS_OVER_A_LIMIT, a_few_runs)
        if self._verdict == Verdict.TOO_MUCH_MEMORY:
            return _SHRINK_SECONDS_OVER_A_LIMIT
        return _SHRINK_SECONDS

    def _try_cases_alone(self) -> None:
        """If several cases remain, see whether those that may be at fault pass without the rest."""
        if len(self.finding.smallest.games) == 1:
            return
        suspects = _suspects(self.finding.smallest)
        if len(suspects) > _MOST_CASES_TRIED_ALONE:
            return
        for _ in range(1 if self._verdict.is_over_a_limit else _RUNS_OF_A_CASE_ALONE):
            for game in suspects:
                alone = self._run_failing_build(self._written([game]), self._request.allowance)
                if alone.verdict != Verdict.PASSED:
                    return
            # They may have passed by luck, so the whole input must still fail.
            _wait_for_the_second_after(time.time())
            if not self._fails_again(times=1):
                self._end_as(Ending.FLAKY)
                return
        self.finding = self.finding._replace(is_right_alone=True)

    def _try_the_cut(self) -> None:
        """See whether the input passes once each sequence is cut before its first repeat."""
        games = self.finding.smallest.games
        cut = self._pass_with_the_cut(games)
        if cut is None:
            return
        # Shrinking makes values alike, so it may have made the very repeat that the cut needs.
        if self.finding.has_shrunk and self._pass_with_the_cut(self.finding.first.games) is None:
            return
        # A solution that is close to a limit may have passed by luck. So the uncut input must fail
        # again, and must need clearly more than the cut one did.
        limits = self._request.allowance
        clearly_more = _with_margins(cut.outcome.seconds, cut.memory.counted)
        allowance = Allowance(
            max(limits.seconds, clearly_more.seconds), max(limits.memory, clearly_more.memory)
        )
        uncut = self._run_failing_build(self._written(games), allowance)
        if uncut.verdict.is_over_a_limit:
            self.finding = self.finding._replace(passes_with_the_cut=True)
        elif allowance == limits:
            # Then the cases, too, may have passed on their own by luck.
            self.finding = self.finding._replace(ending=Ending.FLAKY, is_right_alone=False)

    def _pass_with_the_cut(self, games: list[Game]) -> Trial | None:
        """The run on these games once they are cut, unless it fails or there is nothing to cut."""
        cut_games = [with_the_cut(game) for game in games]
        if cut_games == games:
            return None
        trial = self._run_failing_build(self._written(cut_games), self._request.allowance)
        return trial if trial.verdict == Verdict.PASSED else None

    def _keep_the_most_reliable(self) -> None:
        """Run the smallest input and the milestones many times, and keep the one that fails most.

        Shrinking takes any failure, so it can end on an input that fails only by rare chance.
        """
        deadline = time.monotonic() + self._seconds_to_spend()
        smallest = self.finding.smallest
        larger = [failure for failure in reversed(self._milestones) if failure is not smallest]
        rivals = [smallest, *larger]
        files = [self._written(rival.games, f"rival-{index}") for index, rival in enumerate(rivals)]
        times_failed = [0] * len(rivals)
        for runs in range(1, _RUNS_TO_COMPARE + 1):
            for index, file in enumerate(files):
                if self._fails(file):
                    times_failed[index] += 1
            # Of equals this takes the first, which is the smallest.
            best = times_failed.index(max(times_failed))
            comparison = Comparison(inputs=len(rivals), runs=runs, failures=times_failed[best])
            self.finding = self.finding._replace(smallest=rivals[best], comparison=comparison)
            if time.monotonic() > deadline:
                return
            time.sleep(_SECONDS_BETWEEN_COMPARISONS)

    def _run_with_sanitizers(self, sanitized: SanitizedSearch) -> None:
        """Give the smallest input to the sanitized build, which may find the cause."""
        sanitized.wait()
        if not sanitized.was_built:
            return
        is_patient = not self._verdict.is_over_a_limit  # An endless loop needs no more time.
        input_file = self._written(self.finding.smallest.games)
        trial = sanitized.run(input_file, self._request.allowance, is_patient)
        self.finding = self.finding._replace(sanitized_rerun=trial)

    def _fails_again(self, times: int) -> bool:
        """Whether the smallest input fails each time, when it is run `times` more times."""
        input_file = self._written(self.finding.smallest.games)
        return all(self._fails(input_file) for _ in range(times))

    def _fails(self, input_file: InputFile) -> bool:
        trial = self._run_failing_build(input_file, self._request.allowance)
        return trial.verdict.is_like(self._verdict)

    def _written(self, games: list[Game], name: str = "candidate") -> InputFile:
        return write_input(games, self._folder / f"{name}.in")

    def _end_as(self, ending: Ending) -> None:
        self.finding = self.finding._replace(ending=ending)


def _with_margins(seconds: float, memory: int) -> Allowance:
    return Allowance(seconds * _TIME_MARGIN, memory * _MEMORY_MARGIN_PERCENT // 100)


def _suspects(failure: Failure) -> list[Game]:
    """The first case with a wrong answer, or for any other verdict each different case."""
    games, trial = failure
    if wrong_cases := trial.wrong_cases():
        return [games[wrong_cases[0]]]
    different = {judge_text([game]): game for game in games}
    return list(different.values())


def _wait_for_the_second_after(moment: float) -> None:
    """Sleep until a solution's time(0) is sure to read more than it did at `moment`."""
    next_second = int(moment) + 1
    time.sleep(max(0, next_second + _LAG_OF_THE_CLOCK - time.time()))
