"""What a solution's time, memory or capacity can depend on, and how much of each a suite has.

docs/strength.md shows this table. Each worst case is the most that is known of one game.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .steps import Cells, Staircases, before_first_repeat

ENOUGH = 10**12  # for a count that grows exponentially


class Measured:
    """A game, with what several quantities need of it. A pair is by rows, and then by columns."""

    def __init__(self, sequence, matrix):
        self.sequence, self.matrix = sequence, matrix

    @cached_property
    def stairs(self):
        return Staircases(self.sequence, self.matrix)

    @cached_property
    def cells(self):
        return Cells(self.sequence, self.matrix)

    @cached_property
    def transposed(self):
        return Measured(self.sequence, self.matrix.T.copy())

    @cached_property
    def cell_searches(self):
        """By rows and by columns, from either end."""
        games = self, self.transposed
        return [game.cells.steps_with_memo(backward) for game in games for backward in (0, 1)]

    def stair_searches(self, has_memo):
        """From the top, and from the bottom."""
        return [game.stairs.search(has_memo) for game in (self, self.transposed)]


class Quantity(NamedTuple):
    inputs: tuple[str, ...]  # the start of the names of those that were built for it
    count: Callable  # of a Measured game: a number, or a list with one for each order or direction
    easy: float  # the worst case
    hard: float


def _oblong(game):
    """It counts only if the last cell changes the winner."""
    (rows, columns), other = game.matrix.shape, game.matrix.copy()
    other[-1, -1] = other[0, -1] if other[-1, -1] in game.sequence else game.sequence[-1]
    decides = Staircases(game.sequence, other).wins[0] != game.stairs.wins[0]
    return decides * np.array([(rows - columns) * columns, (columns - rows) * rows])


def _cells_by_turn(game, sequence):
    return np.bincount(game.matrix.ravel())[sequence]


def _positions_of_cell_searches(game):
    games = game, game.transposed
    return [each.cells.positions_without_memo(backward) for each in games for backward in (0, 1)]


_REPEATING, _HIDING = ("one-value", "reply-never"), ("reply-last", "reply-inside")
_BRANCHING = ("forks", "winners-last")
QUANTITIES = {
    "different values": Quantity(
        ("largest",), lambda game: np.count_nonzero(np.bincount(game.matrix.ravel())), 7, 1500**2
    ),
    "moves played": Quantity(
        ("largest",), lambda game: np.flatnonzero(game.stairs.needed()).max(initial=-1) + 1, 7, 1500
    ),
    "cells × turns": Quantity(
        ("largest",), lambda game: game.matrix.size * len(game.stairs.sizes), 7 * 300**2, 1500**3
    ),
    "cells past a square, tall and wide": Quantity(("oblong",), _oblong, 150**2, 750**2),
    "cells of a turn": Quantity(_REPEATING, lambda game: game.cells.sizes.max(), 300**2, 1500**2),
    "cells of all turns, uncut": Quantity(
        _REPEATING, lambda game: _cells_by_turn(game, game.sequence).sum(), 300**3, 1500**3
    ),
    "winning steps of a turn": Quantity(
        ("side-by-side",), lambda game: game.stairs.winning.max(), 300, 1500
    ),
    "winning steps of all turns": Quantity(
        ("side-by-side",), lambda game: game.stairs.winning.sum(), 1800, 1.7e6
    ),
    "needed steps of a turn": Quantity(
        ("own-replies",), lambda game: game.stairs.needed().max(), 299, 1499
    ),
    "needed steps of all turns": Quantity(
        ("own-replies",), lambda game: game.stairs.needed().sum(), 885, 375_000
    ),
    "steps × next winning steps": Quantity(
        ("side-by-side",), lambda game: game.stairs.sizes[:-1] @ game.stairs.winning[1:], 4.5e5, 2e9
    ),
    "cells × next winning steps": Quantity(
        ("reply-never", "side-by-side"),
        lambda game: (
            _cells_by_turn(game, before_first_repeat(game.sequence)[:-1]) @ game.stairs.winning[1:]
        ),
        300**3,
        1500**3,
    ),
    "cells × next winning cells": Quantity(
        ("reply-never",),
        lambda game: game.cells.sizes[:-1] @ game.cells.winning[1:],
        300**4 / 4,
        1500**4 / 4,
    ),
    "staircases, memo: positions": Quantity(
        ("own-replies",), lambda game: [x for x, _ in game.stair_searches(True)], 1771, 750_001
    ),
    "staircases, memo: looks": Quantity(
        ("own-replies",), lambda game: [x for _, x in game.stair_searches(True)], 3.1e5, 6e8
    ),
    "staircases, no memo: looks": Quantity(
        _BRANCHING, lambda game: [x for _, x in game.stair_searches(False)], 2.8e10, ENOUGH
    ),
    "cell lists, memo: looks": Quantity(
        _HIDING, lambda game: [x for x, _ in game.cell_searches], 300**4 / 4, 1500**4 / 4
    ),
    "rectangle forward, memo: looks": Quantity(
        _HIDING, lambda game: [x for _, x in game.cell_searches[::2]], 300**4 / 4, 1500**4 / 4
    ),
    "rectangle backward, memo: looks": Quantity(
        _HIDING, lambda game: [x for _, x in game.cell_searches[1::2]], 300**4 / 8, 1500**4 / 8
    ),
    "cells, no memo: positions": Quantity(_BRANCHING, _positions_of_cell_searches, ENOUGH, ENOUGH),
}


class Reached(NamedTuple):
    """Each winner and each order has a game that is best for it. These compare those games."""

    least: float
    most: float


def reached_by(batches):
    best = defaultdict(int)
    for batch in batches:
        wanted = [name for name, each in QUANTITIES.items() if batch.name.startswith(each.inputs)]
        for sequence, matrix in batch.games() if wanted else []:
            game = Measured(sequence, matrix)
            winner = "T" if game.stairs.winning[0] else "N"
            for name in wanted:
                best[name, winner] = np.maximum(best[name, winner], QUANTITIES[name].count(game))
    both = {name: np.append(best[name, "T"], best[name, "N"]) for name in QUANTITIES}
    return {name: Reached(counts.min(), counts.max()) for name, counts in both.items()}


def written(count, worst):
    if worst == ENOUGH and count >= ENOUGH:
        return ">10¹²"
    if count < 10_000:
        return f"{count:,.0f}"
    digits, power = f"{count:.1e}".split("e")
    return f"{digits}·10{''.join('⁰¹²³⁴⁵⁶⁷⁸⁹'[int(digit)] for digit in str(int(power)))}"
