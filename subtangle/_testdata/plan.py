"""The inputs that `suite` writes and `stress` runs, smallest first."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from subtangle._game import Game
from subtangle._player import Player
from subtangle._testdata import fixed
from subtangle._testdata.dice import Dice
from subtangle._testdata.families import FAMILIES, mix
from subtangle._testdata.generate import build
from subtangle._testdata.limits import Limits


class Batch(NamedTuple):
    """One input, made only when it is wanted."""

    name: str
    games: Callable[[], list[Game]]


def plan(limits: Limits, seed: object, max_size: int | None, passes: int) -> list[Batch]:
    """`passes` is the number of mixed inputs at each small size."""
    most = min(max_size or limits.side, limits.side)
    batches = [
        Batch(name, games.copy)
        for name, source in (
            ("samples", fixed.samples(limits)),
            ("traps", fixed.traps()),
            ("exhaustive", fixed.exhaustive()),
        )
        for games in _packed(source, limits, most)
    ]

    def add(kind: str, side: int, cases: int, full: bool, winner: Player | None = None) -> None:
        dice, side = Dice((seed, len(batches))), min(side, most)
        family = FAMILIES.get(kind, mix)
        games = partial(build, dice, limits, family, cases, side, full, winner)
        batches.append(Batch(f"{kind}-{side}", games))

    def filling(side: int) -> int:
        return max(1, min(limits.total_length // side, limits.total_cells // side**2))

    for side in [3, 4, 5, 6, 8] * passes + [12, 20, 40] * passes:
        add("mix", side, filling(side), full=False)
    add("many", 4, limits.cases, full=False)
    # Boards that just pass 2^8 and 2^16 cells or 2^8 turns, so that such a failure starts small.
    add("extreme", 20, filling(20), full=True)
    add("thin", limits.side, 60, full=True)
    add("mix", 100, filling(100), full=True)
    for kind in ("extreme", "chain"):
        add(kind, 300, filling(300), full=True)
    for at, kind in enumerate(("random", "dense", "repeats", "near-miss", "extreme", "chain")):
        add(kind, limits.side, 1, full=True, winner=list(Player)[at % 2])
    for winner in Player:
        add("largest", limits.side, 1, full=True, winner=winner)
    add("largest", limits.side, 2, full=True)
    return batches


def _packed(games: Iterable[Game], limits: Limits, max_size: int) -> Iterator[list[Game]]:
    """The games that are allowed, in as few inputs as the sum of l permits."""
    batch: list[Game] = []
    length = 0
    for game in games:
        sequence, matrix = game
        if max(len(sequence), *matrix.shape) > max_size or matrix.max() > limits.value:
            continue
        if length + len(sequence) > limits.total_length:
            yield batch
            batch, length = [], 0
        batch.append(game)
        length += len(sequence)
    if batch:
        yield batch
