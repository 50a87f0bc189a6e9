"""The mistakes in solutions.cpp, each with the smallest failing input known."""

import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import numpy as np

COMPILER = os.environ.get("CXX", "g++")


class Mistake(NamedTuple):
    what: str
    smallest: list  # of (sequence, matrix)

    @property
    def numbers(self):
        return 1 + sum(3 + len(sequence) + np.size(matrix) for sequence, matrix in self.smallest)


def compile_solutions(folder):
    source, program = Path(__file__).with_name("solutions.cpp"), Path(folder) / "solutions"
    subprocess.run([COMPILER, "-O2", "-std=c++17", source, "-o", program], check=True)
    return str(program)


def games(*texts):
    """From "sequence | row / row"."""

    def numbers(text):
        return [int(word) for word in text.split()]

    parts = (text.split("|") for text in texts)
    return [(numbers(a), [numbers(row) for row in b.split("/")]) for a, b in parts]


def chain(moves):
    sequence = np.arange(1, moves + 1)
    return [(sequence, np.where(np.eye(moves), sequence, moves + 1))]


def filled(wanted, rows, columns, value, last=None):
    matrix = np.full((rows, columns), value)
    matrix[-1, -1] = last or value
    return [([wanted], matrix)]


SEVEN_STEPS = games(
    "1 2 | 3 3 3 3 3 3 1 3 / 3 3 3 3 3 1 3 2 / 3 3 3 3 1 3 2 3 / 3 3 3 1 3 2 3 3"
    " / 3 3 1 3 3 3 3 3 / 3 1 3 2 3 3 3 3 / 1 3 2 3 3 3 3 3 / 3 2 3 3 3 3 3 3"
)

CATALOGUE = {
    "first-match": Mistake("takes the first legal cell", games("1 1 | 1 1 / 1 1")),
    "last-match": Mistake("takes the last legal cell", games("1 2 | 3 1 / 1 3 / 3 2")),
    "nearest-corner": Mistake(
        "takes the cell with the greatest r + c", games("1 2 | 3 1 3 / 1 3 2")
    ),
    "leftmost-in-row": Mistake("keeps a value's first column in a row", games("1 2 | 1 1 / 3 2")),
    "same-row-allowed": Mistake("lets a reply stay in the row", games("1 2 | 1 2")),
    "same-column-allowed": Mistake("lets a reply stay in the column", games("1 2 | 1 / 2")),
    "skips-last-row": Mistake("ends the row loop one early", games("1 | 1")),
    "skips-first-column": Mistake("starts the column loop at 1", games("1 | 1")),
    "empty-sequence-wins": Mistake("lets the mover win when the sequence ends", games("1 | 1")),
    "scan-gap-of-5": Mistake("compares p + 5 in the scan, not p + 3", games("1 4 3 2 | 1 4 / 2 2")),
    "depth-3": Mistake("looks three turns ahead", chain(4)),
    "depth-7": Mistake("keeps the easy version's seven layers", chain(8)),
    "depth-100": Mistake("looks 100 turns ahead", chain(101)),
    "drops-repeats": Mistake("drops repeats instead of stopping", games("1 1 2 | 1 2 / 2 2")),
    "last-index": Mistake("maps a value to its last index", games("1 1 | 1")),
    "8-bit-values": Mistake("stores values in bytes", filled(1, 1, 257, 257)),
    "16-bit-values": Mistake("stores values in shorts", filled(1, 198, 331, 65537)),
    "8-bit-columns": Mistake("stores columns in bytes", filled(1, 1, 256, 2, last=1)),
    "8-bit-turns": Mistake("stores turns in bytes", [(range(1, 258), np.full((1, 257), 257))]),
    "1000-rows": Mistake("has room for 1000 rows", filled(1, 1001, 1, 1)),
    "table-of-a-million": Mistake("has room for values to 10^6", filled(1, 822, 1217, 10**6 + 1)),
    "stale-index": Mistake("keeps the value table between cases", games("1 | 1", "2 | 1 1")),
    "stale-positions": Mistake("keeps positions between cases", games("1 | 1", "1 | 2 2")),
    "longest-game": Mistake("lets the players cooperate", games("1 1 | 1 1 / 1 1")),
    "absent-value-loses": Mistake("says N if the last value is absent", games("1 2 | 1 1")),
    "n-for-m": Mistake("bounds the column loop by n", games("1 | 2 1")),
    "adjacent-repeats-only": Mistake("sees only a repeat in the next turn", games("1 2 1 | 1 1")),
    "stale-border": Mistake("does not clear row n + 1", games("1 | 1 / 1", "2 | 1 1")),
    "ten-cells-a-value": Mistake(
        "keeps the first ten cells of a value", games("1 2 | 2 2 2 / 2 2 2 / 2 1 2 / 2 2 2")
    ),
    "packed-cells": Mistake("packs a cell as 1000 r + c", filled(1, 1, 1001, 2, last=1)),
    "1499-entries": Mistake("counts from 1 in an array of 1500", [([1] * 1500, [[1]])]),
    "hash-without-keys": Mistake("compares values mod 100003", filled(1, 92, 1087, 100004)),
    "16-MiB-buffer": Mistake("reads the input in one 16 MiB block", filled(1, 1449, 1448, 10**6)),
    "turns-tall-boards": Mistake("does so in too small a buffer", filled(1, 1087, 92, 2, last=1)),
    "turns-wide-boards": Mistake("likewise", filled(1, 92, 1087, 2, last=1)),
    "keeps-2-first-of-winners-from-0": Mistake(
        "remembers two winning steps a turn", games("2 1 | 3 3 3 1 / 2 3 1 3 / 3 1 3 3")
    ),
    "keeps-6-ends-of-value-from-0": Mistake("keeps three steps from each end", SEVEN_STEPS),
    "keeps-6-ends-of-position-from-0": Mistake("does so in each position", SEVEN_STEPS),
}

