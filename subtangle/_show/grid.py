"""Numbers in the rows and columns of a board, and the choice of as many as fit a line."""

from collections.abc import Callable
from typing import NamedTuple

from rich.text import Text

from subtangle._solver.position import Cell

_MOST_ROWS_WHOLE = 40
_ROWS_OF_A_WINDOW = 16


class Entry(NamedTuple):
    number: str
    marks: str = ""
    style: str = ""  # Colour only repeats what the marks say.


class Window(NamedTuple):
    rows: range
    columns: range

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.rows.start, self.rows.stop), slice(self.columns.start, self.columns.stop)

    def caption(self, shape: tuple[int, ...], origin: int) -> str:
        """Empty if the window is the whole board."""
        if (len(self.rows), len(self.columns)) == shape:
            return ""
        rows, columns = (f"{span[0] + origin}-{span[-1] + origin}" for span in self)
        return f", showing rows {rows} and columns {columns}"


def window_around(focus: Cell, shape: tuple[int, ...], width: int) -> Window:
    """The rows to show, and every column that could share a line with the focus."""
    rows = range(shape[0])
    if len(rows) > _MOST_ROWS_WHOLE:
        top = max(0, min(focus[0] - 1, len(rows) - _ROWS_OF_A_WINDOW))
        rows = rows[top : top + _ROWS_OF_A_WINDOW]
    return Window(rows, range(shape[1])[max(0, focus[1] - width) : focus[1] + width])


class Grid:
    """`window` is the part of `candidates` that fits the width. It always has the focus column."""

    def __init__(
        self,
        candidates: Window,
        focus: int,
        entry_at: Callable[[int, int], Entry],
        width: int,
        origin: int,
        gap: int = 2,
    ) -> None:
        self._rows, self._entry_at, self._origin, self._gap = candidates.rows, entry_at, origin, gap
        self._labels = ["", *(str(row + origin) for row in candidates.rows)]
        self._margin = len(self._labels[-1])
        self._columns = {focus: self._column(focus)}
        room = width - self._margin - len(" |") - len(self._columns[focus][0])
        # Play moves to the right, so that side comes first, after one column of what lies behind.
        behind = range(focus - 1, candidates.columns.start - 1, -1)
        for side in (behind[:1], range(focus + 1, candidates.columns.stop), behind):
            for column in (column for column in side if column not in self._columns):
                drawn = self._column(column)
                if len(drawn[0]) > room:
                    break
                self._columns[column] = drawn
                room -= len(drawn[0])
        self.window = Window(candidates.rows, range(min(self._columns), max(self._columns) + 1))

    def lines(self) -> list[Text]:
        header, *body = (
            Text.assemble(
                f"{label:>{self._margin}} |", *(self._columns[c][at] for c in self.window.columns)
            )
            for at, label in enumerate(self._labels)
        )
        for text in (header, *body):
            text.rstrip()
        longest = max(map(len, (header, *body)))
        return [header, Text(f"{'-' * (self._margin + 1)}+".ljust(longest, "-")), *body]

    def _column(self, column: int) -> list[Text]:
        """Its heading and its entries, all of one width."""
        entries = [Entry(str(column + self._origin))]
        entries += [self._entry_at(row, column) for row in self._rows]
        digits = max(len(entry.number) for entry in entries)
        marks = max(len(entry.marks) for entry in entries)
        return [
            Text.assemble(
                " " * (self._gap + digits - len(entry.number)),
                (entry.number + entry.marks, entry.style),
                " " * (marks - len(entry.marks)),
            )
            for entry in entries
        ]
