"""The rows and columns of a board in a picture, and the numbers in its cells."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from subtangle._player import Player

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.path import Path
    from matplotlib.transforms import Transform

# From Okabe and Ito's palette for colour-blind readers.
COLOURS = {Player.TSOVAK: "#0072B2", Player.NAREK: "#D55E00"}
ACCENT = "#B0103A"  # for the answer and the cut
DIGIT_WIDTH, _DIGIT_HEIGHT = 0.64, 0.76  # of the font's size
MARKS_ACROSS = 40  # marks that fit side by side on a board without numbers
SMALL_MARK = 7  # in points

_SMALLEST_FONT, _LARGEST_FONT, _AXIS_FONT, _LARGEST_MARK = 5, 22, 10, 60  # in points
_FLATTEST, _TALLEST = 0.3, 1.5  # the height over the width of a board without numbers


class Frame:
    """Fits a board into `room`, in points, and finds whether numbers of so many digits fit too."""

    def __init__(self, shape: tuple[int, ...], digits: int, room: ArrayLike, origin: int) -> None:
        self.rows, self.columns = (max(1, size) for size in shape)
        self.origin, self.edge = origin, origin - 0.5
        self.shape, (width, height) = shape, np.asarray(room)

        # Cells are square, or as much wider as their numbers need.
        widening = max(1, (digits + 1) * DIGIT_WIDTH / 2)
        aspect = self.rows / (self.columns * widening)
        cell_height = min(height, width * aspect) / self.rows
        self.has_numbers = bool(cell_height / 2 >= _SMALLEST_FONT)
        if not self.has_numbers:
            aspect = float(np.clip(self.rows / self.columns, _FLATTEST, _TALLEST))
        self.size = min(width, height / aspect) * np.array([1, aspect])  # in points
        self.font_size = min(cell_height / 2, _LARGEST_FONT)
        self.mark_size = min(0.8 * cell_height, _LARGEST_MARK) if self.has_numbers else SMALL_MARK

    def draw(self, ax: Axes, number_at: Callable[[int, int], object]) -> None:
        from matplotlib.ticker import MaxNLocator

        edge = self.edge
        ax.set(xlim=(edge, edge + self.columns), ylim=(edge + self.rows, edge))
        # Whatever the user's style, black numbers and pale colours need a plain white board.
        ax.set_facecolor("white")
        ax.grid(False)
        ax.set_box_aspect(self.size[1] / self.size[0])
        # The caller may have made `ax` with larger letters, which would run into each other.
        ax.set_xlabel("column", size=_AXIS_FONT)
        ax.set_ylabel("row", size=_AXIS_FONT)
        ax.tick_params(labelsize=_AXIS_FONT)
        for axis, points in zip((ax.xaxis, ax.yaxis), self.size, strict=True):
            ticks = max(1, int(points / (16 if self.has_numbers else 40)))
            axis.set_major_locator(MaxNLocator(ticks, integer=True, min_n_ticks=1))
        if not self.has_numbers:
            return
        ax.tick_params(which="both", length=0)
        rules: dict[str, Any] = {"colors": "#DDDDDD", "linewidths": 0.8, "zorder": 1.5}
        ax.vlines(np.arange(1, self.columns) + edge, edge, edge + self.rows, **rules)
        ax.hlines(np.arange(1, self.rows) + edge, edge, edge + self.columns, **rules)
        self._draw_numbers(ax, [str(number_at(*cell)) for cell in np.ndindex(self.shape)])

    def _draw_numbers(self, ax: Axes, numbers: list[str]) -> None:
        """As outlines in one collection. A Text for each cell would take ten times as long."""
        from matplotlib.collections import PathCollection
        from matplotlib.transforms import IdentityTransform

        outlines = {number: outline_of(number) for number in set(numbers)}
        collection = PathCollection(
            [outlines[number] for number in numbers],
            sizes=[self.font_size**2],
            offsets=np.argwhere(np.ones(self.shape))[:, ::-1] + self.origin,
            offset_transform=ax.transData,
            transform=IdentityTransform(),
            facecolors="black",
            linewidths=0,
            snap=False,
            zorder=3,
            in_layout=False,
        )
        ax.add_collection(collection, autolim=False)

    def thinned_out(self, cells: NDArray[np.intp]) -> NDArray[np.intp]:
        """Of cells whose marks would be drawn on top of each other, only one is kept."""
        if self.has_numbers:
            return cells
        # The board is divided into spots of a mark's size, and each remembers one of its cells.
        spot_rows, spot_columns = (cells * MARKS_ACROSS // (self.rows, self.columns)).T
        cell_in_spot = np.full((MARKS_ACROSS, MARKS_ACROSS), -1)
        cell_in_spot[spot_rows, spot_columns] = np.arange(len(cells))
        return np.take(cells, cell_in_spot[cell_in_spot >= 0], axis=0)

    def mark(self, ax: Axes, cells: ArrayLike, marker: str, scale: float, **style: Any) -> None:
        rows, columns = np.reshape(cells, (-1, 2)).T + self.origin
        if len(rows):  # No marks need no line in the legend.
            size = self.mark_size * scale
            ax.plot(columns, rows, marker, markersize=size, clip_on=False, **style)


def outline_of(number: str) -> Path:
    """In a font of size 1, with the middle of a digit at the origin."""
    from matplotlib.path import Path
    from matplotlib.textpath import TextPath

    text = TextPath((0, 0), number, size=1)
    points = np.asarray(text.vertices)
    across = points[text.codes != Path.CLOSEPOLY, 0]
    return Path(points - ((across.min() + across.max()) / 2, _DIGIT_HEIGHT / 2), text.codes)


def finish(axes: list[Axes], note: str, under: Transform, drop: float, columns: int) -> None:
    """Adds one key to all of `axes`, `drop` inches below the box that `under` describes."""
    from matplotlib.text import Text
    from matplotlib.transforms import ScaledTranslation

    found = (zip(*ax.get_legend_handles_labels(), strict=True) for ax in axes)
    handles = {label: handle for pairs in found for handle, label in pairs}
    legend = axes[0].legend(
        list(handles.values()),
        list(handles),
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=under + ScaledTranslation(0, -drop, axes[0].figure.dpi_scale_trans),
        ncols=columns,
        title=note,
        facecolor="white",
        edgecolor="white",
        framealpha=1,
        labelcolor="black",
    )
    legend.get_title().set_color("black")
    for handle in legend.legend_handles:
        if handle is not None and hasattr(handle, "set_markersize"):
            handle.set_markersize(9)
    # The words are not written for LaTeX, and the caller's Axes may ask for it in vain.
    for text in (text for ax in axes for text in ax.findobj(Text)):
        text.set_usetex(False)
