"""`analyze` and `Position`: who wins from any position, and by which moves."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from subtangle._arguments import game_arrays
from subtangle._arrays import Integers, held_by, reachable_values, tiles, unsigned_view
from subtangle._core import compiled
from subtangle._player import Player, player_of
from subtangle._wording import cell_name

Cell = tuple[int, int]

_MOST_COLUMNS = 2**31 - 1  # The frontier holds columns as int32.
_CELLS_IN_A_PIECE = 1 << 15


@dataclass(frozen=True, eq=False)
class _Analysis:
    """What all positions of a game share."""

    sequence: Integers
    matrix: Integers
    values: list[int]  # the sequence, up to the last turn that can be reached
    frontier: NDArray[np.int32]  # as `frontier_of` gives it. compiled.pyx has the recurrence.


def analyze(sequence: ArrayLike, matrix: ArrayLike) -> Position:
    """The opening position, with every later one analysed. O(l + n m) time and memory."""
    sequence, matrix = game_arrays(sequence, matrix)
    if matrix.shape[1] > _MOST_COLUMNS:
        raise ValueError(f"matrix has over {_MOST_COLUMNS:,} columns; analyze its transpose")
    return opening_of(sequence.copy(), matrix.copy())


def opening_of(sequence: Integers, matrix: Integers) -> Position:
    """`analyze` for checked arrays that it may keep. It makes them read-only."""
    sequence.flags.writeable = False
    matrix.flags.writeable = False
    values = reachable_values(sequence, matrix)
    analysis = _Analysis(sequence, matrix, values, frontier_of(values, matrix))
    return Position(analysis, moves=())


def frontier_of(values: list[int], matrix: Integers) -> NDArray[np.int32]:
    """A table in which c < table[r, k] exactly when the mover on turn k wins from corner (r, c)."""
    frontier = np.zeros((len(matrix) + 1, len(values) + 1), np.int32)
    # Unlike the scan, the analysis goes on past repeats, so several turns may share a value.
    held = held_by(matrix)
    distinct = [value for value in dict.fromkeys(values) if value in held]
    if distinct and matrix.size:
        index_of = {value: index for index, value in enumerate(distinct)}
        on_no_cell = len(distinct) + 1  # the core's index for a value that the type cannot hold
        index_at = np.array([index_of.get(value, on_no_cell) for value in values], np.int32)
        compiled.fill_frontier(unsigned_view(matrix), distinct, index_at, frontier)
    return frontier


class Position:
    """An immutable moment in a game, made by `analyze` or `play`. Everything counts from 0."""

    __module__ = "subtangle"
    __slots__ = ("_analysis", "_moves")

    def __init__(self, analysis: _Analysis, moves: tuple[Cell, ...]) -> None:
        self._analysis = analysis
        self._moves = moves

    @property
    def sequence(self) -> Integers:
        """The game's sequence, read-only."""
        return self._analysis.sequence.view()

    @property
    def matrix(self) -> Integers:
        """The game's matrix, read-only."""
        return self._analysis.matrix.view()

    @property
    def moves(self) -> tuple[Cell, ...]:
        """The cells played so far."""
        return self._moves

    @property
    def turn(self) -> int:
        """The number of moves made."""
        return len(self._moves)

    @property
    def to_move(self) -> Player:
        """Who moves next."""
        return player_of(self.turn)

    @property
    def winner(self) -> Player:
        """Who wins from here with best play."""
        top, left = open_corner(self)
        mover_wins = left < self._analysis.frontier[top, self.turn]
        return player_of(self.turn if mover_wins else self.turn + 1)

    def legal_moves(self) -> NDArray[np.intp]:
        """The cells that the mover may take: shape (k, 2), in row-major order."""
        return self._open_moves(only_winning=False)

    def winning_moves(self) -> NDArray[np.intp]:
        """The legal moves after which the mover still wins: shape (k, 2), in row-major order."""
        return self._open_moves(only_winning=True)

    def best_move(self) -> Cell | None:
        """A winning move, else a legal one, else None. Ties go to the first by rows."""
        line = self._line(most_moves=1)
        return line[0] if line else None

    def best_line(self) -> list[Cell]:
        """The best moves from here to the end. Unless there are none, the winner makes the last."""
        return self._line(most_moves=len(self._analysis.values))

    def play(self, row: SupportsIndex, col: SupportsIndex) -> Position:
        """The position after a move. An illegal one raises a ValueError that names the rule."""
        cell = operator.index(row), operator.index(col)
        if rule := broken_rule(self, cell, origin=0):
            raise ValueError(rule)
        return Position(self._analysis, (*self._moves, cell))

    def _open_moves(self, only_winning: bool) -> NDArray[np.intp]:
        top, left = open_corner(self)
        rows, columns = self.matrix.shape
        legal, winning = move_masks(self, slice(top, rows), slice(left, columns))
        cells = np.argwhere(winning if only_winning else legal)
        cells += (top, left)
        return cells

    def _line(self, most_moves: int) -> list[Cell]:
        analysis = self._analysis
        if not analysis.values:
            return []
        cells = unsigned_view(analysis.matrix)
        state = (self.turn, *open_corner(self))
        return compiled.best_line(cells, analysis.values, analysis.frontier, state, most_moves)

    def __repr__(self) -> str:
        rows, columns = self.matrix.shape
        after = f" after {self._moves[-1]}" if self._moves else ""
        mover = self.to_move.name.title()
        move = self.best_move()
        task = f"needs {self.sequence[self.turn]}, best at {move}" if move else "cannot move"
        return (
            f"<Position on {rows} x {columns}, turn {self.turn}{after}: "
            f"{mover} {task}; {self.winner.name.title()} wins>"
        )

    def __reduce__(self) -> tuple[object, ...]:
        # A pickle holds the game and public names only, so that any later release can open it.
        # It calls `analyze`, and then `__setstate__` with the moves, unless those are None.
        return analyze, (self.sequence, self.matrix), self._moves or None

    def __setstate__(self, moves: tuple[Cell, ...]) -> None:
        position = self
        for move in moves:
            position = position.play(*move)
        self._moves = position.moves


