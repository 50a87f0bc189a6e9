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
    """The text, with the moves made, `line` and the winning moves marked; and the part shown."""
    matrix, (top, left) = position.matrix, open_corner(position)
    caption = f"Board: {len(matrix)} x {matrix.shape[1]}"
    if not matrix.size:
        return [Text(caption)], Window(range(0), range(0))
    turn_at = {cell: turn for turn, cell in enumerate([*position.moves, *line])}
    focus = line[0] if line else position.moves[-1] if position.moves else (0, 0)
    candidates = window_around(focus, matrix.shape, width)
    _, winning = move_masks(position, *candidates.slices)

    def entry_at(tags_alone: bool, row: int, column: int) -> Entry:
        value, turn = str(matrix.item(row, column)), turn_at.get((row, column))
        is_winning = winning.item(row - candidates.rows[0], column - candidates.columns[0])
        star = "*" if is_winning else ""
        if turn is None:
            return value, star, "bold" if star else "dim" if row < top or column < left else ""
        tag, style = tag_of(turn, origin), STYLES[player_of(turn)]
        return (tag, star, style) if tags_alone else (value, f"{star}[{tag}]", style)

    def shows_every_column(grid: Grid, gap: int) -> bool:
        return grid.window(width, gap).columns == range(matrix.shape[1])

    with_values, with_tags_alone = (
        Grid(candidates, focus[1], partial(entry_at, tags_alone), origin)
        for tags_alone in (False, True)
    )
    layouts = [(with_values, 2), (with_values, 1), (with_tags_alone, 1)]  # each with its gap
    # A tighter layout is worth it only if it shows every column.
    whole = (layout for layout in layouts if shows_every_column(*layout))
    grid, gap = next(whole, layouts[0])
    window = grid.window(width, gap)

    tag = tag_of(0, origin) if grid is with_tags_alone else f"[{tag_of(0, origin)}]"
    key = [f"{tag} is Tsovak's move on turn {origin}"] if turn_at else []
    if winning.any():
        key.append("* is a winning move now")
    lines = [Text(caption + window.caption(matrix.shape, origin)), *grid.lines(window, gap)]
    if key:
        lines.append(Text("; ".join(key) + "."))
    return lines, window
