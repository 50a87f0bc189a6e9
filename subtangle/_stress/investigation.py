"""After a failure: see that it repeats, shrink it, and look for its cause."""

import time
from collections.abc import Callable
from pathlib import Path

from subtangle._game import Game
from subtangle._stress.edits import count_numbers
from subtangle._stress.judge import Input, Trial, Verdict, write_input
from subtangle._stress.program import Allowance
from subtangle._stress.request import Request
from subtangle._stress.result import Comparison, Ending, Failure, Finding
from subtangle._stress.shrink import Shrinker
from subtangle._stress.solution import Solution

_SHRINK_SECONDS, _SHRINK_SECONDS_OVER_A_LIMIT, _SLOW_RUNS = 60, 7, 3.5
_LAST_REPEATS = 8
# A solution that calls srand(time(0)) gives the same answers for a whole second. So runs that are
# to show whether it is flaky are spread over several seconds.
_LATER_SECONDS = 2
_LAG_OF_THE_CLOCK = 0.02  # What time(0) reads can be this many seconds behind.
_RUNS_TO_COMPARE, _SECONDS_BETWEEN_COMPARISONS = 20, 0.15


class Investigation:
    """`finding` is always up to date, so whatever stops `run` loses nothing."""

    def __init__(
        self, finding: Finding, solution: Solution, request: Request, folder: Path
    ) -> None:
        self.finding, self._request, self._folder = finding, request, folder
        self._verdict, self._sanitized = finding.first.trial.verdict, solution.sanitized
        self._milestones = [finding.first]  # Each is at most half as large as the one before.
        self._last_failed = time.time()
        self._run: Callable[[Input, Allowance], Trial] = solution.plain.run
        if self._sanitized and finding.build.is_sanitized:
            self._run, self._sanitized = self._sanitized.run, None

    def run(self, tell: Callable[[str], None]) -> None:
        if self.finding.ending == Ending.ANY_INPUT:
            return
        if self.finding.ending == Ending.UNSTARTED:
            self._shrink(tell)
        if self.finding.ending != Ending.FLAKY:
            self._try_the_wrong_case_alone()
        if self.finding.ending == Ending.FLAKY and self.finding.smallest is not self.finding.first:
            tell("comparing the inputs that failed")
            self._keep_the_most_reliable()
        if self._sanitized and self._sanitized.wait():
            is_patient = not self._verdict.is_over_a_limit  # An endless loop needs no more time.
            given = self._written(self.finding.smallest.games)
            there = self._sanitized.run(given, self._request.allowance, is_patient)
            self.finding = self.finding._replace(sanitized=there)

    def _shrink(self, tell: Callable[[str], None]) -> None:
        (games, trial), limit = self.finding.first, self._request.allowance
        # An input that only just fails might pass next time, so a smaller one needs a margin.
        with_margin = Allowance(limit.seconds * 1.5, limit.memory * 105 // 100)
        needed = with_margin if self._verdict.is_over_a_limit and not trial.outcome.idle else limit

        def attempt(games: list[Game]) -> list[int] | None:
            trial = self._run(self._written(games), needed)
            if not trial.verdict.is_like(self._verdict):
                return None
            self._last_failed = time.time()
            self.finding = self.finding._replace(smallest=Failure(games, trial))
            if 2 * count_numbers(games) <= count_numbers(self._milestones[-1].games):
                self._milestones.append(self.finding.smallest)
            tell(f"shrinking: {count_numbers(games):,} numbers")
            return trial.wrong_cases()

        self._end_as(Ending.UNFINISHED)
        if self.finding.has_repeated or self._repeats(1):
            shrinker = Shrinker(games, trial.wrong_cases(), attempt, self._request.limits)
            is_finished = shrinker.shrink(self._seconds_to_spend())
            self._end_as(Ending.FIXED_POINT if is_finished else Ending.OUT_OF_TIME)
            _wait_for_the_second_after(self._last_failed)
            if self._repeats(1 if self._verdict.is_over_a_limit else _LAST_REPEATS):
                return
        self._end_as(Ending.FLAKY)

    def _seconds_to_spend(self) -> float:
        """A run that is over a limit is slow, and the size of its input is the clue anyway."""
        if self._verdict == Verdict.TIME_OUT:
            return max(_SHRINK_SECONDS_OVER_A_LIMIT, _SLOW_RUNS * self._request.allowance.seconds)
        return _SHRINK_SECONDS_OVER_A_LIMIT if self._verdict.is_over_a_limit else _SHRINK_SECONDS

    def _try_the_wrong_case_alone(self) -> None:
        games, trial = self.finding.smallest
        if len(games) == 1 or not (wrong := trial.wrong_cases()):
            return
        alone, limit = self._written([games[wrong[0]]], "alone"), self._request.allowance
        for _ in range(_LATER_SECONDS):
            if self._run(alone, limit).verdict != Verdict.PASSED:
                return
            _wait_for_the_second_after(time.time())
            if not self._repeats(1):
                self._end_as(Ending.FLAKY)
                return
        self.finding = self.finding._replace(is_right_alone=True)

    def _keep_the_most_reliable(self) -> None:
        """Shrinking takes any failure, so it can end on an input that fails only by rare chance."""
        smallest, deadline = self.finding.smallest, time.monotonic() + self._seconds_to_spend()
        failures = [smallest, *(each for each in self._milestones[::-1] if each is not smallest)]
        inputs = [self._written(each.games, f"rival-{at}") for at, each in enumerate(failures)]
        counts = [0] * len(failures)
        for runs in range(1, _RUNS_TO_COMPARE + 1):
            counts = [
                count + self._fails(given) for count, given in zip(counts, inputs, strict=True)
            ]
            best = counts.index(max(counts))  # Of equals it is the first, and so the smallest.
            comparison = Comparison(len(failures), runs, counts[best])
            self.finding = self.finding._replace(smallest=failures[best], comparison=comparison)
            if time.monotonic() > deadline:
                return
            time.sleep(_SECONDS_BETWEEN_COMPARISONS)

    def _repeats(self, times: int) -> bool:
        given = self._written(self.finding.smallest.games)
        return all(self._fails(given) for _ in range(times))

    def _fails(self, given: Input) -> bool:
        return self._run(given, self._request.allowance).verdict.is_like(self._verdict)

    def _written(self, games: list[Game], name: str = "candidate") -> Input:
        return write_input(games, self._folder / f"{name}.in")

    def _end_as(self, ending: Ending) -> None:
        self.finding = self.finding._replace(ending=ending)


def _wait_for_the_second_after(moment: float) -> None:
    time.sleep(max(0, int(moment) + 1 + _LAG_OF_THE_CLOCK - time.time()))
