"""Shrinking a failure until no edit keeps it, or time runs out."""

import hashlib
import time
from collections.abc import Callable, Iterator

from subtangle._game import Game
from subtangle._stress import edits
from subtangle._stress.edits import complexity, count_numbers, fitted, ranked
from subtangle._stress.judge import Failure
from subtangle._testdata.limits import Limits

_CUTS = (edits.VALUES, edits.ENTRIES, edits.ROWS, edits.COLUMNS, edits.MOVES, edits.CELLS)


class _OutOfTimeError(Exception):
    pass


class Shrinker:
    """`best` is always the simplest input known to earn the first failure's verdict."""

    def __init__(
        self, failure: Failure, attempt: Callable[[list[Game]], Failure | None], limits: Limits
    ) -> None:
        self.best = failure
        self._attempt = attempt
        self._limits = limits
        self._tried: set[bytes] = set()
        self._deadline = 0.0

    def shrink(self, seconds: float) -> bool:
        """Say whether a fixed point was reached in time."""
        self._deadline = time.monotonic() + seconds
        try:
            while self._improve():
                pass
        except _OutOfTimeError:
            return False
        return True

    def _improve(self) -> bool:
        """Make edits, from coarse to fine, until some size of edit has helped."""
        self._drop_cases()
        self._try([edits.with_one_filler(game) for game in self.best.games])
        self._try(ranked(self.best.games))
        # A bug that depends on the values themselves does not survive that renaming.
        rank = ranked(self.best.games) == self.best.games
        if not rank and len(self.best.games) == 1:
            any(self._try([game]) for game in edits.drawn_together(self.best.games[0]))
        before, pieces = self.best, 1
        while self.best is before and pieces <= 4 * count_numbers(before.games):
            for case in range(len(before.games)):
                for cut in _CUTS:
                    helped = self._sweep(case, cut, pieces, rank)
                    while helped:  # Starting over would retry every other cut for each halving.
                        helped = any(self._sweep(case, cut, few, rank) for few in (1, 2, 4))
            pieces *= 2
        return self.best is not before

    def _drop_cases(self) -> None:
        games = self.best.games
        suspects = sorted(([games[at]] for at in self.best.wrong_cases()), key=count_numbers)
        any(self._try(alone) for alone in suspects[:3])
        # What fails only in company, through state left over, loses its company bit by bit.
        pieces = 2
        while pieces <= 2 * len(self.best.games):
            for part in _slices(len(self.best.games), pieces):
                self._try(self.best.games[: part.start] + self.best.games[part.stop :])
            pieces *= 2

    def _sweep(self, case: int, cut: edits.Cut, pieces: int, rank: bool) -> bool:
        before, count = self.best, cut.count(self.best.games[case])
        for part in _slices(count, pieces) if pieces <= 4 * count else ():
            games = self.best.games.copy()
            games[case] = cut.without(games[case], part)
            if all(array.size for array in games[case]) and not (rank and self._try(ranked(games))):
                self._try(games)
        return self.best is not before

    def _try(self, games: list[Game]) -> bool:
        if time.monotonic() > self._deadline:
            raise _OutOfTimeError
        games = [fitted(game, self._limits) for game in games]
        if not games or complexity(games) >= complexity(self.best.games):
            return False
        key = hashlib.sha256()
        for sequence, matrix in games:
            key.update(
                b"%a" % ((len(sequence), matrix.shape),) + sequence.tobytes() + matrix.tobytes()
            )
        if key.digest() in self._tried:
            return False
        self._tried.add(key.digest())
        failure = self._attempt(games)
        if failure and failure.verdict == self.best.verdict:
            self.best = failure
        return self.best is failure


def _slices(count: int, pieces: int) -> Iterator[slice]:
    """About so many pieces, the last first. A power of two long, they keep a chain's winner."""
    size = 1 << max(0, (count // pieces).bit_length() - 1)
    return (slice(max(0, stop - size), stop) for stop in range(count, 0, -size))
