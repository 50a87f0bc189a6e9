"""Games that make a right but slow solution run out of time.

A search stops at the first winning move. So in most of these, every one of very many moves loses,
and the reply that shows it is hard to find. Each layout hides it from another order of search.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from subtangle._game import Game
from subtangle._solver.solve import solve
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice

Board = NDArray[np.int32]
# It paints a board of EMPTY cells with the roles below, and returns a sequence of them.
Layout = Callable[[Dice, Board, int], list[int]]

# The roles. A value is chosen for each at the end, and seven are as many as E1 allows.
MOVE, REPLY, ANSWER, EMPTY, ABSENT, *LEAD_IN = range(7)

LEAST_SIDE = 8  # and the least length too, for a layout and its lead-in to fit


def reply_last(dice: Dice, board: Board, length: int) -> list[int]:
    """For a search from the start of a list: all replies but the last lie above the moves."""
    middle = len(board) // 2
    board[:middle], board[middle:-1, :-1], board[-1, -1] = REPLY, MOVE, REPLY
    return [MOVE, REPLY]


def reply_first(dice: Dice, board: Board, length: int) -> list[int]:
    """For a search from the end: all replies but the first are answered in the last cell."""
    middle = len(board) // 2
    board[:middle, :-1], board[middle, -1] = MOVE, REPLY
    board[middle + 1 : -1, :-1], board[-1, -1] = REPLY, ANSWER
    return [MOVE, REPLY, ANSWER]


def reply_inside(dice: Dice, board: Board, length: int) -> list[int]:
    """For a search in any order: the one reply without an answer is in the midst of the others."""
    row, column = (size * dice.between(60, 70) // 100 for size in board.shape)
    board[:-1, :-1] = REPLY
    board[: row * 3 // 4, : column * 3 // 4] = MOVE
    board[row:, column:] = EMPTY
    board[row, column], board[row, -1], board[-1, column] = REPLY, ANSWER, ANSWER
    return [MOVE, REPLY, ANSWER]


def reply_alone(dice: Dice, board: Board, length: int) -> list[int]:
    """For a search of the open rectangle or its rows: one reply, in the last cell."""
    board[:-1, :-1], board[-1, -1] = MOVE, REPLY
    return [MOVE, REPLY]


def reply_never(dice: Dice, board: Board, length: int) -> list[int]:
    """For a test of all pairs: every reply would win, but they lie above or left of the moves."""
    rows, columns = board.shape
    board[:] = REPLY
    board[rows * 3 // 10 :, columns * 3 // 10 :] = MOVE
    return [MOVE, REPLY]


def one_value(dice: Dice, board: Board, length: int) -> list[int]:
    """For a method that goes on past the first repeat: every cell counts on every turn."""
    board[:] = MOVE
    return [MOVE] * length


def few_values(dice: Dice, board: Board, length: int) -> list[int]:
    """The same, where neither the first value nor the one just before is ever repeated."""
    board[:-1, :-1] = np.where(dice.chance(1, 2, board[:-1, :-1].shape), REPLY, ANSWER)
    board[0, :-1], board[-1, -1] = MOVE, REPLY
    return [MOVE, *[REPLY, ANSWER] * length][:length]


def diagonal(dice: Dice, board: Board, length: int) -> list[int]:
    """For a memo over turn, row and column: two values in turn, so that most states are reached."""
    moves = min(*board.shape, length) // 2 * 2
    rows, columns = (np.arange(moves) * (size - 1) // (moves - 1) for size in board.shape)
    board[rows, columns] = [MOVE, REPLY] * (moves // 2)
    return ([MOVE, REPLY] * length)[:length]


def transposed(layout: Layout) -> Layout:
    return lambda dice, board, length: layout(dice, board.T, length)


SEARCHES: dict[str, Layout] = {
    "reply-last": reply_last,
    "reply-last-by-columns": transposed(reply_last),
    "reply-first": reply_first,
    "reply-first-by-columns": transposed(reply_first),
    "reply-inside": reply_inside,
    "reply-alone": reply_alone,
    "reply-never": reply_never,
}
REPEATS: dict[str, Layout] = {
    "one-value": one_value,
    "few-values": few_values,
    "diagonal": diagonal,
}


def fits(budget: Budget) -> bool:
    return min(budget.length, budget.side, budget.cells // budget.side) >= LEAST_SIDE


def crowded(layout: Layout, dice: Dice, budget: Budget) -> Game:
    """The layout, after the one or two forced moves that give the game to `budget.winner`.

    The budget must be full, and one that `fits`. The values have one digit, so the file is small.
    """
    shape = budget.shape(dice)
    values = np.array(dice.sample(range(1, 8), 7), np.int32)

    def after(lead_in: list[int]) -> Game:
        board, skipped = np.full(shape, EMPTY, np.int32), len(lead_in)
        board[range(skipped), range(skipped)] = lead_in
        roles = lead_in + layout(dice, board[skipped:, skipped:], budget.length - skipped)
        roles += [ABSENT] * (budget.length - len(roles))
        return Game(values[roles], values[board])

    game = after(LEAD_IN[: dice.choice([0, 2])])
    return game if solve(*game) == budget.winner else after(LEAD_IN[:1])
