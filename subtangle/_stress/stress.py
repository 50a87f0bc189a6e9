"""The one call that tests a solution."""

from collections.abc import Callable
from functools import partial

from subtangle._signals import unshielded
from subtangle._stress.harness import open_harness
from subtangle._stress.hints import hints
from subtangle._stress.investigation import Investigation
from subtangle._stress.request import Request
from subtangle._stress.result import Result
from subtangle._stress.search import Search
from subtangle._stress.solution import prepare


def stress(request: Request, show_progress: Callable[[int, str], None]) -> Result:
    """Build a solution, search for an input that it fails, and investigate that.

    `show_progress` gets the number of rounds passed and the name of the present step. An error is
    not raised, but becomes part of the result.

    Call it under `shielded`. A signal then stops the runs, but not the cleaning up after them.
    """
    search = None
    investigation = None
    stopped_by: BaseException | None = None
    try:
        with open_harness() as harness, unshielded():
            show_progress(0, "building")
            solution = prepare(request, harness)
            search = Search(request, solution, harness)
            search.run(show_progress)
            if finding := search.finding:
                investigation = Investigation(finding, solution, request, harness.folder)
                investigation.run(partial(show_progress, search.result.rounds_passed))
    except (KeyboardInterrupt, OSError, ValueError, MemoryError) as error:
        stopped_by = error
    if search is None:
        return Result(request, stopped_by=stopped_by)

    result = search.result._replace(stopped_by=stopped_by)
    finding = investigation.finding if investigation else search.finding
    if finding:
        remarks = tuple(hints(solution, finding, request))
        return result._replace(finding=finding, remarks=remarks)
    if solution.sanitized_search:
        remark = solution.sanitized_search.summary(result.rounds_passed)
        return result._replace(allocations=solution.sanitized_search.allocations, remarks=(remark,))
    return result
