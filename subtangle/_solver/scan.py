"""The hard version's method, O(l + n m). Python gives each value its turn, and the core scans."""

from subtangle._core import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from subtangle._arrays import Integers

# Whoever wins a prefix of the sequence that ends with the opponent's turn leaves the opponent stuck
# inside it, and so wins any longer game too. The core finds up to four values without hashing.
_PREFIX_FINAL_FOR_NAREK = 3
_PREFIX_FINAL_FOR_TSOVAK = 4
# The prefixes are tried on the top rows first, which costs little if they do not settle the game.
_ROWS_PER_TOP_ROW = 16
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


def scan_wins(sequence: "memoryview | Integers", cells: memoryview, signed: bool = True) -> bool:
    """Whether the first player wins on a matrix that is given as its `byte_view`."""
    if len(sequence) > _PREFIX_FINAL_FOR_TSOVAK and cells.nbytes >= _LEAST_BYTES_FOR_PREFIXES:
        prefix = reachable_values(sequence[:_PREFIX_FINAL_FOR_TSOVAK], cells, signed)
        values = list(first_indices(prefix))
        if len(values) < _PREFIX_FINAL_FOR_TSOVAK:  # The game ends here anyway.
            return compiled.scan(cells, values)
        top_rows = cells[: len(cells) // _ROWS_PER_TOP_ROW + 1]
        if _verdict_of_prefixes(top_rows, values) is not None:
            verdict = _verdict_of_prefixes(cells, values)
            if verdict is not None:
                return verdict
    return compiled.scan(cells, list(first_indices(reachable_values(sequence, cells, signed))))


def reachable_values(
    sequence: "memoryview | Integers", cells: memoryview, signed: bool
) -> list[int]:
    """The values of the first min(n, m) turns, up to any that the matrix's type cannot hold."""
    assert cells.shape is not None
    rows, columns, cell_size = cells.shape
    values: list[int] = sequence[: min(rows, columns)].tolist()
    low = -(1 << 8 * cell_size - 1) if signed else 0
    high = low + (1 << 8 * cell_size)
    for turn, value in enumerate(values):
        if not low <= value < high:
            return values[:turn]
    return values


def _verdict_of_prefixes(cells: memoryview, values: list[int]) -> bool | None:
    """Whether the first player wins, or None if the first few turns do not settle it."""
    if not compiled.scan(cells, values[:_PREFIX_FINAL_FOR_NAREK]):
        return False
    return True if compiled.scan(cells, values[:_PREFIX_FINAL_FOR_TSOVAK]) else None
