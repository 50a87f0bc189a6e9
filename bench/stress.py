"""How long `stress` keeps its user waiting, against the work that it cannot avoid."""

import subprocess
import sys
from functools import partial

from bench.commands import HERE, OURS, compile_cpp
from bench.suites import first_failure, inputs_of
from bench.timing import lower_quartiles, print_table, ratio
from subtangle._stress.languages.native import SANITIZER_FLAGS


def measure(folder, seed, runs):
    right = _as_submitted(HERE / "textbook.cpp", folder)
    wrong = _as_submitted(HERE.parent / "docs" / "greedy.cpp", folder)
    inputs = inputs_of(folder, "hard", seed)

    def build(source, *flags):
        return compile_cpp(source, folder / "by-hand", "-std=gnu++2a", *flags)

    def both_by_hand():
        for flags in ([], SANITIZER_FLAGS):
            if failed := first_failure([build(right, *flags)], inputs):
                sys.exit(f"{right.name} fails {failed}")

    def stress(source, status):
        done = subprocess.run([*OURS, "stress", source, f"--seed={seed}"], capture_output=True)
        if done.returncode != status:
            sys.exit(f"stress misjudged {source.name}")

    rows = []
    for name, ours, baseline, by_hand in (
        ("a pass", partial(stress, right, 0), "both builds, run on a ready suite", both_by_hand),
        ("a first finding", partial(stress, wrong, 1), "one plain compile", partial(build, wrong)),
    ):
        ms = lower_quartiles({"ours": ours, "by hand": by_hand}, runs // 4 + 1)
        rows.append(
            {"`stress` until": name, "s": ms["ours"] / 1000, "baseline": baseline}
            | {"its s": ms["by hand"] / 1000, "÷ baseline": ratio(*ms.values())}
        )
    print_table("Waiting for `stress`", rows)


def _as_submitted(source, folder):
    copy = folder / source.name
    copy.write_text("#include <bits/stdc++.h>\n" + source.read_text())
    return copy
