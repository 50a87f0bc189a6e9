"""Run as `python -m bench` from the top of the checkout. Needs g++, or another compiler in CXX."""

import argparse
import platform
import shlex
import tempfile
from pathlib import Path

from bench import commands, library, strength, tools
from subtangle._core import compiled

parser = argparse.ArgumentParser(prog="python -m bench", description="Print Markdown tables.")
parser.add_argument(
    "--only", choices=("commands", "library", "tools", "strength"), help="run one part"
)
parser.add_argument("--seed", type=int, default=1, help="for the wrong solutions (default: 1)")
parser.add_argument("--runs", type=int, default=21, help="runs behind each median (default: 21)")
parser.add_argument(
    "--peer",
    action="append",
    default=[],
    metavar="COMMAND",
    help="also time this program, which reads standard input; may be repeated",
)
options = parser.parse_args()
peers = {f"peer {number}": shlex.split(peer) for number, peer in enumerate(options.peer, 1)}

print(
    f"Python {platform.python_version()}, {platform.machine()}, {compiled.kernel_in_use()} kernel"
)
with tempfile.TemporaryDirectory() as folder:
    if options.only in (None, "commands"):
        commands.measure(Path(folder), options.runs, peers)
    if options.only in (None, "library"):
        library.measure(Path(folder), options.runs)
    if options.only in (None, "tools"):
        tools.measure(Path(folder), options.runs)
    if options.only in (None, "strength"):
        strength.measure(Path(folder), options.seed)
