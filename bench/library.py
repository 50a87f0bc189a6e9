"""Calls within one process: `solve` against the textbook's scan and `matrix.max()`."""

import ctypes
import io
import sys
import tracemalloc
from functools import partial

import numpy as np

from bench import inputs
from bench.commands import HERE, compile_cpp
from bench.timing import lower_quartiles, print_table, ratio, speedup
from bench.two_tables import first_player_wins
from subtangle import analyze, read_games, solve, write_games

SIDE = inputs.SIDE
RENAMINGS = {
    "ordinary": lambda values: values,
    "negative": lambda values: -values,
    "near 2^63": lambda values: 2**63 - 1 - values,
    "multiples of 2^32": lambda values: values << 32,
    "equal halves": lambda values: values << 32 | values,
    # Multiplying these by Fibonacci hashing's constant gives small numbers: all in slot 0.
    "colliding in Fibonacci hashing": lambda values: (
        values.astype(np.uint64) * np.uint64(pow(0x9E3779B97F4A7C15, -1, 2**64))
    ),
}


def measure(folder, runs):
    textbook = _load_textbook(folder)
    games = {
        "random": inputs.random_game(SIDE, SIDE, SIDE),
        "dense": inputs.dense_game(SIDE, SIDE, SIDE),
        "chain with decoys": inputs.chain_game(SIDE),
        "bare chain": inputs.chain_game(SIDE, decoys=0),
    }
    _against_plain_python(runs)
    _against_textbook(games, textbook, runs)
    _variations(games["chain with decoys"], runs)
    _growth(runs)
    _analysis(games["chain with decoys"], textbook, runs)
    _writing(games["random"], runs)


def _load_textbook(folder):
    path = compile_cpp(HERE / "textbook.cpp", folder / "scan.so", "-DLIBRARY", "-shared", "-fPIC")
    scan = ctypes.CDLL(path).first_player_wins

    def textbook(sequence, matrix):
        return "NT"[scan(sequence.ctypes, len(sequence), matrix.ctypes, *matrix.shape)]

    return textbook


def _checked(expected, function, *game):
    def call():
        if function(*game) != expected:
            sys.exit(f"{function.__name__} did not answer {expected}")

    return call


def _against_plain_python(runs):
    def repeated(times, function, *game):
        for _ in range(times):
            function(*game)

    rows = []
    for side in (3, 5, 8, 12, 30, 100, SIDE):
        game = inputs.random_game(side, side, side)
        lists, times = [array.tolist() for array in game], max(1, 20_000 // side**2)
        if not solve(*game) == solve(*lists) == "NT"[first_player_wins(*lists)]:
            sys.exit("two_tables.py disagrees with solve")
        calls = {
            "two_tables": partial(repeated, times, first_player_wins, *lists),
            "arrays": partial(repeated, times, solve, *game),
            "lists": partial(repeated, times, solve, *lists),
        }
        ms = lower_quartiles(calls, runs)
        rows.append(
            {"board": f"{side} × {side}"}
            | {f"{who} µs": 1000 * taken / times for who, taken in ms.items()}
            | {f"on {who}": speedup(ms[who], ms["two_tables"]) for who in list(ms)[1:]}
        )
    print_table("`solve` against plain Python", rows)


def _writing(game, runs):
    class Discard:
        def write(self, piece):
            pass

    write_games([game], file := io.BytesIO())
    text = file.getvalue()
    calls = {
        "read_games": lambda: list(read_games(io.BytesIO(text))),
        "write_games, to memory": lambda: write_games([game], io.BytesIO()),
        "write_games, discarded": lambda: write_games([game], Discard()),
    }
    ms = lower_quartiles(calls, runs)
    rows = [
        {"call": name, "ms": taken, "÷ read_games": ratio(taken, ms["read_games"])}
        for name, taken in ms.items()
    ]
    print_table("Judge text of 1500 × 1500", rows)


def _against_textbook(games, textbook, runs):
    rows = []
    for name, (sequence, matrix) in games.items():
        winner = textbook(sequence, matrix)
        for dtype in ("int32", "int64"):
            cast = matrix.astype(dtype)
            calls = {
                "textbook": _checked(winner, textbook, sequence, matrix),
                "solve": _checked(winner, solve, sequence, cast),
                # On a copy, so that `solve` has not just brought it into the cache.
                "max": cast.copy().max,
            }
            ms = lower_quartiles(calls, runs)
            rows.append(
                {"game": name, "dtype": dtype}
                | {"ms": ms["solve"]}
                | {"÷ textbook": ratio(ms["solve"], ms["textbook"])}
                | {"÷ max": ratio(ms["solve"], ms["max"])}
            )
    print_table("`solve` on 1500 × 1500", rows)


def _variations(game, runs):
    sequence, matrix = (array.astype(np.int64) for array in game)
    games = {name: (rename(sequence), rename(matrix)) for name, rename in RENAMINGS.items()}
    games["Fortran order"] = sequence, np.asfortranarray(matrix)
    ms = lower_quartiles({name: _checked("N", solve, *game) for name, game in games.items()}, runs)
    rows = [
        {"values": name, "ms": taken, "÷ ordinary": ratio(taken, ms["ordinary"])}
        for name, taken in ms.items()
    ]
    print_table("Awkward values and layout, on the 64-bit chain with decoys", rows)


def _growth(runs):
    builders = {
        "random": lambda side: inputs.random_game(side, side, side),
        "chain with decoys": lambda side: inputs.chain_game(side, side),
    }
    rows = []
    for name, build in builders.items():
        for sides in ((474, SIDE), (SIDE, 4743)):
            ms = lower_quartiles({side: partial(solve, *build(side)) for side in sides}, runs)
            small, large = ms.values()
            rows.append(
                {"game": name, "sides": " → ".join(map(str, sides))}
                | {"small ms": small, "large ms": large, "growth": ratio(large, small)}
            )
    print_table("Ten times the cells", rows)


def _analysis(chain, textbook, runs):
    def moves_of_best_line(*game):
        return len(analyze(*game).best_line())

    games = {
        "1500-move chain": chain,
        "10 × 10^6": inputs.random_game(SIDE, 10, 10**6, top=10**6),
        "10^6 × 10": inputs.random_game(SIDE, 10**6, 10, top=10**6),
    }
    rows = []
    for name, game in games.items():
        tracemalloc.start()
        moves = moves_of_best_line(*game)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        calls = {
            "textbook": _checked("NT"[moves % 2], textbook, *game),
            "analysis": partial(moves_of_best_line, *game),
        }
        ms = lower_quartiles(calls, runs)
        rows.append(
            {"game": name, "moves": moves}
            | {"ms": ms["analysis"]}
            | {"÷ textbook": ratio(ms["analysis"], ms["textbook"])}
            | {"memory ÷ matrix": ratio(peak, game.matrix.nbytes)}
        )
    print_table("`analyze` plus `best_line`", rows)
