"""What a solution's time, memory or capacity can depend on, and how much of each a suite has.

docs/strength.md shows this table. Each worst case is the most that is known of one game.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .steps import Cells, Staircases, before_first_repeat, without_the_cut

ENOUGH = 10**12  # for a count that grows exponentially


class Bound(float):
    """A worst case that is proven. Any other is only the most that we know how to reach."""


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
    def uncut(self):
        return without_the_cut(self.sequence, self.matrix)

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
    hard: float | None  # None if only the easy suite has a game for it
    easy_least: float | None = None  # what the easy suite must reach, if not half of the worst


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


def _uncut(name):
    return lambda game: [getattr(each.uncut, name) for each in (game, game.transposed)]


_HIDING, _BRANCHING = ("reply-last", "reply-inside"), ("forks", "winners-last")
QUANTITIES = {
    "different values": Quantity(
        ("largest",),
        lambda game: np.count_nonzero(np.bincount(game.matrix.ravel())),
        Bound(7),
        Bound(1500**2),
    ),
    "moves played": Quantity(
        ("largest",),
        lambda game: np.flatnonzero(game.stairs.needed()).max(initial=-1) + 1,
        Bound(7),
        Bound(1500),
    ),
    "cells × turns": Quantity(
        ("largest",),
        lambda game: game.matrix.size * len(game.stairs.sizes),
        Bound(7 * 300**2),
        Bound(1500**3),
    ),
    # This is (n - m) m, which is greatest at m = n / 2.
    "cells outside a tall or wide board's square part": Quantity(
        ("oblong",), _oblong, Bound(150**2), Bound(750**2)
    ),
    "cells of a turn": Quantity(
        ("one-value",), lambda game: game.cells.sizes.max(), Bound(300**2), Bound(1500**2)
    ),
    # A staircase has at most one step in each row.
    "winning steps of a turn": Quantity(
        ("side-by-side",), lambda game: game.stairs.winning.max(), Bound(300), Bound(1500)
    ),
    "winning steps of all turns": Quantity(
        ("side-by-side",), lambda game: game.stairs.winning.sum(), 1800, 1.7e6
    ),
    # The opening needs at most one step, and no later move lies in the first row.
    "needed steps of a turn": Quantity(
        ("own-replies",), lambda game: game.stairs.needed().max(), Bound(299), Bound(1499)
    ),
    "needed steps of all turns": Quantity(
        ("own-replies",), lambda game: game.stairs.needed().sum(), 885, 375_000
    ),
    "steps × next winning steps": Quantity(
        ("side-by-side",), lambda game: game.stairs.sizes[:-1] @ game.stairs.winning[1:], 4.5e5, 2e9
    ),
    # After the cut, each cell belongs to at most one turn.
    "cells × next winning steps": Quantity(
        ("reply-never", "side-by-side"),
        lambda game: (
            _cells_by_turn(game, before_first_repeat(game.sequence)[:-1]) @ game.stairs.winning[1:]
        ),
        Bound(300**3),
        Bound(1500**3),
    ),
    # Each pair has one cell of each player, so there are most if each player has half of the board.
    "cells × next winning cells": Quantity(
        ("reply-never",),
        lambda game: game.cells.sizes[:-1] @ game.cells.winning[1:],
        Bound(300**4 / 4),
        Bound(1500**4 / 4),
    ),
    "staircases, memo: positions": Quantity(
        ("own-replies",), lambda game: [x for x, _ in game.stair_searches(True)], 1771, 750_001
    ),
    "staircases, memo: looks": Quantity(
        ("own-replies",), lambda game: [x for _, x in game.stair_searches(True)], 3.1e5, 6e8
    ),
    # Such a search is too slow long before its worst case, so the suite has no game for that.
    "staircases, no memo: looks": Quantity(
        _BRANCHING,
        lambda game: [x for _, x in game.stair_searches(False)],
        2e11,
        ENOUGH,
        easy_least=1.4e10,
    ),
    # With a memo, each cell is played at most once. Then come the next turn's cells, as in the
    # pairs above, or the rectangle beyond it, which on average is a quarter of the board.
    "cell lists, memo: looks": Quantity(
        _HIDING,
        lambda game: [x for x, _ in game.cell_searches],
        Bound(300**4 / 4),
        Bound(1500**4 / 4),
    ),
    "open cells from the top, memo: looks": Quantity(
        _HIDING,
        lambda game: [x for _, x in game.cell_searches[::2]],
        Bound(300**4 / 4),
        Bound(1500**4 / 4),
    ),
    "open cells from the bottom, memo: looks": Quantity(
        _HIDING, lambda game: [x for _, x in game.cell_searches[1::2]], 300**4 / 8, 1500**4 / 8
    ),
    "cells, no memo: positions": Quantity(_BRANCHING, _positions_of_cell_searches, ENOUGH, ENOUGH),
    # Each bound from here on is the most that one turn can have, times the number of turns.
    "uncut: cells of all turns": Quantity(
        ("one-value",),
        lambda game: _cells_by_turn(game, game.sequence).sum(),
        Bound(300**3),
        Bound(1500**3),
    ),
    "uncut: cells until one wins in the last column": Quantity(
        ("one-value",), _uncut("until_the_last_column"), Bound(300**3), Bound(1500**3)
    ),
    "uncut: cells × rows below, downward": Quantity(
        ("one-value",), _uncut("rows_downward"), Bound(300**4 / 2), Bound(1500**4 / 2)
    ),
    # The worst case is the top half of the board filled with the sequence's only value.
    "uncut: cells × rows below, upward": Quantity(
        ("every-other-turn", "reply-never"), _uncut("rows_upward"), 2.05e9, 1.27e12
    ),
    "uncut: winning steps of all turns": Quantity(
        ("reply-never",), _uncut("winning_steps"), Bound(300**2), Bound(1500**2)
    ),
    "uncut: steps × next winning steps": Quantity(
        ("reply-never",), _uncut("steps_by_steps"), Bound(300**3), Bound(1500**3)
    ),
    # The worst case has the sequence's only value wherever row + column is under 1.2 sides.
    "uncut: cells × next winning steps": Quantity(
        ("reply-never",), _uncut("cells_by_steps"), 4.4e9, 2.75e12
    ),
    # The worst case is 1 2 3 1 2 3 …, with 1 in the right half of the board and 2 in the left.
    "uncut: winning cells × next lower winning cells": Quantity(
        ("two-corners",), _uncut("winners_by_lower_cells"), 1.01e11, None
    ),
}


def quantities_under(limits):
    """Each with its worst case, and the least that a suite must reach."""
    for name, quantity in QUANTITIES.items():
        if worst := getattr(quantity, limits):
            usual = ENOUGH if worst == ENOUGH else worst / 2
            yield name, worst, (limits == "easy" and quantity.easy_least) or usual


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


def written_worst(worst):
    return f"**{written(worst, worst)}**" if isinstance(worst, Bound) else written(worst, worst)


def written(count, worst):
    if worst == ENOUGH and count >= ENOUGH:
        return ">10¹²"
    if count < 10_000:
        return f"{count:,.0f}"
    digits, power = f"{count:.1e}".split("e")
    return f"{digits}·10{''.join('⁰¹²³⁴⁵⁶⁷⁸⁹'[int(digit)] for digit in str(int(power)))}"
