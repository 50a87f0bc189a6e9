"""Painters against a right but slow solution that looks at every cell of a value.

painting.py says what a painter and a role are.
"""

from collections.abc import Iterable
from functools import partial
from itertools import chain, cycle

import numpy as np

from subtangle._testdata.dice import Dice
from subtangle._testdata.painting import Board

# The roles of the first three turns.
MOVE = 1
REPLY = 2
ANSWER = 3

_REPLY_TENTHS = 9  # In `reply_never`, the replies take 9/10 of the top edge and of the left one.


def _hidden_reply(dice: Dice, board: Board, roles: int, *, down: float, across: float) -> list[int]:
    """Every move loses, but only to one reply. `down` and `across` place that, as shares of a side.

        m m m r r r .     m  the moves
        m m m r r r .     R  the reply that wins
        r r r R . . a     r  the replies that lose
        . . . a . . .     a  the answers to those

    A search by rows first meets the replies above R if it goes forward, and those to the left of R
    if it goes backward. By columns it is the other way round.
    """
    rows, columns = board.shape
    row = int(down * (rows - 1))
    column = int(across * (columns - 1))
    board[:row, :column] = MOVE
    board[:row, column:-1] = REPLY
    board[row:-1, :column] = REPLY
    board[row, -1] = ANSWER
    board[-1, column] = ANSWER
    board[row, column] = REPLY
    return [MOVE, REPLY, ANSWER]


# Half of the cells are moves and half are replies above R, which makes the most pairs.
reply_last = partial(_hidden_reply, down=1, across=1 / 2)
# This keeps 9/16 of those pairs, and also hides R from a search that starts at both ends.
reply_inside = partial(_hidden_reply, down=3 / 4, across=1 / 2)


def reply_never(dice: Dice, board: Board, roles: int) -> list[int]:
    """Against comparing all pairs: every reply would win, but lies above or left of the moves.

    The border is slanted, so that the replies have a long staircase. A method that goes on past the
    first repeat meets that staircase again on every later turn.
    """
    rows, columns = board.shape
    for row in range(rows):
        # This is columns * (9/10 - row/rows), in whole numbers so that every platform agrees.
        border = max(0, columns * (_REPLY_TENTHS * rows - 10 * row) // (10 * rows))
        board[row, :border] = REPLY
        board[row, border:] = MOVE
    return [MOVE, REPLY]


def one_value(dice: Dice, board: Board, roles: int) -> list[int]:
    """Against a method that goes on past the first repeat: nearly every cell counts on every turn.

    A loop that stops at a winner in the last row or column finds none. One that stops at a winning
    reply finds only the lone cell beyond all the others.
    """
    board[:-2, :-2] = MOVE
    board[-2, -2] = MOVE
    return [MOVE]


def full_board(dice: Dice, board: Board, roles: int) -> list[int]:
    """Against a list of a value's cells that is one place too short: every cell is an opening."""
    board[:] = MOVE
    return [MOVE]


def few_values(dice: Dice, board: Board, roles: int) -> Iterable[int]:
    """Against a method that sees only repeats of the first value, or of the one just before."""
    inner = board[:-1, :-1]
    inner[:] = np.where(dice.chance(times=1, out_of=2, shape=inner.shape), REPLY, ANSWER)
    board[0, :-1] = MOVE
    board[-1, -1] = REPLY
    return chain([MOVE], cycle([REPLY, ANSWER]))


def two_corners(dice: Dice, board: Board, roles: int) -> Iterable[int]:
    """Against comparing all pairs without the cut: two values in turn, and no cell has a reply."""
    row, column = (size // 2 for size in board.shape)
    board[row:, :column] = MOVE
    board[:row, column:] = REPLY
    return cycle([MOVE, REPLY])


def every_other_turn(dice: Dice, board: Board, roles: int) -> Iterable[int]:
    """Against a search of the rows below each cell, without the cut.

    Whether it goes through those rows downward or upward, it cannot stop early.
    """
    board[:] = MOVE
    board[0, 0] = REPLY  # A solution might end the sequence at a value that is not on the board.
    return cycle([MOVE, REPLY])


def diagonal(dice: Dice, board: Board, roles: int) -> Iterable[int]:
    """Against a memo over turn, row and column: two values in turn reach most of its states."""
    pairs = min(board.shape) // 2
    moves = 2 * pairs
    rows, columns = (np.arange(moves) * (size - 1) // (moves - 1) for size in board.shape)
    board[rows, columns] = [MOVE, REPLY] * pairs
    return cycle([MOVE, REPLY])
