"""A position as a Matplotlib picture. Shapes repeat what the colours say."""

from typing import TYPE_CHECKING

import numpy as np

from subtangle._player import Player, player_of
from subtangle._solver.position import Cell, Position, open_corner, tag_of
from subtangle._wording import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.transforms import Transform

FIGURE_SIZE = (8, 8)

# From Okabe and Ito's palette for colour-blind readers.
_COLOURS = {Player.TSOVAK: "#0072B2", Player.NAREK: "#D55E00"}
_MARKERS = {Player.TSOVAK: "o", Player.NAREK: "s"}
_WINNING, _WINNING_EDGE, _OPEN, _CLOSED = "#F0E442", "#6B6400", "#EAF5FC", "#D0D0D0"
_MOST_LABELLED = 20  # rows or columns on a board whose values are printed
_MARKS_ACROSS = 50  # marks that fit side by side on a larger one


def plot(position: Position, ax: "Axes | None" = None) -> "Axes":
    """Draw the moves made, the best line, the winning moves and the open region.

    Without `ax` it makes a pyplot figure. Rows, columns and turns count from 0.
    """
    if not isinstance(position, Position):
        raise TypeError(f"position must come from analyze(), not be a {type(position).__name__}")
    require_matplotlib()
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=FIGURE_SIZE, layout="compressed").add_subplot()
    draw(position, ax, first=0)
    return ax


def require_matplotlib() -> None:
    try:
        import matplotlib  # noqa: F401
    except ImportError as error:
        raise ImportError(
            "pictures need Matplotlib, from subtangle's `plot` extra: pip install matplotlib"
        ) from error


def draw(position: Position, ax: "Axes", first: int) -> None:
    """`plot`, counting from `first`."""
    from matplotlib.patches import Rectangle
    from matplotlib.ticker import MaxNLocator

    rows, columns = (max(1, size) for size in position.matrix.shape)
    edge, labelled = first - 0.5, max(rows, columns) <= _MOST_LABELLED
    ax.set(xlim=(edge, edge + columns), ylim=(edge + rows, edge), facecolor=_CLOSED)
    ax.set(xlabel="column", ylabel="row")
    ax.set_box_aspect(rows / columns if labelled else float(np.clip(rows / columns, 0.3, 2)))
    for axis, size in ((ax.xaxis, columns), (ax.yaxis, rows)):
        axis.set_major_locator(MaxNLocator(size if labelled else 6, integer=True, min_n_ticks=1))
    line = position.best_line()
    state = "to move" if line else "cannot move"
    ax.set_title(
        f"{position.to_move.name.title()} {state}; {position.winner.name.title()} wins", pad=14
    )

    top, left = open_corner(position)
    corner, size = (edge + left, edge + top), (columns - left, rows - top)
    ax.add_patch(Rectangle(corner, *size, fc=_OPEN, ec="#56B4E9", zorder=0, label="still open"))
    box = ax.get_position()
    inches = np.multiply(ax.figure.bbox.size, box.size) / ax.figure.dpi
    cell_size = 72 * float(min(inches / (columns, rows)))  # in points
    mark_size = min(0.72 * cell_size, 60) if labelled else 7
    if labelled:
        _draw_values(position, ax, first, mark_size)
    _draw_winning_moves(position, ax, first, mark_size, labelled)
    _draw_moves(position, [*position.moves, *line], ax, first, mark_size, labelled)

    below = ax.transAxes + _shift(ax, -38)
    legend = ax.legend(
        loc="upper center", bbox_to_anchor=(0.5, 0), bbox_transform=below, ncols=3, frameon=False
    )
    for handle in legend.legend_handles:
        if handle is not None and hasattr(handle, "set_markersize"):
            handle.set_markersize(9)


def _shift(ax: "Axes", points: float) -> "Transform":
    from matplotlib.transforms import ScaledTranslation

    return ScaledTranslation(0, points / 72, ax.figure.dpi_scale_trans)


