"""Ways to make an input simpler. None of them raises l, n, m or the number of cases."""

from collections.abc import Iterator
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from subtangle._game import Game
from subtangle._limits import Limits
from subtangle._solver.position import analyze

_GREATEST_FACTOR = 64  # by which `drawn_together` divides a gap


class Cut(Protocol):
    """A game has `count` parts of some kind, and `without` takes a slice of them away."""

    def count(self, game: Game) -> int: ...
    def without(self, game: Game, part: slice) -> Game: ...


class LowerValues:
    """Renames large values to small unused ones, which isolates those that a bug depends on."""

    def count(self, game: Game) -> int:
        return len(_outliers(_used([game]), _filler(game))[0])

    def without(self, game: Game, part: slice) -> Game:
        used = _used([game])
        outliers, unused = _outliers(used, _filler(game))
        names = np.arange(len(used))
        names[outliers[part]] = unused[: len(outliers[part])]
        return _renamed(game, names)


class DropEntries:
    def count(self, game: Game) -> int:
        return len(game.sequence)

    def without(self, game: Game, part: slice) -> Game:
        return Game(np.delete(game.sequence, part), game.matrix)


class DropLines:
    """Drops rows, which are axis 0, or columns."""

    def __init__(self, axis: int) -> None:
        self._axis = axis

    def count(self, game: Game) -> int:
        return int(game.matrix.shape[self._axis])

    def without(self, game: Game, part: slice) -> Game:
        return Game(game.sequence, np.delete(game.matrix, part, self._axis))


class PackLines(DropLines):
    """Drops lines too, but moves their values into the first blank cells that remain.

    That suits a bug that depends on how many cells hold a value, and not on where they are.
    """

    def without(self, game: Game, part: slice) -> Game:
        matrix, filler = super().without(game, part).matrix, _filler(game)
        dropped = game.matrix[part] if self._axis == 0 else game.matrix[:, part]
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

    def without(self, game: Game, part: slice) -> Game:
        rows, columns = np.array(analyze(*game).best_line(), int).reshape(-1, 2)[part].T
        matrix = np.delete(np.delete(game.matrix, rows, 0), columns, 1)
        return Game(np.delete(game.sequence, part), matrix)


class BlankCells:
    def count(self, game: Game) -> int:
        return int(np.count_nonzero(game.matrix != _filler(game)))

    def without(self, game: Game, part: slice) -> Game:
        matrix, filler = game.matrix.copy(), _filler(game)
        matrix.flat[np.flatnonzero(matrix != filler)[part]] = filler
        return Game(game.sequence, matrix)


CUTS: tuple[Cut, ...] = (
    LowerValues(),
    DropEntries(),
    DropLines(axis=0),
    DropLines(axis=1),
    DropMoves(),
    BlankCells(),
)
LAST_RESORTS: tuple[Cut, ...] = (PackLines(axis=0), PackLines(axis=1))


def with_one_filler(game: Game) -> Game:
    """The same game, with one value in all cells that cannot be played."""
    playable = np.isin(game.matrix, game.sequence)
    return Game(game.sequence, np.where(playable, game.matrix, np.int32(_filler(game))))


def ranked(games: list[Game]) -> list[Game]:
    """Values renamed by rank, across all cases, since a bug may carry one from case to case."""
    names = _used(games).cumsum()
    return [_renamed(game, names) for game in games]


def drawn_together(game: Game) -> Iterator[Game]:
    """The two greatest values moved down, with the gap between them divided by a factor.

    A hash table that confuses two values fails when their gap is a multiple of its modulus.
    The modulus itself is then enough, and allows a smaller board.
    """
    used, filler = _used([game]), _filler(game)
    outliers, unused = _outliers(used, filler)
    values = np.setdiff1d(np.flatnonzero(used), filler)
    if len(outliers) in (1, 2) and len(values) > 1:
        low, high = values[-2:]
        names = np.arange(high + 1)
        names[low] = min(low, unused[0])
        for factor in range(_GREATEST_FACTOR, 0, -1):
            if (high - low) % factor == 0:
                names[high] = names[low] + (high - low) // factor
                yield _renamed(game, names)


def fitted(game: Game, limits: Limits) -> Game:
    """Values above the limit become the greatest unused ones, or when none is left, the limit."""
    top, used = limits.top_value(*game.matrix.shape), _used([game])
    if len(used) <= top + 1:
        return game
    over, free = _over_and_free(used, top)
    names = np.minimum(np.arange(len(used)), top)
    names[over[: len(free)]] = free[::-1][: len(over)]
    return _renamed(game, names)


def count_numbers(games: list[Game]) -> int:
    return 1 + sum(3 + len(sequence) + matrix.size for sequence, matrix in games)


def complexity(games: list[Game]) -> tuple[int, int, int]:
    """The numbers, the cells that are not blank, and the sum of the values, compared in that order.

    Every step of shrinking lowers this, so shrinking ends.
    """
    total = sum(int(array.sum(dtype=np.int64)) for game in games for array in game)
    return count_numbers(games), sum(map(BlankCells().count, games)), total


def _filler(game: Game) -> int:
    """The value of a blank cell: the least that is not in the sequence."""
    return min(set(range(1, len(game.sequence) + 2)) - set(game.sequence.tolist()))


def _outliers(used: NDArray[np.bool_], filler: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """If k values are in use, the filler included: those above k, and the unused ones up to k."""
    taken = np.append(used, False)
    taken[filler] = True
    return _over_and_free(taken, int(np.count_nonzero(taken)))


def _used(games: list[Game]) -> NDArray[np.bool_]:
    """For each value from 0 to the greatest, whether it occurs."""
    values = np.concatenate([array.ravel() for game in games for array in game])
    used = np.zeros(int(values.max()) + 1, bool)
    used[values] = True
    return used


def _over_and_free(used: NDArray[np.bool_], top: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The used values above `top`, and the unused ones from 1 to `top`, both rising."""
    return np.flatnonzero(used[top + 1 :]) + top + 1, np.flatnonzero(~used[1 : top + 1]) + 1


def _renamed(game: Game, names: NDArray[np.intp]) -> Game:
    table = names.astype(np.int32)
    return Game(table[game.sequence], table[game.matrix])
