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
from subtangle._testdata.generate import draw_games
from subtangle._testdata.purposes import purpose_of

# Most mistakes of logic show at a side of 4 or 5, so those come twice.
_SIDES_OF_MIXES = (3, 4, 4, 5, 5, 6, 8, 12, 20, 40)
_LENGTHS_THAT_OVERFLOW = (1024, 256, 128, 64)  # Each is 0 when it is kept in too few bits.


class Batch(NamedTuple):
    """One input, made only when it is wanted."""

    name: str
    games: Callable[[], list[Game]]
    purpose: str | None = None  # what it is built to catch, unless it is the user's own


def fixed_batches(limits: Limits, max_size: int | None = None) -> Iterator[Batch]:
    """The inputs that are the same for every seed."""
    sources = {
        "samples": fixed.samples(limits),
        "traps": fixed.traps(),
        "exhaustive": fixed.exhaustive(),
    }
    for name, games in sources.items():
        groups = ([game] for game in games)
        yield from _packed(name, groups, limits, limits.side_within(max_size))


def seeded_batches(
    limits: Limits, seed: object, max_size: int | None = None, more_mixes: bool = False
) -> Iterator[Batch]:
    """The inputs that depend on the seed.

    `more_mixes` adds small ones that a suite has no room for, and changes none of the rest.
    """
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
    """Each method lists one group of inputs, with l, n and m up to `side`.

    An input's dice depend on how many inputs came before it. So a new one in the middle changes the
    games of all later ones.
    """

    def __init__(self, limits: Limits, seed: object, side: int) -> None:
        self._limits = limits
        self._side = side
        self._seeds = ((seed, number) for number in count())
        self._winners = cycle(Player)  # for inputs of one case

    def mixes(self) -> Iterator[Batch]:
        """Small games of all families."""
        sides = [side for side in _SIDES_OF_MIXES if side < self._side]
        if len(sides) < len(_SIDES_OF_MIXES):  # One mix stands in for those that are too large.
            sides.append(self._side)
        for side in sides:
            yield self._seeded(f"mix-{side}", partial(self._mix, side))

    def medium(self) -> Iterator[Batch]:
        """Games just large enough to overflow 8 or 16 bits, so that this shows on a small input."""
        yield self._drawn("many", side=4, cases=self._limits.cases, full=False)
        yield self._drawn("extreme", side=20)
        yield self._drawn("thin", side=self._side, cases=60)
        yield self._drawn("mix", side=100, family=MIX)
        yield self._drawn("extreme", side=300)
        yield self._drawn("chain", side=300)
        yield self._drawn("repeats", side=300)

    def leftovers(self) -> Iterator[Batch]:
        """Cases that go wrong if an array is not cleared, or a length is kept in too few bits."""
        limits = self._limits
        side = self._side
        dice = Dice(next(self._seeds))
        if side < leftovers.LEAST_SIDE:
            return
        lengths = [side] + [length for length in _LENGTHS_THAT_OVERFLOW if length < side]
        singles = ([leftovers.long_sequence(dice, length)] for length in lengths)
        yield from _packed("long-sequences", singles, limits, side)
        by_rows = leftovers.pairs_of_thin_boards(dice, side, by_columns=False)
        yield from _packed("stale-rows", by_rows, limits, side)
        by_columns = leftovers.pairs_of_thin_boards(dice, side, by_columns=True)
        yield from _packed("stale-columns", by_columns, limits, side)
        length = min(side, limits.value, limits.total_length - 1)
        yield _batch("stale-entry", partial(leftovers.pair_by_last_value, length))

        # A pair shares the limits, so each of its games gets half. The pairs are made from the
        # largest down, and their inputs are reversed because the plan has the smallest first.
        most_moves = min(side, limits.value - 1, limits.total_length // 2)
        by_turns = (
            leftovers.pair_by_turn(dice, moves, keeps_length)
            for moves in leftovers.falling(dice, most_moves, least=2)
            for keeps_length in (False, True)
        )
        yield from reversed(list(_packed("stale-turns", by_turns, limits, side)))
        most_cells = min(side * side, limits.total_cells // 2)
        sizes = list(leftovers.falling(dice, most_cells, least=leftovers.LEAST_SIDE**2))
        # Cells are the square of a side. So with every other size, the sides fall as the moves did.
        by_values = (leftovers.pair_by_value(dice, limits, side, cells) for cells in sizes[::2])
        yield from reversed(list(_packed("stale-values", by_values, limits, side)))

    def choices(self) -> Iterator[Batch]:
        """Games against a solution that tries only some of the moves."""
        if self._side >= staircases.LEAST_SIDE:
            yield self._drawn("choice", side=100, cases=40, full=False)
            for name, make in staircases.inputs(self._limits, self._side):
                yield self._seeded(name, make)

    def slow(self) -> Iterator[Batch]:
        """Games against a solution that is right but too slow."""
        side = self._side
        largest = Budget(
            self._limits, length=side, side=side, cells=side * side, winner=Player.TSOVAK, full=True
        )
        if painting.fits(largest):
            # A search with no memo takes for ever on this board, and two of them fit E1's limits.
            yield self._drawn("forks", side=200, cases=2, family=_family_of(forks))
            slow_games = SLOW_TO_SEARCH + SLOW_WITHOUT_THE_CUT
            if self._limits.value < side:  # Few values leave few turns, and other worst cases.
                slow_games += SLOW_WITH_FEW_VALUES
            for name, painter, winner in slow_games:
                yield self._painted(name, painter, winner)
        if colliding.fits(largest):
            for buckets in colliding.BUCKET_COUNTS:
                family = Family(partial(colliding.colliding, buckets))
                yield self._drawn(f"colliding-mod-{buckets}", side=side, cases=1, family=family)

    def large(self) -> Iterator[Batch]:
        """The other games on boards of the greatest size, or near it."""
        limits = self._limits
        side = self._side
        if side >= oblong.LEAST_SIDE:
            yield self._seeded(f"oblong-{side}", lambda dice: oblong.twins(dice, limits, side))
        # Their values are long, so these three are smaller, to keep a suite under 245 MB.
        yield self._drawn("random", side=750, cases=1)
        yield self._drawn("dense", side=1000, cases=1)
        yield self._drawn("near-miss", side=1030, cases=1)
        yield self._drawn("extreme", side=side, cases=1)
        # The longest sequence leaves no room for a second case, and Narek wins a chain that long.
        yield self._drawn("largest", side=side, cases=1, winners=[Player.NAREK])
        # The second board holds every value but the one that is asked for, so a solution that
        # takes any other value for that one gives Tsovak a move.
        yield self._drawn("largest", side=side, cases=2, winners=[Player.TSOVAK, Player.NAREK])
        if side >= painting.LEAST_SIDE:
            # Tsovak takes the last cell. A win for Narek would need a cell of another value.
            yield self._painted("full-board", full_board, Player.TSOVAK)

    def _mix(self, side: int, dice: Dice) -> list[Game]:
        """As many games as one input has room for, in pairs with one win for each player."""
        pairs = (draw_games(dice, self._limits, MIX, cases=2, side=side) for _ in count())
        first_input = next(_packed("mix", pairs, self._limits, side))
        return first_input.games()

    def _painted(self, name: str, painter: painting.Painter, winner: Player) -> Batch:
        """An input of one painted game of the greatest size."""
        family = _family_of(painter)
        return self._drawn(name, side=self._side, cases=1, winners=[winner], family=family)

    def _drawn(
        self,
        name: str,
        *,
        side: int,
        cases: int | None = None,
        full: bool = True,
        winners: Sequence[Player] = (),
        family: Family | None = None,
    ) -> Batch:
        """An input of a family's games. By default that is the family `name`, with all that fit."""
        limits = self._limits
        side = min(side, self._side)
        if family is None:  # The games against slow solutions have inputs of their own.
            family = FAMILIES[name]._replace(against_slow=None)
        if cases is None:
            cases = max(1, min(limits.total_length // side, limits.total_cells // side**2))
        if cases == 1 and not winners:
            winners = [next(self._winners)]
        return self._seeded(
            f"{name}-{side}",
            lambda dice: draw_games(dice, limits, family, cases, side, full, winners),
        )

    def _seeded(self, name: str, make: Callable[[Dice], list[Game]]) -> Batch:
        """An input with dice of its own, so that it is the same whenever it is made."""
        seed = next(self._seeds)
        return _batch(name, lambda: make(Dice(seed)))


def _batch(name: str, games: Callable[[], list[Game]]) -> Batch:
    return Batch(name, games, purpose_of(name))


def _family_of(painter: painting.Painter) -> Family:
    return Family(partial(painting.painted_game, painter))


def _packed(name: str, groups: Iterable[list[Game]], limits: Limits, side: int) -> Iterator[Batch]:
    """Fill one input after another with groups of games, and never split a group.

    A group is left out if one of its games is larger than `side`, or has too great a value.
    """
    games: list[Game] = []
    length = 0
    cells = 0
    for group in groups:
        if not all(_is_allowed(game, limits, side) for game in group):
            continue
        more_length = sum(len(game.sequence) for game in group)
        more_cells = sum(game.matrix.size for game in group)
        if length + more_length > limits.total_length or cells + more_cells > limits.total_cells:
            yield _batch(name, games.copy)
            games = []
            length = 0
            cells = 0
        games += group
        length += more_length
        cells += more_cells
    if games:
        yield _batch(name, games.copy)


def _is_allowed(game: Game, limits: Limits, side: int) -> bool:
    greatest_size = max(len(game.sequence), *game.matrix.shape)
    return greatest_size <= side and int(game.matrix.max()) <= limits.value
