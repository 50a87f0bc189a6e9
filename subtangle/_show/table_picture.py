"""The board by turn, beside a panel for each of an editorial's tables."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from subtangle._arrays import NO_INDEX
from subtangle._player import Player
from subtangle._show.board_picture import draw_play
from subtangle._show.editorial import Editorial, Layer, table_name
from subtangle._show.frame import ACCENT, COLOURS, Frame, finish
from subtangle._show.shading import Shading, Turns
from subtangle._solver.position import Position, history
from subtangle._wording import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SMALL_SIDE = 16
_LEAST_COLOURED_TURNS = 1500  # The tables also hold turns that no game reaches.
_STEPS_WITHOUT_NUMBERS = 10  # so many are outlined where the entries cannot be printed
_LABEL_SIZE = (28, 12)  # in points
# In inches. The least width of a column of panels is that of the sequence above the board.
_CELL, _LEAST_PANEL, _LARGEST_PANEL, _FLAT_PANEL, _LEAST_COLUMN = 0.4, 3.0, 6.0, (12.0, 2.4), 3.4
_LEFT, _RIGHT, _TOP, _GAP, _BOTTOM, _TAG = 1.0, 0.5, 1.45, 1.2, 1.7, 0.7


def draw_tables(figure: Figure, position: Position, editorial: Editorial, origin: int) -> Axes:
    """Returns the board's Axes. Requires a game that is not empty."""
    shape, layers = position.matrix.shape, []
    if editorial.table == "layers":
        layers = editorial.first_layers(max(shape) <= _SMALL_SIDE)
    frame, axes = _lay_out(figure, editorial, 1 + (len(layers) or 2), origin)
    board, *panels = axes

    shading = Shading(frame, editorial.sequence, max(min(shape), _LEAST_COLOURED_TURNS))
    _draw_turns(board, frame, shading, editorial.turns, none="·")
    draw_play(board, position, frame, shading, heading="The board by turn\n")
    if layers:
        _draw_layers(panels, frame, layers, len(editorial.sequence) - len(layers))
        answer = str(int(layers[0].steps[0] > 0))
    else:
        for ax, player, entries in zip(panels, Player, editorial.tables, strict=True):
            _draw_turns(ax, frame, shading, entries, none="-")
            _draw_steps(ax, frame, entries, player)
        entry = int(editorial.tables[0, 0, 0])
        answer = "none" if entry == NO_INDEX else str(entry + origin)
    # After some moves the board may have another winner than the tables, which ignore them.
    subject = "the opening's answer" if position.turn else "the answer"
    winner = history(position)[0].winner.name.title()
    _single_out_answer(panels[0], frame.edge, f"{subject}: {answer}, so {winner} wins")
    columns = max(1, int(figure.get_figwidth() / 3.2))
    drop = 0.55 - axes[-1].get_position().y0 * figure.get_figheight()
    note = f"{_which_tables(position, editorial)}\n{shading.note}".strip()
    finish(axes, note, figure.transFigure, drop, columns)
    return board


def _which_tables(position: Position, editorial: Editorial) -> str:
    """Nothing, if they are those of the very position that the board shows."""
    if position.turn:
        of_cut_game = " of the cut game" if editorial.is_cut else ""
        return f"The tables are those of the opening{of_cut_game}, before any move."
    return "The tables are those of the cut game, not of the real one." if editorial.is_cut else ""


