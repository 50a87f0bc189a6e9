"""Games for a solution that goes wrong only on a large board that is tall, or wide."""

import numpy as np

from subtangle._game import Game
from subtangle._limits import Limits
from subtangle._testdata.dice import Dice

# How many times as long as wide the boards are. Eight of them then fit into one input.
_PROPORTIONS = (15, 5)
LEAST_SIDE = 2 * max(_PROPORTIONS)


def twins(dice: Dice, limits: Limits, side: int) -> list[Game]:
    """Each board has a chain that ends in its last cell, and comes again without that move.

    The two have different winners, so a solution that loses the far end gets one of them wrong.
    """
    games = []
    for proportion in _PROPORTIONS:
        shape = side, side // proportion
        moves = min(shape[1], limits.value - 1, limits.total_length // (4 * len(_PROPORTIONS)))
        rows, columns = (np.arange(1, moves + 1) * size // moves - 1 for size in shape)
        sequence, matrix = dice.shuffled(moves) + 2, np.ones(shape, np.int32)
        matrix[rows[:-1], columns[:-1]] = sequence[:-1]
        whole = matrix.copy()
        whole[-1, -1] = sequence[-1]
        games += [Game(sequence, board) for board in (whole, matrix, whole.T, matrix.T)]
    return games
