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
from subtangle._stress.memory import Memory
from subtangle._stress.program import MOST_OUTPUT, Allowance, Outcome, Program
from subtangle._stress.recursion_limit import take_block_size, with_hook
from subtangle._stress.sanitizer_log import Log, take_log, with_log
from subtangle._stress.startup import check_that_it_started
from subtangle._stress.supervisor_client import Supervisor
from subtangle._text.games import write_games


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
        """Whether two verdicts count as the same failure.

        A time-out and too much memory do, since a program that runs away may meet either first.
        """
        return self == other or (self.is_over_a_limit and other.is_over_a_limit)


class InputFile(NamedTuple):
    """An input on disk, and the right answer to each of its cases."""

    path: Path
    expected: list[bytes]

    def delete(self) -> None:
        with suppress(OSError):  # Windows refuses while a process, or a virus scanner, has it open.
            self.path.unlink()


class Trial(NamedTuple):
    """One run of a build on one input, with its verdict."""

    verdict: Verdict
    expected: list[bytes]
    outcome: Outcome
    memory: Memory
    diagnosis: Diagnosis

    @property
    def has_answered_wrongly(self) -> bool:
        """Whether it gave a letter for every case and ended well, and yet its output is wrong."""
        letters = sum(word in (b"T", b"N") for word in self.outcome.output.upper().split())
        wrong_output = (Verdict.WRONG_ANSWER, Verdict.WRONG_LETTER_CASE, Verdict.WRONG_COUNT)
        return self.verdict in wrong_output and letters >= len(self.expected)

    def wrong_cases(self) -> list[int]:
        """The indices of the cases with a wrong answer. Any other verdict has none."""
        if self.verdict != Verdict.WRONG_ANSWER:
            return []
        pairs = zip(self.expected, self.outcome.output.upper().split(), strict=True)
        return [case for case, (expected, actual) in enumerate(pairs) if expected != actual]


def write_input(games: list[Game], path: Path) -> InputFile:
    with open(path, "wb") as file:
        write_games(games, file)
    return InputFile(path, [solve(*game).encode() for game in games])


class Judge:
    """Runs one build and judges it. With `source`, a sanitizer's report is traced to its line."""

    def __init__(
        self, supervisor: Supervisor, build: Build, symptoms: Symptoms, source: Path | None = None
    ) -> None:
        self.build = build
        self._supervisor = supervisor
        self._symptoms = symptoms
        self._source = source
        self._modified_at = {file: _modified_at(file) for file in _files_to_watch(build.program)}

    def run(self, input_file: InputFile, allowance: Allowance) -> Trial:
        outcome, log, recursion_block = self._run_program(input_file.path, allowance)
        self._refuse_a_changed_solution()
        diagnosis = Diagnosis(outcome.stderr, self._symptoms, self._source, log.report)
        memory = Memory(
            measured=outcome.peak,
            static=self.build.static_size,
            heap=log.allocated,
            refused=diagnosis.refused_request if outcome.status else 0,
            recursion_block=recursion_block,
        )
        # The checker of Codeforces, testlib, skips a byte-order mark. Output that is too long is
        # left alone, because without the mark it would be within the limit again.
        if len(outcome.output) <= MOST_OUTPUT:
            outcome = outcome._replace(output=outcome.output.removeprefix(codecs.BOM_UTF8))
        verdict = _verdict(input_file.expected, outcome, memory, diagnosis, allowance)
        # If only the sanitized build cannot start, the test goes on without it.
        if verdict != Verdict.PASSED and not self.build.is_sanitized:
            check_that_it_started(self.build.program, outcome)
        return Trial(verdict, input_file.expected, outcome, memory, diagnosis)

    def _run_program(self, input_path: Path, allowance: Allowance) -> tuple[Outcome, Log, int]:
        """Its outcome, the sanitizers' log, and the size of PyPy's block for recursion."""
        program = self.build.program
        if self.build.is_sanitized:
            outcome = self._supervisor.run(with_log(program), input_path, allowance)
            return outcome, take_log(program), 0
        if self.build.has_recursion_hook:
            outcome = self._supervisor.run(with_hook(program), input_path, allowance)
            return outcome, Log(), take_block_size(program)
        return self._supervisor.run(program, input_path, allowance), Log(), 0

    def _refuse_a_changed_solution(self) -> None:
        """Raise if the user has saved a new version, as the verdict would be about that one."""
        for file, modified_at in self._modified_at.items():
            if _modified_at(file) != modified_at:
                raise OSError(f"{file} changed while it was being tested")


def _files_to_watch(program: Program) -> list[str]:
    """The user's files that each run reads anew: sources in the command, or a command's program."""
    name, *arguments = program.command
    files = [argument for argument in arguments if language_of(argument)]
    if program.folder is None:
        files.append(shutil.which(name) or name)
    return [file for file in files if os.path.isfile(file)]


def _modified_at(file: str) -> int | None:
    return os.stat(file).st_mtime_ns if os.path.exists(file) else None


def _verdict(
    expected: list[bytes],
    outcome: Outcome,
    memory: Memory,
    diagnosis: Diagnosis,
    allowance: Allowance,
) -> Verdict:
    """The first verdict that applies. Causes come first: what eats memory is often slow too.

    Standard error only explains a failure. It never makes one, since the judge does not read it.
    """
    actual = outcome.output.split()
    went_wrong = outcome.status != 0 or actual != expected
    if len(outcome.output) > MOST_OUTPUT:
        return Verdict.TOO_MUCH_OUTPUT
    if went_wrong or diagnosis.log_has_a_report:
        fault = diagnosis.fault
        if fault and fault.is_undefined:
            return Verdict.UNDEFINED_BEHAVIOUR
    if memory.counted > allowance.memory or (went_wrong and diagnosis.memory_ran_out):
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
