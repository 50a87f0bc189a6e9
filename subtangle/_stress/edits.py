"""Ways to make an input simpler. None of them raises l, n, m or the number of cases.

A game's *filler* is the least value that is not in its sequence, and a *blank* cell holds that.
"""

from collections.abc import Iterator
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from subtangle._game import Game
from subtangle._limits import Limits
from subtangle._solver.layers import before_first_repeat
from subtangle._solver.position import analyze

_Values = NDArray[np.intp]

_GREATEST_FACTOR = 64  # by which `drawn_together` divides a distance


class Reduction(Protocol):
    """A game has `count` parts of some kind, such as rows. `without` takes a piece of them away."""

    def count(self, game: Game) -> int: ...
    def without(self, game: Game, piece: slice) -> Game: ...


class LowerValues:
    """Renames large values to small unused ones, which isolates those that a bug depends on."""

    def count(self, game: Game) -> int:
        outliers, _ = _outliers_and_gaps(_used([game]), _filler(game))
        return len(outliers)

    def without(self, game: Game, piece: slice) -> Game:
        used = _used([game])
        outliers, gaps = _outliers_and_gaps(used, _filler(game))
        lowered = outliers[piece]
        new_values = np.arange(len(used))
        new_values[lowered] = gaps[: len(lowered)]
        return _renamed(game, new_values)


class DropEntries:
    """Drops values from the sequence."""

    def count(self, game: Game) -> int:
        return len(game.sequence)

    def without(self, game: Game, piece: slice) -> Game:
        return Game(np.delete(game.sequence, piece), game.matrix)


class DropLines:
    """Drops rows, which are axis 0, or columns."""

    def __init__(self, axis: int) -> None:
        self._axis = axis

    def count(self, game: Game) -> int:
        return int(game.matrix.shape[self._axis])

    def without(self, game: Game, piece: slice) -> Game:
        return Game(game.sequence, np.delete(game.matrix, piece, self._axis))


class PackLines(DropLines):
    """Drops lines too, but moves their values into the first blank cells that remain.

    That suits a bug that depends on how many cells hold a value, and not on where they are.
    """

    def without(self, game: Game, piece: slice) -> Game:
        matrix = super().without(game, piece).matrix
        filler = _filler(game)
        dropped = game.matrix[piece] if self._axis == 0 else game.matrix[:, piece]
        values = dropped[dropped != filler]
        blanks = np.flatnonzero(matrix == filler)[: len(values)]
        matrix.flat[blanks] = values[: len(blanks)]
        return Game(game.sequence, matrix)


class DropMoves:
    """Drops moves of the best line, each with its row, its column and its entry of the sequence.

    Dropping any one of the three alone would break a chain instead of shortening it.
    """

    def count(self, game: Game) -> int:
        return len(analyze(*game).best_line())

    def without(self, game: Game, piece: slice) -> Game:
        moves = analyze(*game).best_line()[piece]
        matrix = np.delete(game.matrix, [row for row, _ in moves], axis=0)
        matrix = np.delete(matrix, [column for _, column in moves], axis=1)
        return Game(np.delete(game.sequence, piece), matrix)


class BlankCells:
    """Puts the filler into cells that hold another value."""

    def count(self, game: Game) -> int:
        return int(np.count_nonzero(game.matrix != _filler(game)))

    def without(self, game: Game, piece: slice) -> Game:
        matrix = game.matrix.copy()
        filler = _filler(game)
        not_blank = np.flatnonzero(matrix != filler)
        matrix.flat[not_blank[piece]] = filler
        return Game(game.sequence, matrix)


REDUCTIONS: tuple[Reduction, ...] = (
    LowerValues(),
    DropEntries(),
    DropLines(axis=0),
    DropLines(axis=1),
    DropMoves(),
    BlankCells(),
)
LAST_RESORTS: tuple[Reduction, ...] = (PackLines(axis=0), PackLines(axis=1))


def with_the_cut(game: Game) -> Game:
    """The game with its sequence cut before the first repeated value, which keeps its winner."""
    length = len(before_first_repeat(game.sequence))
    return Game(game.sequence[:length], game.matrix)


