"""The easy version's method: a table of winning corners for each turn."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from subtangle._arguments import game_arrays
from subtangle._arrays import Integers

_MOST_ENTRIES = 2**30
_GROWTH_OF_PREFIXES = 64


def layer_table(sequence: ArrayLike, matrix: ArrayLike, *, cut: bool = True) -> NDArray[np.bool_]:
    """The easy editorial's `dp`, of shape (turns, n, m).

    [k, r, c] is true when the mover on turn k wins with rows from r and columns from c open. With
    `cut`, the sequence ends before its first repeat. More than 2^30 entries is a ValueError.
    """
    sequence, matrix = game_arrays(sequence, matrix)
    if cut:
        sequence = before_first_repeat(sequence)
    check_size(sequence, matrix)
    table = np.empty((len(sequence), *matrix.shape), bool)
    if table.size:
        for turn, wins in _layers_from_last(sequence, matrix):
            table[turn] = wins
    return table


def layers_wins(sequence: Integers, matrix: Integers) -> bool:
    """Whether the first player wins. Time O(min(l, n, m) n m), memory O(n m)."""
    for turn, wins in _layers_from_last(sequence[: min(matrix.shape)], matrix):
        if turn == 0:
            return bool(wins[0, 0])
    return False  # The sequence is empty.


def _layers_from_last(
    sequence: Integers, matrix: Integers
) -> Iterator[tuple[int, NDArray[np.bool_]]]:
    """Each turn with its layer, from the last turn to the first."""
    rows, columns = matrix.shape
    # The next turn's layer, with a row and a column beyond the board, where every mover loses.
    next_wins = np.zeros((rows + 1, columns + 1), bool)
    for turn in reversed(range(len(sequence))):
        # A slice, not a scalar, so that every NumPy compares the two dtypes exactly.
        holds_the_value = matrix == sequence[turn : turn + 1]
        winning_cells = holds_the_value & ~next_wins[1:, 1:]
        # A corner wins if a winning cell lies at or below it, and at or right of it. NumPy
        # accumulates from the top left, so the board is turned by 180 degrees and back.
        turned = winning_cells[::-1, ::-1]
        at_or_below = np.logical_or.accumulate(turned, axis=0)
        wins = np.logical_or.accumulate(at_or_below, axis=1)[::-1, ::-1]
        yield turn, wins
        next_wins[:-1, :-1] = wins


def before_first_repeat(sequence: Integers) -> Integers:
    """The sequence, cut as in the editorials.

    The scan has its own code for that, so that the other methods are an independent check of it.
    """
    length = _GROWTH_OF_PREFIXES
    while True:  # Growing prefixes are sorted, so that an early repeat is found at once.
        turns = np.argsort(sequence[:length], kind="stable")
        rising = sequence[turns]
        repeats = turns[1:][rising[1:] == rising[:-1]]
        if len(repeats):
            return sequence[: repeats.min()]
        if length >= len(sequence):
            return sequence
        length *= _GROWTH_OF_PREFIXES


def check_size(sequence: Integers, matrix: Integers) -> None:
    """Raise a ValueError if a layer for each turn would be too much to hold."""
    if len(sequence) * matrix.size > _MOST_ENTRIES:
        raise ValueError(
            f"{len(sequence):,} layers of {matrix.shape[0]} x {matrix.shape[1]} are more than "
            "2^30 entries; the parity tables have no such limit"
        )
