"""A whole stress test: find a failure, see that it repeats, shrink it, and ask the sanitizers."""

import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from subtangle._game import Game
from subtangle._limits import Limits
from subtangle._stress.edits import count_numbers
from subtangle._stress.judge import OVER_A_LIMIT, Trial, Verdict, judge
from subtangle._stress.languages import LANGUAGES
from subtangle._stress.process import Runner
from subtangle._stress.run import MB, Allowance, Program
from subtangle._stress.shrink import Shrinker
from subtangle._stress.solution import Build, Solution
from subtangle._testdata.plan import Batch

_SHRINK_SECONDS = 60
_SHRINK_SECONDS_OVER_A_LIMIT = 10  # Every such run is slow, and the size is the clue anyway.
_LAST_REPEATS = 8
# A failure shrunk to the very limit would not repeat, so a smaller input must fail by this much.
_TIME_MARGIN, _MEMORY_MARGIN = 1.5, 1.05
# The sanitized build has no contest limits. These only keep a runaway from taking the machine.
_SANITIZED_SLOWDOWN, _SANITIZED_MEMORY = 30, 4096 * MB


class Ending(StrEnum):
    FIXED_POINT = "no smaller input was found"
    OUT_OF_TIME = "shrinking used up its time"
    INTERRUPTED = "shrinking was interrupted"
    BROKEN_OFF = "shrinking had to stop"
    FLAKY = "the failure is flaky: the same input did not fail in the same way again"


class Round(NamedTuple):
    number: int
    name: str

    def __str__(self) -> str:
        return f"round {self.number} ({self.name})"


@dataclass
class Finding:
    round: Round
    build: Build
    first: Trial
    smallest: Trial
    ending: Ending = Ending.BROKEN_OFF
    sanitized: Trial | None = None  # the sanitized build on the plain build's smallest failure


class Search:
    """Its attributes are always up to date, so whatever stops `run` loses nothing."""

    def __init__(
        self, runner: Runner, solution: Solution, limits: Limits, allowance: Allowance
    ) -> None:
        self.solution, self.limits, self.allowance = solution, limits, allowance
        self.finding: Finding | None = None
        self.slowest = (0.0, Round(0, ""))
        self.highest_peak = (0, Round(0, ""))
        self.unsanitized_from: Round | None = None  # where the sanitized build had to be given up
        self._runner = runner
        self._versions = _versions_of_files(solution.plain.program)

    def run(self, batches: Iterable[Batch], tell: Callable[[str], None]) -> None:
        """Look for a failure, going through `batches` once a build. `tell` hears of each round."""
        self._find_plain_failure(batches, tell)
        if not self.finding and self.solution.sanitized:
            self._find_sanitized_failure(self.solution.sanitized, batches, tell)

    def investigate(self, finding: Finding, tell: Callable[[str], None]) -> None:
        """`tell` hears of each smaller failure."""
        self._shrink(finding, tell)
        if self.solution.sanitized and finding.build is self.solution.plain:
            allowance = self._allowance_of(self.solution.sanitized)
            if finding.first.verdict in OVER_A_LIMIT:  # It may never end under sanitizers either.
                allowance = allowance._replace(seconds=self.allowance.seconds)
            games = finding.smallest.games
            finding.sanitized = self._judge(self.solution.sanitized, games, allowance)

    def _find_plain_failure(self, batches: Iterable[Batch], tell: Callable[[str], None]) -> None:
        for number, batch in enumerate(batches, 1):
            tell(batch.name)
            now = Round(number, batch.name)
            trial = self._judge(self.solution.plain, batch.games(), self.allowance)
            if trial.verdict != Verdict.PASSED:
                self.finding = Finding(now, self.solution.plain, trial, trial)
                return
            self.slowest = max(self.slowest, (trial.outcome.seconds, now))
            self.highest_peak = max(self.highest_peak, (trial.outcome.peak, now))

    def _find_sanitized_failure(
        self, build: Build, batches: Iterable[Batch], tell: Callable[[str], None]
    ) -> None:
        for number, batch in enumerate(batches, 1):
            tell(f"{batch.name}, with sanitizers")
            now = Round(number, batch.name)
            trial = self._judge(build, batch.games(), self._allowance_of(build))
            if trial.verdict == Verdict.PASSED:
                continue
            # Some systems cannot start a sanitized program, which is no fault of the solution.
            never_started = trial.verdict == Verdict.CRASH and not trial.outcome.read_input
            if never_started or trial.verdict in OVER_A_LIMIT:
                self.unsanitized_from = now
            else:
                self.finding = Finding(now, build, trial, trial)
            return

    def _shrink(self, finding: Finding, tell: Callable[[str], None]) -> None:
        verdict, allowance = finding.first.verdict, self._allowance_of(finding.build)
        with_margin, seconds, last_repeats = allowance, float(_SHRINK_SECONDS), _LAST_REPEATS
        if verdict == Verdict.TIME_OUT:
            with_margin = allowance._replace(seconds=allowance.seconds * _TIME_MARGIN)
        if verdict == Verdict.TOO_MUCH_MEMORY:
            with_margin = allowance._replace(memory=int(allowance.memory * _MEMORY_MARGIN))
        if verdict in OVER_A_LIMIT:  # The last run must end within the time too.
            seconds, last_repeats = _SHRINK_SECONDS_OVER_A_LIMIT - with_margin.seconds, 1

        def attempt(games: list[Game]) -> Trial:
            trial = self._judge(finding.build, games, with_margin)
            if trial.verdict == verdict:
                finding.smallest = trial
                tell(f"shrinking: {count_numbers(games):,} numbers")
            return trial

        def repeats(times: int) -> bool:
            games = finding.smallest.games
            return all(
                self._judge(finding.build, games, allowance).verdict == verdict
                for _ in range(times)
            )

        if not repeats(1):
            finding.ending = Ending.FLAKY
            return
        finished = Shrinker(finding.first, attempt, self.limits).shrink(seconds)
        if not repeats(last_repeats):
            finding.ending = Ending.FLAKY
        else:
            finding.ending = Ending.FIXED_POINT if finished else Ending.OUT_OF_TIME

    def _allowance_of(self, build: Build) -> Allowance:
        if build is self.solution.plain:
            return self.allowance
        seconds, memory = self.allowance
        return Allowance(max(seconds, 2) * _SANITIZED_SLOWDOWN, memory + _SANITIZED_MEMORY)

    def _judge(self, build: Build, games: list[Game], allowance: Allowance) -> Trial:
        trial = judge(self._runner, build.program, games, allowance)
        versions = _versions_of_files(self.solution.plain.program)
        for path, version in self._versions.items():
            if versions.get(path) != version:  # The verdict would be about another program.
                raise OSError(f"{path} changed while it was being tested")
        return trial


def _versions_of_files(program: Program) -> dict[str, int]:
    """When the program's executable, and any source that its command names, were last written."""
    name, *arguments = program.command
    paths = [word for word in arguments if Path(word).suffix in LANGUAGES]
    if program.folder is None:
        paths.append(shutil.which(name) or name)
    versions = {}
    for path in paths:
        with suppress(OSError):
            versions[path] = os.stat(path).st_mtime_ns
    return versions
