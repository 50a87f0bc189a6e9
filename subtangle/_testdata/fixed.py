"""Games that no seed changes: the samples, known traps, and every tiny game of some shapes."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from subtangle._game import Game
from subtangle._limits import LIMITS, Limits


def samples(limits: Limits) -> list[Game]:
    """The samples, from the statements of Codeforces 2005 E1 and E2."""
    easy = limits == LIMITS["easy"]
    matrices = [
        [[1, 3, 5], [4, 5, 2]] if easy else [[1, 3, 6], [4, 6, 2]],
        [[1, 1, 3, 2], [4, 2, 5, 1]],
        [[3, 4], [5, 5], [5, 5], [5, 5]] if easy else [[3, 4], [5, 6], [7, 8], [8, 8]],
    ]
    return [_game([1, 2], matrix) for matrix in matrices]


def traps() -> Iterator[Game]:
    """Small games that each expose a known mistake. The last few exceed the easy limits."""
    yield _game([1], [[1]])  # The sequence runs out.
    yield _game([1, 1], [[1, 1], [1, 1]])  # Taking the first legal cell loses.
    yield _game([1, 1, 1], [[1, 1], [1, 1]])  # The last cell ends the game at once.
    yield _game([1, 1, 2], [[1, 2], [2, 2]])  # Dropping the repeat changes the winner.
    yield _game([1, 2], [[1, 3], [4, 1]])  # The next value is not on the board.
    yield _game([1, 2], [[3, 3], [3, 1]])
    yield _game([1, 4, 3, 2], [[1, 4], [2, 2]])  # The cell of a later turn is no reply.
    for moves in range(3, 10):  # Each needs a solution to look one turn further ahead.
        sequence = range(1, moves + 1)
        matrix = np.full((moves, moves), moves + 1)
        np.fill_diagonal(matrix, sequence)
        yield _game(sequence, matrix)


def exhaustive() -> Iterator[Game]:
    """Every board of each shape over the sequence's values and one more, smallest first."""
    short = [[1], [1, 1], [1, 2]]
    sequences_by_shape = {
        (1, 2): short,
        (2, 1): short,
        (2, 2): [*short, [1, 1, 2], [1, 2, 1]],
        (2, 3): [[1, 2]],
        (3, 2): [[1, 2]],
        (3, 3): [[1, 1, 1]],
    }
    for (rows, columns), sequences in sequences_by_shape.items():
        for sequence in sequences:
            top = min(max(sequence) + 1, rows * columns)
            for cells in product(range(1, top + 1), repeat=rows * columns):
                yield _game(sequence, np.reshape(cells, (rows, columns)))


def _game(sequence: ArrayLike, matrix: ArrayLike) -> Game:
    return Game(np.array(sequence, np.int32), np.array(matrix, np.int32))
