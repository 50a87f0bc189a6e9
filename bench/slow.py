"""Whether the suite takes right but slow solutions past the time limit, and no others."""

import shutil
import sys

from bench.commands import HERE, compile_cpp
from bench.suites import cpu_seconds_of_children, inputs_built_for_a_purpose, inputs_of, passes
from bench.timing import print_table

LIMIT, PATIENCE = 2, 6  # seconds

# A name is a method of slow.cpp, or a Python source with its argument. After "easy", it is for E1.
TOO_SLOW = {
    "list-forward": "a memoised search over each value's cells",
    "list-backward": "the same, from the last cell",
    "list-by-columns": "the same, column by column",
    "list-by-columns-backward": "the same, from the last column",
    "list-both-ends": "the same, from both ends in turn",
    "rectangle-forward": "a memoised search of the open rectangle",
    "rectangle-backward": "the same, from the far corner",
    "stairs-no-memo": "a search of the staircases with no memo",
    "stairs-no-memo-backward": "the same, from the bottom",
    "easy stairs-no-memo": "E1, by a search of the staircases with no memo",
    "easy stairs-no-memo-backward": "the same, from the bottom",
    "staircases.py memo": "in Python: a memoised search of the staircases",
    "staircases.py pairs": "in Python: each step against each winning step of the next turn",
    "pairs": "each cell against each winning cell of the next turn",
    "pairs-uncut": "the same, without the cut",
    "easy pairs-uncut": "the same, on E1",
    "rows-downward-uncut": "each cell against each row below it, without the cut",
    "rows-upward-uncut": "the same, from the last row",
    "bitsets-uncut": "layers as bitsets, without the cut",
    "layers": "E1's layers, on E2",
    "easy memo.py": "E1 in Python: a memo over turn, row and column",
    "unordered-map": "the scan, with `std::unordered_map`",
    "unordered-map-reserved": "the same, with 1,500 buckets reserved",
}
# The machine decides on which side of the limit these fall, so they are reported and not checked.
DEPENDS_ON_THE_MACHINE = {
    "stairs-pairs": "each step against each winning step of the next turn",
    "frontier-uncut": "a row frontier, without the cut",
    "last-column-uncut": "the same, until a cell wins in the last column",
    "gp-hash-table": "the scan, with `gp_hash_table`",
}
QUICK_ENOUGH = {
    "stairs-memo": "a memoised search of the staircases",
    "map": "the scan, with `std::map`",
    "frontier": "a row frontier, with the cut",
}


def measure(folder, first_seed):
    program = compile_cpp(HERE / "solutions" / "slow.cpp", folder / "slow", "-std=c++17")
    python = shutil.which("pypy3") or sys.executable
    rows, misjudged = [], set()
    for name, what in (TOO_SLOW | DEPENDS_ON_THE_MACHINE | QUICK_ENOUGH).items():
        limits = "easy" if name.startswith("easy") else "hard"
        method, *more = name.removeprefix("easy").split()
        is_python = method.endswith(".py")
        command = [python, HERE / "solutions" / method, *more] if is_python else [program, method]
        # A slow one must not be caught only by the luck of a random input.
        inputs_for = inputs_of if name in QUICK_ENOUGH else inputs_built_for_a_purpose
        row = {"solution": what, "group": _group_of(name)}
        for seed in range(first_seed, first_seed + 3):
            seconds, stopped, stem = _worst_run(command, inputs_for(folder, limits, seed))
            row[f"seed {seed}"] = f"{'over ' * stopped}{seconds:.1f} s"
            if _is_misjudged(name, seconds):
                misjudged.add(name)
        rows.append(row | {"on": stem.partition("-")[2]})
    print_table(f"Worst CPU time on the suite, with {python} for Python", rows)
    if misjudged:
        sys.exit(f"not in their groups on this machine: {', '.join(sorted(misjudged))}")


def _group_of(name):
    if name in TOO_SLOW:
        return "too slow"
    return "quick enough" if name in QUICK_ENOUGH else "depends on the machine"


def _is_misjudged(name, seconds):
    if name in TOO_SLOW:
        return seconds <= LIMIT
    return name in QUICK_ENOUGH and seconds > LIMIT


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
