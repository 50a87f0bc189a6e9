"""Painters against a right but slow solution that looks at every cell of a value."""

from collections.abc import Iterable
from functools import partial
from itertools import chain, cycle

import numpy as np

from subtangle._testdata.dice import Dice
from subtangle._testdata.painting import Board

MOVE, REPLY, ANSWER = 1, 2, 3


def _hidden_reply(down: float, across: float, dice: Dice, board: Board, roles: int) -> list[int]:
    """Every move loses, but only to one reply, which lies so far down and across the board.

        m m m r r r .     m  the moves
        m m m r r r .     R  the reply that wins
        r r r R . . a     r  the replies that lose
        . . . a . . .     a  the answers to those

    A search by rows first meets the replies above R if it goes forward, and those to the left of R
    if it goes backward. By columns it is the other way round.
    """
    row, column = int(down * (len(board) - 1)), int(across * (len(board.T) - 1))
    board[:row, :column] = MOVE
    board[:row, column:-1] = board[row:-1, :column] = REPLY
    board[row, -1] = board[-1, column] = ANSWER
    board[row, column] = REPLY
    return [MOVE, REPLY, ANSWER]


# Half of the cells are moves and half are replies above R, which makes the most pairs.
reply_last = partial(_hidden_reply, 1, 1 / 2)
# This keeps 9/16 of those pairs, and also hides R from a search that starts at both ends.
reply_inside = partial(_hidden_reply, 3 / 4, 1 / 2)


def reply_never(dice: Dice, board: Board, roles: int) -> list[int]:
    """For a test of all pairs: every reply would win, but they lie above or left of the moves.

    The border is slanted, so that the replies have a long staircase. A method that goes on past the
    first repeat meets that staircase again on every later turn.
    """
    rows, columns = board.shape
    for row in range(rows):
        border = max(0, (9 * rows - 10 * row) * columns // (10 * rows))  # from 9/10 along each edge
        board[row, :border], board[row, border:] = REPLY, MOVE
    return [MOVE, REPLY]


def one_value(dice: Dice, board: Board, roles: int) -> list[int]:
    """For a method that goes on past the first repeat: nearly every cell counts on every turn.

    A loop that stops at a winner in the last row or column finds none. One that stops at a winning
    reply finds only the lone cell beyond all the others.
    """
    board[:-2, :-2] = board[-2, -2] = MOVE
    return [MOVE]


def full_board(dice: Dice, board: Board, roles: int) -> list[int]:
    """For a list of a value's cells that is one place too short: every cell is an opening."""
    board[:] = MOVE
    return [MOVE]


def few_values(dice: Dice, board: Board, roles: int) -> Iterable[int]:
    """For a method that sees only repeats of the first value, or of the one just before."""
    board[:-1, :-1] = np.where(dice.chance(1, 2, board[:-1, :-1].shape), REPLY, ANSWER)
    board[0, :-1], board[-1, -1] = MOVE, REPLY
    return chain([MOVE], cycle([REPLY, ANSWER]))


def two_corners(dice: Dice, board: Board, roles: int) -> Iterable[int]:
    """For a test of all pairs without the cut: two values in turn, and no cell has a reply."""
    row, column = (size // 2 for size in board.shape)
    board[row:, :column], board[:row, column:] = MOVE, REPLY
    return cycle([MOVE, REPLY])


def every_other_turn(dice: Dice, board: Board, roles: int) -> Iterable[int]:
    """For a search of the rows below each cell without the cut: in no order does it stop early."""
    board[:], board[0, 0] = MOVE, REPLY  # A value that is not on the board might end the sequence.
    return cycle([MOVE, REPLY])


def diagonal(dice: Dice, board: Board, roles: int) -> Iterable[int]:
    """For a memo over turn, row and column: two values in turn, so that most states are reached."""
    moves = min(board.shape) // 2 * 2
    rows, columns = (np.arange(moves) * (size - 1) // (moves - 1) for size in board.shape)
    board[rows, columns] = [MOVE, REPLY] * (moves // 2)
    return cycle([MOVE, REPLY])
