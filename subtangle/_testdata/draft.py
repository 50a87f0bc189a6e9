"""The raw material of most families: a forced chain of moves, with decoys around it."""

from collections.abc import Sequence

import numpy as np

from subtangle._game import Game
from subtangle._player import Player
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice

BLANK = -1


class Draft:
    """A game before it has values: each cell of `turns` holds a turn, or BLANK.

    `chain[k]` is the cell for turn k. A family that will make the last move unplayable says so
    with `spoiled_moves=1`. The moves that remain give the game to `budget.winner`. With
    `all_differ` there are no decoys, and no blank cells share a value if there are enough.
    """

    def __init__(
        self,
        dice: Dice,
        budget: Budget,
        shape: tuple[int, int],
        spoiled_moves: int = 0,
        all_differ: bool = False,
    ) -> None:
        self.dice, self.budget, self._all_differ = dice, budget, all_differ
        self.top_value = budget.limits.top_value(*shape)
        # A game is decided before its first repeated value, so each move needs a value of its own.
        # A spoiled move needs one more, to stand in its place.
        most = min(*shape, budget.length, max(1, self.top_value - spoiled_moves))
        moves = budget.size(dice, most)
        if (moves - spoiled_moves) % 2 != (budget.winner == Player.TSOVAK):
            moves += 1 if moves < most else -1
        unplayed = budget.length if budget.full else dice.choice([0, 0, 1, 2, budget.length])
        self.length = max(1, min(moves + unplayed, budget.length))
        # The turns before the first repeat. Where values are scarce, one is kept for blank cells.
        keeps_a_value = self.top_value > max(1, moves) and (spoiled_moves or not dice.one_in(4))
        self.distinct = min(self.length, self.top_value - bool(keeps_a_value))

        rows, columns = (self._places(size, moves) for size in shape)
        self.chain = list(zip(rows, columns, strict=True))
        self.turns = np.full(shape, BLANK, np.int32)
        if not all_differ and (eighths := dice.choice([0, 1, 4, 8])):
            self._scatter_decoys(rows, columns, eighths)
        self.turns[rows, columns] = range(moves)

    def _places(self, size: int, count: int) -> list[int]:
        """Rising rows or columns. They often touch the edges, where loops and arrays end."""
        dice = self.dice
        places = sorted(dice.sample(range(size), count))
        if places and dice.one_in(3):
            places[0] = 0
        if places and (self.budget.full or dice.one_in(3)):
            places[-1] = size - 1
        return places

    def _scatter_decoys(self, rows: list[int], columns: list[int], eighths: int) -> None:
        """Fill so many eighths of the board with cells that can never be played.

        A decoy belongs to a turn that comes only after play has passed its row or its column.
        """
        shape = self.turns.shape
        # The last turn on which a cell is open is the number of moves above and left of it.
        last_open = np.minimum.outer(
            np.searchsorted(rows, range(shape[0])).astype(np.int32),
            np.searchsorted(columns, range(shape[1])).astype(np.int32),
        )
        later_turns = self.distinct - 1 - last_open
        chosen = self.dice.chance(eighths, 8, shape) & (later_turns > 0)
        np.copyto(self.turns, last_open + 1 + self.dice.below(later_turns, shape), where=chosen)

    def add_rivals(self) -> None:
        """Playable cells near the chain or anywhere, so that the players have choices."""
        dice, moves = self.dice, len(self.chain)
        earliest = max(0, moves - 4) if self.budget.full or dice.one_in(2) else 0
        for _ in range(dice.choice([0, 1, 2, 3, 6]) if moves else 0):
            turn = dice.between(earliest, moves - 1)
            reach = dice.choice([1, 1, 2, self.budget.side])
            row, column = (
                dice.between(max(0, at - reach), min(size - 1, at + reach))
                for at, size in zip(self.chain[turn], self.turns.shape, strict=True)
            )
            if (row, column) not in self.chain:
                self.turns[row, column] = turn

    def random_values(self) -> list[int]:
        """A value for each turn: sometimes the smallest ones, and otherwise from all."""
        small = self.dice.one_in(4) and not self.budget.full
        return self.values_from(range(1, (self.distinct if small else self.top_value) + 1))

    def values_from(self, pool: Sequence[int]) -> list[int]:
        """`distinct` of the pool in random order, then repeats of those for the remaining turns."""
        values = self.dice.sample(pool, self.distinct)
        return values + [self.dice.choice(values) for _ in range(self.length - self.distinct)]

    def to_game(self, values: list[int]) -> Game:
        """The game with these values for its turns, and others in the blank cells."""
        sequence = np.array(values, np.int32)
        unused = np.ones(self.top_value + 1, bool)
        unused[[0, *values]] = False
        fillers = np.flatnonzero(unused).astype(np.int32)
        if not len(fillers):  # The value that is needed last changes the game least.
            fillers = sequence[self.distinct - 1 : self.distinct]
        if not self.budget.full and self.dice.one_in(2):
            fillers = fillers[:1]
        shape = self.turns.shape
        if self._all_differ:
            blanks = fillers[self.dice.shuffled(self.turns.size).reshape(shape) % len(fillers)]
        else:
            blanks = fillers[self.dice.below(len(fillers), shape)]
        return Game(sequence, np.where(self.turns == BLANK, blanks, sequence[self.turns]))
