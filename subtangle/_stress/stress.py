"""The one call that tests a solution."""

from collections.abc import Callable

from subtangle._signals import shielded
from subtangle._stress.hints import hints
from subtangle._stress.investigation import Investigation
from subtangle._stress.request import Request
from subtangle._stress.result import Result
from subtangle._stress.search import Search
from subtangle._stress.solution import prepare
from subtangle._stress.workspace import open_workspace


def stress(request: Request, tell: Callable[[int, str], None]) -> Result:
    """`tell` hears of the rounds passed and the present step. An error becomes part of the result.

    Call it under `shielded`. A signal then stops the runs, but not the cleaning up after them.
    """
    search, investigation = None, None
    stopped_by: BaseException | None = None
    try:
        with open_workspace() as workspace, shielded(False):
            tell(0, "building")
            solution = prepare(request, workspace)
            search = Search(request, solution, workspace)
            search.run(tell)
            if finding := search.finding:
                investigation = Investigation(finding, solution, request, workspace.folder)
                investigation.run(lambda step: tell(search.result.rounds_passed, step))
    except (KeyboardInterrupt, OSError, ValueError, MemoryError) as error:
        stopped_by = error
    if search is None:
        return Result(request, stopped_by=stopped_by)

    result = search.result._replace(stopped_by=stopped_by)
    if finding := investigation.finding if investigation else search.finding:
        return result._replace(finding=finding, remarks=tuple(hints(solution, finding)))
    if lane := solution.sanitized:
        remark = lane.summary(result.rounds_passed)
        return result._replace(allocations=lane.allocations, remarks=(remark,))
    return result
