"""Turns what callers pass into integer arrays, or says how to fix it."""

from collections.abc import Iterable, Mapping, Set
from typing import Any, SupportsInt

import numpy as np
from numpy.typing import ArrayLike, NDArray

from subtangle._arrays import Integers
from subtangle._core import compiled

_LISTS = (list, tuple, range)
_LIST_THE_ROWS = "pass [list(row) for row in matrix]"


def game_arrays(sequence: ArrayLike, matrix: ArrayLike) -> tuple[Integers, Integers]:
    """Both as aligned arrays in native byte order, copied only if they were not."""
    return _integers(sequence, "sequence", 1), _integers(matrix, "matrix", 2)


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
        array = _from_python(array, name, dimensions)
    if array.dtype.kind not in "iu":
        found = array.dtype if array.ndim else type(given).__name__
        raise TypeError(f"{name} must hold integers, not {found}; {_advice(given, array, name)}")
    if array.ndim != dimensions:
        raise ValueError(
            f"{name} must be {dimensions}-dimensional, like {_example(name)}, "
            f"but has shape {array.shape}"
        )
    if array.dtype.isnative and array.flags.aligned:
        return array
    return array.astype(array.dtype.newbyteorder("="))


def _from_anything(given: ArrayLike, name: str, dimensions: int) -> NDArray[Any]:
    if isinstance(given, np.ma.MaskedArray):
        raise TypeError(
            f"{name} is masked; choose a value for the gaps, and pass {name}.filled(value)"
        )
    rows = given if isinstance(given, list | tuple) and dimensions == 2 else []
    if any(isinstance(row, np.ma.MaskedArray) for row in rows):
        raise TypeError(
            f"{name} is masked; choose a value for the gaps, "
            f"and pass [np.ma.filled(row, value) for row in {name}]"
        )
    try:
        # Left to itself, NumPy would turn [True, 2] into integers and [2**63, -1] into floats.
        return np.asarray(given, dtype=object if isinstance(given, _LISTS) else None)
    except ValueError as error:
        raise _ragged(name) from error


def _from_python(objects: NDArray[np.object_], name: str, dimensions: int) -> Integers:
    items = objects.ravel().tolist()
    kinds = set(map(type, items))
    if np.ndarray in kinds:
        items = [item[()] if isinstance(item, np.ndarray) else item for item in items]
        kinds = set(map(type, items))
    if any(issubclass(kind, list | tuple | range | np.ndarray) for kind in kinds):
        raise _ragged(name)
    for kind in sorted(kinds, key=str):
        if not issubclass(kind, int | np.integer) or issubclass(kind, bool | np.timedelta64):
            advice = _advice_on_items(kind, name, are_rows=objects.ndim < dimensions)
            raise TypeError(f"{name} must hold integers, not {kind.__name__}; {advice}")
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


def _advice(given: object, array: NDArray[Any], name: str) -> str:
    """For something that is no list, and that NumPy made into an array of other things."""
    if array.ndim and array.dtype == object:
        return f"pass np.asarray({name}).tolist()"
    if array.ndim:
        return f"if they are whole numbers, pass np.asarray({name}).astype(np.int64)"
    # NumPy did not look inside it at all.
    if hasattr(given, "toarray"):  # a sparse matrix
        return f"pass {name}.toarray()" + ".ravel()" * (name == "sequence")
    if isinstance(given, str | bytes):
        if name == "sequence":
            return "pass [int(word) for word in sequence.split()]"
        return "pass [[int(word) for word in line.split()] for line in matrix.splitlines()]"
    if _is_ordered_iterable(type(given)):
        return "pass list(sequence)" if name == "sequence" else _LIST_THE_ROWS
    return f"give a list or an array, like {_example(name)}"


def _advice_on_items(kind: type, name: str, are_rows: bool) -> str:
    """For a list that has items of this kind."""
    if are_rows and issubclass(kind, str | bytes):
        return "pass [[int(word) for word in line.split()] for line in matrix]"
    if are_rows and _is_ordered_iterable(kind):
        return _LIST_THE_ROWS
    if not are_rows and issubclass(kind, str | bytes | SupportsInt):
        converted = "[int(value) for value in {}]"
        if name == "sequence":
            return f"convert them with int(): pass {converted.format(name)}"
        return f"convert them with int(): pass [{converted.format('row')} for row in matrix]"
    return f"give a list or an array, like {_example(name)}"


def _is_ordered_iterable(kind: type) -> bool:
    return issubclass(kind, Iterable) and not issubclass(kind, Set | Mapping | np.ndarray)


def _example(name: str) -> str:
    return "[1, 2]" if name == "sequence" else "[[1, 2], [3, 4]]"


def _ragged(name: str) -> ValueError:
    return ValueError(f"{name} is ragged; give every row the same length and only integers")