def with_one_filler(game: Game) -> Game:
    """The same game, with one value in all cells that cannot be played."""
    playable = np.isin(game.matrix, game.sequence)
    return Game(game.sequence, np.where(playable, game.matrix, np.int32(_filler(game))))


def ranked(games: list[Game]) -> list[Game]:
    """The games with their values renamed to 1, 2, 3 and so on, in the same order.

    All cases are renamed together, since a bug may carry a value from one case to the next.
    """
    ranks = _used(games).cumsum()
    return [_renamed(game, ranks) for game in games]


def drawn_together(game: Game) -> Iterator[Game]:
    """Games in which the two greatest values are lower, and their distance is divided by a factor.

    A hash table that confuses two values fails when their distance is a multiple of its modulus.
    The modulus itself is then enough, and allows a smaller board.
    """
    used = _used([game])
    filler = _filler(game)
    outliers, gaps = _outliers_and_gaps(used, filler)
    values = np.setdiff1d(np.flatnonzero(used), filler)
    if len(outliers) not in (1, 2) or len(values) < 2:
        return
    low, high = values[-2:]
    new_values = np.arange(high + 1)
    new_values[low] = min(low, gaps[0])
    for factor in range(_GREATEST_FACTOR, 0, -1):
        if (high - low) % factor == 0:
            new_values[high] = new_values[low] + (high - low) // factor
            yield _renamed(game, new_values)


def fitted(game: Game, limits: Limits) -> Game:
    """The game with no value above the limit for its board.

    Such values become the greatest unused ones, or when none of those is left, the limit itself.
    """
    top = limits.top_value(*game.matrix.shape)
    used = _used([game])
    greatest = len(used) - 1
    if greatest <= top:
        return game
    too_large, free = _above_and_free(used, top)
    count = min(len(too_large), len(free))
    new_values = np.minimum(np.arange(len(used)), top)
    new_values[too_large[:count]] = np.flip(free)[:count]
    return _renamed(game, new_values)


def count_numbers(games: list[Game]) -> int:
    """How many numbers their judge text has: t, and for each case l, n, m and the values."""
    return 1 + sum(3 + len(sequence) + matrix.size for sequence, matrix in games)


def complexity(games: list[Game]) -> tuple[int, int, int]:
    """The numbers, the cells that are not blank, and the sum of the values, compared in that order.

    Every step of shrinking lowers this, so shrinking ends.
    """
    not_blank = sum(BlankCells().count(game) for game in games)
    sum_of_values = sum(int(array.sum(dtype=np.int64)) for game in games for array in game)
    return count_numbers(games), not_blank, sum_of_values


def _filler(game: Game) -> int:
    candidates = set(range(1, len(game.sequence) + 2))  # one more than the sequence can hold
    return min(candidates - set(game.sequence.tolist()))


def _outliers_and_gaps(used: NDArray[np.bool_], filler: int) -> tuple[_Values, _Values]:
    """If k values are in use, the filler included: those above k, and the unused ones up to k."""
    taken = np.append(used, False)  # The filler may be one more than the greatest value.
    taken[filler] = True
    return _above_and_free(taken, int(np.count_nonzero(taken)))


def _used(games: list[Game]) -> NDArray[np.bool_]:
    """For each value from 0 to the greatest, whether it occurs."""
    values = np.concatenate([array.ravel() for game in games for array in game])
    used = np.zeros(int(values.max()) + 1, bool)
    used[values] = True
    return used


def _above_and_free(used: NDArray[np.bool_], top: int) -> tuple[_Values, _Values]:
    """The used values above `top`, and the unused ones from 1 to `top`, both rising."""
    above = np.flatnonzero(used[top + 1 :]) + top + 1
    free = np.flatnonzero(~used[1 : top + 1]) + 1
    return above, free


def _renamed(game: Game, new_values: _Values) -> Game:
    """The game with each value v replaced by new_values[v]."""
    table = new_values.astype(np.int32)
    return Game(table[game.sequence], table[game.matrix])
