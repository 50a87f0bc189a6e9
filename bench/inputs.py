"""The benchmark's games. They are built here so that better test families never move a figure.

No game lets the scan stop early: the first value stands only in the top row, which is read last.
"""

import numpy as np

from subtangle import Game

SIDE = 1500
SAMPLE = [
    Game([1, 2], [[1, 3, 6], [4, 6, 2]]),
    Game([1, 2], [[1, 1, 3, 2], [4, 2, 5, 1]]),
    Game([1, 2], [[3, 4], [5, 6], [7, 8], [8, 8]]),
]


def _distinct(rng, length, top):
    return rng.choice(top, length, replace=False) + 1


def _without_early_exit(sequence, matrix):
    matrix[matrix == sequence[0]] = sequence[0] % matrix.max() + 1
    matrix[0, 0] = sequence[0]
    return Game(sequence.astype(np.int32), matrix.astype(np.int32))


def random_game(length, rows, columns, top=None, seed=1):
    """Uniform values. The game ends within a few moves."""
    rng, top = np.random.default_rng(seed), top or rows * columns
    sequence = _distinct(rng, length, top) if length <= top else rng.integers(1, top + 1, length)
    return _without_early_exit(sequence, rng.integers(1, top + 1, (rows, columns)))


def dense_game(length, rows, columns):
    """Every cell holds a value of the sequence."""
    rng = np.random.default_rng(2)
    sequence = _distinct(rng, length, rows * columns)
    return _without_early_exit(sequence, rng.choice(sequence[1:], (rows, columns)))


def chain_game(moves, side=SIDE, decoys=0.5):
    """A diagonal chain of `moves` forced moves, so Tsovak wins if they are odd.

    A share of the other cells are decoys: sequence values too far up or left for their turn.
    """
    rng = np.random.default_rng(3)
    sequence = _distinct(rng, side, side * side)
    matrix = rng.integers(1, side * side + 1, (side, side))
    matrix[np.isin(matrix, sequence)] = np.setdiff1d(np.arange(1, side + 2), sequence)[0]
    earliest = np.minimum.outer(np.arange(side), np.arange(side)) + 1
    is_decoy = (rng.random((side, side)) < decoys) & (earliest < side)
    matrix[is_decoy] = sequence[rng.integers(earliest[is_decoy], side)]
    matrix[np.arange(moves), np.arange(moves)] = sequence[:moves]
    return Game(sequence.astype(np.int32), matrix.astype(np.int32))


def tall_chain(rows, columns, top, decoys):
    """A forced chain that crosses the whole board, on values from 1 to `top`.

    It has as many moves as the board and the values allow. A share of the other cells are decoys:
    sequence values that are not below the move before their turn.
    """
    rng, moves = np.random.default_rng(4), min(rows, columns, top - 1)
    sequence, turns = _distinct(rng, moves, top), np.arange(moves)
    chain_rows, chain_columns = turns * (rows // moves), turns * (columns // moves)
    matrix = rng.choice(np.setdiff1d(np.arange(1, top + 1), sequence), (rows, columns))
    earliest = np.searchsorted(chain_rows, np.arange(rows))[:, None].repeat(columns, axis=1) + 1
    is_decoy = (rng.random((rows, columns)) < decoys) & (earliest < moves)
    matrix[is_decoy] = sequence[rng.integers(earliest[is_decoy], moves)]
    matrix[chain_rows, chain_columns] = sequence
    return Game(sequence.astype(np.int32), matrix.astype(np.int32))


def largest_files():
    """3,000,000 cells each. A full-length chain exceeds the limit on the sum of l by one."""
    rest = random_game(1, 500, SIDE)
    return {
        "random": [random_game(750, SIDE, SIDE), random_game(750, 500, SIDE)],
        "dense": [dense_game(750, SIDE, SIDE), dense_game(750, 500, SIDE)],
        "chain, T wins": [chain_game(SIDE - 1), rest],
        "chain, N wins": [chain_game(SIDE), rest],
    }


def narrow_file():
    """As many boards of 1500 × 32 as the limits allow, with 30 distinct values."""
    return [random_game(24, SIDE, 32, top=30, seed=seed) for seed in range(62)]


def other_files():
    return {
        "1500 small cases": [random_game(1, 40, 50, seed=seed) for seed in range(1500)],
        "values 1..7": [random_game(750, SIDE, SIDE, top=7), random_game(750, 500, SIDE, top=7)],
        "largest E1": [random_game(150, 300, 300, top=7), random_game(150, 100, 100, top=7)],
    }
