"""The sanitized build, which follows the plain one through the rounds in a thread of its own.

It looks for undefined behaviour, and its allocator counts the memory that is never touched.
"""

from collections import deque
from concurrent.futures import Executor, Future
from typing import NamedTuple

from subtangle._stress.building import CompileError
from subtangle._stress.judge import InputFile, Judge, Trial, Verdict
from subtangle._stress.program import MB, Allowance
from subtangle._stress.result import Allocations, Finding, Peak, Round, first_finding
from subtangle._wording import megabytes

_MOST_BYTES_BEHIND = 64 * MB  # of inputs that wait on disk
# The contest's limits do not apply to this build. These only keep a runaway from taking the
# machine. It may hang before it starts, so on a tiny input it gets less time.
_EXTRA_MEMORY = 4096 * MB
_SLOWDOWN = 30
_SLOWDOWN_IF_TINY = 3
_TINY_BYTES = 1000
_LEAST_TIME_LIMIT = 2  # in seconds. A lower --timeout is raised to this before it is multiplied.
_UNCHECKED = "so undefined behaviour was not looked for"


class _Task(NamedTuple):
    future: Future[None]
    input_size: int  # in bytes


class SanitizedSearch:
    """Runs the sanitized build on each input that the plain build has passed.

    One thread does the rounds in order, so the finding never depends on which build is ahead.
    `built` is that thread's first task. `static_size` and `allowance` are the plain build's.
    """

    def __init__(
        self, built: Future[Judge], thread: Executor, static_size: int, allowance: Allowance
    ) -> None:
        self.finding: Finding | None = None
        self.allocations = Allocations()
        self._thread = thread
        self._static_size = static_size
        self._allowance = allowance
        self._rounds_passed = 0
        self._judge: Judge | None = None
        self._why_given_up: str | None = None
        self._pending = deque([_Task(thread.submit(self._take_build, built), input_size=0)])

    @property
    def was_built(self) -> bool:
        """Whether there is a build for `run`. It is known only after `wait`."""
        return self._judge is not None

    def follow(self, this_round: Round, input_file: InputFile) -> None:
        """Take over an input that the plain build has passed, and delete it afterwards."""
        size = input_file.path.stat().st_size
        future = self._thread.submit(self._try_and_delete, this_round, input_file)
        self._pending.append(_Task(future, size))
        while sum(task.input_size for task in self._pending) > _MOST_BYTES_BEHIND:
            self._wait_for_the_oldest_task()

    def wait(self) -> None:
        """Wait until it has caught up with the plain build."""
        while self._pending:
            self._wait_for_the_oldest_task()

    def memory_finding_that_explains(
        self, plain: Trial, this_round: Round, input_file: InputFile
    ) -> Finding | None:
        """After the plain build has failed: a finding of too much memory that explains it, if any.

        The plain build may have crashed only because this machine refused it memory. If it asked
        for more than the limit, in this round or an earlier one, that is the failure to report.
        """
        used_too_much_itself = plain.memory.counted > self._allowance.memory
        if used_too_much_itself or plain.has_answered_wrongly:  # No refusal explains these.
            return None
        self.wait()
        if self._judge is None:
            return None
        if self.finding and self.finding.first.trial.verdict == Verdict.TOO_MUCH_MEMORY:
            return self.finding
        if plain.verdict == Verdict.TIME_OUT:  # This slower build would not get as far.
            return None
        trial = self.run(input_file, self._allowance)
        if trial.verdict != Verdict.TOO_MUCH_MEMORY:
            return None
        return first_finding(this_round, self._judge.build, input_file, trial)

    def run(self, input_file: InputFile, allowance: Allowance, is_patient: bool = True) -> Trial:
        """Run it once, and judge it by the plain build's `allowance`.

        It gets more memory than that, and if `is_patient`, more time too.
        """
        assert self._judge is not None
        seconds = _patient_seconds(input_file, allowance) if is_patient else allowance.seconds
        trial = self._judge.run(input_file, Allowance(seconds, allowance.memory + _EXTRA_MEMORY))
        # Most of what the system has measured is the sanitizers' own, so that is left out.
        memory = trial.memory._replace(measured=0, static=self._static_size)
        trial = trial._replace(memory=memory)
        if memory.counted > allowance.memory and trial.verdict != Verdict.UNDEFINED_BEHAVIOUR:
            return trial._replace(verdict=Verdict.TOO_MUCH_MEMORY)
        # None of these is the solution's fault. Some systems cannot start a sanitized program,
        # and it needs more time, memory and stack than the plain build.
        never_started = trial.verdict == Verdict.CRASH and not trial.outcome.read_input
        lacked_room = trial.diagnosis.stack_overflowed or trial.diagnosis.sanitizer_lacked_memory
        if never_started or lacked_room or trial.verdict.is_over_a_limit:
            return trial._replace(verdict=Verdict.NOT_JUDGED)
        return trial

    def summary(self, plain_rounds_passed: int) -> str:
        """A sentence on how far this build came, for a report in which neither build failed."""
        if self._why_given_up:
            return self._why_given_up
        if self._rounds_passed == plain_rounds_passed:
            return "The sanitizers found no undefined behaviour."
        return f"The sanitized build had passed {self._rounds_passed:,} of these rounds."

    def _wait_for_the_oldest_task(self) -> None:
        task = self._pending.popleft()
        task.future.result()  # This also raises any error that the task met.

    def _take_build(self, built: Future[Judge]) -> None:
        try:
            self._judge = built.result()
        except CompileError:
            self._why_given_up = f"The compiler cannot build it with sanitizers, {_UNCHECKED}."

    def _try_and_delete(self, this_round: Round, input_file: InputFile) -> None:
        if self._judge and not self.finding and not self._why_given_up:
            trial = self.run(input_file, self._allowance)
            if trial.verdict == Verdict.NOT_JUDGED:
                self._why_given_up = (
                    f"The sanitized build could not run {this_round}, {_UNCHECKED} further."
                )
            elif trial.verdict == Verdict.PASSED:
                self._record_a_pass(this_round, trial)
            else:
                self.finding = first_finding(this_round, self._judge.build, input_file, trial)
        input_file.delete()

    def _record_a_pass(self, this_round: Round, trial: Trial) -> None:
        self._rounds_passed += 1
        if trial.memory.heap is not None:
            highest = max(self.allocations.highest_peak, Peak(trial.memory.counted, this_round))
            self.allocations = Allocations(self.allocations.rounds_counted + 1, highest)


def why_it_failed(sanitized: Trial) -> str:
    """A few words on a run of the sanitized build, for a report that is about the plain one."""
    if fault := sanitized.diagnosis.fault:
        return str(fault)
    if sanitized.verdict == Verdict.TOO_MUCH_MEMORY:
        figure = megabytes(sanitized.memory.counted)
        return f"too much memory ({figure} of static arrays and requests)"
    return sanitized.verdict.lower()


def _patient_seconds(input_file: InputFile, allowance: Allowance) -> float:
    is_tiny = input_file.path.stat().st_size < _TINY_BYTES
    slowdown = _SLOWDOWN_IF_TINY if is_tiny else _SLOWDOWN
    return max(allowance.seconds, _LEAST_TIME_LIMIT) * slowdown
