"""Turns what callers pass into integer arrays, or says how to fix it."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, SupportsInt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from subtangle._arrays import Integers
from subtangle._core import compiled
from subtangle._nested import MaskedRowError, RaggedError, TooDeepError, flattened, offered_array

_LIST_THE_ROWS = "pass [list(row) for row in matrix]"


def game_arrays(sequence: ArrayLike, matrix: ArrayLike) -> tuple[Integers, Integers]:
    """Both as aligned integer arrays in native byte order. Such an array is not copied."""
    return _integers(sequence, "sequence", dimensions=1), _integers(matrix, "matrix", dimensions=2)


def _integers(argument: ArrayLike, name: str, dimensions: int) -> Integers:
    if type(argument) is np.ndarray:
        return _checked(argument, name, dimensions)
    # The core converts plain lists of integers much faster. It takes a sequence as a single row.
    is_sequence = dimensions == 1
    packed = compiled.pack([argument] if is_sequence else argument)
    if packed is None:
        return _checked(_from_anything(argument, name, dimensions), name, dimensions)
    rows = np.asarray(packed)
    return rows[0] if is_sequence else rows


def _checked(array: NDArray[Any], name: str, dimensions: int) -> Integers:
    if array.size == 0:  # It holds no value of a wrong type, whatever its dtype.
        if array.ndim == dimensions:
            return np.empty(array.shape, np.int32)
        if array.ndim == 1:  # a matrix that was written as []
            return np.empty((0, 0), np.int32)
    if array.dtype.kind not in "iu":
        if array.dtype == object:
            advice = f"pass np.asarray({name}).tolist()"
        else:
            advice = f"if they are whole numbers, pass np.asarray({name}).astype(np.int64)"
        raise TypeError(f"{name} must hold integers, not {array.dtype}; {advice}")
    if array.ndim != dimensions:
        raise _wrong_dimensions(name, dimensions, f"has shape {array.shape}")
    if array.dtype.isnative and array.flags.aligned:
        return array
    return array.astype(array.dtype.newbyteorder("="))


def _from_anything(argument: ArrayLike, name: str, dimensions: int) -> NDArray[Any]:
    """An array for anything that is neither a plain array nor plain lists of integers."""
    masked = f"{name} is masked; choose a value for the gaps, and pass"
    if (array := offered_array(argument)) is not None:
        if isinstance(array, np.ma.MaskedArray):
            raise TypeError(f"{masked} {name}.filled(value)")
        return np.asarray(array)
    try:
        items, shape = flattened(argument, dimensions)
    except MaskedRowError:
        raise TypeError(f"{masked} [np.ma.filled(row, value) for row in {name}]") from None
    except RaggedError:
        advice = "give every row the same length and only integers"
        raise ValueError(f"{name} is ragged; {advice}") from None
    except TooDeepError:
        raise _wrong_dimensions(name, dimensions, "is nested more deeply") from None

    kinds = set(map(type, items))
    for kind in sorted(kinds, key=str):
        if not _is_integer(kind):
            if shape:
                advice = _advice_on_items(kind, name, are_rows=len(shape) < dimensions)
            else:
                advice = _advice_on_container(argument, name)
            raise TypeError(f"{name} must hold integers, not {kind.__name__}; {advice}")
    if kinds != {int}:
        items = list(map(int, items))
    return _in_64_bits(items, name).reshape(shape)


def _is_integer(kind: type) -> bool:
    """Booleans and NumPy's spans of time are subclasses of integers, but are surely a mistake."""
    return issubclass(kind, int | np.integer) and not issubclass(kind, bool | np.timedelta64)


def _in_64_bits(values: list[int], name: str) -> Integers:
    low, high = min(values, default=0), max(values, default=0)
    for dtype in (np.int64, np.uint64):
        if np.iinfo(dtype).min <= low and high <= np.iinfo(dtype).max:
            return np.array(values, dtype)
    raise ValueError(
        f"{name} has values that fit neither int64 nor uint64; "
        "only equality matters, so rename them to smaller ones"
    )


def _advice_on_container(argument: object, name: str) -> str:
    """What to pass in place of something that is neither an array nor a list."""
    if hasattr(argument, "toarray"):  # a sparse matrix
        return "pass sequence.toarray().ravel()" if name == "sequence" else "pass matrix.toarray()"
    if isinstance(argument, str | bytes):
        if name == "sequence":
            return "pass [int(word) for word in sequence.split()]"
        return "pass [[int(word) for word in line.split()] for line in matrix.splitlines()]"
    if _is_ordered_iterable(type(argument)):
        return "pass list(sequence)" if name == "sequence" else _LIST_THE_ROWS
    return f"give a list or an array, like {_example(name)}"


def _advice_on_items(kind: type, name: str, are_rows: bool) -> str:
    """What to pass in place of a list that has this kind of thing for its rows or its values."""
    if are_rows and issubclass(kind, str | bytes):
        return "pass [[int(word) for word in line.split()] for line in matrix]"
    if are_rows and _is_ordered_iterable(kind):
        return _LIST_THE_ROWS
    if not are_rows and issubclass(kind, str | bytes | SupportsInt):
        if name == "sequence":
            return "convert them with int(): pass [int(value) for value in sequence]"
        return "convert them with int(): pass [[int(value) for value in row] for row in matrix]"
    return f"give a list or an array, like {_example(name)}"


def _is_ordered_iterable(kind: type) -> bool:
    return issubclass(kind, Iterable) and not issubclass(kind, Set | Mapping | np.ndarray)


def _example(name: str) -> str:
    return "[1, 2]" if name == "sequence" else "[[1, 2], [3, 4]]"


def _wrong_dimensions(name: str, dimensions: int, found: str) -> ValueError:
    return ValueError(
        f"{name} must be {dimensions}-dimensional, like {_example(name)}, but {found}"
    )
