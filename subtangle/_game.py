"""`Game`, one case of an input."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Game(NamedTuple):
    """One case. It unpacks as `sequence, matrix` and compares by value."""

    sequence: NDArray[np.int32]
    matrix: NDArray[np.int32]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, tuple):
            return NotImplemented
        return len(other) == 2 and all(map(np.array_equal, self, other))

    def __ne__(self, other: object) -> bool:
        return not self == other


Game.__module__ = "subtangle"  # Pickles name the public path, which never moves.
