"""After a failure: see that it repeats, shrink it, and look for its cause."""

from collections.abc import Callable
from pathlib import Path

from subtangle._game import Game
from subtangle._stress.edits import count_numbers
from subtangle._stress.judge import Input, Trial, Verdict, write_input
from subtangle._stress.program import Allowance
from subtangle._stress.request import Request
from subtangle._stress.result import Ending, Failure, Finding
from subtangle._stress.shrink import Shrinker
from subtangle._stress.solution import Solution

_SHRINK_SECONDS, _SHRINK_SECONDS_OVER_A_LIMIT, _SLOW_RUNS = 60, 7, 3.5
_LAST_REPEATS = 8


class Investigation:
    """`finding` is always up to date, so whatever stops `run` loses nothing."""

    def __init__(
        self, finding: Finding, solution: Solution, request: Request, folder: Path
    ) -> None:
        self.finding, self._request, self._path = finding, request, folder / "candidate.in"
        self._verdict, self._sanitized = finding.first.trial.verdict, solution.sanitized
        self._run: Callable[[Input, Allowance], Trial] = solution.plain.run
        if self._sanitized and finding.build.is_sanitized:
            self._run, self._sanitized = self._sanitized.run, None

    def run(self, tell: Callable[[str], None]) -> None:
        if self.finding.ending == Ending.ANY_INPUT:
            return
        if self.finding.ending == Ending.UNSTARTED:
            self._shrink(tell)
        games, trial = self.finding.smallest
        wrong = trial.wrong_cases()
        if len(games) > 1 and wrong and self.finding.ending != Ending.FLAKY:
            is_right = self._judge([games[wrong[0]]]).verdict == Verdict.PASSED
            self.finding = self.finding._replace(is_right_alone=is_right)
        if self._sanitized and self._sanitized.wait():
            is_patient = not self._verdict.is_over_a_limit  # An endless loop needs no more time.
            given = write_input(games, self._path)
            there = self._sanitized.run(given, self._request.allowance, is_patient)
            self.finding = self.finding._replace(sanitized=there)

    def _shrink(self, tell: Callable[[str], None]) -> None:
        (games, trial), limit = self.finding.first, self._request.allowance
        seconds, needed = float(_SHRINK_SECONDS), limit
        if self._verdict.is_over_a_limit:  # Each such run is slow, and the size is the clue anyway.
            slow_runs = _SLOW_RUNS * limit.seconds if self._verdict == Verdict.TIME_OUT else 0
            seconds = max(_SHRINK_SECONDS_OVER_A_LIMIT, slow_runs)
            # An input that only just fails might pass next time, so a smaller one needs a margin.
            if not trial.outcome.idle:
                needed = Allowance(limit.seconds * 1.5, limit.memory * 105 // 100)

        def attempt(games: list[Game]) -> list[int] | None:
            trial = self._judge(games, needed)
            if not trial.verdict.is_like(self._verdict):
                return None
            self.finding = self.finding._replace(smallest=Failure(games, trial))
            tell(f"shrinking: {count_numbers(games):,} numbers")
            return trial.wrong_cases()

        self._end_as(Ending.UNFINISHED)
        if self.finding.has_repeated or self._repeats(1):
            shrinker = Shrinker(games, trial.wrong_cases(), attempt, self._request.limits)
            self._end_as(Ending.FIXED_POINT if shrinker.shrink(seconds) else Ending.OUT_OF_TIME)
            if self._repeats(1 if self._verdict.is_over_a_limit else _LAST_REPEATS):
                return
        self._end_as(Ending.FLAKY)

    def _repeats(self, times: int) -> bool:
        given = write_input(self.finding.smallest.games, self._path)
        trials = (self._run(given, self._request.allowance) for _ in range(times))
        return all(trial.verdict.is_like(self._verdict) for trial in trials)

    def _judge(self, games: list[Game], allowance: Allowance | None = None) -> Trial:
        return self._run(write_input(games, self._path), allowance or self._request.allowance)

    def _end_as(self, ending: Ending) -> None:
        self.finding = self.finding._replace(ending=ending)
