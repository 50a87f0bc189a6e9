"""Views and pieces of integer arrays."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.integer[Any]]

NO_INDEX = 2**31 - 1


def byte_view(matrix: Integers) -> memoryview:
    """The matrix as the core takes it, without a copy: `cells[row, column, byte]`."""
    return matrix[:, :, np.newaxis].view(np.uint8).data


def reachable_values(sequence: Integers, matrix: Integers) -> list[int]:
    """The values of the first min(n, m) turns, up to any that the matrix's type cannot hold."""
    values: list[int] = sequence[: min(matrix.shape)].tolist()
    if sequence.dtype == matrix.dtype or np.can_cast(sequence.dtype, matrix.dtype):
        return values
    held = _held_by(matrix)
    return list(takewhile(lambda value: value in held, values))


def tiles(shape: tuple[int, ...], most_cells: int = 1 << 17) -> Iterator[tuple[slice, slice]]:
    """The rows and columns of bounded pieces, in row-major order: whole rows, or parts of one."""
    rows, columns = shape
    height = max(1, most_cells // max(1, columns))
    for top in range(0, rows, height):
        for left in range(0, columns, most_cells):
            yield slice(top, min(top + height, rows)), slice(left, min(left + most_cells, columns))


def indices_in(values: Integers, matrix: Integers) -> NDArray[np.int32]:
    """For each cell, the index of its value among the distinct `values`, or NO_INDEX."""
    # Converted as Python integers, since NumPy would search int64 among uint64 as floats.
    held = _held_by(matrix)
    pairs = sorted((value, index) for index, value in enumerate(values.tolist()) if value in held)
    if not pairs:
        return np.full(matrix.shape, NO_INDEX, np.int32)
    rising = np.array([value for value, _ in pairs], matrix.dtype)
    indices = np.array([index for _, index in pairs], np.int32)
    places = np.searchsorted(rising[:-1], matrix)
    return np.where(rising[places] == matrix, indices[places], np.int32(NO_INDEX))


def _held_by(array: Integers) -> range:
    bounds = np.iinfo(array.dtype)
    return range(bounds.min, bounds.max + 1)
