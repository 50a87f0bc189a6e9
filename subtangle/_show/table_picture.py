"""The board by turn, beside a panel for each of an editorial's tables."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from subtangle._arrays import NO_INDEX
from subtangle._player import Player
from subtangle._show.board_picture import draw_play
from subtangle._show.editorial import Editorial, Layer, table_name
from subtangle._show.frame import ACCENT, COLOURS, POINTS_IN_AN_INCH, Frame, add_legend
from subtangle._show.shading import Shading, Turns
from subtangle._solver.position import Position, history
from subtangle._wording import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SMALL_SIDE = 16  # Up to this size, more of a board's layers are shown.
_LEAST_COLOURED_TURNS = 1500  # The tables also hold turns that no game reaches.
_MOST_STAIRCASES = 10  # that are outlined in a table whose entries are too small to print
_LABEL_SIZE = (28, 12)  # in points
_MOST_PANELS_IN_ONE_ROW = 3  # More are put into two rows.

# The rest are in inches.
_CELL = 0.4
_LEAST_PANEL = 3.0
_LARGEST_PANEL = 6.0
_FLAT_PANEL = (12.0, 2.4)
_LEAST_COLUMN = 3.4  # of panels. The sequence above the board needs this width.
_LEFT = 1.0  # of each panel
_RIGHT = 0.5
_TOP = 1.45
_BOTTOM = 1.7
_BETWEEN_ROWS = 1.2
_TAG = 0.7  # On a board without numbers, the moves' tags stick out so far to the right.
_LEGEND_COLUMN = 3.2
_ABOVE_THE_LEGEND = 0.55


def draw_tables(figure: Figure, position: Position, editorial: Editorial, origin: int) -> Axes:
    """Fill a figure with the board and the tables, and return the board's Axes.

    Requires a game that is not empty.
    """
    shape = position.matrix.shape
    layers = []
    if editorial.kind == "layers":
        layers = editorial.first_layers(board_is_small=max(shape) <= _SMALL_SIDE)
    tables = len(layers) if layers else len(Player)
    frame, axes = _lay_out(figure, editorial, panels=1 + tables, origin=origin)
    board, *panels = axes

    shading = Shading(frame, editorial.sequence, max(min(shape), _LEAST_COLOURED_TURNS))
    _draw_turns(board, frame, shading, editorial.turns, for_no_turn="·")
    draw_play(board, position, frame, shading, heading="The board by turn\n")
    if layers:
        _draw_layers(panels, frame, layers, left_out=len(editorial.sequence) - len(layers))
        answer = "1" if layers[0].widths[0] > 0 else "0"
    else:
        for ax, player, entries in zip(panels, Player, editorial.tables, strict=True):
            _draw_turns(ax, frame, shading, entries, for_no_turn="-")
            _draw_staircases(ax, frame, entries, player)
        entry = editorial.corner_of_tsovaks_table
        answer = "none" if entry == NO_INDEX else str(entry + origin)

    # After some moves the board may have another winner than the tables, which ignore them.
    subject = "the opening's answer" if position.turn else "the answer"
    opening = history(position)[0]
    words = f"{subject}: {answer}, so {opening.winner.name.title()} wins"
    _single_out_answer(panels[0], frame.edge, words)

    note = f"{_which_tables(position, editorial)}\n{shading.note}".strip()
    bottom_of_panels = axes[-1].get_position().y0 * figure.get_figheight()
    add_legend(
        axes,
        note,
        under=figure.transFigure,
        drop=_ABOVE_THE_LEGEND - bottom_of_panels,
        columns=max(1, int(figure.get_figwidth() / _LEGEND_COLUMN)),
    )
    return board


def _which_tables(position: Position, editorial: Editorial) -> str:
    """A sentence on which game the tables belong to, or nothing if it is the one on the board."""
    if position.turn:
        of_cut_game = " of the cut game" if editorial.is_cut else ""
        return f"The tables are those of the opening{of_cut_game}, before any move."
    return "The tables are those of the cut game, not of the real one." if editorial.is_cut else ""


def _lay_out(
    figure: Figure, editorial: Editorial, panels: int, origin: int
) -> tuple[Frame, list[Axes]]:
    """Size the figure, and add `panels` panels of one size, row by row."""
    rows, columns = editorial.matrix.shape
    is_flat = columns > max(3 * rows, _SMALL_SIDE)
    if is_flat:  # Such panels stand under each other.
        across = 1
        room = _FLAT_PANEL
    else:
        across = panels if panels <= _MOST_PANELS_IN_ONE_ROW else math.ceil(panels / 2)
        side = float(np.clip(_CELL * max(rows, columns), _LEAST_PANEL, _LARGEST_PANEL))
        room = side, side
    down = math.ceil(panels / across)
    last_turn = editorial.turns.max(initial=0, where=editorial.turns != NO_INDEX)
    digits = len(str(last_turn + origin))
    frame = Frame((rows, columns), digits, POINTS_IN_AN_INCH * np.array(room), origin)

    width, height = frame.size / POINTS_IN_AN_INCH
    tags = 0 if frame.has_numbers else _TAG
    step_across = max(width, _LEAST_COLUMN) + tags + _LEFT
    step_down = height + _BETWEEN_ROWS
    bottom = _BOTTOM * 1.4 if across == 2 else _BOTTOM  # A narrow figure has a tall legend.
    figure_width = across * step_across + _RIGHT
    figure_height = _TOP + down * step_down - _BETWEEN_ROWS + bottom
    figure.set_size_inches(figure_width, figure_height)

    axes = []
    for panel in range(panels):
        row, column = divmod(panel, across)
        x = _LEFT + column * step_across
        y = bottom + (down - 1 - row) * step_down
        box = x / figure_width, y / figure_height, width / figure_width, height / figure_height
        axes.append(figure.add_axes(box))
    return frame, axes


def _draw_turns(ax: Axes, frame: Frame, shading: Shading, turns: Turns, for_no_turn: str) -> None:
    def number_at(row: int, column: int) -> object:
        turn = turns[row, column]
        return for_no_turn if turn == NO_INDEX else turn + frame.origin

    frame.draw(ax, number_at)
    shading.shade(ax, lambda part: turns[part])


def _draw_layers(panels: list[Axes], board: Frame, layers: list[Layer], left_out: int) -> None:
    # The first staircases of a long game hug two edges of the board, and show only from close by.
    # Their depth is how far they reach along the diagonal.
    depth = max(np.count_nonzero(layer.widths > np.arange(board.rows)) for layer in layers)
    side = max(_SMALL_SIDE, 2 * int(depth))
    is_close_up = not board.has_numbers and 4 * side < min(board.shape)
    frame = board
    if is_close_up:
        frame = Frame((side, side), digits=1, room=board.size, origin=board.origin)
    for ax, layer in zip(panels, layers, strict=True):
        title = f"Turn {layer.turn + frame.origin}, {layer.player.name.title()} needs {layer.value}"
        if is_close_up:
            title += f": the top left {side} x {side}"
        if left_out and layer is layers[-1]:
            title += f"\n(not drawn: {counted(left_out, 'later layer')})"
        pad = 24 if layer is layers[0] else 10  # The answer is written above the first.
        ax.set_title(title, y=1, pad=pad, size="medium")
        _draw_layer(ax, frame, layer)


def _draw_layer(ax: Axes, frame: Frame, layer: Layer) -> None:
    colour = COLOURS[layer.player]
    frame.draw(ax, lambda row, column: 1 if column < layer.widths[row] else 0)
    ax.fill(
        *_outline(frame, layer.widths),
        facecolor=colour + "44",  # the same colour, but see-through
        edgecolor=colour,
        linewidth=1.6,
        zorder=1.8,
        label=f"1: {layer.player.name.title()} moves and wins",
    )
    tips = _tips(layer.widths)
    in_view = tips[np.all(tips < frame.shape, axis=1)]
    _mark_tips(ax, frame, in_view, "the cell that sets a step's corner")


def _draw_staircases(ax: Axes, frame: Frame, entries: Turns, player: Player) -> None:
    """Outline the staircases in one of E2's tables, and give the panel its title.

    The entries up to any one turn form a staircase, and a marked cell stands at each step's tip.
    """
    name = table_name(player, frame.origin)
    title = f"{player.name.title()}'s table, {name}: his least marked turn"
    with_border = np.pad(entries, (0, 1), constant_values=NO_INDEX)
    below = with_border[1:, :-1]
    to_the_right = with_border[:-1, 1:]
    tips = np.argwhere(entries < np.minimum(below, to_the_right))
    turns = np.unique(entries[*tips.T])
    if not frame.has_numbers and len(turns) > _MOST_STAIRCASES:
        title += f"\n({_MOST_STAIRCASES} of {len(turns):,} steps are outlined)"
        turns = turns[np.linspace(0, len(turns) - 1, _MOST_STAIRCASES).astype(int)]
        tips = tips[np.isin(entries[*tips.T], turns)]
    ax.set_title(title, y=1, pad=24, size="medium")
    for turn in turns:
        outline = _outline(frame, np.count_nonzero(entries <= turn, axis=1))
        ax.fill(*outline, fill=False, edgecolor=COLOURS[player], linewidth=1.2, zorder=1.8)
    if not frame.has_numbers:
        _label_staircases(ax, frame, tips, entries[*tips.T])
    _mark_tips(ax, frame, tips, "the marked cell at a step's corner")


def _label_staircases(ax: Axes, frame: Frame, tips: NDArray[np.intp], turns: Turns) -> None:
    """Print each staircase's turn once, at its outermost tip, unless a label is in the way."""
    taken: list[NDArray[np.float64]] = []
    for turn in np.unique(turns):
        outermost = max(tips[turns == turn] + frame.origin, key=np.prod)
        place = np.flip(outermost)  # The column is the x.
        points = place * frame.size / (frame.columns, frame.rows)
        if not any(np.all(abs(points - other) < _LABEL_SIZE) for other in taken):
            taken.append(points)
            label = str(turn + frame.origin)
            text = ax.annotate(label, place, (-5, 4), textcoords="offset points")
            text.set(ha="right", size=8, color="black")


def _tips(widths: NDArray[np.int32]) -> NDArray[np.intp]:
    """The cells where a staircase juts out, from the top."""
    rows = np.flatnonzero(np.diff(widths, append=0))
    return np.stack([rows, widths[rows] - 1], axis=1)


def _outline(frame: Frame, widths: NDArray[np.int32]) -> NDArray[np.float64]:
    """The x and the y of the points around a staircase, from the board's top left."""
    bottoms, rights = _tips(widths).T + 1
    xs = [0, *rights.repeat(2), 0]
    ys = [0, 0, *bottoms.repeat(2)]
    return np.array([xs, ys], np.float64) + frame.edge


def _mark_tips(ax: Axes, frame: Frame, cells: NDArray[np.intp], label: str) -> None:
    drawn = frame.thinned_out(cells)
    if len(drawn) < len(cells):
        label += ", some left out"
    scale = 1.25 if frame.has_numbers else 0.9
    frame.mark(ax, drawn, "h", scale, color="black", fillstyle="none", mew=0.8, label=label)


def _single_out_answer(ax: Axes, edge: float, words: str) -> None:
    """Put a box around the top left entry, with an arrow to it from the words."""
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
