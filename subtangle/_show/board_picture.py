"""The board of a picture, with its moves. Shapes repeat what the colours say."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from subtangle._arrays import FirstTurns
from subtangle._player import Player, player_of
from subtangle._show.frame import (
    COLOURS,
    MARKS_ACROSS,
    POINTS_IN_AN_INCH,
    SMALL_MARK,
    Frame,
    add_legend,
)
from subtangle._show.names import tag_of
from subtangle._show.shading import STRIP_TOP, Shading
from subtangle._solver.position import Cell, Position, moves_in_pieces, open_corner
from subtangle._wording import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKERS = {Player.TSOVAK: "o", Player.NAREK: "s"}
# The marker, its fill and its edge. The winning moves come last, so that they lie on top.
_MARKS_OF_LEGAL_MOVES = {
    "losing": ("X", "#F7C3DA", "#A8386E"),
    "winning": ("D", "#F0E442", "#6B6400"),
}
_CLOSED = "#80808055"
_SEE_THROUGH = "55"  # This opacity is added to a colour, so that a cell's number shows through.
# The least height between two tags, in points.
_GAP_OF_TAGS = 12
_GAP_OF_TAGS_ON_A_LONG_LINE = 36


def draw_board(ax: Axes, position: Position, origin: int) -> None:
    """The board with its values, as large as `ax` allows."""
    sequence = position.sequence
    matrix = position.matrix
    digits = max(len(str(end)) for end in (matrix.min(initial=0), matrix.max(initial=0)))
    pixels = np.multiply(ax.figure.bbox.size, ax.get_position().size)
    frame = Frame(matrix.shape, digits, POINTS_IN_AN_INCH * pixels / ax.figure.dpi, origin)
    first_turns = FirstTurns(sequence, matrix)
    # No game has more moves than the board has rows or columns.
    shading = Shading(frame, sequence, coloured_turns=min(matrix.shape))
    frame.draw(ax, lambda row, column: matrix[row, column])
    shading.shade(ax, lambda part: first_turns.of(matrix[part]))
    draw_play(ax, position, frame, shading)
    add_legend([ax], shading.note, under=ax.transAxes, drop=0.45, columns=3)


def draw_play(
    ax: Axes, position: Position, frame: Frame, shading: Shading, heading: str = ""
) -> None:
    """Draw all that lies on or above the board's cells: the sequence, the moves, and who wins."""
    line = position.best_line()
    state = "to move" if line else "cannot move"
    title = f"{position.to_move.name.title()} {state}; {position.winner.name.title()} wins"
    ax.set_title(heading + title, y=1, pad=STRIP_TOP + 6)
    shading.draw_sequence(ax, position)
    play = _Play(ax, position, frame)
    play.draw_open_region()
    play.draw_legal_moves()
    play.draw_moves([*position.moves, *line])


