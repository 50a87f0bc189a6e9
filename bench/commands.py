"""Whole processes: `python -m subtangle` against the baselines."""

import compileall
import os
import subprocess
import sys
from collections import Counter
from functools import partial
from pathlib import Path

import subtangle
from bench import inputs
from bench.timing import lower_quartiles, print_table, ratio, speedup

HERE = Path(__file__).parent
OURS = [sys.executable, "-m", "subtangle"]
# The least that a Python command can take: it only reads the bytes.
FLOOR = """
import gc
gc.freeze()
buffer, source = bytearray(1 << 17), open(0, "rb", buffering=0)
while source.readinto(buffer):
    pass
"""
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
        "textbook": [compile_cpp(HERE / "textbook.cpp", folder / "textbook")],
        "tuned": [compile_cpp(HERE / "tuned.cpp", folder / "tuned")],
        **peers,
    }
    floor = _write_floor(folder)
    # An installed package has its bytecode, whatever PYTHONDONTWRITEBYTECODE says.
    compileall.compile_dir(Path(subtangle.__file__).parent, quiet=1)
    rows, largest, totals = [], inputs.largest_files(), Counter()
    for name, games in (largest | inputs.other_files()).items():
        path, check = _prepare(folder, games)
        calls = {
            "floor": partial(_output, floor, path),
            "subtangle": partial(check, OURS),
            "portable": partial(check, OURS, SUBTANGLE_KERNEL="portable"),
            **{who: partial(check, command) for who, command in programs.items()},
        }
        ms = lower_quartiles(calls, runs)
        totals.update(ms if name in largest else {})
        peak = _output([sys.executable, "-S", "-c", PEAK_MEMORY, *OURS], path).split()[-1]
        size = {"MB": f"{path.stat().st_size / 1e6:.1f}"}
        rows.append({"input": name} | size | _ratios(ms, programs) | {"peak MiB": float(peak)})
    rows.append(
        {"input": "the first four", "MB": ""} | _ratios(totals, programs) | {"peak MiB": ""}
    )
    print_table("The whole command", rows)
    _measure_start(folder, floor, runs)


def _ratios(ms, programs):
    return (
        {"ms": ms["subtangle"]}
        | {f"against {who}": speedup(ms["subtangle"], ms[who]) for who in programs}
        | {f"portable against {who}": speedup(ms["portable"], ms[who]) for who in programs}
        | {"÷ floor": ratio(ms["subtangle"], ms["floor"])}
    )


def _write_floor(folder):
    (folder / "floor").mkdir()
    (folder / "floor" / "__init__.py").touch()
    (folder / "floor" / "__main__.py").write_text(FLOOR)
    compileall.compile_dir(folder / "floor", quiet=1)
    return [sys.executable, "-m", "floor"]


def _measure_start(folder, floor, runs):
    path, check = _prepare(folder, inputs.SAMPLE)
    calls = {
        "floor": partial(_output, floor, path),
        "python -m subtangle < sample": partial(check, OURS),
        "python -m subtangle sample": partial(check, [*OURS, path]),
    }
    ms = lower_quartiles(calls, 5 * runs)
    least = ms.pop("floor")
    rows = [
        {"command": f"`{name}`", "ms": taken, "÷ floor": ratio(taken, least)}
        for name, taken in ms.items()
    ]
    print_table("Start-up", rows)


def _prepare(folder, games):
    """The games' file, and a function that runs a command on it and checks the answers."""
    path = folder / "input.txt"
    subtangle.write_games(games, path)
    expected = [subtangle.solve(*game) for game in games]

    def check(command, **settings):
        if _output(command, path, **settings).split() != expected:
            sys.exit(f"{command} disagrees with subtangle.solve")

    return path, check


def _output(command, path, **settings):
    with open(path, "rb") as file:
        done = subprocess.run(
            command,
            stdin=file,
            stdout=subprocess.PIPE,
            cwd=path.parent,
            env=os.environ | settings,
            check=True,
        )
    return done.stdout.decode(errors="replace")
