"""Views and pieces of integer arrays."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]

NO_INDEX = 2**31 - 1  # in place of a turn, for a value that is not in the sequence

_UNSIGNED = {size: np.dtype(f"u{size}") for size in (1, 2, 4, 8)}


def unsigned_view(matrix: Integers) -> NDArray[np.unsignedinteger[Any]]:
    """The matrix as the core takes it, without a copy."""
    return matrix.view(_UNSIGNED[matrix.itemsize])


def reachable_values(sequence: Integers, matrix: Integers) -> list[int]:
    """The values of the first min(n, m) turns, up to any that the matrix's type cannot hold."""
    values: list[int] = sequence[: min(matrix.shape)].tolist()
    if sequence.dtype == matrix.dtype or np.can_cast(sequence.dtype, matrix.dtype):
        return values
    held = held_by(matrix)
    return list(takewhile(lambda value: value in held, values))


def tiles(shape: tuple[int, ...], most_cells: int = 1 << 17) -> Iterator[tuple[slice, slice]]:
    """Divide a board into pieces of at most `most_cells`, and give the rows and columns of each.

    A piece is some whole rows, or a part of one row, so the cells come in row-major order.
    """
    rows, columns = shape
    height = max(1, most_cells // max(1, columns))
    for top in range(0, rows, height):
        for left in range(0, columns, most_cells):
            yield slice(top, min(top + height, rows)), slice(left, min(left + most_cells, columns))


class FirstTurns:
    """Finds the first turn that needs a cell's value. The sequence is sorted once, here."""

    def __init__(self, sequence: Integers, matrix: Integers) -> None:
        # NumPy would search int64 among uint64 as floats, so the values get the matrix's type.
        # One that is changed by that cannot be on the board.
        values = sequence.astype(matrix.dtype, copy=False)
        may_occur = values == sequence
        if len(values) > matrix.size:  # Then most cannot be on the board, and need no sorting.
            may_occur &= np.isin(values, matrix)
        turns = np.flatnonzero(may_occur)
        self._sorted_values, firsts = np.unique(values[turns], return_index=True)
        self._turns = turns[firsts].astype(np.int32)

    def of(self, cells: Integers) -> NDArray[np.int32]:
        """For each cell of a part of the matrix, that turn or NO_INDEX."""
        if not len(self._turns):
            return np.full(cells.shape, NO_INDEX, np.int32)
        # The last value is left out of the search, so that no place lies past the end.
        places = np.searchsorted(self._sorted_values[:-1], cells)
        is_found = self._sorted_values[places] == cells
        return np.where(is_found, self._turns[places], np.int32(NO_INDEX))


def held_by(array: Integers) -> range:
    """The values that the array's type can hold."""
    bounds = np.iinfo(array.dtype)
    return range(bounds.min, bounds.max + 1)
