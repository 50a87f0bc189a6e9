"""Whether the suite rejects, at every seed, the solutions that try only some of the moves."""

import shutil
import sys
from collections import Counter

from bench.suites import inputs_of
from bench.timing import print_table
from tests.wrong.catalogue import AMOUNTS, can_be_lucky, compile_solutions, pruning_names, survivors

SEEDS = 20


def measure(folder, first_seed):
    program, rows, missed = compile_solutions(folder), [], []
    for limits in AMOUNTS:
        names, escapes = pruning_names(limits), Counter()
        for seed in range(first_seed, first_seed + SEEDS):
            inputs = inputs_of(folder, limits, seed)
            escapes.update(survivors(program, names, inputs))
            shutil.rmtree(inputs[0].parent)  # All of them would take 4 GB.
        always = len(names) - len(escapes)
        rows.append({"limits": limits, "solutions": "all others", "how many": always, "passes": 0})
        rows += [
            {"limits": limits, "solutions": name, "how many": 1, "passes": count}
            for name, count in escapes.most_common()
        ]
        missed += [name for name in escapes if not can_be_lucky(name)]
    print_table(f"Solutions that try only some moves, at {SEEDS} seeds from {first_seed}", rows)
    if missed:
        sys.exit(f"not always rejected: {', '.join(missed)}")
