"""The lower layers of a picture: the sequence, and the cells that hold its values."""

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
_OUT_OF_REACH, _NOT_IN_SEQUENCE = "#E9E2D4", "#FFFFFF"
_MOST_PIXELS = 150  # along a side, so that one cell of a large board is still a visible dot
_STRIP_GAP, _STRIP_HEIGHT, _STRIP_FONT = 20, 17, 9  # in points
_NARROWEST_STRIP = 240
_LABELS_ON_A_LONG_STRIP = 6
_CENTRED: dict[str, Any] = {"ha": "center", "va": "center_baseline"}


class Shading:
    """A colour for each value of `sequence`, by the first turn that needs it.

    Turns from `coloured_turns` on share one colour. Requires that no game reaches those.
    """

    def __init__(self, frame: Frame, sequence: Integers, coloured_turns: int) -> None:
        from matplotlib.colors import LinearSegmentedColormap, to_rgba

        self._frame, self._sequence, self._coloured_turns = frame, sequence, coloured_turns
        self._first_turns = np.sort(np.unique(sequence[:coloured_turns], return_index=True)[1])
        shares = np.linspace(0, 1, len(self._first_turns))
        ramp = LinearSegmentedColormap.from_list("turns", _RAMP)(shares)
        self._colours = np.array([*ramp, to_rgba(_OUT_OF_REACH), to_rgba(_NOT_IN_SEQUENCE)])
        self._block = height, width = [max(1, -(-size // _MOST_PIXELS)) for size in frame.shape]
        note = f"Each block of {height} x {width} cells has the colour of its earliest turn."
        self.note = note if height * width > 1 else ""

    def shade(self, ax: "Axes", turns_in: Callable[[tuple[slice, slice]], Turns]) -> None:
        """Colour the cells by the turns that `turns_in` gives for each part of the board."""
        shape, edge, steps = self._frame.shape, self._frame.edge, self._block
        height, width = (-(-size // step) for size, step in zip(shape, steps, strict=True))
        pixels = np.full((height, width), NO_INDEX, np.int32)
        for rows, columns in tiles(shape):
            turns = turns_in((rows, columns))
            r, c = np.nonzero(turns != NO_INDEX)
            spots = (r + rows.start) // steps[0] * width + (c + columns.start) // steps[1]
            np.minimum.at(pixels.ravel(), spots, turns[r, c])
        if pixels.size:
            self._show(ax, pixels, (edge, edge + width * steps[1], edge + height * steps[0], edge))
        if np.any((pixels >= self._coloured_turns) & (pixels != NO_INDEX)):
            ax.fill([], [], color=_OUT_OF_REACH, label="a turn that cannot be reached")

    def draw_sequence(self, ax: "Axes", position: Position) -> None:
        """A strip above the board. It is also the key to the colours."""
        sequence, turn = position.sequence, position.turn
        size, origin = self._frame.size, self._frame.origin
        if not len(sequence):
            return
        digits = max(len(str(value)) for value in (sequence.min(), sequence.max(), 999))
        box = (digits + 1) * DIGIT_WIDTH * _STRIP_FONT
        width = max(size[0], _NARROWEST_STRIP)
        room = max(1, int(width / box))
        # As many values as fit, or more if that is needed to show each colour and the present turn.
        last_needed, cut = int(self._first_turns.max(initial=turn)), len(self._sequence)
        shown = min(len(sequence), max(room, last_needed + 1 + (cut < len(sequence))))
        share = min(width, shown * 1.4 * box) / size[0]
        strip = ax.inset_axes((0, 1 + _STRIP_GAP / size[1], share, _STRIP_HEIGHT / size[1]))
        turns = FirstTurns(self._sequence[:shown], sequence).of(sequence[np.newaxis, :shown])
        self._show(strip, turns, (-0.5, shown - 0.5, 1, 0))
        if shown <= room:
            for at, value in enumerate(sequence[:shown]):
                strip.text(at, 0.5, str(value), size=_STRIP_FONT, color="black", **_CENTRED)
            strip.vlines(np.arange(1, shown) - 0.5, 0, 1, colors="white")
            labels = {at: tag_of(at, origin) for at in range(shown)}
        else:
            count = min(_LABELS_ON_A_LONG_STRIP, max(2, room // 2))
            spread = np.linspace(0, shown - 1, count).astype(int).tolist()
            labels = {at: f"{tag_of(at, origin)}: {sequence[at]}" for at in spread}
        strip.set_xticks(list(labels), list(labels.values()), size=8)
        strip.tick_params(top=shown > room, labeltop=True, bottom=False, labelbottom=False, pad=1)
        part = f"first {shown:,} of\n" if shown < len(sequence) else ""
        strip.set_yticks([0.5], [f"sequence,\n{part}{counted(len(sequence), 'value')}"], size=8)
        strip.tick_params(axis="y", length=0, pad=5)
        if turn < shown:  # An arrow points at the value that is needed now.
            colour = ax.title.get_color()
            strip.plot(turn, 1.25, "^", color=colour, markersize=6, clip_on=False, scaley=False)
        if cut < shown:
            strip.axvline(cut - 0.5, -0.3, 1.3, color=ACCENT, linewidth=2.5, clip_on=False)
            ax.plot([], [], color=ACCENT, label="the cut, before the first repeat")

    def _show(self, ax: "Axes", turns: Turns, extent: tuple[float, float, float, float]) -> None:
        places = np.where(turns == NO_INDEX, -1, np.searchsorted(self._first_turns, turns))
        pixels = self._colours[places]
        ax.imshow(pixels, extent=extent, aspect="auto", interpolation="nearest")
