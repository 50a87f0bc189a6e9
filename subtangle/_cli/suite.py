"""`subtangle suite`."""

from collections.abc import Iterator
from pathlib import Path

from subtangle._cli.console import progress_bar
from subtangle._cli.streams import chosen_seed, say
from subtangle._testdata.limits import LIMITS
from subtangle._testdata.plan import Batch, fixed_batches, seeded_batches
from subtangle._testdata.suite import write_suite


def run(folder: str, limits: str, layout: str, seed: int | None) -> int:
    bounds = LIMITS[limits]
    batches = fixed_batches(bounds) + seeded_batches(bounds, chosen_seed(seed), passes=2)
    with progress_bar(len(batches)) as bar:

        def shown() -> Iterator[Batch]:
            for batch in batches:
                bar.start_step(batch.name)
                yield batch

        write_suite(Path(folder), shown(), layout)
    say(f"wrote {len(batches)} inputs and their answers to {folder}")
    return 0
