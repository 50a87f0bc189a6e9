"""A case's share of the limits."""

from math import isqrt
from typing import NamedTuple

from subtangle._limits import Limits
from subtangle._player import Player
from subtangle._testdata.dice import Dice


class Budget(NamedTuple):
    """The most that one case may use, and who should win it."""

    limits: Limits
    length: int
    side: int
    cells: int
    winner: Player
    full: bool  # whether the case is to use all of it

    def size(self, dice: Dice, most: int) -> int:
        """From 1 to `most`, and more often large than small."""
        return most if self.full else max(dice.between(1, most), dice.between(1, most))

    def shape(self, dice: Dice) -> tuple[int, int]:
        one = self.size(dice, min(self.side, self.cells if self.full else isqrt(self.cells)))
        other = self.size(dice, min(self.side, self.cells // one))
        return (one, other) if dice.one_in(2) else (other, one)
