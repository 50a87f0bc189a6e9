"""Ways to make an input simpler. None of them raises l, n, m or the number of cases."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subtangle._game import Game
from subtangle._solver.position import analyze
from subtangle._testdata.limits import Limits


class Cut(NamedTuple):
    """A game has `count` parts of some kind, and `without` takes a slice of them away."""

    count: Callable[[Game], int]
    without: Callable[[Game, slice], Game]


def _filler(game: Game) -> int:
    """The least value that is not in the sequence."""
    return min(set(range(1, len(game.sequence) + 2)) - set(game.sequence.tolist()))


def _blanked(game: Game, part: slice) -> Game:
    matrix, filler = game.matrix.copy(), _filler(game)
    matrix.flat[np.flatnonzero(matrix != filler)[part]] = filler
    return Game(game.sequence, matrix)


def _without_moves(game: Game, part: slice) -> Game:
    """A chain gets shorter only if its moves lose their rows, columns and entries together."""
    rows, columns = np.array(analyze(*game).best_line(), int).reshape(-1, 2)[part].T
    return Game(
        np.delete(game.sequence, part), np.delete(np.delete(game.matrix, rows, 0), columns, 1)
    )


def _outliers(used: NDArray[np.bool_], filler: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The values above every rank, and as many unused ranks. The filler is neither."""
    taken = np.append(used, False)
    taken[filler] = True
    return _over_and_free(taken, int(np.count_nonzero(taken)))


def _lowered(game: Game, part: slice) -> Game:
    """The same game with some values ranked, which isolates those that a bug depends on."""
    used = _used([game])
    outliers, unused = _outliers(used, _filler(game))
    names = np.arange(len(used))
    names[outliers[part]] = unused[: len(outliers[part])]
    return _renamed(game, names)


VALUES = Cut(lambda g: len(_outliers(_used([g]), _filler(g))[0]), _lowered)
ENTRIES = Cut(lambda g: len(g.sequence), lambda g, p: Game(np.delete(g.sequence, p), g.matrix))
ROWS = Cut(lambda g: g.matrix.shape[0], lambda g, p: Game(g.sequence, np.delete(g.matrix, p, 0)))
COLUMNS = Cut(lambda g: g.matrix.shape[1], lambda g, p: Game(g.sequence, np.delete(g.matrix, p, 1)))
MOVES = Cut(lambda g: len(analyze(*g).best_line()), _without_moves)
CELLS = Cut(lambda g: int(np.count_nonzero(g.matrix != _filler(g))), _blanked)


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

    A bug that confuses values some modulus apart needs that gap, but no multiple of it.
    """
    used, filler = _used([game]), _filler(game)
    outliers, unused = _outliers(used, filler)
    values = np.setdiff1d(np.flatnonzero(used), filler)
    if len(outliers) in (1, 2) and len(values) > 1:
        low, high = values[-2:]
        names = np.arange(high + 1)
        names[low] = min(low, unused[0])
        for factor in range(64, 0, -1):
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
    """Every step of shrinking lowers this, so shrinking ends."""
    total = sum(int(array.sum(dtype=np.int64)) for game in games for array in game)
    return count_numbers(games), sum(map(CELLS.count, games)), total


def _used(games: list[Game]) -> NDArray[np.bool_]:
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
