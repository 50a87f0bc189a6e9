"""Whether a cell costs the same at any width of the board.

No width should cost more for each cell than the slower of the narrowest and the widest.
"""

import subprocess
from functools import partial
from itertools import product

from bench import inputs
from bench.timing import lower_quartiles, print_table, ratio
from bench.versions import KERNELS, environment_for, solve_times
from subtangle import write_games

CELLS = inputs.SIDE**2
# The scan tests 32 cells of a row at once, so the first of these is too narrow for that.
WIDTHS = (31, 32, 33, 48, 64, 96, 160, 256, 500, inputs.SIDE)
DISTINCT_VALUES = (7, 30, 100, 1000, 5000)
GAMES = {
    "noise": lambda rows, columns, top: inputs.random_game(min(top, columns), rows, columns, top),
    "bare chain": partial(inputs.tall_chain, decoys=0),
    "chain with decoys": partial(inputs.tall_chain, decoys=0.5),
}


def measure(folder, runs, pythons):
    rows = []
    for (name, make), top in product(GAMES.items(), DISTINCT_VALUES):
        games = {width: make(CELLS // width, width, top) for width in WIDTHS}
        times = solve_times(folder, games, runs // 4 + 1, pythons)
        for kernel in KERNELS:
            ms = {who: {width: times[width][who, kernel] for width in WIDTHS} for who in pythons}
            rows.append({"game": name, "values": top, "kernel": kernel} | _summary(**ms))
    print_table(f"`solve` on boards of {CELLS:,} cells", rows)
    _command(folder, runs, pythons)


def _summary(now, earlier=None):
    """Each argument gives the milliseconds at each width."""
    dearest = max(WIDTHS[1:], key=now.get)
    row = {
        "dearest width": dearest,
        "its ns per cell": 1e6 * now[dearest] / CELLS,
        "÷ the slower end": _cliff(now),
    }
    if earlier:
        worst = max(WIDTHS, key=lambda width: now[width] / earlier[width])
        row["the same, earlier"] = _cliff(earlier)
        row["÷ earlier, at worst"] = f"{ratio(now[worst], earlier[worst])} at {worst}"
    return row


def _cliff(ms):
    return ratio(max(ms[width] for width in WIDTHS[1:]), max(ms[WIDTHS[0]], ms[WIDTHS[-1]]))


def _command(folder, runs, pythons):
    def solve_file(python, kernel):
        words = [python, "-m", "subtangle", "narrow.txt"]
        settings = environment_for(kernel)
        subprocess.run(words, cwd=folder, env=settings, capture_output=True, check=True)

    write_games(inputs.narrow_file(), folder / "narrow.txt")
    calls = {
        (who, kernel): partial(solve_file, pythons[who], kernel)
        for who, kernel in product(pythons, KERNELS)
    }
    ms = lower_quartiles(calls, 5 * runs)
    rows = []
    for kernel in KERNELS:
        row = {"kernel": kernel, "ms": ms["now", kernel]}
        if "earlier" in pythons:
            row["÷ earlier"] = ratio(ms["now", kernel], ms["earlier", kernel])
        rows.append(row)
    print_table("The whole command on 62 boards of 1500 × 32 with 30 values", rows)
