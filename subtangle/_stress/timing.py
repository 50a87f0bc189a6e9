"""Which run of a round counts. Other work on the machine can slow a run, so some get a second."""

from subtangle._stress.judge import Trial, Verdict

_NEAR_THE_LIMIT = 0.8
_GREATEST_SLOWDOWN = 10  # that other work on the machine can explain


def run_that_counts(runs: list[Trial], time_limit: float, slowest: float) -> Trial | None:
    """None if a lone run must be repeated. `slowest` is the worst time of the earlier rounds."""
    if failures := [run for run in runs if not _is_right_but_for_time(run)]:
        return failures[0]  # A second run can excuse only time.
    best, *others = sorted(runs, key=lambda run: (run.verdict != Verdict.PASSED, _seconds(run)))
    if not others:
        would_be_reported = best.outcome.seconds > max(slowest, _NEAR_THE_LIMIT * time_limit)
        return None if best.verdict == Verdict.TIME_OUT or would_be_reported else best
    [worst] = others
    is_erratic = _seconds(worst) > _GREATEST_SLOWDOWN * _seconds(best)
    return worst if worst.verdict == Verdict.TIME_OUT and is_erratic else best


def _is_right_but_for_time(run: Trial) -> bool:
    if run.verdict != Verdict.TIME_OUT:
        return run.verdict == Verdict.PASSED
    status, output = run.outcome.status, run.outcome.output
    return status is None or (status == 0 and output.split() == run.expected)


def _seconds(run: Trial) -> float:
    return run.outcome.wall if run.outcome.idle else run.outcome.seconds
