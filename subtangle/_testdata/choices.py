"""Games for a solution that tries only some of the moves: of a long staircase, one move wins.

Forced moves lead to the opponent's turn. Each of his moves leaves a stretch of the staircase open,
and each such stretch holds exactly one winning step. The next turn's value refutes all the others:

    . o . . . . . .      o  the opponent's moves
    . . . . . . s .      s  the steps that lose
    o . . . . W . x      W  the steps that win
    . . . . s . . .      x  the replies: one for the top step, and one for the three
    . . . s . . . .         steps between the winners
    . . s . . . . .
    . W . . . x . .

So one game can ask for several steps, and for one step at several ranks among the legal moves.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from subtangle._game import Game
from subtangle._limits import Limits
from subtangle._player import Player
from subtangle._testdata import chains
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice


class Staircase(NamedTuple):
    turn: int
    steps: int
    winners: Sequence[int]  # the winning steps, from the top. Turn 0 can have only one.
    # A solution that drops replies too takes losing steps for winners, and may be right by luck.
    has_many_replies: bool = False


def last_turn(limits: Limits, shape: tuple[int, int]) -> int:
    """The last with room for a staircase, and with values left for replies and blank cells."""
    return min(*shape, limits.top_value(*shape)) - 3


def choice(dice: Dice, budget: Budget) -> Game:
    """A staircase on any turn, with its winning steps anywhere."""
    shape = budget.shape(dice)
    first = int(budget.winner == Player.NAREK)
    last = min(last_turn(budget.limits, shape), budget.length - 2)
    if last < first:
        return chains.chain(dice, budget)
    if dice.one_in(2):  # An early turn leaves room for a long staircase.
        last = min(last, 3)
    turn = dice.choice(range(first, last + 1, 2))
    room = min(shape) - turn - 1
    steps = room if budget.full else dice.between(room // 2 + 1, room)
    count = min(steps, dice.choice([1, 1, 1, 2, 2, 3, steps])) if turn else 1
    winners = sorted(dice.sample(range(steps), count))
    staircase = Staircase(turn, steps, winners, has_many_replies=dice.one_in(2))
    sequence, matrix = game_of(staircase, budget.limits, shape, dice)
    # No move has a cell of the first value below and right of it, so these turns are never played.
    unplayed = sequence[:1].repeat(budget.length - len(sequence) if budget.full else 0)
    return Game(np.append(sequence, unplayed), matrix)


def game_of(staircase: Staircase, limits: Limits, shape: tuple[int, int], dice: Dice) -> Game:
    """The mover of the staircase's turn wins. Only a winning step may lie on the board's edge."""
    turn, steps, winners, _ = staircase
    # The staircase stops short of the last row and column if it can, to leave room for replies.
    rows, columns = (turn + _places(dice, max(steps, size - turn - 1), steps) for size in shape)
    columns = columns[::-1]
    has_losers = len(winners) < steps
    length = turn + 1 + has_losers
    top = limits.top_value(*shape)
    blank = dice.between(1, min(top, 9))  # One digit keeps the file small.
    others = dice.sample(range(1, top), min(length, top - 1))
    values = [value + (value >= blank) for value in others]
    # If the values run out, every blank cell is a reply, and only a step on the edge can win.
    values += [blank] * (length - len(values))

    matrix, forced = np.full(shape, blank, np.int32), range(turn - 1)
    matrix[forced, forced] = values[: len(forced)]
    matrix[rows, columns] = values[turn]
    for first, last in _stretches(staircase) if turn else []:
        matrix[rows[first] - 1, columns[last] - 1] = values[turn - 1]
    if has_losers:
        matrix[_replies(staircase, rows, columns, shape)] = values[-1]
    return Game(np.array(values, np.int32), matrix)


def with_losing_steps(game: Game, turn: int, reach: int) -> Game:
    """Adds so many on each side of a forced move of `game_of`, and as many rows and columns."""
    sequence, smaller = game
    blank, earlier, place = smaller[0, 1], np.arange(turn), turn + reach
    matrix = np.pad(smaller, (reach, 0), constant_values=blank)
    # The earlier moves keep their places, and the others have moved away from them.
    matrix[earlier + reach, earlier + reach] = blank
    matrix[earlier, earlier] = sequence[:turn]
    offsets = np.arange(-reach, reach + 1)
    matrix[place + offsets, place - offsets] = sequence[turn]
    matrix[place, -1] = matrix[-1, place] = sequence[turn + 1]
    return Game(sequence, matrix)


def _places(dice: Dice, room: int, count: int) -> NDArray[np.intp]:
    """Rising rows or columns. The spare ones make no gap between them, one wide gap, or many."""
    spare = room - count
    straight = np.full(spare, dice.choice([0, count]))
    bent = np.full(spare, dice.between(0, count))
    ragged = np.sort(dice.below(count + 1, (spare,)))
    spare_before = np.searchsorted(dice.choice([straight, bent, ragged]), range(count), "right")
    return np.arange(count) + spare_before


def _stretches(staircase: Staircase) -> Iterator[tuple[int, int]]:
    """The first and the last step of each. None lies inside another, so all must be tried."""
    _, steps, winners, _ = staircase
    fences = [-1, *winners, steps]
    for before, winner, after in zip(fences, fences[1:], fences[2:], strict=False):
        low, high = before + 1, after - 1
        # A stretch slides down a step at a time, so the winner has another rank in each. They are
        # few, to stay long, and because a solution that drops moves may drop the opponent's too.
        slides = min(isqrt(steps), winner - low, high - winner)
        yield from ((low + slide, high - slides + slide) for slide in range(slides + 1))


def _replies(
    staircase: Staircase, rows: NDArray[np.intp], columns: NDArray[np.intp], shape: tuple[int, int]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Their rows and columns: one for each losing step, or one for each run of losing steps."""
    _, steps, winners, has_many_replies = staircase
    if has_many_replies:
        return np.delete(rows, winners) + 1, np.delete(columns, winners) + 1
    # A cell in the column of one winner and the row of the next refutes just the steps between.
    runs = [(above, below) for above, below in pairwise([-1, *winners, steps]) if below - above > 1]
    above, below = np.transpose(runs)
    return np.append(rows, shape[0] - 1)[below], np.append(columns, shape[1] - 1)[above]
