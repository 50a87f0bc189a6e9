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
    # Whether each losing step has a reply of its own, or each run of them shares one. If there are
    # many, a solution may drop some, take a losing step for a winner, and be right by luck.
    has_many_replies: bool = False


def last_turn(limits: Limits, shape: tuple[int, int]) -> int:
    """The last turn with room for a staircase, and with values left for replies and blanks."""
    return min(*shape, limits.top_value(*shape)) - 3


def choice(dice: Dice, budget: Budget) -> Game:
    """A staircase on any turn, with its winning steps anywhere."""
    shape = budget.shape(dice)
    first = 0 if budget.winner == Player.TSOVAK else 1  # The staircase is on a turn of the winner.
    last = min(last_turn(budget.limits, shape), budget.length - 2)
    if last < first:
        return chains.chain(dice, budget)
    if dice.one_in(2):  # An early turn leaves room for a long staircase.
        last = min(last, 3)
    turn = dice.choice(range(first, last + 1, 2))
    room = min(shape) - turn - 1
    steps = room if budget.full else dice.between(room // 2 + 1, room)
    count = 1  # of winning steps
    if turn > 0:
        count = min(steps, dice.choice([1, 1, 1, 2, 2, 3, steps]))
    winners = sorted(dice.sample(range(steps), count))
    staircase = Staircase(turn, steps, winners, has_many_replies=dice.one_in(2))
    sequence, matrix = game_of(staircase, budget.limits, shape, dice)
    if budget.full:
        # No move has the first value below and right of it, so these turns are never played.
        unplayed = np.full(budget.length - len(sequence), sequence[0])
        sequence = np.append(sequence, unplayed)
    return Game(sequence, matrix)


def game_of(staircase: Staircase, limits: Limits, shape: tuple[int, int], dice: Dice) -> Game:
    """A game like the picture above, which the mover of the staircase's turn wins.

    Requires that no step but a winning one has to lie on the board's edge.
    """
    turn, steps, winners, _ = staircase
    # The staircase stops short of the last row and column if it can, to leave room for replies.
    rows = turn + _places(dice, room=max(steps, shape[0] - turn - 1), count=steps)
    columns = turn + _places(dice, room=max(steps, shape[1] - turn - 1), count=steps)
    columns = np.flip(columns)  # Each step lies below and left of the one before.
    has_losing_steps = len(winners) < steps
    length = turn + 2 if has_losing_steps else turn + 1  # Losing steps need a turn of replies.
    blank, values = _blank_and_values(dice, limits.top_value(*shape), length)

    matrix = np.full(shape, blank, np.int32)
    for forced in range(turn - 1):
        matrix[forced, forced] = values[forced]
    matrix[rows, columns] = values[turn]
    if turn > 0:
        for first, last in _stretches(staircase):
            matrix[rows[first] - 1, columns[last] - 1] = values[turn - 1]
    if has_losing_steps:
        matrix[_replies(staircase, rows, columns, shape)] = values[-1]
    return Game(np.array(values, np.int32), matrix)


def _blank_and_values(dice: Dice, top: int, length: int) -> tuple[int, list[int]]:
    """A value for the blank cells, and a sequence of different other values while those last."""
    blank = dice.between(1, min(top, 9))  # One digit keeps the file small.
    drawn = dice.sample(range(1, top), min(length, top - 1))
    values = [value if value < blank else value + 1 for value in drawn]  # This skips `blank`.
    # If the values run out, every blank cell is a reply, and only a step on the edge can win.
    values += [blank] * (length - len(values))
    return blank, values


def with_losing_steps(game: Game, turn: int, reach: int) -> Game:
    """A game of `game_of` in which the forced move of `turn` is the middle of a short staircase.

    That has `reach` losing steps on each side. To make room for them, as many blank rows are added
    on top, and as many columns on the left. Here `reach` is 1, and the move b gets the steps:

        a . . .          a . . . .      a stays in the corner, so that all three b's are legal.
        . b . .          . . . b .
        . . c .    ->    . . b . c      The two new c's refute the outer b's.
        . . . d          . b . c .
                         . . c . d
    """
    sequence, smaller = game
    blank = smaller[0, 1]
    matrix = np.pad(smaller, (reach, 0), constant_values=blank)
    # The padding has moved every cell down and right. The earlier moves go back to their places.
    earlier = np.arange(turn)
    matrix[earlier + reach, earlier + reach] = blank
    matrix[earlier, earlier] = sequence[:turn]

    middle = turn + reach
    offsets = np.arange(-reach, reach + 1)
    matrix[middle + offsets, middle - offsets] = sequence[turn]
    matrix[middle, -1] = sequence[turn + 1]  # This refutes the steps above the middle,
    matrix[-1, middle] = sequence[turn + 1]  # and this those below it.
    return Game(sequence, matrix)


def _places(dice: Dice, room: int, count: int) -> NDArray[np.intp]:
    """`count` rising rows or columns below `room`, with no gap, one wide gap or many gaps."""
    spare = room - count
    # Each of these three has, for every spare row, the number of steps that come before it.
    straight = np.full(spare, dice.choice([0, count]))
    bent = np.full(spare, dice.between(0, count))
    ragged = np.sort(dice.below(count + 1, (spare,)))
    steps_before = dice.choice([straight, bent, ragged])
    spare_before = np.searchsorted(steps_before, range(count), side="right")
    return np.arange(count) + spare_before


def _stretches(staircase: Staircase) -> Iterator[tuple[int, int]]:
    """The first and the last step of each stretch that the opponent can leave open.

    None lies inside another, so a solution has to try them all.
    """
    _, steps, winners, _ = staircase
    fences = [-1, *winners, steps]
    for before, winner, after in zip(fences, fences[1:], fences[2:], strict=False):
        low = before + 1
        high = after - 1
        # A stretch slides down a step at a time, so the winner has another rank in each. It
        # slides only a few times. That keeps it long, and gives the opponent few moves, which a
        # solution might drop too.
        slides = min(isqrt(steps), winner - low, high - winner)
        for slide in range(slides + 1):
            yield low + slide, high - slides + slide


def _replies(
    staircase: Staircase, rows: NDArray[np.intp], columns: NDArray[np.intp], shape: tuple[int, int]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The rows and columns of the replies: one for each losing step, or for each run of those."""
    _, steps, winners, has_many_replies = staircase
    if has_many_replies:
        return np.delete(rows, winners) + 1, np.delete(columns, winners) + 1
    # A cell in the column of one winner and the row of the next refutes just the steps between.
    runs = [(above, below) for above, below in pairwise([-1, *winners, steps]) if below - above > 1]
    above, below = np.transpose(runs)
    # A run at either end has no winner there. Its index, -1 or `steps`, finds the board's edge.
    rows_and_edge = np.append(rows, shape[0] - 1)
    columns_and_edge = np.append(columns, shape[1] - 1)
    return rows_and_edge[below], columns_and_edge[above]
