"""`analyze` and `Position`: who wins from any position, and by which moves."""

import operator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from subtangle._arrays import Integers, byte_view, game_arrays, reachable_values
from subtangle._core import compiled
from subtangle._player import Player, player_of

Cell = tuple[int, int]

_MOST_COLUMNS = 2**31 - 1  # The frontier holds columns as int32.


@dataclass(frozen=True, eq=False)
class _Analysis:
    """What all positions of a game share. frontier.pxi describes the table."""

    sequence: Integers
    matrix: Integers
    values: list[int]  # of the turns that can be reached
    frontier: NDArray[np.int32]


def analyze(sequence: ArrayLike, matrix: ArrayLike) -> "Position":
    """The opening position, with every later one analysed. O(l + n m) time and memory."""
    sequence, matrix = game_arrays(sequence, matrix)
    if matrix.shape[1] > _MOST_COLUMNS:
        raise ValueError(f"matrix has over {_MOST_COLUMNS:,} columns; analyze its transpose")
    sequence, matrix = sequence.copy(), matrix.copy()
    sequence.flags.writeable = matrix.flags.writeable = False

    values = reachable_values(sequence, matrix)
    frontier = np.zeros((len(matrix) + 1, len(values) + 1), np.int32)
    if values:
        first_index: dict[int, int] = {}
        indices = [first_index.setdefault(value, len(first_index)) for value in values]
        compiled.fill_frontier(byte_view(matrix), list(first_index), indices, frontier)
    return Position(_Analysis(sequence, matrix, values, frontier), ())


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
        if self.turn == len(self._analysis.values):
            return np.empty((0, 2), np.intp)
        top, left = open_corner(self)
        cells = np.argwhere(self.matrix[top:, left:] == self._analysis.values[self.turn])
        cells += (top, left)
        return cells

    def winning_moves(self) -> NDArray[np.intp]:
        """The legal moves after which the mover still wins: shape (k, 2), in row-major order."""
        if self.winner != self.to_move:
            return np.empty((0, 2), np.intp)
        cells = self.legal_moves()
        replies = self._analysis.frontier[1:, self.turn + 1]
        return cells.compress(cells[:, 1] + 1 >= replies[cells[:, 0]], axis=0)

    def best_move(self) -> Cell | None:
        """A winning move, else a legal one, else None. Today it is the first in row-major order."""
        return next(iter(self._line(1)), None)

    def best_line(self) -> list[Cell]:
        """The best moves from here to the end. Unless there are none, the winner makes the last."""
        return self._line(len(self._analysis.values))

    def play(self, row: int, col: int) -> "Position":
        """The position after a move. An illegal one raises a ValueError that names the rule."""
        cell = operator.index(row), operator.index(col)
        if rule := broken_rule(self, cell):
            raise ValueError(rule)
        return Position(self._analysis, (*self._moves, cell))

    def _line(self, most_moves: int) -> list[Cell]:
        game, here = self._analysis, (self.turn, *open_corner(self))
        if not game.values:
            return []
        return compiled.best_line(
            byte_view(game.matrix), game.values, game.frontier, here, most_moves
        )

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
        return analyze, (self.sequence, self.matrix), self._moves or None

    def __setstate__(self, moves: tuple[Cell, ...]) -> None:
        position = self
        for move in moves:
            position = position.play(*move)
        self._moves = position.moves


analyze.__module__ = "subtangle"


def open_corner(position: Position) -> Cell:
    """The top left cell of the region that is still open. It may lie just off the board."""
    row, column = position.moves[-1] if position.moves else (-1, -1)
    return row + 1, column + 1


def broken_rule(position: Position, cell: Cell, first: int = 0) -> str | None:
    """Why a move is illegal, if it is. The words count rows, columns and turns from `first`."""
    (row, column), (rows, columns) = cell, position.matrix.shape
    top, left = open_corner(position)
    name = cell_name(cell, first)
    if position.turn == len(position.sequence):
        return f"{name} cannot be played: the sequence has run out, so the game is over"
    if not (0 <= row < rows and 0 <= column < columns):
        return f"{name} is off the {rows} x {columns} board, whose cells count from {first}"
    if row < top or column < left:
        sides = " and ".join(["below"] * (row < top) + ["right of"] * (column < left))
        return (
            f"{name} is not strictly {sides} the last move, {cell_name(position.moves[-1], first)}"
        )
    held, needed = int(position.matrix[cell]), int(position.sequence[position.turn])
    if held != needed:
        return f"{name} holds {held}, but turn {position.turn + first} needs {needed}"
    return None


def cell_name(cell: Cell, first: int = 1) -> str:
    return f"({cell[0] + first}, {cell[1] + first})"


def tag_of(turn: int, first: int = 1) -> str:
    """T1, N2, T3 and so on."""
    return f"{player_of(turn)}{turn + first}"
