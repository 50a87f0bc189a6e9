"""Run as `python -m bench` from the top of the checkout. Needs g++, or another compiler in CXX."""

import argparse
import platform
import shlex
import sys
import tempfile
from pathlib import Path

from bench import (
    commands,
    corners,
    deciders,
    library,
    mutants,
    seeds,
    slow,
    strength,
    stress,
    tools,
    widths,
)
from subtangle._core import compiled

PARTS = {
    "commands": lambda folder: commands.measure(folder, options.runs, peers),
    "library": lambda folder: library.measure(folder, options.runs),
    "tools": lambda folder: tools.measure(folder, options.runs),
    "corners": lambda folder: corners.measure(folder, options.runs, pythons),
    "widths": lambda folder: widths.measure(folder, options.runs, pythons),
    "stress": lambda folder: stress.measure(folder, options.seed, options.runs),
    "strength": lambda folder: strength.measure(folder, options.seed),
    "extremes": lambda folder: seeds.measure_extremes(options.seed),
    "luck": lambda folder: seeds.measure_luck(folder, options.seed),
    "deciders": lambda folder: deciders.measure(options.seed),
    "slow": lambda folder: slow.measure(folder, options.seed),
    "mutants": lambda folder: mutants.measure(folder, options.seed, options.quick),
}

parser = argparse.ArgumentParser(prog="python -m bench", description="Print Markdown tables.")
parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS, help="run these parts")
parser.add_argument("--quick", action="store_true", help="only the mutants that clear too little")
parser.add_argument("--seed", type=int, default=1, help="of the suites and of stress (default: 1)")
parser.add_argument("--runs", type=int, default=21, help="runs behind each figure (default: 21)")
parser.add_argument(
    "--peer",
    action="append",
    default=[],
    metavar="COMMAND",
    help="also time this program, which reads standard input; may be repeated",
)
parser.add_argument(
    "--earlier",
    metavar="PYTHON",
    help="the full path of a Python with an earlier subtangle, for `corners` and `widths`",
)
options = parser.parse_args()
pythons = {"now": sys.executable} | ({"earlier": options.earlier} if options.earlier else {})
peers = {f"peer {number}": shlex.split(peer) for number, peer in enumerate(options.peer, 1)}

print(
    f"Python {platform.python_version()}, {platform.machine()}, {compiled.kernel_in_use()} kernel"
)
with tempfile.TemporaryDirectory() as folder:
    for part in options.only:
        PARTS[part](Path(folder))
