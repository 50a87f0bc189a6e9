"""Whole processes: `python -m subtangle` against the yardsticks."""

import compileall
import os
import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import subtangle
from bench import inputs
from bench.timing import medians, print_table, ratio

HERE = Path(__file__).parent
OURS = [sys.executable, "-m", "subtangle"]
# A child's peak starts from its parent's size, so a process with nothing imported is the parent.
PEAK_MEMORY = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
print(usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(status != 0)
"""


def compile_cpp(source, target, *flags):
    subprocess.run([os.environ.get("CXX", "g++"), "-O2", *flags, source, "-o", target], check=True)
    return str(target)


def measure(folder, runs, peers):
    programs = {
        "subtangle": OURS,
        "textbook": [compile_cpp(HERE / "textbook.cpp", folder / "textbook")],
        "tuned": [compile_cpp(HERE / "tuned.cpp", folder / "tuned")],
        **peers,
    }
    # An installed package has its bytecode, whatever PYTHONDONTWRITEBYTECODE says.
    compileall.compile_dir(Path(subtangle.__file__).parent, quiet=1)
    rows, largest, totals = [], inputs.largest_files(), Counter()
    for name, games in (largest | inputs.other_files()).items():
        path, check = _prepare(folder, games)
        ms = medians({who: partial(check, command) for who, command in programs.items()}, runs)
        totals.update(ms if name in largest else {})
        python = medians({"once": partial(check, [sys.executable, HERE / "two_tables.py"])}, 1)
        peak = _output([sys.executable, "-S", "-c", PEAK_MEMORY, *OURS, "solve"], path).split()[-1]
        rows.append(
            {"input": name, "MB": f"{path.stat().st_size / 1e6:.1f}"}
            | {f"{who} ms": taken for who, taken in ms.items()}
            | {"Python ms": python["once"]}
            | {f"over {who}": ratio(ms[who], ms["subtangle"]) for who in list(programs)[1:]}
            | {"peak MiB": float(peak)}
        )
    print_table("The whole command", rows)
    leads = (f"{ratio(totals[who], totals['subtangle'])} over {who}" for who in list(programs)[1:])
    print(f"\nThe 22 MB inputs together: {', '.join(leads)}.")
    _measure_start(folder, runs)


def _measure_start(folder, runs):
    empty = folder / "empty"
    empty.mkdir()
    (empty / "__init__.py").touch()
    (empty / "__main__.py").touch()
    compileall.compile_dir(empty, quiet=1)
    path, check = _prepare(folder, inputs.SAMPLE)
    calls = {
        "python -m empty": partial(_output, [sys.executable, "-m", "empty"], path, folder),
        "python -m subtangle < sample": partial(check, OURS),
        "python -m subtangle sample": partial(check, [*OURS, path]),
    }
    ms = medians(calls, 5 * runs)
    rows = [
        {"command": f"`{name}`", "ms": taken, "against empty": ratio(taken, ms["python -m empty"])}
        for name, taken in ms.items()
    ]
    print_table("Start-up", rows)


def _prepare(folder, games):
    """The games' file, and a function that runs a command on it and checks the answers."""
    path = folder / "input.txt"
    subtangle.write_games(games, path)
    expected = [subtangle.solve(*game) for game in games]

    def check(command):
        if _output(command, path).split() != expected:
            sys.exit(f"{command} disagrees with subtangle.solve")

    return path, check


def _output(command, path, cwd=None):
    with open(path, "rb") as file:
        done = subprocess.run(command, stdin=file, stdout=subprocess.PIPE, cwd=cwd, check=True)
    return done.stdout.decode(errors="replace")
