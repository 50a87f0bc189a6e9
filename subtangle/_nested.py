"""Walks a caller's nested containers, so that NumPy never has to.

NumPy can crash on them: when one object stands at two depths, or when a row changes meanwhile.
"""

from collections.abc import Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

_ARRAY_PROTOCOLS = ("__array__", "__array_interface__", "__array_struct__")
_SCALARS = (int, float, str, bytes, np.generic)


class RaggedError(ValueError):
    pass


class TooDeepError(ValueError):
    pass


class MaskedRowError(TypeError):
    pass


def offered_array(thing: Any) -> NDArray[Any] | None:
    """`thing` as an array if it has NumPy's array protocol or is a buffer, and otherwise None."""
    if type(thing) in (list, tuple) or isinstance(thing, _SCALARS):
        return None
    if any(hasattr(thing, name) for name in _ARRAY_PROTOCOLS):
        array: NDArray[Any] = np.asanyarray(thing)
        return array
    try:
        return np.asarray(memoryview(thing))
    except TypeError:  # It is no buffer.
        return None


def flattened(outermost: object, most_dimensions: int) -> tuple[list[Any], tuple[int, ...]]:
    """The innermost items in row-major order, and their shape, which is () for a lone item."""
    items: list[Any] = [outermost]
    shape: tuple[int, ...] = ()
    while not _are_scalars(items):
        opened, length = _opened_level(items)
        if length is None:  # They are no containers, so this is the innermost level.
            return opened, shape
        if len(shape) == most_dimensions:
            raise TooDeepError
        # [row] * n is small, but may hold more items than fit into memory. So the list is made at
        # its full size first, which gives the MemoryError at once.
        items = [None] * (len(opened) * length)
        items[:] = chain.from_iterable(opened)
        shape = (*shape, length)
    return items, shape


def _are_scalars(items: list[Any]) -> bool:
    kinds = set(map(type, items))
    return all(issubclass(kind, _SCALARS) for kind in kinds)


def _opened_level(items: list[Any]) -> tuple[list[Any], int | None]:
    """Each item opened, and the length that they share, which is None if they are no containers."""
    # A row that occurs many times is opened once. `items` keeps it alive, and so its id is its own.
    distinct = {id(item): item for item in items}
    opened = {key: _opened(item) for key, item in distinct.items()}
    lengths = {len(row) if type(row) is _Row else None for row in opened.values()}
    if len(lengths) > 1:
        raise RaggedError
    return [opened[id(item)] for item in items], lengths.pop()


class _Row(list[Any]):
    """A private copy of what a container held."""


def _opened(item: Any) -> Any:
    """A `_Row` if it is a container, and otherwise the item that it stands for."""
    if (array := offered_array(item)) is not None:
        if isinstance(array, np.ma.MaskedArray):
            raise MaskedRowError
        array = np.asarray(array)
        if array.ndim == 0:
            return array[()]
        # Only integers are converted, since `tolist` would make integers of times too.
        return _Row(array.tolist() if array.dtype.kind in "iu" else array)
    if hasattr(item, "__getitem__") and not isinstance(item, (Mapping, *_SCALARS)):
        # A sparse matrix refuses to have a length, and a range can be too long for one.
        with suppress(TypeError, LookupError, OverflowError):
            # Here too the list is made first, so that a huge range gives a MemoryError at once.
            row = _Row([None] * len(item))
            row[:] = islice(item, len(row))
            return row
    return item
