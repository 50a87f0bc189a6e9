"""The background of a picture: the sequence, and the cells that hold its values."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from subtangle._arrays import NO_INDEX, FirstTurns, Integers, tiles
from subtangle._show.frame import ACCENT, DIGIT_WIDTH, Frame
from subtangle._show.names import tag_of
from subtangle._solver.position import Position
from subtangle._wording import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Turns = NDArray[np.int32]

STRIP_TOP = 52  # points above the board, with the strip's labels

# From the first turn to the last. All are light enough for black numbers.
_RAMP = ["#A9DC6E", "#6FD3C4", "#86B4F2", "#C08FE0"]
_OUT_OF_REACH = "#E9E2D4"
_NOT_IN_SEQUENCE = "#FFFFFF"
_MOST_PIXELS = 150  # along a side, so that one cell of a large board is still a visible dot

# The strip shows the sequence. These are in points.
_STRIP_GAP = 20
_STRIP_HEIGHT = 17
_STRIP_FONT = 9
_NARROWEST_STRIP = 240

_LEAST_DIGITS_IN_A_BOX = 3  # so that a label such as T11 fits above it
_LABELS_ON_A_LONG_STRIP = 6
_CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline"}


class Shading:
    """A colour for each value of `coloured_sequence`, by the first turn that needs it.

    Usually that is the game's whole sequence. In a picture of an editorial's tables, it is only the
    part before the cut. The strip above the board shows the whole sequence, and marks the cut.

    Turns from `coloured_turns` on share one colour. Requires that no game reaches those.
    """

    def __init__(self, frame: Frame, coloured_sequence: Integers, coloured_turns: int) -> None:
        from matplotlib.colors import LinearSegmentedColormap, to_rgba

        self._frame = frame
        self._coloured_sequence = coloured_sequence
        self._coloured_turns = coloured_turns
        _, first_turns = np.unique(coloured_sequence[:coloured_turns], return_index=True)
        self._first_turns = np.sort(first_turns)
        shares = np.linspace(0, 1, len(self._first_turns))
        ramp = LinearSegmentedColormap.from_list("turns", _RAMP)(shares)
        self._colours = np.array([*ramp, to_rgba(_OUT_OF_REACH), to_rgba(_NOT_IN_SEQUENCE)])

        # On a large board, one pixel stands for a block of cells.
        height, width = (max(1, math.ceil(size / _MOST_PIXELS)) for size in frame.shape)
        self._block_shape = height, width
        self.note = ""
        if height * width > 1:
            self.note = (
                f"Each block of {height} x {width} cells has the colour of its earliest turn."
            )

    def shade(self, ax: "Axes", turns_in: Callable[[tuple[slice, slice]], Turns]) -> None:
        """Colour the cells by the turns that `turns_in` gives for each part of the board."""
        shape = self._frame.shape
        block_height, block_width = self._block_shape
        height = math.ceil(shape[0] / block_height)
        width = math.ceil(shape[1] / block_width)
        pixels = np.full((height, width), NO_INDEX, np.int32)
        for rows, columns in tiles(shape):
            turns = turns_in((rows, columns))
            down, across = np.nonzero(turns != NO_INDEX)
            pixel_rows = (rows.start + down) // block_height
            pixel_columns = (columns.start + across) // block_width
            # NumPy does this much faster with one index than with two.
            np.minimum.at(pixels.ravel(), pixel_rows * width + pixel_columns, turns[down, across])
        if pixels.size:
            edge = self._frame.edge
            right = edge + width * block_width
            bottom = edge + height * block_height
            self._show(ax, pixels, extent=(edge, right, bottom, edge))
        if np.any((pixels >= self._coloured_turns) & (pixels != NO_INDEX)):
            ax.fill([], [], color=_OUT_OF_REACH, label="a turn that cannot be reached")

    def draw_sequence(self, ax: "Axes", position: Position) -> None:
        """Draw it as a strip above the board. That is also the key to the colours."""
        sequence = position.sequence
        if not len(sequence):
            return
        board_width, board_height = self._frame.size
        digits = max(len(str(sequence.min())), len(str(sequence.max())), _LEAST_DIGITS_IN_A_BOX)
        box_width = (digits + 1) * DIGIT_WIDTH * _STRIP_FONT
        most_width = max(board_width, _NARROWEST_STRIP)
        boxes_that_fit = max(1, int(most_width / box_width))

        # Even if they do not fit, the strip has each colour, the present turn, and the repeat.
        cut = len(self._coloured_sequence)
        needed = int(self._first_turns.max(initial=position.turn)) + 1
        if cut < len(sequence):
            needed += 1
        shown = min(len(sequence), max(boxes_that_fit, needed))

        width = min(most_width, shown * 1.4 * box_width)
        bottom = 1 + _STRIP_GAP / board_height
        strip = ax.inset_axes((0, bottom, width / board_width, _STRIP_HEIGHT / board_height))
        first_turns = FirstTurns(self._coloured_sequence[:shown], sequence)
        turns = first_turns.of(sequence[np.newaxis, :shown])
        self._show(strip, turns, extent=(-0.5, shown - 0.5, 1, 0))
        self._label_strip(strip, sequence, shown, boxes_that_fit)
        if position.turn < shown:  # An arrow points at the value that is needed now.
            colour = ax.title.get_color()
            strip.plot(
                position.turn, 1.25, "^", color=colour, markersize=6, clip_on=False, scaley=False
            )
        if cut < shown:
            strip.axvline(cut - 0.5, -0.3, 1.3, color=ACCENT, linewidth=2.5, clip_on=False)
            ax.plot([], [], color=ACCENT, label="the cut, before the first repeat")

    def _label_strip(
        self, strip: "Axes", sequence: Integers, shown: int, boxes_that_fit: int
    ) -> None:
        """Write each value into its box if they all fit, and otherwise a few above the strip."""
        origin = self._frame.origin
        all_fit = shown <= boxes_that_fit
        if all_fit:
            for turn, value in enumerate(sequence[:shown]):
                strip.text(turn, 0.5, str(value), size=_STRIP_FONT, color="black", **_CENTRED)
            strip.vlines(np.arange(1, shown) - 0.5, 0, 1, colors="white")
            labels = {turn: tag_of(turn, origin) for turn in range(shown)}
        else:
            count = min(_LABELS_ON_A_LONG_STRIP, max(2, boxes_that_fit // 2))
            spread = np.linspace(0, shown - 1, count).astype(int).tolist()
            labels = {turn: f"{tag_of(turn, origin)}: {sequence[turn]}" for turn in spread}
        strip.set_xticks(list(labels), list(labels.values()), size=8)
        strip.tick_params(top=not all_fit, labeltop=True, bottom=False, labelbottom=False, pad=1)
        part = f"first {shown:,} of\n" if shown < len(sequence) else ""
        strip.set_yticks([0.5], [f"sequence,\n{part}{counted(len(sequence), 'value')}"], size=8)
        strip.tick_params(axis="y", length=0, pad=5)

    def _show(self, ax: "Axes", turns: Turns, extent: tuple[float, float, float, float]) -> None:
        """Draw a pixel for each turn, within the left, right, bottom and top of `extent`."""
        # The colours end with _OUT_OF_REACH, which a later turn than all of these finds, and then
        # _NOT_IN_SEQUENCE.
        colour_numbers = np.searchsorted(self._first_turns, turns)
        colour_numbers[turns == NO_INDEX] = -1
        pixels = self._colours[colour_numbers]
        ax.imshow(pixels, extent=extent, aspect="auto", interpolation="nearest")
