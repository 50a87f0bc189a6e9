"""The hard version's method, O(l + n m): chooses the values that the core scans for."""

from subtangle._core import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from subtangle._arrays import Integers


def scan_wins(sequence: "memoryview | Integers", cells: memoryview, signed: bool) -> bool:
    """Whether the first player wins on a matrix that is given as the core's `cells`."""
    values = _before_first_repeat(playable(sequence[:5], cells, signed))
    if len(values) == 5:
        # A player who wins although the sequence ends on the opponent's move wins any longer
        # game too. That settles most games, and so few values need no hashing.
        if not compiled.scan(cells, values[:3]):
            return False
        if compiled.scan(cells, values[:4]):
            return True
        values = _before_first_repeat(playable(sequence, cells, signed))
    return compiled.scan(cells, values)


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


def _before_first_repeat(values: list[int]) -> list[int]:
    first_index: dict[int, int] = {}
    for index, value in enumerate(values):
        if first_index.setdefault(value, index) != index:
            return values[:index]
    return values
