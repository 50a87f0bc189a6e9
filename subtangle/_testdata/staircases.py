"""The inputs of a suite against a solution that tries only a third of a long staircase's steps.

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

Maker = Callable[[Dice], list[Game]]

LEAST_SIDE = 12  # The mixes have enough smaller games.

# A solution may keep up to half of a late game's steps, as _LATE explains. One that keeps steps at
# both ends finds the winners there, so one more winner lies where it does not look. Here are three
# such solutions, with an x for each step that they keep, and the two places that escape them all:
#
#                                        top                bottom
#     both ends and the middle           xxxx......xxxx......xxxx
#     mostly the top end                 xxxxxxxxx............xxx
#     mostly the bottom end              xxx............xxxxxxxxx
#                                                 ^    ^
#                                               2/5    3/5
_ABOVE_MIDDLE = 2 / 5
_BELOW_MIDDLE = 3 / 5
_LEEWAY = 1 / 100  # The seed moves such a step down by up to this share, to try other steps too.
# A solution that keeps a random third of the steps has all of these twelve once in 3^12 games.
_AT_EACH_END = 6
# On a short staircase each end gets no more than this share, or the rest would be too short.
_SHARE_OF_AN_END = 1 / 16


class _Aim(NamedTuple):
    """A staircase that is as long as its turn allows."""

    mover: Player
    # The share of the largest side that is left on its turn. The less it is, the later that turn.
    room: float
    # After turn 0, the steps at both ends win. This is how far down one more winning step lies,
    # from 0 at the top to 1 at the bottom, or None if there is no such step.
    inner_winner: float | None


# A solution may be exact for its first turns. A fifteenth of the side is 100 of them, and costs the
# staircase little.
_AFTER_THE_FIRST_TURNS = 14 / 15
# These share one input.
_EARLY = (
    # The opening can have only one winning step, so it gets two games.
    _Aim(Player.TSOVAK, room=1, inner_winner=0),
    _Aim(Player.TSOVAK, room=1, inner_winner=_BELOW_MIDDLE),
    # With no winner between the ends, a player has nearly all steps open, and only one end wins.
    _Aim(Player.NAREK, room=_AFTER_THE_FIRST_TURNS, inner_winner=None),
    _Aim(Player.TSOVAK, room=_AFTER_THE_FIRST_TURNS, inner_winner=None),
)
# Each has two thirds of the room of the one before. So a solution that starts just too late for one
# game, and keeps a third of the steps from there on, keeps half of them in the next.
_LATE = (
    _Aim(Player.TSOVAK, room=_AFTER_THE_FIRST_TURNS, inner_winner=_BELOW_MIDDLE),
    _Aim(Player.NAREK, room=2 / 3, inner_winner=_ABOVE_MIDDLE),
    _Aim(Player.TSOVAK, room=(2 / 3) ** 2, inner_winner=_BELOW_MIDDLE),
    _Aim(Player.TSOVAK, room=(2 / 3) ** 3, inner_winner=_ABOVE_MIDDLE),
)
# A suite has no room to go on in that way, so one more game stands for the last 100 turns.
_LATEST = _Aim(Player.NAREK, room=1 / 15, inner_winner=_BELOW_MIDDLE)


def inputs(limits: Limits, side: int) -> Iterator[tuple[str, Maker]]:
    """The name of each input and a function that makes it, the smallest first."""
    shared_side = min(side, isqrt(limits.total_cells // len(_EARLY)))
    yield f"choice-{shared_side}", partial(_aimed, _EARLY, limits, side=shared_side, largest=side)

    # With few values, those run out before any turn is late. One game for each player is enough.
    has_late_turns = limits.value > side
    name = f"choice-{side}"
    for aim in _LATE if has_late_turns else _LATE[:2]:
        yield name, partial(_aimed, (aim,), limits, side=side, largest=side)
    yield name, partial(_two_staircases if has_late_turns else _on_the_edges, limits, side)


def _aimed(
    aims: tuple[_Aim, ...], limits: Limits, dice: Dice, *, side: int, largest: int
) -> list[Game]:
    """A game for each aim. The sides are as in `_staircase_for`."""
    staircases = [_staircase_for(aim, limits, dice, side=side, largest=largest) for aim in aims]
    return [game_of(staircase, limits, (side, side), dice) for staircase in staircases]


def _two_staircases(limits: Limits, side: int, dice: Dice) -> list[Game]:
    """A game for the latest turns, with a short staircase a little before its long one.

    A solution that keeps very few moves drops the opponent's too, and the two mistakes can cancel
    out in all the other games. That takes a solution that keeps at most 12 moves, the number of
    winners at both ends. So here 12 losing steps on each side hide the one winning move, and all
    the moves before it are forced.
    """
    reach = min(2 * _AT_EACH_END, int(side * _LATEST.room / 2))
    staircase = _staircase_for(_LATEST, limits, dice, side=side - reach, largest=side)
    game = game_of(staircase, limits, (side - reach, side - reach), dice)
    # A forced move must follow the short staircase, so that comes two of the mover's turns earlier.
    return [with_losing_steps(game, staircase.turn - 4, reach)]


def _on_the_edges(limits: Limits, side: int, dice: Dice) -> list[Game]:
    """A staircase on the last turn that can matter when there are few values.

    No value is left for blank cells, so only the two steps on the board's edges win.
    """
    turn = limits.value - 2
    steps = side - turn
    staircase = Staircase(turn, steps, winners=[0, steps - 1])
    return [game_of(staircase, limits, (side, side), dice)]


def _staircase_for(aim: _Aim, limits: Limits, dice: Dice, *, side: int, largest: int) -> Staircase:
    """The staircase for a board of that `side`. A suite's `largest` side decides what is late."""
    turns = range(last_turn(limits, (side, side)) + 1)
    own_turns = [turn for turn in turns if player_of(turn) == aim.mover]
    late_enough = [turn for turn in own_turns if largest - turn <= aim.room * largest]
    turn = late_enough[0] if late_enough else own_turns[-1]
    steps = side - turn - 1

    winners: set[int] = set()
    if turn > 0:  # The opening can have only one winning step.
        at_each_end = min(_AT_EACH_END, 1 + int(steps * _SHARE_OF_AN_END))
        winners.update(range(at_each_end), range(steps - at_each_end, steps))
    if aim.inner_winner is not None:
        winners.add(int(aim.inner_winner * steps) + dice.between(0, int(_LEEWAY * steps)))
    return Staircase(turn, steps, sorted(winners))
