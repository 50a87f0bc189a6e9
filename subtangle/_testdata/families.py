"""The kinds of game that `generate` makes. Their names are stable; their contents may improve."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from subtangle._game import Game
from subtangle._player import Player
from subtangle._testdata import antidiagonals, chains, choices, colliding, crowded, painting
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice
from subtangle._testdata.painting import transposed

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

_TINY = 4  # the greatest l, n and m of the family "many"
# The families of the default mix. One that is named more often is drawn more often.
_MIXED = ["chain", "chain", "chain", "repeats", "repeats"]
_MIXED += ["choice", "dense", "extreme", "near-miss", "thin", "random"]


class SlowGame(NamedTuple):
    """A painter against slow solutions, with the name and the winner of its input in a suite."""

    name: str
    painter: painting.Painter
    winner: Player


_T = Player.TSOVAK
_N = Player.NAREK

# Most games come in pairs that are slow for the same solutions and have different winners. So a
# solution that gives up and guesses is wrong on one of the two.
SLOW_TO_SEARCH = [
    SlowGame("own-replies", antidiagonals.own_replies_deep, _T),
    SlowGame("own-replies", antidiagonals.own_replies_wide, _N),
    SlowGame("side-by-side", antidiagonals.side_by_side, _T),
    SlowGame("side-by-side", antidiagonals.side_by_side, _N),
    SlowGame("reply-last", crowded.reply_last, _T),
    SlowGame("reply-inside", crowded.reply_inside, _N),
    SlowGame("reply-inside-transposed", transposed(crowded.reply_inside), _T),
    SlowGame("reply-last-transposed", transposed(crowded.reply_last), _N),
    SlowGame("reply-never", crowded.reply_never, _T),
    SlowGame("reply-never", crowded.reply_never, _N),
]
SLOW_WITHOUT_THE_CUT = [
    SlowGame("one-value", crowded.one_value, _T),
    SlowGame("one-value", crowded.one_value, _N),
    SlowGame("diagonal", crowded.diagonal, _T),
    SlowGame("few-values", crowded.few_values, _N),
]
SLOW_WITH_FEW_VALUES = [
    SlowGame("winners-last", antidiagonals.winners_last, _T),
    SlowGame("winners-last", antidiagonals.winners_last_but_no_opening, _N),
    SlowGame("winners-last-transposed", transposed(antidiagonals.winners_last), _T),
    SlowGame("winners-last-transposed", transposed(antidiagonals.winners_last_but_no_opening), _N),
    SlowGame("two-corners", crowded.two_corners, _T),
    SlowGame("two-corners", crowded.two_corners, _N),
    SlowGame("every-other-turn", crowded.every_other_turn, _T),
]


class Family(NamedTuple):
    make: Callable[[Dice, Budget], Game]
    # At full size this is asked first, for a game against slow solutions. It may decline with None.
    against_slow: Callable[[Dice, Budget], Game | None] | None = None
    usual_cases: int | None = 20  # None is as many as the limits allow.
    first_takes_most: bool = False  # Otherwise the cases share the limits equally.

    def draw(self, dice: Dice, budget: Budget) -> Game:
        if self.against_slow and budget.full:
            game = self.against_slow(dice, budget)
            if game is not None:
                return game
        return self.make(dice, budget)


def _slow_to_search(dice: Dice, budget: Budget) -> Game | None:
    if not painting.fits(budget):
        return None
    return painting.painted_game(dice.choice(SLOW_TO_SEARCH).painter, dice, budget)


def _slow_without_the_cut(dice: Dice, budget: Budget) -> Game | None:
    if not (painting.fits(budget) and dice.one_in(2)):
        return None
    return painting.painted_game(dice.choice(SLOW_WITHOUT_THE_CUT).painter, dice, budget)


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
