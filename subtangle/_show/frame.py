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
MARKS_ACROSS = 40  # marks that fit side by side on a board without numbers
POINTS_IN_AN_INCH = 72

# These are shares of the font's size.
DIGIT_WIDTH = 0.64
_DIGIT_HEIGHT = 0.76

# These are in points.
SMALL_MARK = 7
_LARGEST_MARK = 60
_MARK_IN_THE_LEGEND = 9
_SMALLEST_FONT = 5
_LARGEST_FONT = 22
_AXIS_FONT = 10
_BETWEEN_TICKS = 16
_BETWEEN_TICKS_WITHOUT_NUMBERS = 40

# A board without numbers is stretched, so that its height over its width lies between these.
_FLATTEST = 0.3
_TALLEST = 1.5


class Frame:
    """The size of a board and of its cells in a picture.

    `room` is the width and height that it may take, in points. If numbers of `digits` digits would
    be too small to read there, `has_numbers` is false, and the cells show only colours and marks.
    """

    def __init__(self, shape: tuple[int, ...], digits: int, room: ArrayLike, origin: int) -> None:
        self.shape = shape
        self.rows, self.columns = (max(1, size) for size in shape)  # An empty board is one cell.
        self.origin = origin
        self.edge = origin - 0.5  # the coordinate of the board's top and of its left side
        width, height = np.asarray(room)

        # Cells are square, or as much wider as their numbers need.
        widening = max(1, (digits + 1) * DIGIT_WIDTH / 2)
        aspect = self.rows / (self.columns * widening)
        cell_height = min(height, width * aspect) / self.rows
        self.font_size = min(cell_height / 2, _LARGEST_FONT)
        self.has_numbers = bool(self.font_size >= _SMALLEST_FONT)
        if not self.has_numbers:
            aspect = float(np.clip(self.rows / self.columns, _FLATTEST, _TALLEST))
        self.size = min(width, height / aspect) * np.array([1, aspect])  # width and height
        self.mark_size = min(0.8 * cell_height, _LARGEST_MARK) if self.has_numbers else SMALL_MARK

    def draw(self, ax: Axes, number_at: Callable[[int, int], object]) -> None:
        """Draw the axes, and if the cells are large enough, their borders and their numbers."""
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
        between_ticks = _BETWEEN_TICKS if self.has_numbers else _BETWEEN_TICKS_WITHOUT_NUMBERS
        for axis, length in zip((ax.xaxis, ax.yaxis), self.size, strict=True):
            ticks = max(1, int(length / between_ticks))
            axis.set_major_locator(MaxNLocator(ticks, integer=True, min_n_ticks=1))
        if not self.has_numbers:
            return
        ax.tick_params(which="both", length=0)
        rules: dict[str, Any] = {"colors": "#DDDDDD", "linewidths": 0.8, "zorder": 1.5}
        ax.vlines(np.arange(1, self.columns) + edge, edge, edge + self.rows, **rules)
        ax.hlines(np.arange(1, self.rows) + edge, edge, edge + self.columns, **rules)
        self._draw_numbers(ax, [str(number_at(*cell)) for cell in np.ndindex(self.shape)])

    def _draw_numbers(self, ax: Axes, numbers: list[str]) -> None:
        """Draw them as one collection of outlines. A Text for each would take ten times as long."""
        from matplotlib.collections import PathCollection
        from matplotlib.transforms import IdentityTransform

        outlines = {number: outline_of(number) for number in set(numbers)}
        every_cell = np.argwhere(np.ones(self.shape))
        collection = PathCollection(
            [outlines[number] for number in numbers],
            sizes=[self.font_size**2],
            offsets=np.fliplr(every_cell) + self.origin,  # The column is the x.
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
        """The cells, but only one of any whose marks would be drawn on top of each other."""
        if self.has_numbers:
            return cells
        # The board is divided into spots of a mark's size, and each remembers one of its cells.
        spot_rows, spot_columns = (cells * MARKS_ACROSS // (self.rows, self.columns)).T
        cell_in_spot = np.full((MARKS_ACROSS, MARKS_ACROSS), -1)
        cell_in_spot[spot_rows, spot_columns] = np.arange(len(cells))
        return np.take(cells, cell_in_spot[cell_in_spot >= 0], axis=0)

    def mark(self, ax: Axes, cells: ArrayLike, marker: str, scale: float, **style: Any) -> None:
        rows, columns = np.reshape(cells, (-1, 2)).T + self.origin
        if len(rows):  # An empty plot would still get a line in the legend.
            size = self.mark_size * scale
            ax.plot(columns, rows, marker, markersize=size, clip_on=False, **style)


def outline_of(number: str) -> Path:
    """The outline of a number in a font of size 1, centred on (0, 0)."""
    from matplotlib.path import Path
    from matplotlib.textpath import TextPath

    text = TextPath((0, 0), number, size=1)
    points = np.asarray(text.vertices)
    xs = points[text.codes != Path.CLOSEPOLY, 0]  # The point that closes a shape is a dummy.
    centre = (xs.min() + xs.max()) / 2, _DIGIT_HEIGHT / 2
    return Path(points - centre, text.codes)


def add_legend(axes: list[Axes], note: str, under: Transform, drop: float, columns: int) -> None:
    """Add one legend for all of `axes`, `drop` inches below the box that `under` describes.

    Call it last, because it also turns LaTeX off for all the text that has been drawn.
    """
    from matplotlib.text import Text
    from matplotlib.transforms import ScaledTranslation

    handles = {}  # by label, so that what several panels have is listed once
    for ax in axes:
        for handle, label in zip(*ax.get_legend_handles_labels(), strict=True):
            handles[label] = handle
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
    for sample in legend.legend_handles:
        if sample is not None and hasattr(sample, "set_markersize"):
            sample.set_markersize(_MARK_IN_THE_LEGEND)
    # The caller's settings may ask for LaTeX, but our words are not written for it.
    for ax in axes:
        for text in ax.findobj(Text):
            text.set_usetex(False)
