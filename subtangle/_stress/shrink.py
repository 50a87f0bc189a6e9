"""Shrinking a failure until no edit keeps it, or time runs out."""

import hashlib
import time
from collections.abc import Callable, Iterator

from subtangle._game import Game
from subtangle._limits import Limits
from subtangle._stress import edits
from subtangle._stress.edits import CUTS, LAST_RESORTS, Cut, complexity, count_numbers, ranked

_CASES_TRIED_ALONE = 3  # the smallest of those that got a wrong answer
# Slices are a power of two long, so asking for this many pieces a part is sure to reach length 1.
_MOST_PIECES_PER_PART = 4
_PIECES_AFTER_SUCCESS = (1, 2, 4)  # the whole, halves and quarters


class _OutOfTimeError(Exception):
    pass


class Shrinker:
    """`best` is always the simplest input known to fail as the first one did.

    `attempt` is only called with inputs that are within the limits and simpler than `best`. It
    returns None unless they fail in that way, and otherwise the cases that it suspects, if any.
    """

    def __init__(
        self,
        games: list[Game],
        suspects: list[int],
        attempt: Callable[[list[Game]], list[int] | None],
        limits: Limits,
    ) -> None:
        self.best, self._suspects, self._best_complexity = games, suspects, complexity(games)
        self._attempt = attempt
        self._limits = limits
        self._tried: set[bytes] = set()
        self._deadline = 0.0

    def shrink(self, seconds: float) -> bool:
        """Return True if it ends because no edit helps, and False if the time runs out."""
        self._deadline = time.monotonic() + seconds
        try:
            while True:
                self._isolate_a_case()
                self._drop_cases()
                values_matter = self._rename_values()
                rank = not values_matter
                if not (self._cut_parts(CUTS, rank) or self._cut_parts(LAST_RESORTS, rank)):
                    return True
        except _OutOfTimeError:
            return False

    def _isolate_a_case(self) -> None:
        suspects = [[self.best[at]] for at in self._suspects]
        for alone in sorted(suspects, key=count_numbers)[:_CASES_TRIED_ALONE]:
            if self._try(alone):
                return

    def _drop_cases(self) -> None:
        """A case may fail only after others, through state that they leave. Keep just those."""
        pieces = 2
        while pieces <= 2 * len(self.best):
            for part in _slices(len(self.best), pieces):
                self._try(self.best[: part.start] + self.best[part.stop :])
            pieces *= 2

    def _rename_values(self) -> bool:
        """Make the values few and small. Say whether the bug depends on what they are."""
        self._try([edits.with_one_filler(game) for game in self.best])
        self._try(ranked(self.best))
        values_matter = ranked(self.best) != self.best
        if values_matter and len(self.best) == 1:
            for game in edits.drawn_together(self.best[0]):
                if self._try([game]):
                    break
        return values_matter

    def _cut_parts(self, cuts: tuple[Cut, ...], rank: bool) -> bool:
        """Try every cut with ever smaller slices, until some size helps. Say whether one did."""
        before, pieces = self.best, 1
        while self.best is before and pieces <= _MOST_PIECES_PER_PART * count_numbers(before):
            for case in range(len(before)):
                for cut in cuts:
                    helped = self._sweep(case, cut, pieces, rank)
                    # Stay with a cut that helps. Starting over would retry every other cut
                    # for each halving of the board.
                    while helped:
                        helped = any(
                            self._sweep(case, cut, few, rank) for few in _PIECES_AFTER_SUCCESS
                        )
            pieces *= 2
        return self.best is not before

    def _sweep(self, case: int, cut: Cut, pieces: int, rank: bool) -> bool:
        """Try to do without each slice in turn. With `rank`, first try it with values ranked."""
        before, count = self.best, cut.count(self.best[case])
        if pieces > _MOST_PIECES_PER_PART * count:
            return False
        for part in _slices(count, pieces):
            games = self.best.copy()
            games[case] = cut.without(games[case], part)
            if all(array.size for array in games[case]) and not (rank and self._try(ranked(games))):
                self._try(games)
        return self.best is not before

    def _try(self, games: list[Game]) -> bool:
        if time.monotonic() > self._deadline:
            raise _OutOfTimeError
        games = [edits.fitted(game, self._limits) for game in games]
        if not games or (measure := complexity(games)) >= self._best_complexity:
            return False
        if (key := _fingerprint(games)) in self._tried:
            return False
        self._tried.add(key)
        suspects = self._attempt(games)
        if suspects is not None:
            self.best, self._suspects, self._best_complexity = games, suspects, measure
        return self.best is games


def _fingerprint(games: list[Game]) -> bytes:
    key = hashlib.sha256()
    for sequence, matrix in games:
        key.update(b"%d %d %d " % (len(sequence), *matrix.shape))
        key.update(sequence.tobytes() + matrix.tobytes())
    return key.digest()


def _slices(count: int, pieces: int) -> Iterator[slice]:
    """About so many pieces of `count` parts, the last first.

    Their length is a power of two. Dropping an even number of a chain's moves keeps its winner.
    """
    size = 1 << max(0, (count // pieces).bit_length() - 1)
    return (slice(max(0, stop - size), stop) for stop in range(count, 0, -size))