class _Play:
    def __init__(self, ax: Axes, position: Position, frame: Frame) -> None:
        self._ax = ax
        self._position = position
        self._frame = frame

    def draw_open_region(self) -> None:
        """Outline the part of the board that is still open, and grey the rest."""
        from matplotlib.patches import Rectangle

        top, left = open_corner(self._position)
        edge = self._frame.edge
        width = self._frame.columns - left
        height = self._frame.rows - top
        outline = Rectangle(
            (edge + left, edge + top), width, height, label="still open", fill=False
        )
        self._ax.add_patch(outline).set(edgecolor="black", linewidth=1.5, zorder=2)
        above = Rectangle((edge, edge), self._frame.columns, top, facecolor=_CLOSED)
        to_the_left = Rectangle((edge, edge + top), left, height, facecolor=_CLOSED)
        self._ax.add_patch(above)
        self._ax.add_patch(to_the_left)

    def draw_legal_moves(self) -> None:
        frame = self._frame
        for kind, (marker, fill, edge) in _MARKS_OF_LEGAL_MOVES.items():
            cells = np.empty((0, 2), np.intp)
            total = 0
            for piece in moves_in_pieces(self._position, win=(kind == "winning")):
                cells = frame.thinned_out(np.concatenate([cells, piece]))
                total += len(piece)
            label = counted(total, f"{kind} move")
            if len(cells) < total:
                label += f", {len(cells):,} drawn"
            if frame.has_numbers:
                scale = 0.95
            elif len(cells) < MARKS_ACROSS:  # A few small marks would be hard to find.
                scale = 1.7
            else:
                scale = 0.9
            frame.mark(
                self._ax,
                cells,
                marker,
                scale,
                label=label,
                markeredgecolor=edge,
                markeredgewidth=0.25 if frame.has_numbers else 0.6,
                markerfacecolor=fill,
            )

    def draw_moves(self, moves: list[Cell]) -> None:
        """Draw filled marks for the moves made, hollow ones for the best line, and tags on both."""
        frame = self._frame
        next_turn = self._position.turn
        # Each is an x and a y, so the column comes first.
        points = np.fliplr(np.array(moves, int).reshape(-1, 2)) + frame.origin
        step = 1
        if not frame.has_numbers:
            self._ax.plot(*points.T, color="#555555", linewidth=0.8)
            # A long line is thinned out. With an odd step, the players still alternate.
            step = _odd(len(moves) // MARKS_ACROSS)
        always_shown = {0, next_turn - 1, next_turn, len(moves) - 1}
        shown = [turn for turn in range(len(moves)) if turn % step == 0 or turn in always_shown]
        thinned = f", 1 in {step}" if step > 1 else ""

        for player, colour in COLOURS.items():
            own_turns = [turn for turn in shown if player_of(turn) == player]
            played = [moves[turn] for turn in own_turns if turn < next_turn]
            to_come = [moves[turn] for turn in own_turns if turn >= next_turn]
            fill = colour + _SEE_THROUGH if frame.has_numbers else colour
            self._mark_moves(played, player, f"played{thinned}", fill)
            self._mark_moves(to_come, player, f"best line{thinned}", fill="none")

        tagged = shown if frame.has_numbers else self._spaced_out(moves, shown)
        for turn in tagged:
            self._draw_tag(turn, *points[turn])

    def _mark_moves(self, cells: list[Cell], player: Player, stage: str, fill: str) -> None:
        self._frame.mark(
            self._ax,
            cells,
            _MARKERS[player],
            scale=1.1 if self._frame.has_numbers else 1,
            label=f"{player.name.title()}, {stage}",
            markeredgecolor=COLOURS[player],
            markeredgewidth=1.4,
            markerfacecolor=fill,
        )

    def _draw_tag(self, turn: int, x: int, y: int) -> None:
        """Write a tag such as T1 above and right of a move, where no other move can be."""
        frame = self._frame
        text = tag_of(turn, frame.origin)
        if frame.has_numbers:
            half_cell = frame.size / (frame.columns, frame.rows) / 2
            offset = np.minimum(half_cell, 0.6 * frame.mark_size)
            size = np.clip(frame.font_size * 0.7, 5, 11)
        else:
            text += f": {self._position.sequence[turn]}"
            offset = np.array([1.2, 1.2]) * SMALL_MARK
            size = 8
        self._ax.annotate(
            text,
            (x, y),
            tuple(offset),
            textcoords="offset points",
            color="white",
            size=size,
            weight="bold",
            ha="center" if frame.has_numbers else "left",
            va="center",
            bbox={"boxstyle": "round,pad=0.12", "color": COLOURS[player_of(turn)]},
        )

    def _spaced_out(self, moves: list[Cell], turns: list[int]) -> list[int]:
        """The turns whose tags have room. The next move and the last one come first."""
        _, board_height = self._frame.size
        heights = np.array([row for row, _ in moves]) * board_height / self._frame.rows
        foremost = [turn for turn in turns if turn in (self._position.turn, len(moves) - 1)]
        # On a long line the tags keep well apart, and alternate between the players.
        is_long = len(turns) > MARKS_ACROSS // 4
        least_gap = _GAP_OF_TAGS_ON_A_LONG_LINE if is_long else _GAP_OF_TAGS
        kept: list[int] = []
        for turn in [*foremost, *turns]:
            must_alternate = is_long and len(kept) > len(foremost)
            if must_alternate and player_of(turn) == player_of(kept[-1]):
                continue
            if np.all(abs(heights[turn] - heights[kept]) > least_gap):
                kept.append(turn)
        return kept


def _odd(number: int) -> int:
    """The number itself if it is odd, and otherwise the next."""
    return number if number % 2 else number + 1
