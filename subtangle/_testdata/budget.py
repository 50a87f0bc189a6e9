"""A case's share of the limits."""

from math import isqrt
from typing import NamedTuple

from subtangle._limits import Limits
from subtangle._player import Player
from subtangle._testdata.dice import Dice


class Budget(NamedTuple):
    """The most that one case may use, and who should win it."""

    limits: Limits
    length: int  # of the sequence
    side: int  # the most rows, and the most columns
    cells: int
    winner: Player
    full: bool  # whether the case is to use all of it

    def size(self, dice: Dice, most: int) -> int:
        """`most` if the case is to be full, and otherwise from 1 to that, more often large."""
        if self.full:
            return most
        return max(dice.between(1, most), dice.between(1, most))

    def shape(self, dice: Dice) -> tuple[int, int]:
        """The rows and columns of a board within the budget."""
        # A full board gets one side as long as can be, even if the other then has to be short.
        longest = self.cells if self.full else isqrt(self.cells)
        one = self.size(dice, min(self.side, longest))
        other = self.size(dice, min(self.side, self.cells // one))
        return (one, other) if dice.one_in(2) else (other, one)
