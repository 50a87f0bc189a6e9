"""Interleaved timing and Markdown tables."""

import time


def lower_quartiles(calls, runs):
    """Milliseconds of each named call. Taking turns spreads a noisy spell over all of them.

    Noise only adds time, so the lower quartile is steadier than the median.
    """
    times = {name: [] for name in calls}
    for _ in range(runs):
        for name, call in calls.items():
            start = time.perf_counter()
            call()
            times[name].append(1000 * (time.perf_counter() - start))
    return {name: sorted(taken)[runs // 4] for name, taken in times.items()}


def print_table(title, rows):
    """`rows` are dictionaries with the same keys."""
    lines = [list(rows[0]), ["---"] * len(rows[0])]
    lines += [[_cell(value) for value in row.values()] for row in rows]
    print(f"\n### {title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


def ratio(ours, theirs):
    """A cost: subtangle's time divided by the baseline's. Its column has a ÷ in its name."""
    return f"{ours / theirs:.{3 if ours < theirs / 10 else 2 if ours < theirs * 10 else 1}f}"


def speedup(ours, theirs):
    """How many times as fast subtangle is. The manual gives speed only this way round."""
    return f"{theirs / ours:.{1 if ours < theirs else 2}f}×"


def _cell(value):
    if isinstance(value, float):
        return f"{value:.2f}" if value < 10 else f"{value:.1f}" if value < 100 else f"{value:.0f}"
    return str(value)
