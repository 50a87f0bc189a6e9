"""Whether the suite takes right but slow solutions past the time limit, and no others."""

import sys

from bench.commands import HERE, compile_cpp
from bench.suites import cpu_seconds_of_children, inputs_of, passes
from bench.timing import print_table

LIMIT, PATIENCE = 2, 6  # seconds

TOO_SLOW = {
    "list-forward": "a memoised search over each value's cells",
    "list-backward": "the same, from the last cell",
    "list-by-columns": "the same, column by column",
    "list-by-columns-backward": "the same, from the last column",
    "list-both-ends": "the same, from both ends in turn",
    "rectangle-forward": "a memoised search of the open rectangle",
    "rectangle-backward": "the same, from the far corner",
    "pairs": "each cell against each winning cell of the next turn",
    "bitsets-uncut": "layers as bitsets, without the cut",
    "layers": "E1's layers, on E2",
    "unordered-map": "the scan, with `std::unordered_map`",
    "unordered-map-reserved": "the same, with 1,500 buckets reserved",
}
# The machine decides on which side of the limit these fall, so they need only come near it.
NEAR_THE_LIMIT = {
    "frontier-uncut": "a row frontier, without the cut",
    "gp-hash-table": "the scan, with `gp_hash_table`",
}
QUICK_ENOUGH = {"map": "the scan, with `std::map`", "frontier": "a row frontier, with the cut"}


def measure(folder, first_seed):
    program = compile_cpp(HERE / "solutions" / "slow.cpp", folder / "slow", "-std=c++17")
    solutions = [(name, what, [program, name], "hard") for name, what in TOO_SLOW.items()]
    memo = [sys.executable, HERE / "solutions" / "memo.py"]
    solutions.append(("memo", "E1 in Python: a memo over turn, row and column", memo, "easy"))
    others = NEAR_THE_LIMIT | QUICK_ENOUGH
    solutions += [(name, what, [program, name], "hard") for name, what in others.items()]
    rows, misjudged = [], set()
    for name, what, command, limits in solutions:
        row = {"solution": what}
        for seed in range(first_seed, first_seed + 3):
            seconds, stopped, stem = _worst_run(command, inputs_of(folder, limits, seed))
            row[f"seed {seed}"] = f"{'over ' * stopped}{seconds:.1f} s"
            if not _is_expected(name, seconds):
                misjudged.add(name)
        rows.append(row | {"on": stem.partition("-")[2]})
    print_table("Worst CPU time on the suite", rows)
    if misjudged:
        sys.exit(f"not in their groups on this machine: {', '.join(sorted(misjudged))}")


def _is_expected(name, seconds):
    if name in QUICK_ENOUGH:
        return seconds <= LIMIT
    return seconds > (LIMIT / 2 if name in NEAR_THE_LIMIT else LIMIT)


def _worst_run(command, inputs):
    """Its seconds, whether it had to be stopped, and its input's name."""
    worst = 0.0, False, ""
    for path in inputs:
        before = cpu_seconds_of_children()
        right = passes(command, path, PATIENCE)
        worst = max(worst, (cpu_seconds_of_children() - before, right is None, path.stem))
        if right is None:
            break
        if not right:
            sys.exit(f"{command} is wrong on {path.name}")
    return worst
