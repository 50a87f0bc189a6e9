"""A position as a Matplotlib picture. Shapes repeat what the colours say."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from subtangle._arrays import tiles
from subtangle._player import Player, player_of
from subtangle._show.names import tag_of
from subtangle._show.shading import DIGIT_WIDTH, STRIP_TOP, Shading
from subtangle._solver.position import Cell, Position, check_position, move_masks, open_corner
from subtangle._wording import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FIGURE_SIZE = (9, 9)

# From Okabe and Ito's palette for colour-blind readers.
_COLOURS = {Player.TSOVAK: "#0072B2", Player.NAREK: "#D55E00"}
_MARKERS = {Player.TSOVAK: "o", Player.NAREK: "s"}
# For the legal moves: the marker, its fill and its edge.
_VERDICT_MARKS = {"winning": ("D", "#F0E442", "#6B6400"), "losing": ("X", "#F7C3DA", "#A8386E")}
_SMALLEST_FONT, _LARGEST_MARK, _SMALL_MARK = 5, 60, 7  # in points
_MARKS_ACROSS = 40  # marks that fit side by side on a board without numbers
_FLATTEST, _TALLEST = 0.3, 1.5  # the height over the width of such a board


def plot(position: Position, ax: Axes | None = None) -> Axes:
    """Draw the sequence, the board, the moves made, the best line, and the moves that win and lose.

    Without `ax` it makes a pyplot figure. Rows, columns and turns count from 0.
    """
    check_position(position)
    require_matplotlib()
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.figure(figsize=FIGURE_SIZE).add_subplot()
    draw(position, ax, origin=0)
    return ax


def require_matplotlib() -> None:
    try:
        import matplotlib  # noqa: F401
    except ImportError as error:
        raise ImportError(
            "pictures need Matplotlib, from subtangle's `plot` extra: pip install matplotlib"
        ) from error


def draw(position: Position, ax: Axes, origin: int) -> None:
    """`plot`, counting from `origin`."""
    picture, shading = _Picture(position, ax, origin), Shading(position)
    line = position.best_line()
    shading.draw_sequence(ax, picture.size, origin)
    picture.draw_frame(can_move=bool(line))
    picture.draw_open_region()
    shading.shade_board(ax, origin)
    if picture.has_numbers:
        picture.draw_values()
    picture.draw_legal_moves()
    picture.draw_moves([*position.moves, *line])
    picture.draw_legend()


class _Picture:
    """Chooses the board's proportions, and whether its cells have room for their values."""

    def __init__(self, position: Position, ax: Axes, origin: int) -> None:
        self._position, self._ax, self._origin = position, ax, origin
        matrix = position.matrix
        self._rows, self._columns = (max(1, size) for size in matrix.shape)
        digits = max(len(str(end)) for end in (matrix.min(initial=0), matrix.max(initial=0)))
        room = 72 * np.multiply(ax.figure.bbox.size, ax.get_position().size) / ax.figure.dpi

        # Cells are square, or as much wider as their numbers need.
        widening = max(1, (digits + 1) * DIGIT_WIDTH / 2)
        aspect = self._rows / (self._columns * widening)
        cell_height = min(room[1], room[0] * aspect) / self._rows
        self.has_numbers = bool(cell_height / 2 >= _SMALLEST_FONT)
        if not self.has_numbers:
            aspect = float(np.clip(self._rows / self._columns, _FLATTEST, _TALLEST))
        self.size = min(room[0], room[1] / aspect) * np.array([1, aspect])  # in points
        self._font_size = min(cell_height / 2, 22)
        self._mark_size = min(0.8 * cell_height, _LARGEST_MARK) if self.has_numbers else _SMALL_MARK

    def draw_frame(self, can_move: bool) -> None:
        from matplotlib.ticker import MaxNLocator

        ax, position, edge = self._ax, self._position, self._origin - 0.5
        ax.set(xlim=(edge, edge + self._columns), ylim=(edge + self._rows, edge))
        ax.set(xlabel="column", ylabel="row", box_aspect=self.size[1] / self.size[0])
        for axis, points in zip((ax.xaxis, ax.yaxis), self.size, strict=True):
            ticks = max(1, int(points / (16 if self.has_numbers else 40)))
            axis.set_major_locator(MaxNLocator(ticks, integer=True, min_n_ticks=1))
        state = f"{position.to_move.name.title()} {'to move' if can_move else 'cannot move'}"
        ax.set_title(f"{state}; {position.winner.name.title()} wins", y=1, pad=STRIP_TOP + 6)

    def draw_open_region(self) -> None:
        """It is outlined, and the rest of the board is greyed."""
        from matplotlib.patches import Rectangle

        (top, left), edge = open_corner(self._position), self._origin - 0.5
        size = self._columns - left, self._rows - top
        self._ax.add_patch(
            Rectangle(
                (edge + left, edge + top),
                *size,
                label="still open",
                fill=False,
                linewidth=1.5,
                zorder=2,
            )
        )
        for row, width, height in ((0, self._columns, top), (top, left, size[1])):
            closed = Rectangle((edge, edge + row), width, height, facecolor="#80808055")
            self._ax.add_patch(closed)

    def draw_values(self) -> None:
        ax, origin = self._ax, self._origin
        ax.set_xticks(np.arange(1, self._columns) + origin - 0.5, minor=True)
        ax.set_yticks(np.arange(1, self._rows) + origin - 0.5, minor=True)
        ax.tick_params(which="both", length=0)
        ax.grid(which="minor", color="#DDDDDD", linewidth=0.8)
        for (row, column), value in np.ndenumerate(self._position.matrix):
            place = column + origin, row + origin
            ax.text(*place, str(value), size=self._font_size, ha="center", va="center_baseline")

    def draw_legal_moves(self) -> None:
        shape = self._position.matrix.shape
        across = max(shape) if self.has_numbers else _MARKS_ACROSS
        # Of cells that would be drawn on top of each other, one stands for all.
        spots = {verdict: np.full((across, across, 2), -1) for verdict in _VERDICT_MARKS}
        totals = dict.fromkeys(_VERDICT_MARKS, 0)
        for rows, columns in tiles(shape):
            legal, winning = move_masks(self._position, rows, columns)
            for verdict, mask in (("winning", winning), ("losing", legal & ~winning)):
                cells = np.argwhere(mask) + np.array([rows.start, columns.start])
                spots[verdict][*(cells * across // shape).T] = cells
                totals[verdict] += len(cells)
        for verdict, (marker, fill, edge) in reversed(_VERDICT_MARKS.items()):
            cells = spots[verdict][spots[verdict][:, :, 0] >= 0] + self._origin
            if len(cells):
                few = len(cells) < _MARKS_ACROSS
                self._ax.plot(
                    *cells.T[::-1],
                    marker,
                    label=counted(totals[verdict], f"{verdict} move"),
                    markersize=self._mark_size
                    * (0.95 if self.has_numbers else 1.7 if few else 0.9),
                    markeredgecolor=edge,
                    markeredgewidth=0.25 if self.has_numbers else 0.6,
                    markerfacecolor=fill,
                    clip_on=False,
                )

    def draw_moves(self, moves: list[Cell]) -> None:
        """Filled marks for the moves made, hollow ones for the best line, and tags on both."""
        ax, now = self._ax, self._position.turn
        points = np.array(moves, int).reshape(-1, 2)[:, ::-1] + self._origin
        if not self.has_numbers:
            ax.plot(*points.T, color="#555555", linewidth=0.8)
        # An odd step keeps the players alternating when a long line is thinned out.
        step = 1 if self.has_numbers else len(moves) // _MARKS_ACROSS | 1
        ends = {0, now - 1, now, len(moves) - 1}
        shown = [turn for turn in range(len(moves)) if turn % step == 0 or turn in ends]
        thinned = f", 1 in {step}" if step > 1 else ""
        for player, colour in _COLOURS.items():
            for played, stage in ((True, "played"), (False, "best line")):
                if turns := [t for t in shown if player_of(t) == player and (t < now) == played]:
                    ax.plot(
                        *points[turns].T,
                        _MARKERS[player],
                        label=f"{player.name.title()}, {stage}{thinned}",
                        markersize=self._mark_size * (1.1 if self.has_numbers else 1),
                        markeredgecolor=colour,
                        markeredgewidth=1.4,
                        markerfacecolor=colour + "55" * self.has_numbers if played else "none",
                        clip_on=False,
                    )
        for turn in shown if self.has_numbers else self._spaced_out(moves, shown):
            self._draw_tag(turn, *points[turn])

    def draw_legend(self) -> None:
        from matplotlib.transforms import ScaledTranslation

        ax = self._ax
        below = ax.transAxes + ScaledTranslation(0, -0.45, ax.figure.dpi_scale_trans)  # in inches
        legend = ax.legend(
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            bbox_transform=below,
            ncols=3,
            frameon=False,
        )
        for handle in legend.legend_handles:
            if handle is not None and hasattr(handle, "set_markersize"):
                handle.set_markersize(9)

    def _draw_tag(self, turn: int, x: int, y: int) -> None:
        """Above and right of the move, where no other move of the line can be."""
        text = tag_of(turn, self._origin)
        if self.has_numbers:
            half_cell = self.size / (self._columns, self._rows) / 2
            offset, size = (
                np.minimum(half_cell, 0.6 * self._mark_size),
                np.clip(self._font_size * 0.7, 5, 11),
            )
        else:
            text += f": {self._position.sequence[turn]}"
            offset, size = np.array([1.2, 1.2]) * _SMALL_MARK, 8
        self._ax.annotate(
            text,
            (x, y),
            tuple(offset),
            textcoords="offset points",
            color="white",
            size=size,
            weight="bold",
            ha="center" if self.has_numbers else "left",
            va="center",
            bbox={"boxstyle": "round,pad=0.12", "color": _COLOURS[player_of(turn)]},
        )

    def _spaced_out(self, moves: list[Cell], turns: list[int]) -> list[int]:
        """The turns whose tags have room. The next move and the last one come first."""
        heights = np.array([row for row, _ in moves]) * self.size[1] / self._rows
        foremost = [turn for turn in turns if turn in (self._position.turn, len(moves) - 1)]
        # On a long line the tags keep well apart, and alternate between the players.
        is_long = len(turns) > _MARKS_ACROSS // 4
        least_gap = 36 if is_long else 12
        kept: list[int] = []
        for turn in [*foremost, *turns]:
            repeats_player = is_long and len(kept) > len(foremost) and (turn - kept[-1]) % 2 == 0
            if not repeats_player and all(abs(heights[turn] - heights[kept]) > least_gap):
                kept.append(turn)
        return kept
