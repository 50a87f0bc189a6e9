"""`Game`, one case of an input."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subtangle._nested import MaskedRowError, RaggedError, TooDeepError, flattened


class Game(NamedTuple):
    """One case. It unpacks as `sequence, matrix` and compares by value."""

    sequence: NDArray[np.int32]
    matrix: NDArray[np.int32]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple):
            return NotImplemented
        return len(other) == 2 and all(map(_hold_the_same, self, other))

    def __ne__(self, other: object) -> bool:
        return not self == other


def _hold_the_same(one: object, other: object) -> bool:
    if isinstance(one, np.ndarray) and isinstance(other, np.ndarray) and other.dtype != object:
        return np.array_equal(one, other)
    try:
        return flattened(one, most_dimensions=2) == flattened(other, most_dimensions=2)
    except (MaskedRowError, RaggedError, TooDeepError):
        return False


Game.__module__ = "subtangle"  # Pickles name the public path, which never moves.
