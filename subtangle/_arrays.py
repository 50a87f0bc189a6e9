"""Turns what callers pass into integer arrays, or says how to fix it."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from subtangle._core import compiled

Integers = NDArray[np.integer[Any]]

_LISTS = (list, tuple, range)


def game_arrays(sequence: ArrayLike, matrix: ArrayLike) -> tuple[Integers, Integers]:
    """Both as aligned arrays in native byte order, copied only if they were not."""
    return _integers(sequence, "sequence", 1), _integers(matrix, "matrix", 2)


def byte_view(matrix: Integers) -> memoryview:
    """The matrix as the core takes it, without a copy: `cells[row, column, byte]`."""
    return matrix[:, :, np.newaxis].view(np.uint8).data


def reachable_values(sequence: Integers, matrix: Integers) -> list[int]:
    """The values of the first min(n, m) turns, up to any that the matrix's type cannot hold."""
    values: list[int] = sequence[: min(matrix.shape)].tolist()
    if sequence.dtype == matrix.dtype or np.can_cast(sequence.dtype, matrix.dtype):
        return values
    bounds = np.iinfo(matrix.dtype)
    held = range(bounds.min, bounds.max + 1)
    return list(takewhile(held.__contains__, values))


def tiles(shape: tuple[int, ...], most_cells: int) -> Iterator[tuple[slice, slice]]:
    """The rows and columns of bounded pieces, in row-major order: whole rows, or parts of one."""
    rows, columns = shape
    height = max(1, most_cells // max(1, columns))
    for top in range(0, rows, height):
        for left in range(0, columns, most_cells):
            yield slice(top, min(top + height, rows)), slice(left, min(left + most_cells, columns))


def _integers(given: ArrayLike, name: str, dimensions: int) -> Integers:
    if type(given) is np.ndarray:
        array = given
    elif packed := compiled.pack(given if dimensions == 2 else [given]):
        return np.asarray(packed) if dimensions == 2 else np.asarray(packed)[0]
    else:
        array = _from_anything(given, name, dimensions)
    if array.size == 0 and array.ndim in (1, dimensions):
        return np.empty(array.shape if array.ndim == dimensions else (0, 0), np.int32)
    if isinstance(given, _LISTS):
        array = _from_python(array, name)
    if array.dtype.kind not in "iu":
        raise TypeError(
            f"{name} must hold integers, not {array.dtype}; "
            f"if they are whole numbers, pass np.asarray({name}).astype(np.int64)"
        )
    if array.ndim != dimensions:
        example = "[1, 2]" if dimensions == 1 else "[[1, 2], [3, 4]]"
        raise ValueError(
            f"{name} must be {dimensions}-dimensional, like {example}, but has shape {array.shape}"
        )
    if array.dtype.isnative and array.flags.aligned:
        return array
    return array.astype(array.dtype.newbyteorder("="))


def _from_anything(given: ArrayLike, name: str, dimensions: int) -> NDArray[Any]:
    parts = given if isinstance(given, list | tuple) and dimensions == 2 else [given]
    if any(isinstance(part, np.ma.MaskedArray) for part in parts):
        raise TypeError(f"{name} is masked; choose a value for the gaps with .filled(value)")
    try:
        # Left to itself, NumPy would turn [True, 2] into integers and [2**63, -1] into floats.
        return np.asarray(given, dtype=object if isinstance(given, _LISTS) else None)
    except ValueError as error:
        raise _ragged(name) from error


def _from_python(objects: NDArray[np.object_], name: str) -> Integers:
    items = objects.ravel().tolist()
    kinds = set(map(type, items))
    if np.ndarray in kinds:
        items = [item[()] if isinstance(item, np.ndarray) else item for item in items]
        kinds = set(map(type, items))
    if any(issubclass(kind, list | tuple | range | np.ndarray) for kind in kinds):
        raise _ragged(name)
    for kind in sorted(kinds, key=str):
        if not issubclass(kind, int | np.integer) or issubclass(kind, bool | np.timedelta64):
            raise TypeError(
                f"{name} must hold integers, not {kind.__name__}; convert each value with int()"
            )
    if kinds != {int}:
        items = list(map(int, items))
    low, high = min(items), max(items)
    for dtype in (np.int64, np.uint64):
        if np.iinfo(dtype).min <= low and high <= np.iinfo(dtype).max:
            return np.array(items, dtype).reshape(objects.shape)
    raise ValueError(
        f"{name} has values that fit neither int64 nor uint64; "
        "only equality matters, so rename them to smaller ones"
    )


def _ragged(name: str) -> ValueError:
    return ValueError(f"{name} is ragged; give every row the same length and only integers")
