"""The inputs of a suite against a solution that keeps only a third of a long staircase.

Most of their games need a few steps at each end of the staircase, and one just off its middle. A
solution that keeps any run of up to half of the steps, or scattered ones, or some from each end,
loses one of those.

A solution may start to drop moves only on a late turn. But each turn spends a row and a column, so
a later staircase is shorter, and several games are needed to cover the turns.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import isqrt
from typing import NamedTuple

from subtangle._game import Game
from subtangle._limits import Limits
from subtangle._player import Player, player_of
from subtangle._testdata.choices import Staircase, game_of, last_turn, with_losing_steps
from subtangle._testdata.dice import Dice
from subtangle._testdata.families import FAMILIES
from subtangle._testdata.generate import build

Maker = Callable[[Dice], list[Game]]

_LEAST_SIDE = 12  # The mixes have enough smaller games.
_MIDDLE_SIDE, _MIDDLE_CASES = 100, 40
_LEEWAY = 1  # The seed moves the aimed step down by up to so many percent.


class _Aim(NamedTuple):
    """A staircase that is as long as its turn allows."""

    mover: Player
    turn: int  # in percent of the board's side, if there are enough values for so many turns
    winner: int | None  # the step that wins besides those at the ends, in percent of the way down


# These share one input. The opening can have only one winning step, so it gets two games.
_EARLY = (
    _Aim(Player.TSOVAK, 0, 0),
    _Aim(Player.TSOVAK, 0, 62),
    _Aim(Player.NAREK, 2, None),
    _Aim(Player.TSOVAK, 12, None),
)
_LATE = (
    _Aim(Player.TSOVAK, 7, 62),
    _Aim(Player.NAREK, 34, 40),
    _Aim(Player.TSOVAK, 56, 59),
    _Aim(Player.TSOVAK, 70, 40),
)
_LATEST = _Aim(Player.NAREK, 94, 62)
_ROWS_FOR_A_SIDE_STEP = 125  # So a full board has room for 12 on each side of a forced move.


def inputs(limits: Limits, side: int) -> Iterator[tuple[str, Maker]]:
    """Each with its name, the smallest first."""
    if side < _LEAST_SIDE:
        return
    middle, family = min(side, _MIDDLE_SIDE), FAMILIES["choice"]
    yield f"choice-{middle}", lambda dice: build(dice, limits, family, _MIDDLE_CASES, middle)
    shared = min(side, isqrt(limits.total_cells // len(_EARLY)))
    yield f"choice-{shared}", partial(_aimed, _EARLY, limits, shared)
    late: list[Maker] = [partial(_aimed, (aim,), limits, side) for aim in _LATE]
    # With few values no turn is very late, and the last that can matter has no value left for
    # blank cells. A step then wins only on the board's edge, unless there are no replies at all.
    if (turn := limits.value - 2) < side:
        on_the_edges = Staircase(turn, side - turn, [0, side - turn - 1])
        every_step = Staircase(turn, side - turn - 1, range(side - turn - 1))
        late += (partial(_alone, each, limits, side) for each in (on_the_edges, every_step))
    else:
        late.append(partial(_two_staircases, limits, side))
    yield from ((f"choice-{side}", make) for make in late)


def _aimed(aims: tuple[_Aim, ...], limits: Limits, side: int, dice: Dice) -> list[Game]:
    staircases = [_staircase_for(aim, limits, side, dice) for aim in aims]
    return [game_of(staircase, limits, (side, side), dice) for staircase in staircases]


def _two_staircases(limits: Limits, side: int, dice: Dice) -> list[Game]:
    """A solution that keeps very few moves drops the opponent's too, and so may pass all the rest.

    Here it first meets a short staircase, before and after which the opponent has little choice.
    """
    reach = side // _ROWS_FOR_A_SIDE_STEP
    staircase = _staircase_for(_LATEST, limits, side - reach, dice)
    game = game_of(staircase, limits, (side - reach, side - reach), dice)
    return [with_losing_steps(game, staircase.turn - 4, reach)]


def _staircase_for(aim: _Aim, limits: Limits, side: int, dice: Dice) -> Staircase:
    turns = range(1 if aim.turn else 0, last_turn(limits, (side, side)) + 1)
    own_turns = (turn for turn in turns if player_of(turn) == aim.mover)
    turn = min(own_turns, key=lambda turn: abs(100 * turn - side * aim.turn))
    steps = side - turn - 1
    at_each_end = min(dice.between(6, 10), 1 + steps // 16) if turn else 0
    winners = {*range(at_each_end), *range(steps - at_each_end, steps)}
    if aim.winner is not None:
        winners.add(dice.between(aim.winner * steps, (aim.winner + _LEEWAY) * steps) // 100)
    return Staircase(turn, steps, sorted(winners))


def _alone(staircase: Staircase, limits: Limits, side: int, dice: Dice) -> list[Game]:
    return [game_of(staircase, limits, (side, side), dice)]
