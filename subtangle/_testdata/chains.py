"""Games that test a solution's logic. Most have a planted chain of moves."""

import numpy as np

from subtangle._game import Game
from subtangle._player import Player
from subtangle._solver.position import analyze
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice
from subtangle._testdata.draft import BLANK, LATE_TURNS, Draft


def chain(dice: Dice, budget: Budget) -> Game:
    """A planted chain among decoys, with rival moves and sometimes a gap."""
    return _chain_on(budget.shape(dice), dice, budget)


def repeats(dice: Dice, budget: Budget) -> Game:
    """A chain whose sequence returns to earlier values."""
    draft = Draft(dice, budget, budget.shape(dice))
    draft.add_rivals()
    values = draft.random_values()
    # The repeats lie between `turn` and `last`. They are usually late, so that the game stays deep.
    last = min(len(draft.chain), draft.length - 1)
    may_be_early = dice.one_in(6) and not budget.full
    turn = 1 if may_be_early else max(1, last + 1 - LATE_TURNS)
    # The cells of a repeated turn can be taken on the earlier turn too. That shortcut ends most
    # games at once, so usually those cells are blanked.
    keeps_shortcuts = dice.one_in(8) and not budget.full
    count = dice.between(1, 2) if last > 0 else 0
    for _ in range(count):
        turn = dice.between(turn, last)
        earlier = dice.choice([0, turn - 1, dice.between(0, turn - 1)])
        values[turn] = values[earlier]
        if not keeps_shortcuts:
            draft.turns[draft.turns == turn] = BLANK
    return draft.to_game(values)


def dense(dice: Dice, budget: Budget) -> Game:
    """Every cell holds a value of the sequence, in bands that leave several moves on each turn."""
    shape = budget.shape(dice)
    draft = Draft(dice, budget, shape)
    # The bands are narrow, unless there are too few values to reach the far corner that way.
    width = max(dice.between(2, 4), sum(shape) // draft.distinct)
    rows, columns = (np.arange(size, dtype=np.int32) for size in shape)
    turns = np.add.outer(rows, columns) // width
    is_of_the_next_turn = dice.chance(times=1, out_of=dice.choice([2, 4, 16]), shape=shape)
    turns += is_of_the_next_turn.astype(np.int32)
    draft.turns = np.minimum(turns, draft.distinct - 1)
    draft.turns[0, 0] = 0
    return draft.to_game(draft.random_values())


def near_miss(dice: Dice, budget: Budget) -> Game:
    """A chain whose last cell shares a row or a column with the one before, and so is no move.

    About half of the other moves get such a cell too, beside their own.
    """
    draft = Draft(dice, budget, budget.shape(dice), spoiled_moves=1)
    shares_the_row = dice.one_in(2)
    for turn in range(1, len(draft.chain)):
        row_before, column_before = draft.chain[turn - 1]
        row, column = draft.chain[turn]
        missed = (row_before, column) if shares_the_row else (row, column_before)
        if turn == len(draft.chain) - 1:
            draft.turns[row, column] = BLANK
            draft.turns[missed] = turn
        elif not dice.one_in(2):
            draft.turns[missed] = turn
    if not budget.full:
        draft.add_rivals()
    return draft.to_game(draft.random_values())


def thin(dice: Dice, budget: Budget) -> Game:
    """A chain on one to three rows or columns."""
    short = dice.between(1, min(3, budget.side, budget.cells))
    most = min(budget.side, budget.cells // short)
    long = most if budget.full else dice.between(1, most)
    shape = (short, long) if dice.one_in(2) else (long, short)
    return _chain_on(shape, dice, budget)


def extreme(dice: Dice, budget: Budget) -> Game:
    """The least and greatest values, and a last cell that is right only in its low bits."""
    draft = Draft(dice, budget, budget.shape(dice), spoiled_moves=1)
    values = draft.values_from(_from_both_ends(draft.top_value, count=draft.distinct))
    game = draft.to_game(values)
    if draft.chain:
        last_value = values[len(draft.chain) - 1]
        game.matrix[draft.chain[-1]] = _changed_in_a_high_bit(last_value, draft.top_value)
    return game


def _from_both_ends(top: int, count: int) -> list[int]:
    """The first `count` of top, 1, top - 1, 2 and so on."""
    values = []
    for step in range(count):
        values += [top - step, 1 + step]
    return values[:count]


def _changed_in_a_high_bit(value: int, top: int) -> int:
    """`value` plus or minus the greatest power of two that keeps it from 1 to `top`, if any."""
    for bit in range(top.bit_length(), -1, -1):
        for changed in (value + (1 << bit), value - (1 << bit)):
            if 1 <= changed <= top:
                return changed
    return value


def random(dice: Dice, budget: Budget) -> Game:
    """Independent values, few or many. These games are short."""
    shape = budget.shape(dice)
    top = budget.limits.top_value(*shape)
    if not budget.full:
        few = min(top, dice.between(2, 7))
        top = dice.choice([top, few])
    length = budget.length if budget.full else dice.between(1, budget.length)
    sequence = dice.below(top, (length,)) + 1
    matrix = dice.below(top, shape) + 1
    if budget.winner == Player.NAREK and top > 1:
        # With few values Tsovak nearly always has an opening on the far edge, so it is taken away.
        rows, columns = analyze(sequence, matrix).winning_moves().T
        another_value = sequence[0] % top + 1
        matrix[rows, columns] = another_value
    return Game(sequence, matrix)


def largest(dice: Dice, budget: Budget) -> Game:
    """The longest chain on the largest board, among as many other values as there can be."""
    budget = budget._replace(full=True)
    draft = Draft(dice, budget, budget.shape(dice), all_differ=True)
    return draft.to_game(draft.random_values())


def _chain_on(shape: tuple[int, int], dice: Dice, budget: Budget) -> Game:
    draft = Draft(dice, budget, shape)
    draft.add_rivals()
    if draft.chain and dice.one_in(4):
        gap = dice.choice(draft.chain[-LATE_TURNS:] if budget.full else draft.chain)
        draft.turns[gap] = BLANK
    return draft.to_game(draft.random_values())
