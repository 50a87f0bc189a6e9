"""The hard version's method, O(l + n m): chooses the values that the core scans for."""

from subtangle._core import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from subtangle._arrays import Integers


def scan_wins(sequence: "memoryview | Integers", cells: memoryview, signed: bool) -> bool:
    """Whether the first player wins on a matrix that is given as the core's `cells`."""
    values = _before_first_repeat(playable(sequence[:5], cells, signed))
    if len(values) < 5:
        return compiled.scan(cells, values)
    # A deep game shows in its top rows, and is spared the two passes that could not settle it.
    top_rows = cells[: len(cells) // 16 + 1]
    if _early_verdict(top_rows, values) is not None:
        verdict = _early_verdict(cells, values)
        if verdict is not None:
            return verdict
    return compiled.scan(cells, _before_first_repeat(playable(sequence, cells, signed)))


def scan_case_wins(sequence: memoryview, matrix: memoryview) -> bool:
    """The same for a case as `read_cases` gives it."""
    assert matrix.shape is not None
    cells = matrix.cast("B").cast("B", (*matrix.shape, matrix.itemsize))
    return scan_wins(sequence, cells, signed=True)


def playable(sequence: "memoryview | Integers", cells: memoryview, signed: bool) -> list[int]:
    """The turns that can be reached: min(n, m) at most, and none whose value no cell can hold."""
    assert cells.shape is not None
    rows, columns, cell_size = cells.shape
    low = -(1 << 8 * cell_size - 1) if signed else 0
    high = low + (1 << 8 * cell_size)
    values: list[int] = sequence[: min(rows, columns)].tolist()
    for turn, value in enumerate(values):
        if not low <= value < high:
            return values[:turn]
    return values


def _early_verdict(cells: memoryview, values: list[int]) -> bool | None:
    """Whoever wins a prefix that ends with the opponent's turn wins any longer game too.

    That settles most games, and so few values need no hashing.
    """
    if not compiled.scan(cells, values[:3]):
        return False
    return True if compiled.scan(cells, values[:4]) else None


def _before_first_repeat(values: list[int]) -> list[int]:
    first_index: dict[int, int] = {}
    for index, value in enumerate(values):
        if first_index.setdefault(value, index) != index:
            return values[:index]
    return values
