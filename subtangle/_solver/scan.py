"""The hard version's method, O(l + n m). Python gives each value its turn, and the core scans."""

from itertools import starmap

from subtangle._core import compiled
from subtangle._text.reader import read_cases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    import numpy as np
    from numpy.typing import NDArray

    from subtangle._text.reader import Source

    Cells = memoryview | NDArray[np.unsignedinteger[Any]]

# Suppose that the sequence ended after one of the opponent's turns, and a player still wins. Then
# the opponent gets stuck within those turns, so the player wins the whole game too. The core finds
# up to four values without hashing, so trying these two prefixes first solves a large, short game
# about three times as fast.
_PREFIX_FINAL_FOR_NAREK = 3
_PREFIX_FINAL_FOR_TSOVAK = 4
# A deep game is not settled by them, and would take 1.4 to 2.8 times as long. So they are tried on
# the whole board only if they settle the game on its top rows.
_ROWS_PER_TOP_ROW = 16  # That trial takes the top sixteenth of the rows.
_LEAST_BYTES_FOR_PREFIXES = 1 << 14  # On a smaller matrix, the extra calls cost too much.


def first_indices(values: "Iterable[int]") -> dict[int, int]:
    """The value → first-index mapping. It ends before the first repeat, which is never needed.

    Its keys, in order, are the cut sequence, and that is how the core takes it.
    """
    index_of: dict[int, int] = {}
    for value in values:
        if value in index_of:
            break
        index_of[value] = len(index_of)
    return index_of


def scan_wins(sequence: "memoryview | list[int]", cells: "Cells") -> bool:
    """Whether the first player wins on a matrix that is viewed as unsigned integers.

    Requires that the matrix's type can hold each value of the sequence.
    """
    if len(sequence) > _PREFIX_FINAL_FOR_TSOVAK and cells.nbytes >= _LEAST_BYTES_FOR_PREFIXES:
        wins = _wins_in_the_first_turns(sequence, cells)
        if wins is not None:
            return wins
    cut_sequence = list(first_indices(sequence[: len(cells)]))
    return compiled.scan(cells, cut_sequence)


def scan_text(source: "Source") -> "Iterator[bool]":
    """`scan_wins` for each case of judge text."""
    return starmap(scan_wins, read_cases(source))


def _wins_in_the_first_turns(sequence: "memoryview | list[int]", cells: "Cells") -> bool | None:
    """Whether the first player wins, or None if the whole scan is needed."""
    prefix = list(first_indices(sequence[:_PREFIX_FINAL_FOR_TSOVAK]))
    if len(prefix) < _PREFIX_FINAL_FOR_TSOVAK:  # After so early a repeat, the whole scan is quick.
        return None
    top_rows = cells[: len(cells) // _ROWS_PER_TOP_ROW + 1]
    if _wins_within(prefix, top_rows) is None:
        return None
    return _wins_within(prefix, cells)


def _wins_within(prefix: list[int], cells: "Cells") -> bool | None:
    """Whether the first player wins, or None if these turns do not settle it."""
    if not compiled.scan(cells, prefix[:_PREFIX_FINAL_FOR_NAREK]):
        return False
    if compiled.scan(cells, prefix):
        return True
    return None
