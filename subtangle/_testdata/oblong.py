"""Games for a solution that goes wrong only on a large board that is tall, or wide."""

import numpy as np

from subtangle._game import Game
from subtangle._limits import Limits
from subtangle._testdata.dice import Dice

# How many times as long as wide the boards are. Eight of them then fit into one input.
_PROPORTIONS = (15, 5)
_CASES = 4 * len(_PROPORTIONS)  # Each is tall and wide, with its last move and without.
LEAST_SIDE = 2 * max(_PROPORTIONS)


def twins(dice: Dice, limits: Limits, side: int) -> list[Game]:
    """Each board has a chain that ends in its last cell, and comes again without that move.

    The two have different winners, so a solution that loses the far end gets one of them wrong.
    """
    games = []
    for proportion in _PROPORTIONS:
        shape = side, side // proportion
        moves = min(shape[1], limits.value - 1, limits.total_length // _CASES)
        # The moves are spread evenly over the board.
        rows, columns = (np.arange(1, moves + 1) * size // moves - 1 for size in shape)
        sequence = dice.shuffled(moves) + 2  # The other cells hold 1.
        without_last = np.ones(shape, np.int32)
        without_last[rows[:-1], columns[:-1]] = sequence[:-1]
        whole = without_last.copy()
        whole[-1, -1] = sequence[-1]
        games += [Game(sequence, board) for board in (whole, without_last, whole.T, without_last.T)]
    return games
