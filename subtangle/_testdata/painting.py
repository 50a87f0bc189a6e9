"""Makes a game from a board that is painted with turns instead of values."""

from collections.abc import Callable, Iterable
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray

from subtangle._game import Game
from subtangle._solver.solve import solve
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice

Board = NDArray[np.int32]
# It paints a board of EMPTY cells with roles from 1 up to the given number, and returns the
# sequence as roles. Each role gets a value of its own afterwards.
Painter = Callable[[Dice, Board, int], Iterable[int]]

EMPTY = 0
LEAST_SIDE = 8  # and the least length too, for a painting and a forced move to fit
_FORCED = -1  # It gets the last value, which the painter is told not to use.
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
    short = dice.shuffled(_ONE_DIGIT) + 1
    values = np.append(short, dice.shuffled(roles + 1 - _ONE_DIGIT) + 1 + _ONE_DIGIT)

    def after(forced: int) -> Game:
        board = np.full(shape, EMPTY, np.int32)
        board[:forced, :forced] = _FORCED
        painted = painter(dice, board[forced:, forced:], roles - forced)
        sequence = list(islice(chain([_FORCED] * forced, painted), budget.length))
        sequence += sequence[-1:] * (budget.length - len(sequence))  # A repeat changes no winner.
        return Game(values[sequence], values[board])

    game = after(0)
    return game if solve(*game) == budget.winner else after(1)
