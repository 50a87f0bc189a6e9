"""Painters against a solution that keeps only the staircase of each value.

A cell is a step of its value's staircase if the rectangle from it to the bottom right holds no
other copy of that value. The longest staircases are antidiagonals, on which row + column is the
same. Here role k is the k-th move of the game. painting.py says what a painter and a role are.
"""

import numpy as np

from subtangle._testdata.dice import Dice
from subtangle._testdata.painting import EMPTY, Board


def side_by_side(dice: Dice, board: Board, roles: int) -> range:
    """Against a solution that compares each step with each winning step of the next turn.

    The turns lie on the longest antidiagonals, one after another. A reply would have to be two
    further on, so every step wins, and no loop finds a reply and stops early.
    """
    rows, columns = (np.arange(size, dtype=np.int32) for size in board.shape)
    antidiagonals = sum(board.shape) - 1
    turns = min(roles, antidiagonals)
    first = (antidiagonals - turns) // 2  # The longest ones lie in the middle.
    role = np.add.outer(rows, columns) - first + 1
    np.copyto(board, role, where=(role >= 1) & (role <= turns))
    return range(1, turns + 1)


def own_replies_wide(dice: Dice, board: Board, roles: int) -> range:
    """Against a solution that forgets some winning steps: as many lines of play as fit."""
    return _own_replies(board, roles, first=min(board.shape) - 2, choices=1)


def own_replies_deep(dice: Dice, board: Board, roles: int) -> range:
    """Against a search with a memo: the lines together have as many moves as they can.

    With s openings on a side of n, the lines are n - 3s/4 moves long on average. So they have the
    most moves at s = 2n/3, unless the sequence ends before they reach the edge.
    """
    side = min(board.shape)
    return _own_replies(board, roles, first=side - min(roles, side // 3), choices=1)


def forks(dice: Dice, board: Board, roles: int) -> range:
    """Against a search with no memo, in any order: the loser has a choice on each of his turns.

    He has roles / 2 turns. On a side of n they are spread over the first 1.5 n antidiagonals, since
    the others are short, and so each gets 3 n / roles of those.
    """
    choices = max(2, 3 * min(board.shape) // roles)
    return _own_replies(board, roles, first=choices - 1, choices=choices)


def _own_replies(board: Board, roles: int, first: int, choices: int) -> range:
    """The first mover loses, as each of his moves has a reply of its own, one step down and right.

    . . 1 . . .     His openings lie on antidiagonal `first`, here 2. After each reply he has
    . 1 . 2 . .     `choices` moves, here one. A search has to try every one of his moves,
    1 . 2 . 3 .     and every reply is needed.
    . 2 . 3 . 4
    . . 3 . 4 .
    . . . 4 . .
    """
    last_row, last_column = (size - 2 for size in board.shape)  # with room for a reply
    # A reply lies two antidiagonals further on, and his next moves `choices` + 1 beyond that.
    antidiagonals = range(first, last_row + last_column + 1, choices + 3)[: roles // 2]
    role = 1
    for antidiagonal in antidiagonals:
        rows = np.arange(max(0, antidiagonal - last_column), min(antidiagonal, last_row) + 1)
        columns = antidiagonal - rows
        board[rows, columns] = role
        board[rows + 1, columns + 1] = role + 1
        role += 2
    return range(1, role)


def winners_last(dice: Dice, board: Board, roles: int) -> list[int]:
    """Against a search with no memo when values are scarce: both players have to try every move.

    . 1 1 . . . .     A turn has a triangle of moves and one on the last row. Only that one
    . 1 . . . . .     wins, and a search from the top comes to it last. Every empty cell is a
    . . . . 2 2 .     move of the last turn, so that no value is wasted.
    . . . . 2 . .
    1 . . 2 . . .
    """
    turns = min(roles, (min(board.shape) - 1) // 2)
    triangle_side = (min(board.shape) - 1) // turns - 1
    rows, columns = np.nonzero(np.flipud(np.tri(triangle_side)))
    for turn in range(turns):
        top = turn * triangle_side
        left = turn * (triangle_side + 1)
        board[top + rows, left + 1 + columns] = turn + 1
        board[-1, left] = turn + 1
    return [*range(1, turns + 1), EMPTY]


def winners_last_but_no_opening(dice: Dice, board: Board, roles: int) -> list[int]:
    """The same game without its one winning opening, so that the other player wins.

    A forced move in front would change the winner too, but it would use up one of the few values.
    """
    sequence = winners_last(dice, board, roles)
    board[-1, 0] = EMPTY
    return sequence
