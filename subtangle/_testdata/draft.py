"""The raw material of the families: a forced chain of moves, with decoys around it."""

from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

import numpy as np

from subtangle._game import Game
from subtangle._player import Player
from subtangle._testdata.dice import Dice
from subtangle._testdata.limits import Limits

BLANK = -1


class Room(NamedTuple):
    """What one case may use, and who should win it."""

    limits: Limits
    length: int
    side: int
    cells: int
    winner: Player
    full: bool  # Use all of it.

    def size(self, dice: Dice, most: int) -> int:
        """From 1 to `most`, and more often large than small."""
        return most if self.full else max(dice.between(1, most), dice.between(1, most))

    def shape(self, dice: Dice) -> tuple[int, int]:
        one = self.size(dice, min(self.side, self.cells if self.full else isqrt(self.cells)))
        other = self.size(dice, min(self.side, self.cells // one))
        return (one, other) if dice.one_in(2) else (other, one)


class Draft:
    """A game before it has values: each cell holds a turn, or BLANK.

    `chain[k]` is the cell for turn k. Its length suits `room.winner` once `spare` moves are undone.
    """

    def __init__(self, dice: Dice, room: Room, shape: tuple[int, int], spare: int = 0) -> None:
        self.dice, self.room = dice, room
        self.top_value = room.limits.top_value(*shape)
        # A game is decided by the turns before its first repeat, so more than this add no depth.
        most = min(*shape, room.length, self.top_value)
        moves = room.size(dice, most)
        if (moves - spare) % 2 != (room.winner == Player.TSOVAK):
            moves += 1 if moves < most else -1
        extra = room.length if room.full else dice.choice([0, 0, 1, 2, room.length])
        self.length = max(1, min(moves + extra, room.length))

        rows, columns = (self._places(size, moves) for size in shape)
        self.chain = list(zip(rows, columns, strict=True))
        self.turns = np.full(shape, BLANK, np.int64)
        if eighths := dice.choice([0, 1, 4, 8]):
            self._scatter_dead_decoys(rows, columns, eighths)
        self.turns[rows, columns] = range(moves)

    def _places(self, size: int, count: int) -> list[int]:
        """Rising rows or columns. They often touch the edges, where loops and arrays end."""
        dice = self.dice
        places = sorted(dice.sample(range(size), count))
        if places and dice.one_in(3):
            places[0] = 0
        if places and (self.room.full or dice.one_in(3)):
            places[-1] = size - 1
        return places

    def _scatter_dead_decoys(self, rows: list[int], columns: list[int], eighths: int) -> None:
        """Turns that come too late for their cells: a right solution must see past them."""
        shape = self.turns.shape
        # The latest turn on which each cell can be taken: the chain's cells above and left of it.
        stage = np.minimum.outer(
            np.searchsorted(rows, range(shape[0])), np.searchsorted(columns, range(shape[1]))
        ).astype(np.int64)
        later = self.length - 1 - stage
        chosen = (self.dice.below(8, shape) < eighths) & (later > 0)
        np.copyto(self.turns, stage + 1 + self.dice.below(later, shape), where=chosen)

    def add_rivals(self) -> None:
        """Playable cells near the chain or anywhere, so that the players have choices."""
        dice, moves = self.dice, len(self.chain)
        earliest = max(0, moves - 4) if self.room.full or dice.one_in(2) else 0
        for _ in range(dice.choice([0, 1, 2, 3, 6]) if moves else 0):
            turn = dice.between(earliest, moves - 1)
            reach = dice.choice([1, 1, 2, self.room.side])
            row, column = (
                dice.between(max(0, at - reach), min(size - 1, at + reach))
                for at, size in zip(self.chain[turn], self.turns.shape, strict=True)
            )
            if (row, column) not in self.chain:
                self.turns[row, column] = turn

    def random_values(self) -> list[int]:
        """A value for each turn, all different as far as the limits allow."""
        dice, count = self.dice, min(self.length, self.top_value)
        top = count if dice.one_in(4) and not self.room.full else self.top_value
        return self.values_from(range(1, top + 1), count)

    def values_from(self, pool: Sequence[int], count: int) -> list[int]:
        """`count` of the pool in random order, then repeats of those for the remaining turns."""
        values = self.dice.sample(pool, count)
        return values + [self.dice.choice(values) for _ in range(self.length - count)]

    def dressed(self, values: list[int]) -> Game:
        """The game with these values for its turns, and others in the blank cells."""
        sequence = np.array(values, np.int32)
        unused = np.ones(self.top_value + 1, bool)
        unused[[0, *values]] = False
        others = np.flatnonzero(unused)
        if not len(others):  # The most harmless value is that of the last turn before a repeat.
            others = sequence[min(self.length, self.top_value) - 1 :][:1].astype(np.intp)
        if not self.room.full and self.dice.one_in(2):
            others = others[:1]
        blanks = others[self.dice.below(len(others), self.turns.shape)].astype(np.int32)
        return Game(sequence, np.where(self.turns == BLANK, blanks, sequence[self.turns]))
