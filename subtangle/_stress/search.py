"""Going through the rounds with the plain build, until one fails."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future

from subtangle._stress.diagnosis import Diagnosis, Symptoms
from subtangle._stress.harness import Harness
from subtangle._stress.judge import InputFile, Trial, Verdict, write_input
from subtangle._stress.memory import Memory
from subtangle._stress.program import Outcome
from subtangle._stress.request import Request
from subtangle._stress.result import Ending, Finding, Peak, Result, Round, SlowestRun, first_finding
from subtangle._stress.solution import Solution
from subtangle._stress.timing import needs_a_second_run, run_that_counts
from subtangle._testdata.plan import Batch

_MOST_INPUTS_AHEAD = 3


class Search:
    """Runs the rounds, and hands each input that passes on to the sanitized build.

    `result` is always up to date, so whatever stops `run` loses nothing.
    """

    def __init__(self, request: Request, solution: Solution, harness: Harness) -> None:
        self._request = request
        self._solution = solution
        self._harness = harness
        self.result = Result(request, solution.plain.build.static_size)

    @property
    def finding(self) -> Finding | None:
        """The plain build's finding, which the judge would see too, or else the sanitized one's."""
        return self.result.finding or self._solution.sanitized_finding

    def run(self, show_progress: Callable[[int, str], None]) -> None:
        sanitized = self._solution.sanitized_search
        for this_round, input_file in self._inputs_made_ahead():
            show_progress(self.result.rounds_passed, this_round.name)
            finding = self._run_round(this_round, input_file)
            if finding:
                self._record_a_failure(finding, input_file)
                return
            if sanitized:
                sanitized.follow(this_round, input_file)
            else:
                input_file.delete()
        if sanitized:
            sanitized.wait()

    def _inputs_made_ahead(self) -> Iterator[tuple[Round, InputFile]]:
        """Each round with its input. Another thread makes the next few inputs meanwhile."""

        def make(number: int, batch: Batch) -> tuple[Round, InputFile]:
            path = self._harness.folder / f"{number}.in"
            return Round(number, batch.name, batch.purpose), write_input(batch.games(), path)

        waiting: deque[Future[tuple[Round, InputFile]]] = deque()
        for number, batch in self._request.batches():
            waiting.append(self._harness.input_maker.submit(make, number, batch))
            # Many solutions fail at once, so few inputs are made ahead in the first rounds.
            most_ahead = min(number // 2, _MOST_INPUTS_AHEAD)
            if len(waiting) > most_ahead:
                yield waiting.popleft().result()
        for future in waiting:
            yield future.result()

    def _run_round(self, this_round: Round, input_file: InputFile) -> Finding | None:
        """Run the plain build. Return a finding if it fails, and otherwise record its figures."""
        plain = self._solution.plain
        allowance = self._request.allowance
        if plain.build.static_size > allowance.memory:
            return self._too_large_to_run(this_round, input_file)

        trial = plain.run(input_file, allowance)
        verdicts = [trial.verdict]
        slowest_so_far = self.result.slowest.outcome.seconds if self.result.slowest else 0
        if needs_a_second_run(trial, allowance.seconds, slowest_so_far):
            self._harness.wait_until_quiet()  # Our own threads may have slowed the first run.
            second = plain.run(input_file, allowance)
            verdicts.append(second.verdict)
            trial = run_that_counts(trial, second)

        # PyPy's block for recursion fails only a round that would pass. As part of each run's
        # verdict, it would fail every input, and so hide the other faults from shrinking.
        if trial.verdict == Verdict.PASSED and trial.memory.recursion_block > allowance.memory:
            trial = trial._replace(verdict=Verdict.TOO_MUCH_MEMORY)
            finding = first_finding(this_round, plain.build, input_file, trial)
            return finding._replace(ending=Ending.RECURSION_LIMIT)
        if trial.verdict == Verdict.PASSED:
            self._record_a_pass(this_round, trial, is_excused=Verdict.TIME_OUT in verdicts)
            return None
        finding = first_finding(this_round, plain.build, input_file, trial)
        if Verdict.PASSED in verdicts:
            return finding._replace(ending=Ending.FLAKY)
        failed_twice = len(verdicts) == 2 and verdicts[0].is_like(verdicts[1])
        return finding._replace(has_repeated=failed_twice)

    def _too_large_to_run(self, this_round: Round, input_file: InputFile) -> Finding:
        """The finding for a build whose static arrays alone are over the memory limit."""
        build = self._solution.plain.build
        trial = Trial(
            Verdict.TOO_MUCH_MEMORY,
            input_file.expected,
            Outcome(),
            Memory(static=build.static_size),
            Diagnosis(b"", Symptoms()),
        )
        finding = first_finding(this_round, build, input_file, trial)
        return finding._replace(ending=Ending.ANY_INPUT)

    def _record_a_pass(self, this_round: Round, trial: Trial, is_excused: bool) -> None:
        outcome = trial.outcome
        slowest = self.result.slowest
        if slowest is None or outcome.seconds > slowest.outcome.seconds:
            slowest = SlowestRun(outcome, this_round)
        excused = self.result.excused
        if is_excused:
            excused += (this_round,)
        self.result = self.result._replace(
            rounds_passed=this_round.number,
            slowest=slowest,
            highest_peak=max(self.result.highest_peak, Peak(outcome.peak, this_round)),
            recursion_block=max(self.result.recursion_block, trial.memory.recursion_block),
            excused=excused,
        )

    def _record_a_failure(self, finding: Finding, input_file: InputFile) -> None:
        # It is stored at once, since Ctrl-C may come while we wait for the sanitized build.
        self.result = self.result._replace(finding=finding)
        if sanitized := self._solution.sanitized_search:
            cause = sanitized.memory_finding_that_explains(
                finding.first.trial, finding.round, input_file
            )
            if cause:
                self.result = self.result._replace(finding=cause)
