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
    chosen_family = MIX if family is None else FAMILIES[family]
    if cases is None:
        cases = chosen_family.usual_cases or bounds.cases
    count = _integer(cases, "cases")
    if not 1 <= count <= bounds.cases:
        raise ValueError(
            f"cases must be 1 to {bounds.cases} under the {limits} limits, not {cases}"
        )
    side = bounds.side if max_size is None else min(_integer(max_size, "max_size"), bounds.side)
    if side < 1:
        raise ValueError(f"max_size must be at least 1, not {max_size}")
    dice = Dice(_integer(seed, "seed"))
    return draw_games(dice, bounds, chosen_family, count, side, full)


def draw_games(
    dice: Dice,
    limits: Limits,
    family: Family,
    cases: int,
    side: int,
    full: bool = False,
    winners: Sequence[Player] = (),
) -> list[Game]:
    """The games of one input, with l, n and m up to `side`.

    With `full`, each is as large as its share of the limits allows. `winners` may name one for each
    case. Otherwise each player is to win half of them.
    """
    length_left = limits.total_length
    cells_left = limits.total_cells
    games: list[Game] = []
    for winner in winners or _balanced_winners(dice, cases):
        cases_left = cases - len(games)
        if family.first_takes_most and not games:
            # It leaves one value and one cell for each of the other cases.
            length = length_left - (cases_left - 1)
            cells = cells_left - (cases_left - 1)
        else:
            length = length_left // cases_left
            cells = cells_left // cases_left
        budget = Budget(limits, min(side, length), side, cells, winner, full)
        game = _draw_for_the_winner(family, dice, budget)
        games.append(game)
        length_left -= len(game.sequence)
        cells_left -= game.matrix.size
    return games


def _balanced_winners(dice: Dice, cases: int) -> list[Player]:
    """A winner for each case, in random order. Neither player has more than one case extra."""
    players = dice.sample(list(Player), 2)  # The first gets the odd case.
    in_turn = [players[case % 2] for case in range(cases)]
    return dice.sample(in_turn, cases)


def _draw_for_the_winner(family: Family, dice: Dice, budget: Budget) -> Game:
    """A family only aims at a winner, so it gets a few tries. On 1 x 1, Narek cannot win at all."""
    for _ in range(_MOST_TRIES):
        game = family.draw(dice, budget)
        if solve(*game) == budget.winner:
            break
    return game


def _integer(value: SupportsIndex, name: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}") from None