def _lay_out(
    figure: Figure, editorial: Editorial, panels: int, origin: int
) -> tuple[Frame, list[Axes]]:
    """Panels of one size, in rows. Those of a flat board stand under each other."""
    shape, turns = editorial.matrix.shape, editorial.turns
    digits = len(str(turns.max(initial=0, where=turns != NO_INDEX) + origin))
    if shape[1] > max(3 * shape[0], _SMALL_SIDE):
        across, room = 1, _FLAT_PANEL
    else:
        across = -(-panels // 2) if panels > 3 else panels
        side = float(np.clip(_CELL * max(shape), _LEAST_PANEL, _LARGEST_PANEL))
        room = side, side
    frame = Frame(shape, digits, 72 * np.array(room), origin)
    size, down = frame.size / 72, -(-panels // across)
    tags = 0 if frame.has_numbers else _TAG  # room for tags that stick out to the right
    pitch = max(size[0], _LEAST_COLUMN) + tags + _LEFT, size[1] + _GAP
    bottom = _BOTTOM * (1.4 if across == 2 else 1)  # A narrow figure has a tall legend.
    whole = np.array([across * pitch[0] + _RIGHT, _TOP + down * pitch[1] - _GAP + bottom])
    figure.set_size_inches(*whole)
    axes = []
    for row, column in islice(np.ndindex(down, across), panels):
        corner = np.array([_LEFT + column * pitch[0], bottom + (down - 1 - row) * pitch[1]])
        axes.append(figure.add_axes((*corner / whole, *size / whole)))
    return frame, axes


def _draw_turns(ax: Axes, frame: Frame, shading: Shading, turns: Turns, none: str) -> None:
    frame.draw(ax, lambda r, c: none if turns[r, c] == NO_INDEX else turns[r, c] + frame.origin)
    shading.shade(ax, turns.__getitem__)


def _draw_layers(panels: list[Axes], board: Frame, layers: list[Layer], left_out: int) -> None:
    # The first staircases of a long game hug two edges of the board, and show only from close by.
    depth = max(np.count_nonzero(layer.steps > np.arange(board.rows)) for layer in layers)
    side = max(_SMALL_SIDE, 2 * int(depth))
    is_close_up = not board.has_numbers and 4 * side < min(board.shape)
    frame = Frame((side, side), 1, board.size, board.origin) if is_close_up else board
    for ax, layer in zip(panels, layers, strict=True):
        title = f"Turn {layer.turn + frame.origin}, {layer.player.name.title()} needs {layer.value}"
        if is_close_up:
            title += f": the top left {side} x {side}"
        if left_out and layer is layers[-1]:
            title += f"\n(not drawn: {counted(left_out, 'later layer')})"
        ax.set_title(title, y=1, pad=24 if layer is layers[0] else 10, size="medium")
        _draw_layer(ax, frame, layer)


def _draw_layer(ax: Axes, frame: Frame, layer: Layer) -> None:
    colour, corners = COLOURS[layer.player], _corners(layer.steps)
    frame.draw(ax, lambda row, column: int(column < layer.steps[row]))
    ax.fill(
        *_outline(frame, layer.steps),
        facecolor=colour + "44",
        edgecolor=colour,
        linewidth=1.6,
        zorder=1.8,
        label=f"1: {layer.player.name.title()} moves and wins",
    )
    in_view = corners[np.all(corners < frame.shape, axis=1)]
    _mark_corners(ax, frame, in_view, "the cell that sets a step's corner")


def _draw_steps(ax: Axes, frame: Frame, entries: Turns, player: Player) -> None:
    """The entries up to any one turn form a staircase, and a marked cell stands at each corner."""
    name = table_name(player, frame.origin)
    title = f"{player.name.title()}'s table, {name}: his least marked turn"
    beyond = np.pad(entries, (0, 1), constant_values=NO_INDEX)
    corners = np.argwhere(entries < np.minimum(beyond[1:, :-1], beyond[:-1, 1:]))
    turns = np.unique(entries[*corners.T])
    if not frame.has_numbers and len(turns) > _STEPS_WITHOUT_NUMBERS:
        title += f"\n({_STEPS_WITHOUT_NUMBERS} of {len(turns):,} steps are outlined)"
        turns = turns[np.linspace(0, len(turns) - 1, _STEPS_WITHOUT_NUMBERS).astype(int)]
        corners = corners[np.isin(entries[*corners.T], turns)]
    ax.set_title(title, y=1, pad=24, size="medium")
    for turn in turns:
        outline = _outline(frame, np.count_nonzero(entries <= turn, axis=1))
        ax.fill(*outline, fill=False, edgecolor=COLOURS[player], linewidth=1.2, zorder=1.8)
    if not frame.has_numbers:
        _label_steps(ax, frame, corners, entries[*corners.T])
    _mark_corners(ax, frame, corners, "the marked cell at a step's corner")


def _label_steps(ax: Axes, frame: Frame, corners: NDArray[np.intp], turns: Turns) -> None:
    """Each step's entry is printed once, by its outermost corner, unless another is in the way."""
    taken: list[NDArray[np.float64]] = []
    for turn in np.unique(turns):
        place = max(corners[turns == turn] + frame.origin, key=np.prod)[::-1]
        points = place * frame.size / (frame.columns, frame.rows)
        if not any(np.all(abs(points - other) < _LABEL_SIZE) for other in taken):
            taken.append(points)
            label = str(turn + frame.origin)
            text = ax.annotate(label, place, (-5, 4), textcoords="offset points")
            text.set(ha="right", size=8, color="black")


def _corners(steps: NDArray[np.int32]) -> NDArray[np.intp]:
    """The cells where a staircase juts out, from the top."""
    rows = np.flatnonzero(np.diff(steps, append=0))
    return np.stack([rows, steps[rows] - 1], axis=1)


def _outline(frame: Frame, steps: NDArray[np.int32]) -> NDArray[np.float64]:
    """The x and the y of the points around a staircase, from the board's top left."""
    bottoms, rights = _corners(steps).T + 1
    xs, ys = [0, *rights.repeat(2), 0], [0, 0, *bottoms.repeat(2)]
    return np.array([xs, ys], np.float64) + frame.edge


def _mark_corners(ax: Axes, frame: Frame, cells: NDArray[np.intp], label: str) -> None:
    drawn, scale = frame.thinned_out(cells), 1.25 if frame.has_numbers else 0.9
    label += ", some left out" if len(drawn) < len(cells) else ""
    frame.mark(ax, drawn, "h", scale, color="black", fillstyle="none", mew=0.8, label=label)


def _single_out_answer(ax: Axes, edge: float, words: str) -> None:
    from matplotlib.patches import Rectangle

    box = Rectangle((edge, edge), 1, 1, color=ACCENT, fill=False, linewidth=2, zorder=3)
    ax.add_patch(box).set_clip_on(False)
    columns = ax.get_xlim()[1] - edge  # A close-up has fewer than the board.
    ax.annotate(
        words,
        (edge + min(0.5, columns / 8), edge),  # Further right, the words would not fit.
        (10, 14),
        textcoords="offset points",
        va="center",
        weight="bold",
        color=ACCENT,
        bbox={"color": "white", "pad": 0},
        annotation_clip=False,
        arrowprops={
            "arrowstyle": "-|>",
            "color": ACCENT,
            "connectionstyle": "angle,angleA=0,angleB=90",
            "relpos": (0, 0.5),
            "shrinkB": 0,
        },
    )
