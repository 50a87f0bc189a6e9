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

_FILLER = 1  # for the cells that hold no move


def falling(dice: Dice, most: int, least: int) -> Iterator[int]:
    """Sizes from `most` down to `least`, each a third to a half of the one before."""
    while most >= least:
        yield most
        most = most * dice.between(35, 50) // 100


def pairs_of_thin_boards(dice: Dice, side: int, by_columns: bool) -> Iterator[list[Game]]:
    """Pairs of thin boards, for arrays by row or column. The games have up to three moves.

    The first game's chain ends in the last row. The second's ends one row higher, and its sequence
    may ask for one more value, which is not on its board. Here both sequences are a b:

        . .     . .
        a .     a .     If the last row still counts as holding b, Narek seems to have a reply.
        . b     . .

    In half of the pairs the second board lacks that row, for a solution that clears only n rows.
    """
    moves_of_first = (1, 2, 3)
    moves_and_length_of_second = [(0, 1), (1, 1), (1, 2), (2, 2), (2, 3)]
    rows_that_second_lacks = (0, 1)
    kinds = list(product(moves_of_first, moves_and_length_of_second, rows_that_second_lacks))
    for rows in falling(dice, side, LEAST_SIDE):
        *values, filler = dice.sample(range(1, 5), 4)
        for first_moves, (moves, length), rows_lost in dice.sample(kinds, len(kinds)):
            shape = rows, max(first_moves, moves + 1, 2)
            first = _chain(values[:first_moves], first_moves, shape, filler=filler)
            second = _chain(values[:length], moves, shape, end=(rows - 2, moves - 1), filler=filler)
            pair = [first, Game(second.sequence, second.matrix[: rows - rows_lost])]
            if by_columns:
                pair = [Game(sequence, matrix.T.copy()) for sequence, matrix in pair]
            yield pair


def pair_by_turn(dice: Dice, moves: int, keeps_length: bool) -> list[Game]:
    """A chain, and then the same without its last move, for arrays by turn.

        a . .     a . .
        . b .     . b .     If the last turn still lists its old cell, the wrong player wins.
        . . c     . . .

    The second sequence may keep its last value, so that the stale turn is inside it.
    """
    values = dice.sample(range(2, moves + 2), moves)
    shape = moves, moves
    first = _chain(values, moves, shape)
    sequence = values if keeps_length else values[:-1]
    second = _chain(sequence, moves - 1, shape, end=(moves - 2, moves - 2))
    return [first, second]


def pair_by_value(dice: Dice, limits: Limits, side: int, cells: int) -> list[Game]:
    """Two boards of up to `cells`, whose greatest values change roles, for arrays by value.

    The first sequence is x r o, so x is the old opening. The second is o r, which Narek wins:

        . . . .     . . . .     Tsovak seems to win if r still counts as seen, and so as a repeat,
        . . . .     . . o .     or if x still counts as an opening,
        . . . o     x . . r     or if o is still listed in its old cell.
        . . . x
    """
    rows = min(isqrt(cells), side)
    columns = min(cells // rows, side)
    top = limits.top_value(rows - 1, columns)
    old_opening, reply, opening = dice.sample(range(top - 2, top + 1), 3)
    first = _chain([old_opening, reply, opening], moves=1, shape=(rows, columns))
    first.matrix[-2, -1] = opening
    second = _chain([opening, reply], moves=2, shape=(rows - 1, columns))
    second.matrix[-1, 0] = old_opening
    return [first, second]


def pair_by_last_value(length: int) -> list[Game]:
    """A long sequence, and then a game that needs that sequence's last value.

    It is against a solution that clears `turn_of[a[k]]` for each k, but stops too early. To such a
    solution the second game's one value looks like a repeat, so it cuts the sequence to nothing.
    """
    first = _chain(list(range(1, length + 1)), moves=1, shape=(1, length))
    second = _chain([length], moves=1, shape=(1, length))
    return [first, second]


def long_sequence(dice: Dice, length: int) -> Game:
    """A win for Tsovak on a tiny board, unless the length is cut to fewer bits and becomes 0."""
    side = dice.between(1, 2)
    sequence = dice.below(side * side, (length,)) + 1
    return Game(sequence, np.full((side, side), sequence[0]))


def _chain(
    sequence: list[int],
    moves: int,
    shape: tuple[int, int],
    end: tuple[int, int] | None = None,
    filler: int = _FILLER,
) -> Game:
    """The first `moves` values on a diagonal that ends at `end`, or else in the last cell."""
    row, column = end or (shape[0] - 1, shape[1] - 1)
    matrix = np.full(shape, filler, np.int32)
    from_the_end = np.arange(1 - moves, 1)  # such as -2, -1, 0
    matrix[row + from_the_end, column + from_the_end] = sequence[:moves]
    return Game(np.array(sequence, np.int32), matrix)
