"""`generate`: shares the limits out among the cases, and balances the winners."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from typing import SupportsIndex

from subtangle._game import Game
from subtangle._limits import Limits, LimitsName, limits_named
from subtangle._player import Player
from subtangle._solver.solve import solve
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice
from subtangle._testdata.families import FAMILIES, MIX, Family, FamilyName

_MOST_TRIES = 8


def generate(
    *,
    seed: SupportsIndex,
    limits: LimitsName | str = "hard",
    family: FamilyName | str | None = None,
    cases: SupportsIndex | None = None,
    max_size: SupportsIndex | None = None,
    full: bool = False,
) -> list[Game]:
    """Games that together are valid under the "easy" or "hard" limits, about half won by each.

    `family` is one kind of game, and None a mix of the first eight:

        "chain"      a planted chain of moves, with gaps, rival moves and decoys
        "choice"     a long staircase of legal moves, of which exactly one wins
        "repeats"    a sequence that returns to earlier values
        "dense"      a board that is crowded with the sequence's values
        "near-miss"  a last move in the row or the column of the one before
        "thin"       one to three rows or columns
        "extreme"    the least and greatest values, or values that collide in hash tables
        "random"     independent values
        "largest"    the longest chain on the largest board
        "many"       as many cases as the limits allow

    `max_size` bounds each of l, n and m. With `full`, each game is as large as that and its share
    of the limits allow. The same arguments give the same games on any platform, within one version
    of subtangle.
    """
    bounds = limits_named(limits)
    if family is not None and family not in FAMILIES:
        raise ValueError(f"family must be one of {', '.join(FAMILIES)}, not {family!r}")
    record = MIX if family is None else FAMILIES[family]
    if cases is None:
        cases = record.usual_cases or bounds.cases
    if not 1 <= _integer(cases, "cases") <= bounds.cases:
        raise ValueError(
            f"cases must be 1 to {bounds.cases} under the {limits} limits, not {cases}"
        )
    side = bounds.side if max_size is None else min(_integer(max_size, "max_size"), bounds.side)
    if side < 1:
        raise ValueError(f"max_size must be at least 1, not {max_size}")
    return build(Dice(_integer(seed, "seed")), bounds, record, operator.index(cases), side, full)


def build(
    dice: Dice,
    limits: Limits,
    family: Family,
    cases: int,
    side: int,
    full: bool = False,
    winners: Sequence[Player] = (),
) -> list[Game]:
    """With `full`, each game is as large as its share allows. `winners` has one for each case."""
    winners = winners or dice.sample((dice.sample(list(Player), 2) * cases)[:cases], cases)
    length, cells = limits.total_length, limits.total_cells
    games: list[Game] = []
    for wanted in winners:
        left = cases - len(games)
        if family.first_takes_most and not games:
            share = length - (left - 1), cells - (left - 1)
        else:
            share = length // left, cells // left
        budget = Budget(limits, min(side, share[0]), side, share[1], wanted, full)
        # A family only aims at a winner, and may miss. On a 1 x 1 board Narek cannot win at all.
        for _ in range(_MOST_TRIES):
            game = family.draw(dice, budget)
            if solve(*game) == wanted:
                break
        games.append(game)
        length, cells = length - len(game.sequence), cells - game.matrix.size
    return games


def _integer(value: SupportsIndex, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
