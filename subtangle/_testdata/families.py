"""The kinds of game that `generate` makes. Their names are stable; their contents may improve."""

from collections.abc import Callable

import numpy as np

from subtangle._game import Game
from subtangle._testdata.dice import Dice
from subtangle._testdata.draft import BLANK, Draft, Room


def chain(dice: Dice, room: Room) -> Game:
    """A planted chain among decoys, with rival moves and sometimes a gap."""
    return _chain_on(room.shape(dice), dice, room)


def repeats(dice: Dice, room: Room) -> Game:
    """A chain whose sequence returns to earlier values."""
    draft = Draft(dice, room, room.shape(dice))
    draft.add_rivals()
    values, last = draft.random_values(), min(len(draft.chain), draft.length - 1)
    turn = 1 if dice.one_in(4) and not room.full else max(1, last - 3)
    # A repeat's cells are shortcuts for the earlier turn, and end most games there.
    shortcuts = dice.one_in(4) and not room.full
    for _ in range(dice.between(1, 2) if last else 0):
        turn = dice.between(turn, last)
        earlier = dice.choice([0, turn - 1, dice.between(0, turn - 1)])
        values[turn] = values[earlier]
        if not shortcuts:
            draft.turns[draft.turns == turn] = BLANK
    return draft.dressed(values)


def dense(dice: Dice, room: Room) -> Game:
    """Every cell holds a value of the sequence, in bands that leave several moves on each turn."""
    shape = room.shape(dice)
    draft = Draft(dice, room, shape)
    bands = np.add.outer(np.arange(shape[0]), np.arange(shape[1])) // dice.between(2, 4)
    bands += dice.below(dice.choice([2, 4, 16]), shape) == 0
    draft.turns = np.minimum(bands, draft.length - 1)
    draft.turns[0, 0] = 0
    return draft.dressed(draft.random_values())


def near_miss(dice: Dice, room: Room) -> Game:
    """A chain whose last cell shares a row or a column with the one before, as decoys do."""
    draft = Draft(dice, room, room.shape(dice), spare=1)
    by_row = dice.one_in(2)
    for turn in range(1, len(draft.chain)):
        (top, left), (row, column) = draft.chain[turn - 1 : turn + 1]
        if turn == len(draft.chain) - 1:
            draft.turns[row, column] = BLANK
        elif dice.one_in(2):
            continue
        draft.turns[(top, column) if by_row else (row, left)] = turn
    if not room.full:
        draft.add_rivals()
    return draft.dressed(draft.random_values())


def thin(dice: Dice, room: Room) -> Game:
    """A chain on one to three rows or columns."""
    short = dice.between(1, min(3, room.side, room.cells))
    most = min(room.side, room.cells // short)
    long = most if room.full else dice.between(1, most)
    return _chain_on((short, long) if dice.one_in(2) else (long, short), dice, room)


def extreme(dice: Dice, room: Room) -> Game:
    """The least and greatest values, and a last cell that is right only in its low bits."""
    draft = Draft(dice, room, room.shape(dice), spare=1)
    top = draft.top_value
    ends = [top - k // 2 if k % 2 == 0 else 1 + k // 2 for k in range(min(draft.length, top))]
    values = draft.values_from(ends, len(ends))
    game = draft.dressed(values)
    if draft.chain:
        value = values[len(draft.chain) - 1]
        steps = (sign << bit for bit in range(top.bit_length(), -1, -1) for sign in (1, -1))
        game.matrix[draft.chain[-1]] += next((s for s in steps if 1 <= value + s <= top), 0)
    return game


def uniform(dice: Dice, room: Room) -> Game:
    """Independent values, few or many. These games are short."""
    shape = room.shape(dice)
    top = room.limits.top_value(*shape)
    top = top if room.full else dice.choice([top, min(top, dice.between(2, 7))])
    sequence = dice.below(top, (room.length if room.full else dice.between(1, room.length),))
    return Game(sequence.astype(np.int32) + 1, dice.below(top, shape).astype(np.int32) + 1)


def mix(dice: Dice, room: Room) -> Game:
    kinds = [chain, chain, chain, repeats, repeats, dense, near_miss, thin, extreme, uniform]
    return dice.choice(kinds)(dice, room)


def largest(dice: Dice, room: Room) -> Game:
    """The longest chain on the largest board, with no shortcut."""
    room = room._replace(full=True)
    draft = Draft(dice, room, room.shape(dice))
    return draft.dressed(draft.random_values())


def many(dice: Dice, room: Room) -> Game:
    """Tiny games of every kind."""
    return mix(dice, room._replace(side=min(room.side, 4), length=min(room.length, 4)))


def _chain_on(shape: tuple[int, int], dice: Dice, room: Room) -> Game:
    draft = Draft(dice, room, shape)
    draft.add_rivals()
    if draft.chain and dice.one_in(4):
        draft.turns[dice.choice(draft.chain[-4:] if room.full else draft.chain)] = BLANK
    return draft.dressed(draft.random_values())


Family = Callable[[Dice, Room], Game]

FAMILIES: dict[str, Family] = {
    "chain": chain,
    "repeats": repeats,
    "dense": dense,
    "near-miss": near_miss,
    "thin": thin,
    "extreme": extreme,
    "random": uniform,
    "largest": largest,
    "many": many,
}