analyze.__module__ = "subtangle"  # Pickles name the public path, which never moves.


def check_position(position: object) -> None:
    if not isinstance(position, Position):
        raise TypeError(f"position must come from analyze(), not be a {type(position).__name__}")


def history(position: Position) -> list[Position]:
    """The positions from the opening to this one."""
    turns = range(position.turn + 1)
    return [Position(position._analysis, position.moves[:turn]) for turn in turns]


def move_masks(
    position: Position, rows: slice, columns: slice
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which cells of a part of the board are legal moves, and which are winning ones.

    Each slice must give its start and its stop, from 0 to the size of the board.
    """
    analysis = position._analysis
    turn = position.turn
    part = analysis.matrix[rows, columns]
    if turn == len(analysis.values):
        return np.zeros(part.shape, bool), np.zeros(part.shape, bool)

    top, left = open_corner(position)
    closed_rows = max(0, top - rows.start)
    closed_columns = max(0, left - columns.start)
    legal = part == analysis.values[turn]
    legal[:closed_rows, :] = False
    legal[:, :closed_columns] = False

    column_numbers = np.arange(columns.start, columns.stop, dtype=np.int32)
    frontier_one_row_down = analysis.frontier[1:, turn + 1]
    would_win = move_wins(column_numbers, frontier_one_row_down[rows, np.newaxis])
    return legal, legal & would_win


def move_wins(column: Any, next_frontier: Any) -> Any:
    """Whether a legal move wins, given the next turn's frontier one row down. Also for arrays."""
    return column + 1 >= next_frontier


def moves_in_pieces(position: Position, win: bool) -> Iterator[NDArray[np.intp]]:
    """The moves that win, or those that lose, in row-major order and in bounded memory."""
    for rows, columns in tiles(position.matrix.shape, most_cells=_CELLS_IN_A_PIECE):
        legal, winning = move_masks(position, rows, columns)
        corner = np.array([rows.start, columns.start])
        yield np.argwhere(winning if win else legal & ~winning) + corner


def open_corner(position: Position) -> Cell:
    """The top left cell of the region that is still open. It may lie just off the board."""
    if not position.moves:
        return 0, 0
    row, column = position.moves[-1]
    return row + 1, column + 1


def broken_rule(position: Position, cell: Cell, origin: int) -> str | None:
    """Why a move is illegal, if it is. The words count rows, columns and turns from `origin`."""
    row, column = cell
    rows, columns = position.matrix.shape
    top, left = open_corner(position)
    name = cell_name(cell, origin)
    if position.turn == len(position.sequence):
        return f"{name} cannot be played: the sequence has run out, so the game is over"
    if not (0 <= row < rows and 0 <= column < columns):
        return f"{name} is off the {rows} x {columns} board, whose cells count from {origin}"
    sides = []
    if row < top:
        sides.append("below")
    if column < left:
        sides.append("right of")
    if sides:
        last_move = cell_name(position.moves[-1], origin)
        return f"{name} is not strictly {' and '.join(sides)} the last move, {last_move}"
    held = int(position.matrix[cell])
    needed = int(position.sequence[position.turn])
    if held != needed:
        return f"{name} holds {held}, but turn {position.turn + origin} needs {needed}"
    return None
