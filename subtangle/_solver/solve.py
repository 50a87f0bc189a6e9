"""`solve` and `solve_file`. Files, lists and tiny arrays are solved without NumPy."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, Literal, get_args

from subtangle._core import compiled
from subtangle._player import WINNER_IF, Player
from subtangle._solver.scan import first_indices, scan_text

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from subtangle._text.reader import Source

Method = Literal["scan", "parity", "layers", "minimax"]
METHODS: tuple[Method, ...] = get_args(Method)

# Turning so small an array into lists is 1.4 to 2.2 times as fast as viewing it in place.
_MOST_TO_LIST = 128
_LISTS = (list, tuple)


def solve(sequence: ArrayLike, matrix: ArrayLike, *, method: Method | str = "scan") -> Player:
    """The winner with best play, for integer arrays or lists of any size.

    "scan" takes O(l + n m) time and reads an array in place. The others are second opinions:
    "parity", the editorial's two tables, is quick too. "layers" takes O(min(l, n, m) n m), and
    "minimax" O(n m + l k^2) if a value fills up to k cells.
    """
    if method == "scan":
        wins = _scan_as_lists(sequence, matrix)
        if wins is not None:
            return WINNER_IF[wins]
    elif method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}")
    import subtangle._solver.methods as methods  # It imports NumPy.

    return WINNER_IF[methods.first_player_wins(sequence, matrix, method)]


def solve_file(source: Source) -> list[Player]:
    """The winner of each case of judge text in a path or an open file. Raises InputError."""
    return [WINNER_IF[wins] for wins in scan_text(source)]


def _scan_as_lists(sequence: Any, matrix: Any) -> bool | None:
    """Whether the first player wins, for plain lists and tiny arrays.

    For anything else it returns None, and so it leaves every error to the general path.
    """
    if type(sequence) is not list or type(matrix) is not list:
        # If NumPy has not been imported, then neither argument can be an array.
        array_type = getattr(sys.modules.get("numpy"), "ndarray", None)
        if type(matrix) is array_type:
            if not 0 < matrix.size <= _MOST_TO_LIST or matrix.dtype.kind not in "iu":
                return None
            matrix = matrix.tolist()
        if type(sequence) is array_type:
            if not 0 < sequence.size <= _MOST_TO_LIST or sequence.dtype.kind not in "iu":
                return None
            sequence = sequence.tolist()
    values = compiled.plain_values(sequence)
    if values is None or type(matrix) not in _LISTS:
        return None
    cut_sequence = [*first_indices(values[: len(matrix)])]
    return compiled.scan_lists(matrix, cut_sequence)
