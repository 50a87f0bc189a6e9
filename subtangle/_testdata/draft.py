"""The raw material of most families: a chain of moves, each below and right of the one before.

Around it lie *decoys*, which hold a value of the sequence but can never be played, and *rivals*,
which may be.
"""

from collections.abc import Sequence

import numpy as np

from subtangle._game import Game
from subtangle._player import WINNER_IF
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice

BLANK = -1
LATE_TURNS = 4  # A change within the last four turns leaves the game deep.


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
        self.dice = dice
        self.budget = budget
        self._all_differ = all_differ
        self.top_value = budget.limits.top_value(*shape)
        moves = self._count_moves(shape, spoiled_moves)
        unplayed = budget.length if budget.full else dice.choice([0, 0, 1, 2, budget.length])
        self.length = max(1, min(moves + unplayed, budget.length))  # of the sequence

        # Where values are scarce, one is usually kept out of the sequence, for the blank cells.
        values = self.top_value
        can_spare_one = self.top_value > max(1, moves)
        if can_spare_one and (spoiled_moves > 0 or not dice.one_in(4)):
            values -= 1
        self.distinct = min(self.length, values)  # the turns before the first repeat

        rows = self._places(shape[0], moves)
        columns = self._places(shape[1], moves)
        self.chain = list(zip(rows, columns, strict=True))
        self.turns = np.full(shape, BLANK, np.int32)
        eighths = 0 if all_differ else dice.choice([0, 1, 4, 8])
        if eighths > 0:
            self._scatter_decoys(rows, columns, eighths)
        self.turns[rows, columns] = range(moves)

    def _count_moves(self, shape: tuple[int, int], spoiled_moves: int) -> int:
        """A length for the chain that fits, and that gives the game to the budget's winner."""
        # A game is decided before its first repeated value, so each move needs a value of its own.
        # A spoiled move needs one more, to stand in its place.
        most = min(*shape, self.budget.length, max(1, self.top_value - spoiled_moves))
        moves = self.budget.size(self.dice, most)
        tsovak_would_win = (moves - spoiled_moves) % 2 == 1
        if WINNER_IF[tsovak_would_win] == self.budget.winner:
            return moves
        return moves + 1 if moves < most else moves - 1

    def _places(self, size: int, count: int) -> list[int]:
        """`count` rising rows or columns. They often touch an edge, where loops and arrays end."""
        dice = self.dice
        places = sorted(dice.sample(range(size), count))
        if places and dice.one_in(3):
            places[0] = 0
        if places and (self.budget.full or dice.one_in(3)):
            places[-1] = size - 1
        return places

    def _scatter_decoys(self, rows: list[int], columns: list[int], eighths: int) -> None:
        """Fill `eighths` / 8 of the board with cells that can never be played.

        A decoy belongs to a turn that comes only after play has passed its row or its column.
        """
        shape = self.turns.shape
        # The last turn on which a cell is open is the number of moves above and left of it.
        last_open = np.minimum.outer(
            np.searchsorted(rows, range(shape[0])).astype(np.int32),
            np.searchsorted(columns, range(shape[1])).astype(np.int32),
        )
        later_turns = self.distinct - 1 - last_open
        is_decoy = self.dice.chance(times=eighths, out_of=8, shape=shape) & (later_turns > 0)
        a_later_turn = last_open + 1 + self.dice.below(later_turns, shape)
        np.copyto(self.turns, a_later_turn, where=is_decoy)

    def add_rivals(self) -> None:
        """Add a few playable cells near the chain or anywhere, so that the players have choices."""
        dice = self.dice
        moves = len(self.chain)
        are_late = self.budget.full or dice.one_in(2)
        earliest = max(0, moves - LATE_TURNS) if are_late else 0
        if moves == 0:
            return
        for _ in range(dice.choice([0, 1, 2, 3, 6])):
            turn = dice.between(earliest, moves - 1)
            reach = dice.choice([1, 1, 2, self.budget.side])
            row, column = (
                dice.between(max(0, place - reach), min(size - 1, place + reach))
                for place, size in zip(self.chain[turn], self.turns.shape, strict=True)
            )
            if (row, column) not in self.chain:
                self.turns[row, column] = turn

    def random_values(self) -> list[int]:
        """A value for each turn: sometimes the smallest ones, and otherwise from all."""
        are_small = self.dice.one_in(4) and not self.budget.full
        greatest = self.distinct if are_small else self.top_value
        return self.values_from(range(1, greatest + 1))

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
        is_blank = self.turns == BLANK
        if self._all_differ:  # The fillers are dealt out to the blank cells alone, one to each.
            picks = np.zeros_like(self.turns)
            picks[is_blank] = self.dice.shuffled(int(is_blank.sum())) % len(fillers)
        else:
            picks = self.dice.below(len(fillers), self.turns.shape)
        return Game(sequence, np.where(is_blank, fillers[picks], sequence[self.turns]))
