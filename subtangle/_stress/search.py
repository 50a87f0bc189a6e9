"""Going through the rounds until one fails: the plain build first, the sanitized one behind it."""

import os
import shutil
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from subtangle._game import Game
from subtangle._stress.building import Build
from subtangle._stress.judge import Input, Trial, Verdict, judge, write_input
from subtangle._stress.languages import language_of
from subtangle._stress.program import MB, Allowance, Outcome, Program
from subtangle._stress.solution import SanitizedBuild, Solution
from subtangle._stress.supervisor_client import Supervisor
from subtangle._stress.workspace import Workspace
from subtangle._testdata.plan import Batch
from subtangle._text.games import read_games

_MOST_INPUTS_AHEAD = 3
_MOST_BYTES_BEHIND = 64 * MB  # of inputs that wait on disk for the sanitized build
_NEAR_THE_LIMIT = 0.8
_GREATEST_SLOWDOWN_IN_COMPANY = 10
# The sanitized build has no contest limits. These only keep a runaway from taking the machine.
# It may hang before it starts, so on a tiny input it gets less time.
_SANITIZED_SLOWDOWN, _SANITIZED_SLOWDOWN_IF_TINY, _TINY_BYTES = 30, 3, 1000
_SANITIZED_MEMORY = 4096 * MB


class Ending(StrEnum):
    FIXED_POINT = "no smaller input was found"
    OUT_OF_TIME = "shrinking used up its time"
    INTERRUPTED = "shrinking was interrupted"
    BROKEN_OFF = "shrinking had to stop"
    FLAKY = "the failure is flaky: the same input did not fail in the same way again"
    ANY_INPUT = "any input fails, since the judge counts static arrays in full, touched or not"


class Round(NamedTuple):
    number: int
    name: str

    def __str__(self) -> str:
        return f"round {self.number} ({self.name})"


class Failure(NamedTuple):
    games: list[Game]
    trial: Trial


@dataclass
class Finding:
    round: Round
    build: Build
    first: Failure
    smallest: Failure
    ending: Ending = Ending.BROKEN_OFF
    has_repeated: bool = False
    sanitized: Trial | None = None  # the sanitized build on the plain build's smallest failure


