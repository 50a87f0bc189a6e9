"""Interleaved timing and Markdown tables."""

import statistics
import time


def medians(calls, runs):
    """Median milliseconds of each named call. Taking turns spreads a noisy spell over all."""
    times = {name: [] for name in calls}
    for _ in range(runs):
        for name, call in calls.items():
            start = time.perf_counter()
            call()
            times[name].append(1000 * (time.perf_counter() - start))
    return {name: statistics.median(taken) for name, taken in times.items()}


def print_table(title, rows):
    """`rows` are dictionaries with the same keys."""
    lines = [list(rows[0]), ["---"] * len(rows[0])]
    lines += [[_cell(value) for value in row.values()] for row in rows]
    print(f"\n### {title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


def ratio(slow, fast):
    return f"{slow / fast:.2f}×" if slow / fast < 3 else f"{slow / fast:.1f}×"


def _cell(value):
    if isinstance(value, float):
        return f"{value:.2f}" if value < 10 else f"{value:.1f}" if value < 100 else f"{value:.0f}"
    return str(value)
