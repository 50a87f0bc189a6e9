"""`solve`, and its three methods."""

from collections.abc import Callable

from numpy.typing import ArrayLike

from subtangle._arrays import Integers, cells_of, game_arrays
from subtangle._player import Player, winner_if
from subtangle._solver.layers import layers_wins
from subtangle._solver.minimax import minimax_wins
from subtangle._solver.scan import scan_wins

METHODS: dict[str, Callable[[Integers, Integers], bool]] = {
    "scan": lambda sequence, matrix: scan_wins(
        sequence, cells_of(matrix), signed=matrix.dtype.kind == "i"
    ),
    "layers": layers_wins,
    "minimax": minimax_wins,
}


def solve(sequence: ArrayLike, matrix: ArrayLike, *, method: str = "scan") -> Player:
    """The winner with best play, for integer arrays or lists of any size and values.

    "scan" takes O(l + n m) time and reads an array in place. The slow second opinions are
    "layers", O(min(l, n, m) n m), and "minimax", O(n m + l k^2) if a value fills up to k cells.
    """
    if method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
    sequence, matrix = game_arrays(sequence, matrix)
    return winner_if(matrix.size > 0 and METHODS[method](sequence, matrix))
