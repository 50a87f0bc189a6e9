"""An input as a file with its answers, and the verdict of one run on it."""

import codecs
import os
import shutil
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from subtangle._game import Game
from subtangle._solver.solve import solve
from subtangle._stress.building import Build
from subtangle._stress.diagnosis import Diagnosis, Symptoms
from subtangle._stress.languages import language_of
from subtangle._stress.program import MOST_OUTPUT, Allowance, Outcome
from subtangle._stress.sanitizer_log import Log, take_log, with_log
from subtangle._stress.supervisor_client import Supervisor
from subtangle._text.games import write_games
from subtangle._wording import megabytes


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
    NOT_JUDGED = "Not judged"  # The sanitized build failed through no fault of the solution's.

    @property
    def is_over_a_limit(self) -> bool:
        return self in (Verdict.TIME_OUT, Verdict.TOO_MUCH_MEMORY)

    def is_like(self, other: "Verdict") -> bool:
        """A runaway that is over both limits meets one or the other first, by chance."""
        return self == other or (self.is_over_a_limit and other.is_over_a_limit)


class Input(NamedTuple):
    path: Path
    expected: list[bytes]

    def delete(self) -> None:
        with suppress(OSError):  # Windows refuses while a process, or a virus scanner, has it open.
            self.path.unlink()


class Trial(NamedTuple):
    verdict: Verdict
    expected: list[bytes]
    outcome: Outcome
    diagnosis: Diagnosis

    @property
    def has_answered_wrongly(self) -> bool:
        """Whether it gave a letter for every case and ended well, and yet its output is wrong."""
        letters = sum(word in (b"T", b"N") for word in self.outcome.output.upper().split())
        wrong_output = (Verdict.WRONG_ANSWER, Verdict.WRONG_LETTER_CASE, Verdict.WRONG_COUNT)
        return self.verdict in wrong_output and letters >= len(self.expected)

    @property
    def cause(self) -> str:
        """Why the sanitized build failed, for a report that is mainly about the plain one."""
        if self.verdict == Verdict.TOO_MUCH_MEMORY and not self.diagnosis.fault:
            return f"too much memory ({megabytes(self.outcome.peak)} of static arrays and requests)"
        return str(self.diagnosis.fault or self.verdict.lower())

    def wrong_cases(self) -> list[int]:
        """Their indices, where the verdict lets one tell."""
        if self.verdict != Verdict.WRONG_ANSWER:
            return []
        pairs = zip(self.expected, self.outcome.output.upper().split(), strict=True)
        return [at for at, (expected, actual) in enumerate(pairs) if expected != actual]


def write_input(games: list[Game], path: Path) -> Input:
    with open(path, "wb") as file:
        write_games(games, file)
    return Input(path, [solve(*game).encode() for game in games])


class Judge:
    """Runs one build. `source` lets a sanitizer's report be traced to the user's own line."""

    def __init__(
        self, supervisor: Supervisor, build: Build, symptoms: Symptoms, source: Path | None = None
    ) -> None:
        self.build, self._supervisor = build, supervisor
        self._symptoms, self._source = symptoms, source
        name, *arguments = build.program.command
        files = list(filter(language_of, arguments))
        if build.program.folder is None:
            files.append(shutil.which(name) or name)
        self._written = {file: _last_written(file) for file in files if os.path.isfile(file)}

    def run(self, given: Input, allowance: Allowance) -> Trial:
        program = with_log(self.build.program) if self.build.is_sanitized else self.build.program
        outcome = self._supervisor.run(program, given.path, allowance)
        log = take_log(program) if self.build.is_sanitized else Log()
        diagnosis = Diagnosis(outcome.errors, self._symptoms, self._source, log.report)
        outcome = outcome._replace(allocated=log.allocated)
        if outcome.status and (request := diagnosis.refused_request):  # It counts as if granted.
            allocated = max(log.allocated or 0, request)
            outcome = outcome._replace(peak=max(outcome.peak, request), allocated=allocated)
        for file, written in self._written.items():
            if _last_written(file) != written:  # The verdict would be about another program.
                raise OSError(f"{file} changed while it was being tested")
        if len(outcome.output) <= MOST_OUTPUT:  # The judge's checker, testlib, skips this mark too.
            outcome = outcome._replace(output=outcome.output.removeprefix(codecs.BOM_UTF8))
        verdict = _verdict(given.expected, outcome, diagnosis, allowance)
        return Trial(verdict, given.expected, outcome, diagnosis)


def _last_written(file: str) -> int | None:
    return os.stat(file).st_mtime_ns if os.path.exists(file) else None


def _verdict(
    expected: list[bytes], outcome: Outcome, diagnosis: Diagnosis, allowance: Allowance
) -> Verdict:
    """A cause comes before its effects: a program that eats memory is often slow too.

    Standard error only explains a failure. It never makes one, since the judge does not read it.
    """
    actual = outcome.output.split()
    went_wrong = outcome.status != 0 or actual != expected
    if len(outcome.output) > MOST_OUTPUT:
        return Verdict.TOO_MUCH_OUTPUT
    if (went_wrong or diagnosis.is_logged) and (fault := diagnosis.fault) and fault.is_undefined:
        return Verdict.UNDEFINED_BEHAVIOUR
    if outcome.peak > allowance.memory or (went_wrong and diagnosis.memory_ran_out):
        return Verdict.TOO_MUCH_MEMORY
    if outcome.status is None or outcome.seconds > allowance.seconds:
        return Verdict.TIME_OUT
    if outcome.status != 0 or (went_wrong and diagnosis.thread_died):
        return Verdict.CRASH
    if len(actual) != len(expected):
        return Verdict.WRONG_COUNT
    if outcome.output.upper().split() != expected:
        return Verdict.WRONG_ANSWER
    return Verdict.WRONG_LETTER_CASE if went_wrong else Verdict.PASSED
