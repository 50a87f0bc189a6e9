"""Numbers in the rows and columns of a board, and the choice of as many as fit a line."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from rich.text import Span, Text

from subtangle._solver.position import Cell

_MOST_ROWS_WHOLE = 40
_ROWS_OF_A_WINDOW = 16


# A number, the marks after it, and a style. Colour only repeats what the marks say.
Entry = tuple[str, str, str]


class Window(NamedTuple):
    """The part of a board that is shown."""

    rows: range
    columns: range

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.rows.start, self.rows.stop), slice(self.columns.start, self.columns.stop)

    def is_whole(self, shape: tuple[int, ...]) -> bool:
        return (len(self.rows), len(self.columns)) == shape

    def caption(self, shape: tuple[int, ...], origin: int) -> str:
        """The end of a title that says which part this is, or nothing for the whole board."""
        if self.is_whole(shape):
            return ""
        rows = f"{self.rows[0] + origin}-{self.rows[-1] + origin}"
        columns = f"{self.columns[0] + origin}-{self.columns[-1] + origin}"
        return f", showing rows {rows} and columns {columns}"


class _Column(NamedTuple):
    width: int
    texts: list[str]  # its heading and its entries, each padded to the width
    styles: list[tuple[int, int, int, str]]  # a line, a start and an end within it, and a style


def window_around(focus: Cell, shape: tuple[int, ...], width: int) -> Window:
    """The rows to show, and every column that could share a line with the focus."""
    row, column = focus
    rows = range(shape[0])
    if len(rows) > _MOST_ROWS_WHOLE:
        top = max(0, min(row - 1, len(rows) - _ROWS_OF_A_WINDOW))
        rows = range(top, top + _ROWS_OF_A_WINDOW)
    return Window(rows, range(max(0, column - width), min(column + width, shape[1])))


class Grid:
    """Shows as much of `candidates` as fits the width, and always the focus column."""

    def __init__(
        self, candidates: Window, focus: int, entry_at: Callable[[int, int], Entry], origin: int
    ) -> None:
        self._candidates = candidates
        self._focus = focus
        self._entry_at = entry_at
        self._origin = origin
        self._margin = len(str(candidates.rows[-1] + origin))  # the width of the rows' numbers
        self._column = cache(self._lay_out_column)

    def window(self, width: int, gap: int) -> Window:
        """The part that fits with `gap` spaces before each column."""
        focus = self._focus
        room = width - self._margin - len(" |") - gap - self._column(focus).width
        shown = {focus}
        # Play moves to the right, so that side comes first, after one column of what lies behind.
        ahead = range(focus + 1, self._candidates.columns.stop)
        behind = range(focus - 1, self._candidates.columns.start - 1, -1)
        for side in (behind[:1], ahead, behind):
            for column in side:
                if column in shown:
                    continue
                needed = gap + self._column(column).width
                if needed > room:
                    break
                shown.add(column)
                room -= needed
        return Window(self._candidates.rows, range(min(shown), max(shown) + 1))

    def lines(self, window: Window, gap: int) -> list[Text]:
        """The columns' numbers, a rule, and a line for each row of the window.

        A line is one string with a few spans, since a Text for each cell takes ten times as long.
        """
        columns = [self._column(column) for column in window.columns]
        labels = ["", *(row + self._origin for row in window.rows)]
        margins = [f"{label:>{self._margin}} |" for label in labels]
        rows = zip(margins, *(column.texts for column in columns), strict=True)
        spaces = " " * gap
        lines = [Text(spaces.join(row).rstrip()) for row in rows]
        left = self._margin + len(" |") + gap
        for column in columns:
            for line, start, end, style in column.styles:
                lines[line].spans.append(Span(left + start, left + end, style))
            left += column.width + gap
        rule = "-" * (self._margin + 1) + "+"
        rule = rule.ljust(max(map(len, lines)), "-")
        return [lines[0], Text(rule), *lines[1:]]

    def _lay_out_column(self, column: int) -> _Column:
        heading = str(column + self._origin), "", ""
        entries = [heading, *(self._entry_at(row, column) for row in self._candidates.rows)]
        numbers, marks, _ = zip(*entries, strict=True)
        digits = max(map(len, numbers))
        width = digits + max(map(len, marks))
        texts = [(number.rjust(digits) + mark).ljust(width) for number, mark, _ in entries]
        styles = [
            (line, digits - len(number), digits + len(mark), style)
            for line, (number, mark, style) in enumerate(entries)
            if style
        ]
        return _Column(width, texts, styles)
