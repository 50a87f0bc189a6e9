"""Where a suite's games have needed steps, so that a solution which overlooks one must fail."""

from collections import defaultdict

from bench.timing import print_table
from subtangle._limits import LIMITS
from subtangle._testdata.suite import suite_batches
from tests.wrong.steps import Staircases

ZONES_ACROSS = 10


def measure(seed):
    table = []
    for limits, bounds in LIMITS.items():
        seen = defaultdict(set)
        for batch in suite_batches(bounds, seed):
            for case, game in enumerate(batch.games()):
                for turn, (rows, columns) in enumerate(Staircases(*game).needed_steps()):
                    down, across = (each * ZONES_ACROSS // bounds.side for each in (rows, columns))
                    seen["cases"].update([case] if len(rows) else [])
                    seen["turns"].update([turn] if len(rows) else [])
                    seen["rows"].update(rows.tolist())
                    seen["columns"].update(columns.tolist())
                    seen["zones"].update((down * ZONES_ACROSS + across).tolist())
        table.append({"limits": limits} | {what: len(numbers) for what, numbers in seen.items()})
    print_table(f"How many of each have a needed step, seed {seed}", table)
