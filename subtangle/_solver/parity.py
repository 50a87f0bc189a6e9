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
    return bool(least_marked(turns_of(sequence[: min(matrix.shape)], matrix))[0, 0, 0] == 0)


def turns_of(sequence: Integers, matrix: Integers) -> NDArray[np.int32]:
    """The board with each value replaced by its turn in the cut sequence, or by NO_INDEX."""
    return FirstTurns(before_first_repeat(sequence), matrix).of(matrix)


def least_marked(turns: NDArray[np.int32]) -> NDArray[np.int32]:
    """The two tables, indexed by player, row and column, from each cell's turn or NO_INDEX."""
    if len(turns) > turns.shape[1]:  # The rule is symmetric, and each row costs a step in Python.
        return least_marked(turns.T).transpose(0, 2, 1)
    # The board is turned by 180 degrees, so that the tables fill forwards from a border at 0.
    indices = turns[::-1, np.newaxis, ::-1]
    own_indices = np.where(indices & 1 == [[0], [1]], indices, np.int32(NO_INDEX))
    least = np.full((len(turns) + 1, 2, turns.shape[1] + 1), NO_INDEX, np.int32)
    entries, others_beyond = least[:, :, 1:], least[:, ::-1, :-1]
    rows = zip(own_indices, others_beyond, entries, entries[1:], strict=False)
    for index, other_beyond, below, here in rows:
        marked = np.where(index <= other_beyond - LEAST_GAP, index, below)
        np.minimum.accumulate(np.minimum(marked, below), axis=1, out=here)
    return entries[:0:-1, :, ::-1].transpose(1, 0, 2)
