"""The sanitized build, which follows the plain one through the rounds in a thread of its own.

It looks for undefined behaviour, and its allocator counts the memory that is never touched.
"""

from collections import deque
from concurrent.futures import Executor, Future

from subtangle._stress.building import CompileError
from subtangle._stress.judge import Input, Judge, Trial, Verdict
from subtangle._stress.program import MB, Allowance
from subtangle._stress.result import Allocations, Finding, Round, first_finding

_MOST_BYTES_BEHIND = 64 * MB  # of inputs that wait on disk
# The contest's limits do not apply to this build. These only keep a runaway from taking the
# machine. It may hang before it starts, so on a tiny input it gets less time.
_SLOWDOWN, _SLOWDOWN_IF_TINY, _TINY_BYTES = 30, 3, 1000
_EXTRA_MEMORY = 4096 * MB
_UNCHECKED = "so undefined behaviour was not looked for"


class SanitizedLane:
    """One thread does the rounds in order, so the finding never depends on which build is ahead.

    `built` is that thread's first task. `static_size` and `limit` are the plain build's.
    """

    def __init__(
        self, built: Future[Judge], thread: Executor, static_size: int, limit: Allowance
    ) -> None:
        self.finding: Finding | None = None
        self.allocations = Allocations()
        self._thread, self._static_size, self._limit = thread, static_size, limit
        self._rounds_passed = 0
        self._judge: Judge | None = None
        self._why_given_up: str | None = None
        self._behind: deque[tuple[Future[None], int]] = deque()  # tasks, with their inputs' sizes
        self._behind.append((thread.submit(self._take_build, built), 0))

    def follow(self, now: Round, given: Input) -> None:
        """Take over an input that the plain build has passed, and delete it afterwards."""
        size = given.path.stat().st_size
        self._behind.append((self._thread.submit(self._try, now, given), size))
        while sum(size for _, size in self._behind) > _MOST_BYTES_BEHIND:
            self._behind.popleft()[0].result()

    def wait(self) -> bool:
        """Wait until it has caught up, and say whether it was built. Only then call `run`."""
        while self._behind:
            self._behind.popleft()[0].result()
        return self._judge is not None

    def over_the_limit(self, now: Round, given: Input, plain: Trial) -> Finding | None:
        """Whether a solution that has just failed had by then asked for too much memory.

        That comes first, because the plain build's failure may only show that this machine refused.
        No refusal explains a plain build that used too much memory itself, or answered every case.
        """
        if plain.outcome.peak > self._limit.memory or plain.has_answered_wrongly or not self.wait():
            return None
        if self.finding and self.finding.first.trial.verdict == Verdict.TOO_MUCH_MEMORY:
            return self.finding
        if plain.verdict == Verdict.TIME_OUT:  # This build would not get as far.
            return None
        assert self._judge is not None
        trial = self.run(given, self._limit)
        is_over = trial.verdict == Verdict.TOO_MUCH_MEMORY
        return first_finding(now, self._judge.build, given, trial) if is_over else None

    def run(self, given: Input, limit: Allowance, is_patient: bool = True) -> Trial:
        """`limit` is the plain build's. Only a patient run gets more time than that."""
        assert self._judge is not None
        slowdown = _SLOWDOWN_IF_TINY if given.path.stat().st_size < _TINY_BYTES else _SLOWDOWN
        seconds = max(limit.seconds, 2) * slowdown if is_patient else limit.seconds
        trial = self._judge.run(given, Allowance(seconds, limit.memory + _EXTRA_MEMORY))
        # Most of this build's resident memory is the sanitizers', so this figure takes its place.
        peak = self._static_size + (trial.outcome.allocated or 0)
        trial = trial._replace(outcome=trial.outcome._replace(peak=peak))
        if peak > limit.memory and trial.verdict != Verdict.UNDEFINED_BEHAVIOUR:
            return trial._replace(verdict=Verdict.TOO_MUCH_MEMORY)
        # None of these is the solution's fault. Some systems cannot start a sanitized program,
        # and it needs more time, memory and stack than the plain build.
        never_started = trial.verdict == Verdict.CRASH and not trial.outcome.read_input
        lacked_room = trial.diagnosis.stack_overflowed or trial.diagnosis.sanitizer_lacked_memory
        if never_started or lacked_room or trial.verdict.is_over_a_limit:
            return trial._replace(verdict=Verdict.NOT_JUDGED)
        return trial

    def summary(self, rounds: int) -> str:
        """For when neither build has failed, and the plain one has passed so many rounds."""
        if self._why_given_up or self._rounds_passed == rounds:
            return self._why_given_up or "The sanitizers found no undefined behaviour."
        return f"The sanitized build had passed {self._rounds_passed:,} of these rounds."

    def _take_build(self, built: Future[Judge]) -> None:
        try:
            self._judge = built.result()
        except CompileError:
            self._why_given_up = f"The compiler cannot build it with sanitizers, {_UNCHECKED}."

    def _try(self, now: Round, given: Input) -> None:
        if self._judge and not (self.finding or self._why_given_up):
            trial = self.run(given, self._limit)
            if trial.verdict == Verdict.NOT_JUDGED:
                self._why_given_up = (
                    f"The sanitized build could not run {now}, {_UNCHECKED} further."
                )
            elif trial.verdict == Verdict.PASSED:
                self._rounds_passed += 1
                if trial.outcome.allocated is not None:
                    highest = max(self.allocations.highest_peak, (trial.outcome.peak, now))
                    self.allocations = Allocations(self.allocations.rounds_counted + 1, highest)
            else:
                self.finding = first_finding(now, self._judge.build, given, trial)
        given.delete()