class Search:
    """Its attributes are always up to date, so whatever stops `run` loses nothing."""

    def __init__(self, workspace: Workspace, solution: Solution, allowance: Allowance) -> None:
        self.workspace, self.solution, self.allowance = workspace, solution, allowance
        self.finding: Finding | None = None
        self.rounds_passed = 0
        self.slowest: tuple[Outcome, Round] | None = None
        self.highest_peak = (0, Round(0, ""))
        self.unsanitized_from: Round | None = None  # where the sanitized build had to be given up
        self._sanitized_finding: Finding | None = None
        self._versions = _versions_of_files(solution.plain.program)

    def run(self, batches: Iterable[Batch], tell: Callable[[str], None]) -> None:
        """`tell` hears of each round. A plain failure comes before any sanitized one."""
        behind: deque[tuple[Future[None], int]] = deque()
        for now, given in self._made_ahead(batches):
            tell(now.name)
            self._try_plain(now, given)
            if self.finding:
                for future, _ in behind:
                    future.cancel()
                return
            size = given.path.stat().st_size
            behind.append((self.workspace.sanitizer.submit(self._finish_with, now, given), size))
            while sum(size for _, size in behind) > _MOST_BYTES_BEHIND:
                behind.popleft()[0].result()
        for future, _ in behind:
            future.result()
        self.finding = self._sanitized_finding

    def judge(
        self, build: Build, given: Input, allowance: Allowance, by: Supervisor | None = None
    ) -> Trial:
        supervisor = by or self.workspace.supervisor
        trial = judge(supervisor, build.program, self.solution.symptoms, given, allowance)
        versions = _versions_of_files(self.solution.plain.program)
        for path, version in self._versions.items():
            if versions.get(path) != version:  # The verdict would be about another program.
                raise OSError(f"{path} changed while it was being tested")
        return trial

    def allowance_of(self, build: Build, given: Input) -> Allowance:
        if build is self.solution.plain:
            return self.allowance
        is_tiny = given.path.stat().st_size < _TINY_BYTES
        slowdown = _SANITIZED_SLOWDOWN_IF_TINY if is_tiny else _SANITIZED_SLOWDOWN
        seconds, memory = self.allowance
        return Allowance(max(seconds, 2) * slowdown, memory + _SANITIZED_MEMORY)

    def _made_ahead(self, batches: Iterable[Batch]) -> Iterator[tuple[Round, Input]]:
        def make(number: int, batch: Batch) -> tuple[Round, Input]:
            path = self.workspace.folder / f"{number}.in"
            return Round(number, batch.name), write_input(batch.games(), path)

        waiting: deque[Future[tuple[Round, Input]]] = deque()
        for number, batch in enumerate(batches, 1):
            waiting.append(self.workspace.input_maker.submit(make, number, batch))
            # Many solutions fail at once, so the lead grows only as rounds are passed.
            if len(waiting) > min(number // 2, _MOST_INPUTS_AHEAD):
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)

    def _try_plain(self, now: Round, given: Input) -> None:
        plain, limit = self.solution.plain, self.allowance
        if plain.static_size > limit.memory:
            never_run = Outcome(0, b"", b"", 0, 0, False, plain.static_size, True)
            trial = Trial(Verdict.TOO_MUCH_MEMORY, given.expected, never_run)
            self.finding = _finding(now, plain, given, trial)
            self.finding.ending = Ending.ANY_INPUT
            return
        first = trial = self.judge(plain, given, limit)
        slowest = self.slowest[0].seconds if self.slowest else -1
        is_near = first.outcome.seconds > max(slowest, _NEAR_THE_LIMIT * limit.seconds)
        if first.verdict == Verdict.TIME_OUT or (first.verdict == Verdict.PASSED and is_near):
            # Our other threads share the caches and the memory, so it may only have been hindered.
            self.workspace.wait_until_quiet()
            trial = _fairer(first, self.judge(plain, given, limit))
        if trial.verdict != Verdict.PASSED:
            self.finding = _finding(now, plain, given, trial)
            self.finding.has_repeated = trial is not first and trial.verdict.is_like(first.verdict)
            return
        self.rounds_passed += 1
        if trial.outcome.seconds > slowest:
            self.slowest = trial.outcome, now
        self.highest_peak = max(self.highest_peak, (trial.outcome.peak, now))

    def _finish_with(self, now: Round, given: Input) -> None:
        """What is left to do with an input that the plain build has passed."""
        sanitized = self.solution.sanitized
        if sanitized and not (self._sanitized_finding or self.unsanitized_from):
            self._try_sanitized(sanitized, now, given)
        with suppress(OSError):  # Windows refuses while a process, or a virus scanner, has it open.
            given.path.unlink()

    def _try_sanitized(self, sanitized: SanitizedBuild, now: Round, given: Input) -> None:
        if not (build := sanitized.wait()):
            return
        trial = self.judge(build, given, self.allowance_of(build, given), sanitized.supervisor)
        # None of these is the solution's fault: some systems cannot start a sanitized program, and
        # its frames need more stack than the plain build, which passed.
        never_started = trial.verdict == Verdict.CRASH and not trial.outcome.read_input
        fault = self.solution.diagnose(trial.outcome).fault
        needs_more = trial.verdict.is_over_a_limit or (fault and fault.kind == "stack-overflow")
        if never_started or needs_more:
            self.unsanitized_from = now
        elif trial.verdict != Verdict.PASSED:
            self._sanitized_finding = _finding(now, build, given, trial)


def _fairer(first: Trial, alone: Trial) -> Trial:
    """The run that counts. One pass is enough, unless company cannot explain the other run."""
    if (first.verdict, alone.verdict) == (Verdict.PASSED, Verdict.TIME_OUT):
        return first
    before, after = (
        each.outcome.wall if first.outcome.idle else each.outcome.seconds for each in (first, alone)
    )
    return first if before > _GREATEST_SLOWDOWN_IN_COMPANY * after else alone


def _finding(now: Round, build: Build, given: Input, trial: Trial) -> Finding:
    failure = Failure(list(read_games(given.path)), trial)
    return Finding(now, build, failure, failure)


def _versions_of_files(program: Program) -> dict[str, int]:
    """When the program's executable, and any source that its command names, were last written."""
    name, *arguments = program.command
    paths = list(filter(language_of, arguments))
    if program.folder is None:
        paths.append(shutil.which(name) or name)
    versions = {}
    for path in paths:
        with suppress(OSError):
            versions[path] = os.stat(path).st_mtime_ns
    return versions
