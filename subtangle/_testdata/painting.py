"""Makes a game from a pattern.

A *painter* draws the pattern on an empty board. It paints with *roles*, small numbers that stand
for "the first value", "the second value" and so on. Each role then gets a random value of its own.
"""

from collections.abc import Callable, Iterable
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from subtangle._game import Game
from subtangle._solver.solve import solve
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice

Board = NDArray[np.int32]
# It may use the roles from 1 up to the number that it is given. It returns the sequence, as roles.
Painter = Callable[[Dice, Board, int], Iterable[int]]

# A role is an index into a list of values. EMPTY gets values[0]. A forced move gets values[-1], and
# the painter then has one role fewer.
EMPTY = 0
_FORCED = -1

LEAST_SIDE = 8  # and the least length too, for a painting and a forced move to fit
_ONE_DIGIT = 7  # The first roles fill most of the board, and short values keep the file small.


def fits(budget: Budget) -> bool:
    return min(budget.length, budget.side, budget.cells // budget.side) >= LEAST_SIDE


def transposed(painter: Painter) -> Painter:
    return lambda dice, board, roles: painter(dice, board.T, roles)


def painted_game(painter: Painter, dice: Dice, budget: Budget) -> Game:
    """The painted board, after one forced move if that is what gives the game to `budget.winner`.

    The budget must be full, and one that `fits`.
    """
    shape = budget.shape(dice)
    roles = min(budget.length, budget.limits.top_value(*shape) - 1)
    short_values = dice.shuffled(_ONE_DIGIT) + 1
    other_values = dice.shuffled(roles + 1 - _ONE_DIGIT) + 1 + _ONE_DIGIT
    values = np.append(short_values, other_values)

    def with_forced_moves(count: int) -> Game:
        board = np.full(shape, EMPTY, np.int32)
        board[:count, :count] = _FORCED
        painted = painter(dice, board[count:, count:], roles - count)
        sequence = list(islice(chain([_FORCED] * count, painted), budget.length))
        sequence += [sequence[-1]] * (budget.length - len(sequence))  # A repeat changes no winner.
        return Game(values[sequence], values[board])

    game = with_forced_moves(0)
    return game if solve(*game) == budget.winner else with_forced_moves(1)
