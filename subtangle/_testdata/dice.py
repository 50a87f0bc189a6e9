"""Random numbers that are the same on every Python, NumPy and platform."""

import hashlib
import math
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

_Item = TypeVar("_Item")


class Dice:
    """Each throw hashes the seed and a counter with SHAKE-128.

    Neither `random` nor NumPy promises to give the same numbers in its next version.
    """

    def __init__(self, seed: object) -> None:
        self._seed = seed
        self._throws = 0

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        return low + int.from_bytes(self._bytes(8)) % (high - low + 1)

    def one_in(self, odds: int) -> bool:
        return self.between(1, odds) == 1

    def choice(self, items: Sequence[_Item]) -> _Item:
        return items[self.between(0, len(items) - 1)]

    def sample(self, items: Sequence[_Item], count: int) -> list[_Item]:
        """`count` of the items in random order, in O(count) even from a long range."""
        # This is a shuffle that stops early, and stores only the places that it has swapped.
        swapped: dict[int, int] = {}  # for each such place, the index of the item that is there now
        for place in range(count):
            other = self.between(place, len(items) - 1)
            swapped[place], swapped[other] = swapped.get(other, other), swapped.get(place, place)
        return [items[swapped[place]] for place in range(count)]

    def shuffled(self, count: int) -> NDArray[np.int32]:
        """An array of the numbers from 0 to `count` - 1, in random order."""
        # Each number is the low half of its random key, so no keys tie and any sort gives the same.
        keys = self._uint32s(count).astype(np.uint64) << np.uint64(32)
        keys |= np.arange(count, dtype=np.uint64)
        keys.sort()
        return keys.astype(np.int32)

    def below(self, bound: int | NDArray[np.int32], shape: tuple[int, ...]) -> NDArray[np.int32]:
        """An array of numbers that are at least 0 and less than `bound`."""
        # A random fraction of 2^32 is multiplied by the bound, and rounded down.
        scaled = self._uint32s(math.prod(shape)).astype(np.int64)
        scaled *= np.ravel(bound)
        scaled >>= 32
        return scaled.reshape(shape).astype(np.int32)

    def chance(self, times: int, out_of: int, shape: tuple[int, ...]) -> NDArray[np.bool_]:
        """An array of which about `times` in `out_of` are true. `out_of` must divide 256."""
        throws = np.frombuffer(self._bytes(math.prod(shape)), np.uint8).reshape(shape)
        # It compares by <=, because the bound for < could be 256, which does not fit a uint8.
        greatest_true = 256 * times // out_of - 1
        return throws <= greatest_true

    def _uint32s(self, count: int) -> NDArray[np.uint32]:
        return np.frombuffer(self._bytes(4 * count), "<u4")

    def _bytes(self, count: int) -> bytes:
        self._throws += 1
        return hashlib.shake_128(f"{self._seed}/{self._throws}".encode()).digest(count)
