"""Which run of a round counts. Other work on the machine can slow a run, so some get a second."""

from subtangle._stress.judge import Trial, Verdict

_NEAR_THE_LIMIT = 0.8  # as a share of it. The report warns only from 0.9 on.
_GREATEST_SLOWDOWN = 10  # that other work on the machine can explain


def needs_a_second_run(run: Trial, time_limit: float, slowest_so_far: float) -> bool:
    """Whether a run is right but too slow, or is near the limit and the slowest so far."""
    if not _is_right_but_for_time(run):
        return False
    if run.verdict == Verdict.TIME_OUT:
        return True
    return run.outcome.seconds > max(slowest_so_far, _NEAR_THE_LIMIT * time_limit)


def run_that_counts(first: Trial, second: Trial) -> Trial:
    """Of two runs on one input, where the first needed the second, the one that is reported."""
    if not _is_right_but_for_time(second):  # A busy machine excuses only time.
        return second
    # A pass is better than a time-out, and otherwise the quicker run is better.
    better, worse = sorted(
        [first, second], key=lambda run: (run.verdict == Verdict.TIME_OUT, _seconds(run))
    )
    is_erratic = _seconds(worse) > _GREATEST_SLOWDOWN * _seconds(better)
    if worse.verdict == Verdict.TIME_OUT and is_erratic:
        return worse
    return better


def _is_right_but_for_time(run: Trial) -> bool:
    """Whether nothing is known against a run, except perhaps that it is too slow."""
    if run.verdict != Verdict.TIME_OUT:
        return run.verdict == Verdict.PASSED
    if run.outcome.status is None:  # It was stopped before it could go wrong.
        return True
    return run.outcome.status == 0 and run.outcome.output.split() == run.expected


def _seconds(run: Trial) -> float:
    """How long a run took. One that was idle has used hardly any CPU time, but is not quick."""
    return run.outcome.wall_seconds if run.outcome.idle else run.outcome.seconds
