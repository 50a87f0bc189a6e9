"""Shrinking a failure until no edit keeps it, or time runs out."""

import hashlib
import time
from collections.abc import Callable, Iterator

from subtangle._game import Game
from subtangle._limits import Limits
from subtangle._stress import edits

_CASES_TRIED_ALONE = 3  # the smallest of those that got a wrong answer
# A game's parts, such as its rows, are divided into pieces, whose number doubles each time. When it
# is four times the number of parts, pieces of a single part have surely been tried.
_MOST_PIECES_PER_PART = 4
_PIECES_AFTER_SUCCESS = (1, 2, 4)  # the whole, halves and quarters


class _OutOfTimeError(Exception):
    pass


class Shrinker:
    """Tries simpler and simpler inputs. `best` is always the simplest that is known to fail.

    `attempt` runs the solution on an input, which is within the limits and simpler than `best`. It
    returns None unless the solution fails as it first did. If it does, `attempt` returns the
    *suspects*: the indices of the cases with a wrong answer, of which there may be none.
    """

    def __init__(
        self,
        games: list[Game],
        suspects: list[int],
        attempt: Callable[[list[Game]], list[int] | None],
        limits: Limits,
    ) -> None:
        self.best = games
        self._best_complexity = edits.complexity(games)
        self._suspects = suspects
        self._attempt = attempt
        self._limits = limits
        self._tried: set[bytes] = set()
        self._values_matter = False  # whether the failure is lost when the values are ranked
        self._deadline = 0.0

    def shrink(self, seconds: float) -> bool:
        """Return True if it ends because no edit helps, and False if the time runs out."""
        self._deadline = time.monotonic() + seconds
        try:
            has_helped = True
            while has_helped:
                self._isolate_a_case()
                self._drop_cases()
                self._rename_values()
                has_helped = self._reduce(edits.REDUCTIONS)
                if not has_helped:
                    has_helped = self._reduce(edits.LAST_RESORTS)
        except _OutOfTimeError:
            return False
        return True

    def _isolate_a_case(self) -> None:
        inputs = [[self.best[case]] for case in self._suspects]
        for alone in sorted(inputs, key=edits.count_numbers)[:_CASES_TRIED_ALONE]:
            if self._try(alone):
                return

    def _drop_cases(self) -> None:
        """Drop ever shorter runs of cases.

        A case may fail only after certain others, through what they leave in the solution's arrays.
        """
        pieces = 2
        while pieces <= 2 * len(self.best):
            for piece in _slices(len(self.best), pieces):
                self._try(self.best[: piece.start] + self.best[piece.stop :])
            pieces *= 2

    def _rename_values(self) -> None:
        """Make the values few and small, and note whether the bug depends on what they are."""
        self._try([edits.with_one_filler(game) for game in self.best])
        self._try(edits.ranked(self.best))
        self._values_matter = edits.ranked(self.best) != self.best
        if self._values_matter and len(self.best) == 1:
            for game in edits.drawn_together(self.best[0]):
                if self._try([game]):
                    break

    def _reduce(self, reductions: tuple[edits.Reduction, ...]) -> bool:
        """Try each reduction with ever smaller slices until a size helps. Say whether one did."""
        before = self.best
        most_pieces = _MOST_PIECES_PER_PART * edits.count_numbers(before)
        pieces = 1
        while self.best is before and pieces <= most_pieces:
            for case in range(len(before)):
                for reduction in reductions:
                    has_helped = self._sweep(case, reduction, pieces)
                    # Stay with a reduction that helps. Starting over would retry all the others
                    # for each halving of the board.
                    while has_helped:
                        has_helped = any(
                            self._sweep(case, reduction, few) for few in _PIECES_AFTER_SUCCESS
                        )
            pieces *= 2
        return self.best is not before

    def _sweep(self, case: int, reduction: edits.Reduction, pieces: int) -> bool:
        """Divide one case's parts into pieces, and try to do without each. Say if any could go."""
        before = self.best
        count = reduction.count(self.best[case])
        if pieces > _MOST_PIECES_PER_PART * count:
            return False
        for piece in _slices(count, pieces):
            smaller = reduction.without(self.best[case], piece)
            if smaller.sequence.size == 0 or smaller.matrix.size == 0:
                continue
            games = self.best.copy()
            games[case] = smaller
            if not self._values_matter:
                # Values may not exceed n * m, so a smaller board may need smaller ones. The ranked
                # game is tried first. If that no longer fails, the unranked one is tried.
                still_fails = self._try(edits.ranked(games))
                if still_fails:
                    continue
            self._try(games)
        return self.best is not before

    def _try(self, games: list[Game]) -> bool:
        """Attempt an input if it is new and simpler. Say whether it has become the best."""
        if time.monotonic() > self._deadline:
            raise _OutOfTimeError
        if not games:
            return False
        games = [edits.fitted(game, self._limits) for game in games]
        complexity = edits.complexity(games)
        if complexity >= self._best_complexity:
            return False
        fingerprint = _fingerprint(games)
        if fingerprint in self._tried:
            return False
        self._tried.add(fingerprint)

        suspects = self._attempt(games)
        if suspects is None:
            return False
        self.best = games
        self._best_complexity = complexity
        self._suspects = suspects
        return True


def _fingerprint(games: list[Game]) -> bytes:
    digest = hashlib.sha256()
    for sequence, matrix in games:
        digest.update(b"%d %d %d " % (len(sequence), *matrix.shape))
        digest.update(sequence.tobytes() + matrix.tobytes())
    return digest.digest()


def _slices(count: int, pieces: int) -> Iterator[slice]:
    """Slices that divide `count` parts into about `pieces` pieces, the last piece first.

    Their length is a power of two, because dropping an even number of moves keeps a chain's winner.
    """
    size = _power_of_two_at_most(max(1, count // pieces))
    for stop in range(count, 0, -size):
        yield slice(max(0, stop - size), stop)


def _power_of_two_at_most(number: int) -> int:
    return 1 << (number.bit_length() - 1)
