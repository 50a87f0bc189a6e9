"""The board as text, or as much of it as fits. Colour only repeats what the marks say."""

import numpy as np
from numpy.typing import NDArray
from rich.text import Text

from subtangle._player import Player, player_of
from subtangle._solver.position import Cell, Position, open_corner, tag_of

STYLES = {Player.TSOVAK: "bold blue", Player.NAREK: "bold yellow"}

_MOST_ROWS = 16


def draw_board(
    position: Position, line: list[Cell], winning: NDArray[np.intp], width: int
) -> list[Text]:
    """Lines of at most `width` characters, with the moves made, `line` and `winning` marked."""
    matrix, (top, left) = position.matrix, open_corner(position)
    turn_at = {cell: turn for turn, cell in enumerate([*position.moves, *line])}
    focus = line[0] if line else position.moves[-1] if position.moves else (0, 0)
    first_row = max(0, min(focus[0] - 1, len(matrix) - _MOST_ROWS))
    rows = range(len(matrix))[first_row : first_row + _MOST_ROWS]
    low, high = winning[:, 0].searchsorted([rows.start, rows.stop])
    winning = winning[low:high][abs(winning[low:high, 1] - focus[1]) < width]
    starred = set(map(tuple, winning.tolist()))

    def draw_column(column: int) -> list[Text]:
        values = [str(value) for value in (column + 1, *matrix[rows, column])]
        digits = max(map(len, values))
        drawn = [Text("  " + value.rjust(digits)) for value in values]
        for row, text in zip(rows, drawn[1:], strict=True):
            if (row, column) in starred:
                text.append("*", "bold")
            if (turn := turn_at.get((row, column))) is not None:
                text.append(f"[{tag_of(turn)}]").stylize(STYLES[player_of(turn)])
            elif row < top or column < left:
                text.stylize("dim")
        widest = max(map(len, drawn))
        return [text.append(" " * (widest - len(text))) for text in drawn]

    # Grow the window from the focus: one column left, then to the right, then left again.
    margin = len(str(rows.stop))
    room = width - margin - 2
    columns: dict[int, list[Text]] = {}
    for columns_wanted in (
        range(max(0, focus[1] - 1), matrix.shape[1]),
        range(focus[1] - 2, -1, -1),
    ):
        for column in columns_wanted:
            drawn = draw_column(column)
            if len(drawn[0]) > room and column not in (focus[1] - 1, focus[1]):
                break
            columns[column] = drawn
            room -= len(drawn[0])

    header, *body = (
        Text.assemble(f"{label:>{margin}} |", *(columns[c][at] for c in sorted(columns)))
        for at, label in enumerate(["", *(row + 1 for row in rows)])
    )
    for text in (header, *body):
        text.rstrip()
    rule = Text("-" * (margin + 1) + "+" + "-" * (max(map(len, (header, *body))) - margin - 2))
    caption = f"Board: {len(matrix)} x {matrix.shape[1]}"
    if (len(rows), len(columns)) != matrix.shape:
        caption += (
            f", showing rows {rows.start + 1}-{rows.stop}"
            f" and columns {min(columns) + 1}-{max(columns) + 1}"
        )
    key = [f"[{tag_of(0)}] is Tsovak's move on turn 1"] * bool(turn_at)
    key += ["* is a winning move now"] * bool(len(starred))
    return [Text(caption), header, rule, *body, *([Text("; ".join(key) + ".")] if key else [])]
