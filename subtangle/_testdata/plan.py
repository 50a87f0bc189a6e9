"""The inputs that `suite` writes and `stress` runs, roughly the smallest first."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count, cycle
from typing import NamedTuple

from subtangle._game import Game
from subtangle._limits import Limits
from subtangle._player import Player
from subtangle._testdata import colliding, fixed, leftovers, oblong, painting, staircases
from subtangle._testdata.antidiagonals import forks
from subtangle._testdata.budget import Budget
from subtangle._testdata.crowded import full_board
from subtangle._testdata.dice import Dice
from subtangle._testdata.families import (
    FAMILIES,
    MIX,
    SLOW_TO_SEARCH,
    SLOW_WITH_FEW_VALUES,
    SLOW_WITHOUT_THE_CUT,
    Family,
)
from subtangle._testdata.generate import build


class Batch(NamedTuple):
    """One input, made only when it is wanted."""

    name: str
    games: Callable[[], list[Game]]


def fixed_batches(limits: Limits, max_size: int | None = None) -> Iterator[Batch]:
    """The inputs that are the same for every seed."""
    sources = {
        "samples": fixed.samples(limits),
        "traps": fixed.traps(),
        "exhaustive": fixed.exhaustive(),
    }
    for name, games in sources.items():
        yield from _packed(name, ([game] for game in games), limits, limits.side_within(max_size))


def seeded_batches(
    limits: Limits, seed: object, max_size: int | None = None, more_mixes: bool = False
) -> Iterator[Batch]:
    """`more_mixes` adds small inputs that a suite has no room for, and changes none of the rest."""
    side = limits.side_within(max_size)
    if side == 1:  # There is only one game of size 1, and the traps have it.
        return
    plan = _Plan(limits, seed, side)
    yield from plan.mixes()
    if more_mixes:
        yield from _Plan(limits, (seed, "more"), side).mixes()
    yield from plan.medium()
    yield from plan.leftovers()
    yield from plan.choices()
    yield from plan.slow()
    yield from plan.large()


class _Plan:
    def __init__(self, limits: Limits, seed: object, side: int) -> None:
        self._limits, self._side = limits, side
        self._seeds = ((seed, number) for number in count())
        self._winners = cycle(Player)  # for inputs of one case

    def mixes(self) -> Iterator[Batch]:
        """Most mistakes of logic show at a side of 4 or 5, so those come twice."""
        sides = (3, 4, 4, 5, 5, 6, 8, 12, 20, 40)
        for side in [*(side for side in sides if side < self._side), self._side][: len(sides)]:
            yield self._seeded(f"mix-{side}", partial(self._mix, side))

    def medium(self) -> Iterator[Batch]:
        """Boards just past 2^8 or 2^16 cells or 2^8 turns, so that such a failure starts small."""
        yield self._batch("many", 4, self._limits.cases, full=False)
        yield self._batch("extreme", 20)
        yield self._batch("thin", self._side, cases=60)
        yield self._batch("mix", 100, family=MIX)
        yield self._batch("extreme", 300)
        yield self._batch("chain", 300)
        yield self._batch("repeats", 300)

    def leftovers(self) -> Iterator[Batch]:
        limits, side, dice = self._limits, self._side, Dice(next(self._seeds))
        if side < leftovers.LEAST_SIDE:
            return
        lengths = [side, *(length for length in (1024, 256, 128, 64) if length < side)]
        runs = ([leftovers.long_sequence(dice, length)] for length in lengths)
        yield from _packed("long-sequences", runs, limits, side)
        for name, by_columns in (("stale-rows", False), ("stale-columns", True)):
            yield from _packed(name, leftovers.sides(dice, side, by_columns), limits, side)
        length = min(side, limits.value, limits.total_length - 1)
        yield Batch("stale-entry", partial(leftovers.last_entry, length))

        # A pair shares the limits, so each of its games gets half.
        most_moves = min(side, limits.value - 1, limits.total_length // 2)
        runs = (
            leftovers.turns(dice, moves, keeps_length)
            for moves in leftovers.falling(dice, most_moves, 2)
            for keeps_length in (False, True)
        )
        yield from reversed(list(_packed("stale-turns", runs, limits, side)))
        most_cells = min(side * side, limits.total_cells // 2)
        runs = (
            leftovers.values(dice, limits, side, cells)
            for cells in list(leftovers.falling(dice, most_cells, leftovers.LEAST_SIDE**2))[::2]
        )
        yield from reversed(list(_packed("stale-values", runs, limits, side)))

    def choices(self) -> Iterator[Batch]:
        if self._side >= staircases.LEAST_SIDE:
            yield self._batch("choice", 100, cases=40, full=False)
            for name, make in staircases.inputs(self._limits, self._side):
                yield self._seeded(name, make)

    def slow(self) -> Iterator[Batch]:
        side = self._side
        budget = Budget(self._limits, side, side, side * side, Player.TSOVAK, full=True)
        if painting.fits(budget):
            # A search with no memo takes for ever on this board, and two of them fit E1's limits.
            yield self._batch("forks", 200, 2, family=_family_of(forks))
            painters = SLOW_TO_SEARCH + SLOW_WITHOUT_THE_CUT
            if self._limits.value < side:  # Few values leave few turns, and other worst cases.
                painters += SLOW_WITH_FEW_VALUES
            for (name, painter), winner in zip(painters, cycle(Player)):
                yield self._batch(name, side, 1, winners=[winner], family=_family_of(painter))
        if colliding.fits(budget):
            for buckets in colliding.BUCKET_COUNTS:
                family = Family(partial(colliding.colliding, buckets))
                yield self._batch(f"colliding-mod-{buckets}", side, 1, family=family)

    def large(self) -> Iterator[Batch]:
        limits, side = self._limits, self._side
        if side >= oblong.LEAST_SIDE:
            yield self._seeded(f"oblong-{side}", lambda dice: oblong.twins(dice, limits, side))
        # Their values are long, so these three are smaller, to keep a suite under 245 MB.
        yield self._batch("random", 750, cases=1)
        yield self._batch("dense", 1000, cases=1)
        yield self._batch("near-miss", 1030, cases=1)
        yield self._batch("extreme", side, cases=1)
        # The longest sequence leaves no room for a second case, and Narek wins a chain that long.
        yield self._batch("largest", side, 1, winners=[Player.NAREK])
        # The second board holds every value but the one that is asked for, so a solution that
        # takes any other value for that one gives Tsovak a move.
        yield self._batch("largest", side, 2, winners=[Player.TSOVAK, Player.NAREK])
        if side >= painting.LEAST_SIDE:
            # Tsovak takes the last cell. A win for Narek would need a cell of another value.
            family = _family_of(full_board)
            yield self._batch("full-board", side, 1, winners=[Player.TSOVAK], family=family)

    def _mix(self, side: int, dice: Dice) -> list[Game]:
        """As many games as one input has room for."""
        pairs = (build(dice, self._limits, MIX, 2, side) for _ in count())
        return next(_packed("mix", pairs, self._limits, side)).games()

    def _batch(
        self,
        name: str,
        side: int,
        cases: int | None = None,
        full: bool = True,
        winners: Sequence[Player] = (),
        family: Family | None = None,
    ) -> Batch:
        """By default, of the family called `name`, with as many cases as fit at that side."""
        # The games against slow solutions have inputs of their own.
        family = family or FAMILIES[name]._replace(against_slow=None)
        limits, side = self._limits, min(side, self._side)
        cases = cases or max(1, min(limits.total_length // side, limits.total_cells // side**2))
        if cases == 1:
            winners = winners or [next(self._winners)]
        return self._seeded(
            f"{name}-{side}", lambda dice: build(dice, limits, family, cases, side, full, winners)
        )

    def _seeded(self, name: str, make: Callable[[Dice], list[Game]]) -> Batch:
        seed = next(self._seeds)
        return Batch(name, lambda: make(Dice(seed)))


def _family_of(painter: painting.Painter) -> Family:
    return Family(partial(painting.painted_game, painter))


def _packed(name: str, runs: Iterable[list[Game]], limits: Limits, side: int) -> Iterator[Batch]:
    """Fills one input after another with the runs that are allowed. A run is never split."""
    games: list[Game] = []
    length = cells = 0
    for run in runs:
        if any(max(len(a), *b.shape) > side or b.max() > limits.value for a, b in run):
            continue
        more_length, more_cells = sum(len(a) for a, _ in run), sum(b.size for _, b in run)
        if length + more_length > limits.total_length or cells + more_cells > limits.total_cells:
            yield Batch(name, games.copy)
            games, length, cells = [], 0, 0
        games += run
        length, cells = length + more_length, cells + more_cells
    if games:
        yield Batch(name, games.copy)
