"""Uses that a change can make slow without moving the main rows, against an earlier version."""

import subprocess
from functools import partial

import numpy as np

from bench import inputs
from bench.library import RENAMINGS
from bench.timing import lower_quartiles, print_table, ratio
from bench.versions import solve_times
from subtangle import write_games

SIDE = inputs.SIDE


def measure(folder, runs, pythons):
    _solving(folder, runs, pythons)
    _explaining(folder, runs, pythons)


def _games():
    short, chain = inputs.random_game(SIDE, SIDE, SIDE), inputs.chain_game(SIDE)
    yield "short game, int32", short
    yield "dense game", inputs.dense_game(SIDE, SIDE, SIDE)
    yield "10^5 × 20", inputs.random_game(SIDE, 10**5, 20)
    yield "10^6 × 2", inputs.random_game(SIDE, 10**6, 2)
    yield "bare chain", inputs.chain_game(SIDE, decoys=0)
    yield "chain with decoys", chain
    for name, game in (("short game", short), ("chain with decoys", chain)):
        for values, rename in RENAMINGS.items():
            yield f"{name}, int64, {values}", [rename(array.astype(np.int64)) for array in game]


def _solving(folder, runs, pythons):
    rows = []
    for name, game in _games():
        ms = solve_times(folder, {name: game}, runs, pythons)[name]
        fastest, portable = ms["now", "default"], ms["now", "portable"]
        row = {"game": name, "ms": fastest, "portable ÷ it": ratio(portable, fastest)}
        if "earlier" in pythons:
            row["÷ earlier"] = ratio(fastest, ms["earlier", "default"])
            row["portable ÷ earlier portable"] = ratio(portable, ms["earlier", "portable"])
        rows.append(row)
    print_table("`solve` on both kernels", rows)


def _explaining(folder, runs, pythons):
    def explain(python, line):
        words = [python, "-m", "subtangle", "explain", "--table", "parity", *line.split()]
        subprocess.run(words, cwd=folder, capture_output=True, check=True)

    cases = [inputs.random_game(15, 40, 30, seed=seed) for seed in range(100)]
    write_games(cases, folder / "100-cases.txt")
    write_games([inputs.chain_game(40, 40)], folder / "40x40.txt")
    write_games(inputs.SAMPLE[:1], folder / "sample.txt")
    lines = ["sample.txt --plot a.png", "40x40.txt --plot a.png", "100-cases.txt"]
    calls = {(line, who): partial(explain, pythons[who], line) for line in lines for who in pythons}
    ms = lower_quartiles(calls, runs // 4 + 1)
    rows = []
    for line in lines:
        taken = ms[line, "now"]
        row = {"arguments": f"`{line}`", "ms": taken, "÷ first": ratio(taken, ms[lines[0], "now"])}
        if "earlier" in pythons:
            row["÷ earlier"] = ratio(taken, ms[line, "earlier"])
        rows.append(row)
    print_table("`explain --table parity`", rows)
