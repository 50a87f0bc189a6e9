"""The board as text, or as much of it as fits."""

from functools import partial

from rich.text import Text

from subtangle._player import player_of
from subtangle._show.grid import Entry, Grid, Window, window_around
from subtangle._show.names import STYLES, tag_of
from subtangle._solver.position import Cell, Position, move_masks, open_corner


def board_text(
    position: Position, line: list[Cell], width: int, origin: int
) -> tuple[list[Text], Window]:
    """The lines that show the board, and the part of it that they show.

    They mark the moves made, the best `line` from here, and the moves that win now.
    """
    matrix = position.matrix
    caption = f"Board: {matrix.shape[0]} x {matrix.shape[1]}"
    if not matrix.size:
        return [Text(caption)], Window(range(0), range(0))
    top, left = open_corner(position)
    turn_at = {cell: turn for turn, cell in enumerate([*position.moves, *line])}
    focus = _focus(position, line)
    candidates = window_around(focus, matrix.shape, width)
    _, winning = move_masks(position, *candidates.slices)

    def entry_at(row: int, column: int, tags_alone: bool) -> Entry:
        value = str(matrix.item(row, column))
        is_winning = winning.item(row - candidates.rows.start, column - candidates.columns.start)
        star = "*" if is_winning else ""
        turn = turn_at.get((row, column))
        if turn is not None:
            tag = tag_of(turn, origin)
            style = STYLES[player_of(turn)]
            return (tag, star, style) if tags_alone else (value, f"{star}[{tag}]", style)
        if is_winning:
            return value, star, "bold"
        is_closed = row < top or column < left
        return value, star, "dim" if is_closed else ""

    _, focus_column = focus
    with_values = Grid(candidates, focus_column, partial(entry_at, tags_alone=False), origin)
    with_tags_alone = Grid(candidates, focus_column, partial(entry_at, tags_alone=True), origin)
    grid, gap = _choose_layout(with_values, with_tags_alone, width, columns=matrix.shape[1])
    window = grid.window(width, gap)
    lines = [Text(caption + window.caption(matrix.shape, origin)), *grid.lines(window, gap)]

    key = []
    if turn_at:
        first_tag = tag_of(0, origin)
        as_shown = first_tag if grid is with_tags_alone else f"[{first_tag}]"
        key.append(f"{as_shown} is Tsovak's move on turn {origin}")
    if winning.any():
        key.append("* is a winning move now")
    if key:
        lines.append(Text("; ".join(key) + "."))
    return lines, window


def _focus(position: Position, line: list[Cell]) -> Cell:
    """The cell that has to be in view: the next move, or else the last one, or else the corner."""
    if line:
        return line[0]
    if position.moves:
        return position.moves[-1]
    return 0, 0


def _choose_layout(
    with_values: Grid, with_tags_alone: Grid, width: int, columns: int
) -> tuple[Grid, int]:
    """A grid, and the gap between its columns. A tight one is taken only if it shows them all."""
    roomy = with_values, 2
    for grid, gap in (roomy, (with_values, 1), (with_tags_alone, 1)):
        if grid.window(width, gap).columns == range(columns):
            return grid, gap
    return roomy