def _draw_values(position: Position, ax: "Axes", first: int, mark_size: float) -> None:
    rows, columns = position.matrix.shape
    ax.set_xticks(np.arange(1, columns) + first - 0.5, minor=True)
    ax.set_yticks(np.arange(1, rows) + first - 0.5, minor=True)
    ax.tick_params(which="both", length=0)
    ax.grid(which="minor", color="white", linewidth=1.5)
    ax.set_axisbelow(True)
    for (row, column), value in np.ndenumerate(position.matrix):
        size = mark_size * min(0.45, 1.4 / len(str(value)))
        ax.text(
            column + first, row + first, str(value), size=size, ha="center", va="center_baseline"
        )


def _draw_winning_moves(
    position: Position, ax: "Axes", first: int, mark_size: float, labelled: bool
) -> None:
    cells = position.winning_moves()
    if not len(cells):
        return
    label = counted(len(cells), "winning move")
    # Of cells that would be drawn on top of each other, one stands for all.
    spots = cells * _MARKS_ACROSS // position.matrix.shape
    cells = cells[np.unique(spots @ (_MARKS_ACROSS, 1), return_index=True)[1]] + first
    size = mark_size * (0.97 if labelled else 1.7 if len(cells) < _MARKS_ACROSS else 0.9)
    ax.plot(
        *cells.T[::-1],
        "D",
        label=label,
        markersize=size,
        markeredgecolor=_WINNING_EDGE,
        markeredgewidth=0.6,
        markerfacecolor=_WINNING,
        clip_on=False,
        zorder=2.1,
    )


def _draw_moves(
    position: Position, moves: list[Cell], ax: "Axes", first: int, mark_size: float, labelled: bool
) -> None:
    """Thick marks for the moves made, thin ones for the best line, and turn numbers on both."""
    points = np.array(moves, int).reshape(-1, 2)[:, ::-1] + first
    if not labelled:
        ax.plot(*points.T, color="#555555", linewidth=0.8)
    # An odd step keeps the players alternating when a long line is thinned out.
    step = 1 if labelled else len(moves) // _MARKS_ACROSS | 1
    ends = {0, position.turn - 1, position.turn, len(moves) - 1}
    shown = [turn for turn in range(len(moves)) if turn % step == 0 or turn in ends]
    thinned = f", 1 in {step}" if step > 1 else ""
    for player in Player:
        for played, stage in ((True, "played"), (False, "best line")):
            turns = [t for t in shown if player_of(t) == player and (t < position.turn) == played]
            if turns:
                colour = _COLOURS[player]
                fill = colour + "55" if labelled else colour
                ax.plot(
                    *points[turns].T,
                    _MARKERS[player],
                    label=f"{player.name.title()}, {stage}{thinned}",
                    markersize=mark_size,
                    markeredgecolor=colour,
                    markeredgewidth=2 if labelled else 1.4,
                    markerfacecolor=fill if played else "none",
                    clip_on=False,
                    zorder=2.2,
                )
    for turn in shown if labelled else _spaced_out(position, moves, shown):
        colour = _COLOURS[player_of(turn)]
        offset = mark_size * (0.5 if labelled else 1.2)
        ax.annotate(
            tag_of(turn, first),
            tuple(points[turn]),
            (offset, offset),
            textcoords="offset points",
            color="white",
            size=float(np.clip(mark_size * 0.3, 6, 11)) if labelled else 8,
            weight="bold",
            ha="center" if labelled else "left",
            va="center",
            bbox={"boxstyle": "round,pad=0.18", "color": colour},
        )


def _spaced_out(position: Position, moves: list[Cell], turns: list[int]) -> list[int]:
    """The turns whose numbers have room: first the next and the last, then the players in turn."""
    spots = np.array(moves, float).reshape(-1, 2) / position.matrix.shape
    kept: list[int] = []
    foremost = [turn for turn in turns if turn in (position.turn, len(moves) - 1)]
    for turn in [*foremost, *turns]:
        in_turn = len(kept) <= len(foremost) or (turn - kept[-1]) % 2 or len(turns) < 10
        if in_turn and all(abs(spots[turn] - spots[other]).max() > 0.06 for other in kept):
            kept.append(turn)
    return kept
