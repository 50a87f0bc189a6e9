"""Whether the suite rejects every mutant of three right solutions, except the equivalent ones."""

import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from bench.commands import HERE, compile_cpp
from bench.equivalent import why_equivalent
from bench.mutate import mutants_of
from bench.suites import first_failure, inputs_of
from bench.timing import print_table

SOLUTIONS = {"layers": ("easy", 300), "two_tables": ("hard", 1500), "frontier": ("hard", 1500)}
BUILDS = {"plain": [], "sanitized": ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]}
OUTCOMES = [*BUILDS, "equivalent", "unexplained"]


def measure(folder, seed, quick=False):
    """`quick` takes only the mutants that clear too little, and none known to be equivalent."""
    tally, complaints = Counter(), []
    for name, (limits, side) in SOLUTIONS.items():
        source = (HERE / "solutions" / f"{name}.cpp").read_text()
        rejecting_build = partial(_rejecting_build, folder, inputs_of(folder, limits, seed))
        if rejecting_build(source):
            sys.exit(f"{name}.cpp is rejected before any mutation")
        mutants = list(mutants_of(source, side))
        if quick:
            mutants = [m for m in mutants if m.kind == "reset" and not why_equivalent(name, m)]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            builds = list(pool.map(rejecting_build, [mutant.source for mutant in mutants]))
        for mutant, build in zip(mutants, builds, strict=True):
            excused = why_equivalent(name, mutant)
            tally[mutant.kind, build or ("equivalent" if excused else "unexplained")] += 1
            if bool(build) == bool(excused):
                what = "is rejected, though listed as equivalent" if build else "survives"
                complaints.append(f"{name}.cpp:{mutant.line_number}: {mutant.line}  {what}")

    kinds = {kind: [kind] for kind, _ in sorted(tally)}
    rows = [
        {"mutation": label, "mutants": sum(tally[k, each] for k in group for each in OUTCOMES)}
        | {each: sum(tally[k, each] for k in group) for each in OUTCOMES}
        for label, group in (kinds | {"all": list(kinds)}).items()
    ]
    print_table(f"Mutants, by the build that the suite rejects, seed {seed}", rows)
    if complaints:
        sys.exit("\n".join(complaints))


def _rejecting_build(folder, inputs, source):
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        path = Path(scratch) / "mutant.cpp"
        path.write_text(source)
        for build, flags in BUILDS.items():
            program = compile_cpp(path, path.with_suffix(""), "-w", f"-I{HERE}/solutions", *flags)
            if first_failure([program], inputs, seconds=10):
                return build
    return None
