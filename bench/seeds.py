"""Whether the suite of every seed reaches each worst case, and rejects the catalogue by design."""

import shutil
import sys
from collections import Counter

from bench.suites import first_failure, inputs_built_for_a_purpose
from bench.timing import print_table
from subtangle._limits import LIMITS
from subtangle._testdata.suite import suite_batches
from tests.wrong.catalogue import (
    CAN_BE_LUCKY,
    CATALOGUE,
    compile_solutions,
    pruning_names,
    survivors,
)
from tests.wrong.extremes import QUANTITIES, quantities_under, reached_by, written, written_worst

SEEDS = 20


def measure_extremes(first_seed):
    blank = {f"{limits}{column}": "" for limits in LIMITS for column in ("", " worst")}
    rows, short = {name: {"quantity": name} | blank for name in QUANTITIES}, []
    for limits, bounds in LIMITS.items():
        seeds = range(first_seed, first_seed + SEEDS)
        reached = [reached_by(suite_batches(bounds, seed)) for seed in seeds]
        for name, worst, wanted in quantities_under(limits):
            least = min(each[name].least for each in reached)
            rows[name] |= {limits: written(least, worst), f"{limits} worst": written_worst(worst)}
            if least < wanted:
                short.append(f"{name} ({limits})")
    print_table(f"The least of each quantity, at {SEEDS} seeds from {first_seed}", [*rows.values()])
    if short:
        sys.exit(f"too far from the worst case: {', '.join(short)}")


def measure_luck(folder, first_seed):
    program, rows, missed = compile_solutions(folder), [], []
    for limits in LIMITS:
        names, mistakes = pruning_names(limits), list(CATALOGUE) if limits == "hard" else []
        escapes = Counter()
        for seed in range(first_seed, first_seed + SEEDS):
            inputs = inputs_built_for_a_purpose(folder, limits, seed)
            escapes.update(survivors(program, names, inputs))
            escapes.update(name for name in mistakes if not first_failure([program, name], inputs))
            shutil.rmtree(inputs[0].parent)  # All of them would take 4 GB.
        always = len(names) + len(mistakes) - len(escapes)
        rows.append({"limits": limits, "solutions": "all others", "how many": always, "passes": 0})
        rows += [
            {"limits": limits, "solutions": name, "how many": 1, "passes": count}
            for name, count in escapes.most_common()
        ]
        missed += [name for name in escapes if name not in CAN_BE_LUCKY]
    print_table(f"The catalogue without the random inputs, {SEEDS} seeds from {first_seed}", rows)
    if missed:
        sys.exit(f"not always rejected: {', '.join(missed)}")
