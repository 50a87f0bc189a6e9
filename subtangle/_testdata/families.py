"""The kinds of game that `generate` makes. Their names are stable; their contents may improve."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from subtangle._game import Game
from subtangle._testdata import antidiagonals, chains, choices, colliding, crowded, painting
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice

FamilyName = Literal[
    "chain",
    "choice",
    "repeats",
    "dense",
    "near-miss",
    "thin",
    "extreme",
    "random",
    "largest",
    "many",
]

_TINY = 4
_MIXED = ["chain"] * 3 + ["repeats"] * 2
_MIXED += ["choice", "dense", "extreme", "near-miss", "thin", "random"]

# The painters, with the names of their inputs in a suite. There the players win them in turn, and
# the two of a pair catch the same solutions. So one that gives up and guesses is wrong on either.
SLOW_TO_SEARCH: list[tuple[str, painting.Painter]] = [
    ("own-replies", antidiagonals.own_replies_deep),
    ("own-replies", antidiagonals.own_replies_wide),
    ("side-by-side", antidiagonals.side_by_side),
    ("side-by-side", antidiagonals.side_by_side),
    ("reply-last", crowded.reply_last),
    ("reply-inside", crowded.reply_inside),
    ("reply-inside-transposed", painting.transposed(crowded.reply_inside)),
    ("reply-last-transposed", painting.transposed(crowded.reply_last)),
    ("reply-never", crowded.reply_never),
    ("reply-never", crowded.reply_never),
]
SLOW_WITH_FEW_VALUES: list[tuple[str, painting.Painter]] = [
    ("winners-last", antidiagonals.winners_last),
    ("winners-last", antidiagonals.winners_last_but_no_opening),
    ("winners-last-transposed", painting.transposed(antidiagonals.winners_last)),
    ("winners-last-transposed", painting.transposed(antidiagonals.winners_last_but_no_opening)),
    ("two-corners", crowded.two_corners),
    ("two-corners", crowded.two_corners),
    ("every-other-turn", crowded.every_other_turn),
]
SLOW_WITHOUT_THE_CUT: list[tuple[str, painting.Painter]] = [
    ("one-value", crowded.one_value),
    ("one-value", crowded.one_value),
    ("diagonal", crowded.diagonal),
    ("few-values", crowded.few_values),
]


class Family(NamedTuple):
    make: Callable[[Dice, Budget], Game]
    # At full size, a game against slow solutions may take the place of the usual one.
    against_slow: Callable[[Dice, Budget], Game | None] | None = None
    usual_cases: int | None = 20  # None is as many as the limits allow.
    first_takes_most: bool = False  # Otherwise the cases share the limits equally.

    def draw(self, dice: Dice, budget: Budget) -> Game:
        game = self.against_slow(dice, budget) if self.against_slow and budget.full else None
        return self.make(dice, budget) if game is None else game


def _slow_to_search(dice: Dice, budget: Budget) -> Game | None:
    if not painting.fits(budget):
        return None
    return painting.painted_game(dice.choice(SLOW_TO_SEARCH)[1], dice, budget)


def _slow_without_the_cut(dice: Dice, budget: Budget) -> Game | None:
    if not (painting.fits(budget) and dice.one_in(2)):
        return None
    return painting.painted_game(dice.choice(SLOW_WITHOUT_THE_CUT)[1], dice, budget)


def _slow_to_hash(dice: Dice, budget: Budget) -> Game | None:
    if not (colliding.fits(budget) and dice.one_in(2)):
        return None
    return colliding.colliding(dice.choice(colliding.BUCKET_COUNTS), dice, budget)


def _mix(dice: Dice, budget: Budget) -> Game:
    return FAMILIES[dice.choice(_MIXED)].draw(dice, budget)


def _many(dice: Dice, budget: Budget) -> Game:
    """Games of every kind, and tiny unless they are to be full."""
    tiny = budget._replace(side=min(budget.side, _TINY), length=min(budget.length, _TINY))
    return _mix(dice, budget if budget.full else tiny)


MIX = Family(_mix)
FAMILIES = {
    "chain": Family(chains.chain),
    "choice": Family(choices.choice),
    "repeats": Family(chains.repeats, against_slow=_slow_without_the_cut),
    "dense": Family(chains.dense, against_slow=_slow_to_search),
    "near-miss": Family(chains.near_miss),
    "thin": Family(chains.thin),
    "extreme": Family(chains.extreme, against_slow=_slow_to_hash),
    "random": Family(chains.random),
    "largest": Family(chains.largest, usual_cases=2, first_takes_most=True),
    "many": Family(_many, usual_cases=None),
}
