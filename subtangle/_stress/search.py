"""Going through the rounds with the plain build, until one fails."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future

from subtangle._stress.diagnosis import Diagnosis, Symptoms
from subtangle._stress.judge import Input, Trial, Verdict, write_input
from subtangle._stress.program import Outcome
from subtangle._stress.request import Request
from subtangle._stress.result import Ending, Finding, Result, Round, first_finding
from subtangle._stress.solution import Solution
from subtangle._stress.timing import run_that_counts
from subtangle._stress.workspace import Workspace
from subtangle._testdata.plan import Batch

_MOST_INPUTS_AHEAD = 3


class Search:
    """`result` is always up to date, so whatever stops `run` loses nothing."""

    def __init__(self, request: Request, solution: Solution, workspace: Workspace) -> None:
        self._request, self._workspace = request, workspace
        self._plain, self._sanitized = solution.plain, solution.sanitized
        self.result = Result(request, solution.plain.build.static_size)

    @property
    def finding(self) -> Finding | None:
        """What the judge would see comes before what only the sanitizers object to."""
        return self.result.finding or (self._sanitized.finding if self._sanitized else None)

    def run(self, tell: Callable[[int, str], None]) -> None:
        for now, given in self._inputs_made_ahead():
            tell(self.result.rounds_passed, now.name)
            if finding := self._try(now, given):
                self.result = self.result._replace(finding=finding)
                if self._sanitized:
                    sooner = self._sanitized.over_the_limit(now, given, finding.first.trial)
                    self.result = self.result._replace(finding=sooner or finding)
                return
            if self._sanitized:
                self._sanitized.follow(now, given)
            else:
                given.delete()
        if self._sanitized:
            self._sanitized.wait()

    def _inputs_made_ahead(self) -> Iterator[tuple[Round, Input]]:
        def make(number: int, batch: Batch) -> tuple[Round, Input]:
            path = self._workspace.folder / f"{number}.in"
            return Round(number, batch.name), write_input(batch.games(), path)

        waiting: deque[Future[tuple[Round, Input]]] = deque()
        for number, batch in self._request.batches():
            waiting.append(self._workspace.input_maker.submit(make, number, batch))
            # Many solutions fail at once, so few inputs are made ahead in the first rounds.
            if len(waiting) > min(number // 2, _MOST_INPUTS_AHEAD):
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)

    def _try(self, now: Round, given: Input) -> Finding | None:
        build, limit, before = self._plain.build, self._request.allowance, self.result
        if build.static_size > limit.memory:
            never_run, silent = Outcome(peak=build.static_size), Diagnosis(b"", Symptoms())
            static = Trial(Verdict.TOO_MUCH_MEMORY, given.expected, never_run, silent)
            return first_finding(now, build, given, static)._replace(ending=Ending.ANY_INPUT)

        slowest = before.slowest[0].seconds if before.slowest else -1
        runs = [self._plain.run(given, limit)]
        while not (trial := run_that_counts(runs, limit.seconds, slowest)):
            self._workspace.wait_until_quiet()  # Our own threads may have slowed the first run.
            runs.append(self._plain.run(given, limit))
        verdicts = [run.verdict for run in runs]
        if trial.verdict != Verdict.PASSED:
            return first_finding(now, build, given, trial)._replace(
                ending=Ending.FLAKY if Verdict.PASSED in verdicts else Ending.UNSTARTED,
                has_repeated=sum(map(trial.verdict.is_like, verdicts)) > 1,
            )
        self.result = before._replace(
            rounds_passed=now.number,
            slowest=(trial.outcome, now) if trial.outcome.seconds > slowest else before.slowest,
            highest_peak=max(before.highest_peak, (trial.outcome.peak, now)),
            excused=(*before.excused, now) if Verdict.TIME_OUT in verdicts else before.excused,
        )
        return None