# The rules of pruning.h, and which steps of a staircase each keeps.
RULES = {
    "first": "the top ones",
    "last": "the bottom ones",
    "middle": "the middle ones",
    "upper": "those around a third of the way down",
    "lower": "those around two thirds of the way down",
    "ends": "as many from each end",
    "lopsided": "three from the top for each from the bottom",
    "three": "some from each end and from the middle",
    "spread": "evenly spaced ones",
    "thirds": "every third one",
    "diagonal": "the nearest to the diagonal",
    "corner": "those with the greatest r + c",
    "area": "those that leave the least area",
    "edge": "the nearest to the last row or column",
    "near": "the nearest to the last move",
    "shuffled": "the first in one fixed random order",
    "random": "a new random choice in each position",
}
# How many steps are kept, and from which turn on. From turn t, no staircase has more than side - t.
AMOUNTS = {
    "easy": [(3, 0), (10, 4), (30, 2), *((100, turn) for turn in range(6))],
    "hard": [
        *((kept, 0) for kept in (3, 10, 30, 100, 200)),
        *((500, turn) for turn in (0, 1, 2, 3, 10, 100, 500)),
        *(((1500 - turn) // 3, turn) for turn in (600, 843, 1000, 1395)),
        *((kept, 1395) for kept in (6, 12, 19)),
    ],
}
# The same for the winning steps that are remembered.
WINNERS_KEPT = {
    "easy": AMOUNTS["easy"],
    "hard": [
        *((kept, 0) for kept in (1, 3, 25, 90)),
        *((500, turn) for turn in (0, 1, 2, 3, 10, 100, 500)),
        *(((1500 - turn) // 3, turn) for turn in (600, 850)),
    ],
}
# The inputs of a suite whose games are drawn at random. The others were each built for a purpose.
_DRAWN = r"mix|many|thin|extreme|chain|repeats|choice-100$|random|dense|near-miss"


def is_built_for_a_purpose(input_name):
    return not re.match(_DRAWN, input_name)


def pruning_names(limits):
    """All are wrong, but for those that the last condition leaves out.

    With seven values, a move of turn 5 either always wins, or wins only on the board's edge. So a
    search that keeps both ends of the legal moves from then on is right.
    """
    keep_both_ends = ("ends", "lopsided", "three", "edge", "area")
    return [
        f"keeps-{kept}-{rule}-of-{scope}-from-{turn}"
        for scope, amounts in (("value", AMOUNTS), ("position", AMOUNTS), ("winners", WINNERS_KEPT))
        for kept, turn in amounts[limits]
        for rule in RULES
        if not (limits == "easy" and turn == 5 and scope == "position" and rule in keep_both_ends)
    ]


# A staircase has room for only two or three winners that each stand alone among many steps. So no
# game can be sure to catch a search that keeps the first third of a random order, and these come
# too late to meet many games. docs/strength.md names them.
CAN_BE_LUCKY = [
    f"keeps-{kept}-shuffled-of-position-from-{turn}"
    for kept, turn in ((500, 500), (300, 600), (219, 843))
]


def survivors(program, names, inputs):
    """Those that answer all of these files rightly. Only pruning solutions can run together."""
    for path in inputs:
        with open(path, "rb") as file:
            lines = subprocess.check_output([program, *names], stdin=file).decode().split()
        right = tuple(path.with_suffix(".out").read_text().split())
        answers = zip(names, zip(*lines, strict=True), strict=True)
        if not (names := [name for name, letters in answers if letters == right]):
            break
    return names
