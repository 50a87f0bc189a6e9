"""Timing `solve` in several versions of subtangle, each of which needs a process of its own."""

import json
import os
import pickle
import subprocess
from itertools import product

KERNELS = {"default": "", "portable": "portable"}  # each one's setting of SUBTANGLE_KERNEL
PROCESSES = 10  # for each figure, since the speed differs from one process to the next
# Prints the milliseconds of the fastest call on each game.
TIME_SOLVE = """
import json, pathlib, pickle, sys, timeit, subtangle
print(json.dumps([
    1000 * min(timeit.repeat(lambda: subtangle.solve(*game), number=1, repeat=int(sys.argv[1])))
    for game in pickle.loads(pathlib.Path("games.pickle").read_bytes())
]))
"""


def environment_for(kernel):
    return os.environ | {"SUBTANGLE_KERNEL": KERNELS[kernel]}


def solve_times(folder, games, runs, pythons):
    """The least milliseconds, as `times[name of the game][name of the Python, kernel]`."""
    (folder / "games.pickle").write_bytes(pickle.dumps(list(games.values())))
    times = {name: dict.fromkeys(product(pythons, KERNELS), float("inf")) for name in games}
    for _, who, kernel in product(range(PROCESSES), pythons, KERNELS):
        words = [pythons[who], "-c", TIME_SOLVE, str(runs)]
        printed = subprocess.check_output(words, cwd=folder, env=environment_for(kernel))
        for name, ms in zip(games, json.loads(printed), strict=True):
            times[name][who, kernel] = min(times[name][who, kernel], ms)
    return times
