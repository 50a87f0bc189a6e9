"""The kinds of game that `generate` makes. Their names are stable; their contents may improve."""

from collections.abc import Callable
from typing import Literal

from subtangle._game import Game
from subtangle._testdata import chains, colliding, crowded
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice

FamilyName = Literal[
    "chain", "repeats", "dense", "near-miss", "thin", "extreme", "random", "largest", "many"
]
Family = Callable[[Dice, Budget], Game]

_TINY = 4


def dense(dice: Dice, budget: Budget) -> Game:
    if budget.full and crowded.fits(budget):
        return crowded.crowded(dice.choice(list(crowded.SEARCHES.values())), dice, budget)
    return chains.bands(dice, budget)


def repeats(dice: Dice, budget: Budget) -> Game:
    if budget.full and crowded.fits(budget) and dice.one_in(2):
        return crowded.crowded(dice.choice(list(crowded.REPEATS.values())), dice, budget)
    return chains.repeats(dice, budget)


def extreme(dice: Dice, budget: Budget) -> Game:
    if budget.full and colliding.fits(budget) and dice.one_in(2):
        return colliding.colliding(dice.choice(colliding.BUCKET_COUNTS), dice, budget)
    return chains.extreme(dice, budget)


def mix(dice: Dice, budget: Budget) -> Game:
    kinds = [*[chains.chain] * 3, *[repeats] * 2, dense, extreme]
    return dice.choice([*kinds, chains.near_miss, chains.thin, chains.uniform])(dice, budget)


def many(dice: Dice, budget: Budget) -> Game:
    """Games of every kind, and tiny unless they are to be full."""
    if budget.full:
        return mix(dice, budget)
    return mix(
        dice, budget._replace(side=min(budget.side, _TINY), length=min(budget.length, _TINY))
    )


FAMILIES: dict[str, Family] = {
    "chain": chains.chain,
    "repeats": repeats,
    "dense": dense,
    "near-miss": chains.near_miss,
    "thin": chains.thin,
    "extreme": extreme,
    "random": chains.uniform,
    "largest": chains.largest,
    "many": many,
}
