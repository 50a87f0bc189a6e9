"""The board of a picture, with its moves. Shapes repeat what the colours say."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from subtangle._arrays import FirstTurns
from subtangle._player import Player, player_of
from subtangle._show.frame import COLOURS, MARKS_ACROSS, SMALL_MARK, Frame, finish
from subtangle._show.names import tag_of
from subtangle._show.shading import STRIP_TOP, Shading
from subtangle._solver.position import Cell, Position, moves_in_pieces, open_corner
from subtangle._wording import counted

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MARKERS = {Player.TSOVAK: "o", Player.NAREK: "s"}
# For the legal moves: the marker, its fill and its edge.
_VERDICT_MARKS = {"winning": ("D", "#F0E442", "#6B6400"), "losing": ("X", "#F7C3DA", "#A8386E")}


def draw_board(ax: Axes, position: Position, origin: int) -> None:
    """The board with its values, as large as `ax` allows."""
    sequence, matrix = position.sequence, position.matrix
    digits = max(len(str(end)) for end in (matrix.min(initial=0), matrix.max(initial=0)))
    room = 72 * np.multiply(ax.figure.bbox.size, ax.get_position().size) / ax.figure.dpi
    frame, first_turns = Frame(matrix.shape, digits, room, origin), FirstTurns(sequence, matrix)
    # No game has more moves than the board has rows or columns.
    shading = Shading(frame, sequence, coloured_turns=min(matrix.shape))
    frame.draw(ax, lambda row, column: matrix[row, column])
    shading.shade(ax, lambda part: first_turns.of(matrix[part]))
    draw_play(ax, position, frame, shading)
    finish([ax], shading.note, ax.transAxes, drop=0.45, columns=3)


def draw_play(
    ax: Axes, position: Position, frame: Frame, shading: Shading, heading: str = ""
) -> None:
    """All that lies on or above the board's cells: the sequence, the moves, and who wins."""
    play, line = _Play(ax, position, frame), position.best_line()
    state = f"{position.to_move.name.title()} {'to move' if line else 'cannot move'}"
    ax.set_title(f"{heading}{state}; {position.winner.name.title()} wins", y=1, pad=STRIP_TOP + 6)
    shading.draw_sequence(ax, position)
    play.draw_open_region()
    play.draw_legal_moves()
    play.draw_moves([*position.moves, *line])


class _Play:
    def __init__(self, ax: Axes, position: Position, frame: Frame) -> None:
        self._ax, self._position, self._frame = ax, position, frame

    def draw_open_region(self) -> None:
        """It is outlined, and the rest of the board is greyed."""
        from matplotlib.patches import Rectangle

        (top, left), edge = open_corner(self._position), self._frame.edge
        size = self._frame.columns - left, self._frame.rows - top
        outline = Rectangle((edge + left, edge + top), *size, label="still open", fill=False)
        self._ax.add_patch(outline).set(edgecolor="black", linewidth=1.5, zorder=2)
        for row, width, height in ((0, self._frame.columns, top), (top, left, size[1])):
            closed = Rectangle((edge, edge + row), width, height, facecolor="#80808055")
            self._ax.add_patch(closed)

    def draw_legal_moves(self) -> None:
        frame = self._frame
        for verdict, (marker, fill, edge) in reversed(_VERDICT_MARKS.items()):
            cells, total = np.empty((0, 2), np.intp), 0
            for batch in moves_in_pieces(self._position, win=verdict == "winning"):
                cells = frame.thinned_out(np.concatenate([cells, batch]))
                total += len(batch)
            thinned = f", {len(cells):,} drawn" if len(cells) < total else ""
            frame.mark(
                self._ax,
                cells,
                marker,
                scale=0.95 if frame.has_numbers else 1.7 if len(cells) < MARKS_ACROSS else 0.9,
                label=counted(total, f"{verdict} move") + thinned,
                markeredgecolor=edge,
                markeredgewidth=0.25 if frame.has_numbers else 0.6,
                markerfacecolor=fill,
            )

    def draw_moves(self, moves: list[Cell]) -> None:
        """Filled marks for the moves made, hollow ones for the best line, and tags on both."""
        frame, now = self._frame, self._position.turn
        points = np.array(moves, int).reshape(-1, 2)[:, ::-1] + frame.origin
        if not frame.has_numbers:
            self._ax.plot(*points.T, color="#555555", linewidth=0.8)
        # An odd step keeps the players alternating when a long line is thinned out.
        step = 1 if frame.has_numbers else len(moves) // MARKS_ACROSS | 1
        ends = {0, now - 1, now, len(moves) - 1}
        shown = [turn for turn in range(len(moves)) if turn % step == 0 or turn in ends]
        thinned = f", 1 in {step}" if step > 1 else ""
        for player, colour in COLOURS.items():
            fill = colour + "55" if frame.has_numbers else colour  # A number must show through.
            for played, stage in ((True, "played"), (False, "best line")):
                if turns := [t for t in shown if player_of(t) == player and (t < now) == played]:
                    frame.mark(
                        self._ax,
                        [moves[turn] for turn in turns],
                        _MARKERS[player],
                        scale=1.1 if frame.has_numbers else 1,
                        label=f"{player.name.title()}, {stage}{thinned}",
                        markeredgecolor=colour,
                        markeredgewidth=1.4,
                        markerfacecolor=fill if played else "none",
                    )
        for turn in shown if frame.has_numbers else self._spaced_out(moves, shown):
            self._draw_tag(turn, *points[turn])

    def _draw_tag(self, turn: int, x: int, y: int) -> None:
        """Above and right of the move, where no other move of the line can be."""
        frame = self._frame
        text = tag_of(turn, frame.origin)
        if frame.has_numbers:
            half_cell = frame.size / (frame.columns, frame.rows) / 2
            offset = np.minimum(half_cell, 0.6 * frame.mark_size)
            size = np.clip(frame.font_size * 0.7, 5, 11)
        else:
            text += f": {self._position.sequence[turn]}"
            offset, size = np.array([1.2, 1.2]) * SMALL_MARK, 8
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
        heights = np.array([row for row, _ in moves]) * self._frame.size[1] / self._frame.rows
        foremost = [turn for turn in turns if turn in (self._position.turn, len(moves) - 1)]
        # On a long line the tags keep well apart, and alternate between the players.
        is_long = len(turns) > MARKS_ACROSS // 4
        least_gap = 36 if is_long else 12
        kept: list[int] = []
        for turn in [*foremost, *turns]:
            repeats_player = is_long and len(kept) > len(foremost) and (turn - kept[-1]) % 2 == 0
            if not repeats_player and all(abs(heights[turn] - heights[kept]) > least_gap):
                kept.append(turn)
        return kept
