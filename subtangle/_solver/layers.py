"""The easy version's method: a table of winning corners for each turn, last turn first."""

import numpy as np

from subtangle._arrays import Integers


def layers_wins(sequence: Integers, matrix: Integers) -> bool:
    """Whether the first player wins. Time O(min(l, n, m) n m), memory O(n m)."""
    rows, columns = matrix.shape
    # wins[r, c]: the mover wins when confined to rows from r and columns from c.
    wins = np.zeros((rows + 1, columns + 1), bool)
    for value in sequence[: min(rows, columns)][::-1]:
        # An array, not a scalar, so that every NumPy compares the two dtypes exactly.
        winning_cells = (matrix == np.array([value])) & ~wins[1:, 1:]
        below = np.logical_or.accumulate(winning_cells[::-1, ::-1], axis=0)
        wins[:-1, :-1] = np.logical_or.accumulate(below, axis=1)[::-1, ::-1]
    return bool(wins[0, 0])
