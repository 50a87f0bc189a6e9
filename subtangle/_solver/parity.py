"""The hard editorial's method: for each player, the least marked index in every rectangle."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from subtangle._arguments import game_arrays
from subtangle._arrays import NO_INDEX, FirstTurns, Integers
from subtangle._solver.layers import before_first_repeat

LEAST_GAP = 3  # A cell of index p is marked if p + 3 is at most the other player's entry beyond it.


def parity_tables(
    sequence: ArrayLike, matrix: ArrayLike
) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """The `dp0` and `dp1` of E2's Python editorial, each n x m: Tsovak's table, then Narek's.

    [r, c] is the least marked index of that player's turns in rows from r and columns from c, or
    2^31 - 1 if there is none. The sequence ends before its first repeat. The C++ editorial counts
    from 1, so its entries are greater by 1, and it calls Tsovak's table `dp1`.
    """
    tsovak, narek = least_marked(turns_of(*game_arrays(sequence, matrix)))
    return tsovak.copy(), narek.copy()


def parity_wins(sequence: Integers, matrix: Integers) -> bool:
    """Whether the first player wins. Time O(l + n m log l), memory O(n m)."""
    tsovak, _ = least_marked(turns_of(sequence[: min(matrix.shape)], matrix))
    return bool(tsovak[0, 0] == 0)


def turns_of(sequence: Integers, matrix: Integers) -> NDArray[np.int32]:
    """The board with each value replaced by its turn in the cut sequence, or by NO_INDEX."""
    return FirstTurns(before_first_repeat(sequence), matrix).of(matrix)


def least_marked(turns: NDArray[np.int32]) -> NDArray[np.int32]:
    """The two tables, indexed by player, row and column, from each cell's turn or NO_INDEX."""
    rows, columns = turns.shape
    if rows > columns:  # The rule is symmetric, and each row costs a step in Python.
        return least_marked(turns.T).swapaxes(1, 2)

    # The editorial starts at the bottom right. Here the board is turned by 180 degrees, so that the
    # tables fill forwards. Both tables are filled together, with the axes [row, player, column].
    turned = turns[::-1, np.newaxis, ::-1]
    players = np.array([[0], [1]])
    is_own = (turned & 1) == players
    own_indices = np.where(is_own, turned, np.int32(NO_INDEX))

    # Row 0 and column 0 are the border, which lies off the board.
    least = np.full((rows + 1, 2, columns + 1), NO_INDEX, np.int32)
    for row, index in enumerate(own_indices):
        below = least[row, :, 1:]
        other_beyond = least[row, ::-1, :-1]  # the other player's entry, one step down and right
        is_marked = index <= other_beyond - LEAST_GAP
        here_or_below = np.minimum(np.where(is_marked, index, below), below)
        # A running minimum along the row brings in the cells to the right.
        np.minimum.accumulate(here_or_below, axis=1, out=least[row + 1, :, 1:])

    without_border = least[1:, :, 1:]
    turned_back = without_border[::-1, :, ::-1]
    return turned_back.swapaxes(0, 1)
