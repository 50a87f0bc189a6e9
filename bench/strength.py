"""Whether `suite` and `stress` catch every wrong solution of the catalogue, and how small."""

import re
import subprocess
import sys
import time

from bench.commands import OURS
from bench.suites import first_failure, inputs_of
from bench.timing import print_table, ratio
from tests.wrong.catalogue import CATALOGUE, compile_solutions


def measure(folder, seed):
    program, inputs = compile_solutions(folder), inputs_of(folder, "hard", seed)
    rows, missed = [], []
    for name in ["right", *CATALOGUE]:
        caught_by = first_failure([program, name], inputs)
        numbers, seconds, round_name = _stress([program, name], folder / "found.txt", seed)
        known = CATALOGUE[name].numbers if name in CATALOGUE else None
        rows.append(
            {"solution": name, "suite fails it on": caught_by or "-", "stress on": round_name}
            | {"s": seconds, "numbers": numbers or "-", "smallest known": known or "-"}
            | {"ratio": ratio(numbers, known) if numbers and known else "-"}
        )
        if name == "right":
            as_expected = caught_by is None and numbers is None
        else:
            as_expected = caught_by is not None and numbers is not None and numbers <= 2 * known
        if not as_expected:
            missed.append(name)
    print_table(f"Wrong solutions, seed {seed}", rows)
    if missed:
        sys.exit(f"misjudged, or not shrunk to within 2×: {', '.join(missed)}")


def _stress(command, saved, seed):
    start = time.perf_counter()
    arguments = ["stress", f"--seed={seed}", "--timeout=10", "--save", saved, "--", *command]
    done = subprocess.run([*OURS, *arguments], stdout=subprocess.PIPE, text=True)
    seconds = time.perf_counter() - start
    if done.returncode == 0:
        return None, seconds, "-"
    return (
        len(saved.read_bytes().split()),
        seconds,
        re.search(r"round \d+\s+\((\S+)\)", done.stdout)[1],
    )
