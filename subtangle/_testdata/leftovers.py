"""Runs of cases for a solution that does not clear its arrays, or stops clearing too early.

The first game of each pair leaves something at the far end of an array. The second is a little
smaller, and its winner changes if that is still there.
"""

from collections.abc import Iterator
from itertools import product
from math import isqrt

import numpy as np

from subtangle._game import Game
from subtangle._limits import Limits
from subtangle._testdata.dice import Dice

LEAST_SIDE = 5


def falling(dice: Dice, most: int, least: int) -> Iterator[int]:
    """Sizes from `most` down to `least`, each a third to a half of the one before."""
    while most >= least:
        yield most
        most = most * dice.between(35, 50) // 100


def sides(dice: Dice, side: int, by_columns: bool) -> Iterator[list[Game]]:
    """Pairs of thin boards, for arrays by row or column. The games have up to three moves."""
    # The moves of the second game, and the length of its sequence.
    endings = [(0, 1), (1, 1), (1, 2), (2, 2), (2, 3)]
    kinds = list(product((1, 2, 3), endings, (0, 1)))
    for rows in falling(dice, side, LEAST_SIDE):
        *values, filler = dice.sample(range(1, 5), 4)
        for moves_before, (moves, length), rows_lost in dice.sample(kinds, len(kinds)):
            width = max(moves_before, moves + 1, 2)
            before = _chain(values[:moves_before], moves_before, filler, (rows, width))
            after = _chain(values[:length], moves, filler, (rows, width), end=(rows - 2, moves - 1))
            pair = [before, Game(after.sequence, after.matrix[: rows - rows_lost])]
            yield [Game(a, b.T.copy()) for a, b in pair] if by_columns else pair


def turns(dice: Dice, moves: int, keeps_length: bool) -> list[Game]:
    """A chain, and then the same without its last move, for arrays by turn.

    The second sequence may keep its last value, so that the stale turn is inside it.
    """
    values = dice.sample(range(2, moves + 2), moves)
    shape, end = (moves, moves), (moves - 2, moves - 2)
    after = _chain(values if keeps_length else values[:-1], moves - 1, 1, shape, end)
    return [_chain(values, moves, 1, shape), after]


def values(dice: Dice, limits: Limits, side: int, cells: int) -> list[Game]:
    """Two boards of up to `cells`, whose greatest values change roles, for arrays by value."""
    rows = min(isqrt(cells), side)
    columns = min(cells // rows, side)
    top = limits.top_value(rows - 1, columns)
    old_opening, reply, opening = dice.sample(range(top - 2, top + 1), 3)
    before = _chain([old_opening, reply, opening], 1, 1, (rows, columns))
    before.matrix[-2, -1] = opening
    # Narek wins this, unless the reply counts as a repeat, the old opening still counts as one,
    # or the opening is still listed in its old cell.
    after = _chain([opening, reply], 2, 1, (rows - 1, columns))
    after.matrix[-1, 0] = old_opening
    return [before, after]


def last_entry(length: int) -> list[Game]:
    """A long sequence, and a game that needs its last value, for a reset that walks a sequence."""
    before = _chain(list(range(1, length + 1)), 1, 1, (1, length))
    return [before, _chain([length], 1, 1, (1, length))]


def long_sequence(dice: Dice, length: int) -> Game:
    """A win for Tsovak on a tiny board, unless the length is cut to fewer bits and becomes 0."""
    side = dice.between(1, 2)
    sequence = dice.below(side * side, (length,)) + 1
    return Game(sequence, np.full((side, side), sequence[0]))


def _chain(
    sequence: list[int],
    moves: int,
    filler: int,
    shape: tuple[int, int],
    end: tuple[int, int] | None = None,
) -> Game:
    """The first `moves` values on a diagonal that ends at `end`, or else in the last cell."""
    row, column = end or (shape[0] - 1, shape[1] - 1)
    matrix, steps = np.full(shape, filler, np.int32), np.arange(1 - moves, 1)
    matrix[row + steps, column + steps] = sequence[:moves]
    return Game(np.array(sequence, np.int32), matrix)
