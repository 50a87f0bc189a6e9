"""Games that test a solution's logic. Most have a planted chain of moves."""

import numpy as np

from subtangle._game import Game
from subtangle._player import Player
from subtangle._solver.position import analyze
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice
from subtangle._testdata.draft import BLANK, Draft

_LATE_TURNS = 4  # A fault planted in these last turns leaves the game deep.


def chain(dice: Dice, budget: Budget) -> Game:
    """A planted chain among decoys, with rival moves and sometimes a gap."""
    return _chain_on(budget.shape(dice), dice, budget)


def repeats(dice: Dice, budget: Budget) -> Game:
    """A chain whose sequence returns to earlier values."""
    draft = Draft(dice, budget, budget.shape(dice))
    draft.add_rivals()
    values, last = draft.random_values(), min(len(draft.chain), draft.length - 1)
    turn = 1 if dice.one_in(6) and not budget.full else max(1, last + 1 - _LATE_TURNS)
    # The cells of a repeated turn can be taken on the earlier turn too. That shortcut ends most
    # games at once, so usually those cells are blanked.
    shortcuts = dice.one_in(8) and not budget.full
    for _ in range(dice.between(1, 2) if last else 0):
        turn = dice.between(turn, last)
        earlier = dice.choice([0, turn - 1, dice.between(0, turn - 1)])
        values[turn] = values[earlier]
        if not shortcuts:
            draft.turns[draft.turns == turn] = BLANK
    return draft.to_game(values)


def dense(dice: Dice, budget: Budget) -> Game:
    """Every cell holds a value of the sequence, in bands that leave several moves on each turn."""
    shape = budget.shape(dice)
    draft = Draft(dice, budget, shape)
    # The bands are narrow, unless there are too few values to reach the far corner that way.
    width = max(dice.between(2, 4), sum(shape) // draft.distinct)
    turns = np.add.outer(*(np.arange(size, dtype=np.int32) for size in shape)) // width
    turns += dice.chance(1, dice.choice([2, 4, 16]), shape)
    draft.turns = np.minimum(turns, draft.distinct - 1)
    draft.turns[0, 0] = 0
    return draft.to_game(draft.random_values())


def near_miss(dice: Dice, budget: Budget) -> Game:
    """A chain whose last cell shares a row or a column with the one before, as decoys do."""
    draft = Draft(dice, budget, budget.shape(dice), spoiled_moves=1)
    by_row = dice.one_in(2)
    for turn in range(1, len(draft.chain)):
        (top, left), (row, column) = draft.chain[turn - 1 : turn + 1]
        if turn == len(draft.chain) - 1:
            draft.turns[row, column] = BLANK
        elif dice.one_in(2):
            continue
        draft.turns[(top, column) if by_row else (row, left)] = turn
    if not budget.full:
        draft.add_rivals()
    return draft.to_game(draft.random_values())


def thin(dice: Dice, budget: Budget) -> Game:
    """A chain on one to three rows or columns."""
    short = dice.between(1, min(3, budget.side, budget.cells))
    most = min(budget.side, budget.cells // short)
    long = most if budget.full else dice.between(1, most)
    return _chain_on((short, long) if dice.one_in(2) else (long, short), dice, budget)


def extreme(dice: Dice, budget: Budget) -> Game:
    """The least and greatest values, and a last cell that is right only in its low bits."""
    draft = Draft(dice, budget, budget.shape(dice), spoiled_moves=1)
    top = draft.top_value
    values = draft.values_from(
        [top - k // 2 if k % 2 == 0 else 1 + k // 2 for k in range(draft.distinct)]
    )
    game = draft.to_game(values)
    if draft.chain:  # Its last cell changes by the greatest power of two that keeps it in range.
        value = values[len(draft.chain) - 1]
        steps = (sign << bit for bit in range(top.bit_length(), -1, -1) for sign in (1, -1))
        game.matrix[draft.chain[-1]] += next((s for s in steps if 1 <= value + s <= top), 0)
    return game


def random(dice: Dice, budget: Budget) -> Game:
    """Independent values, few or many. These games are short."""
    shape = budget.shape(dice)
    top = budget.limits.top_value(*shape)
    top = top if budget.full else dice.choice([top, min(top, dice.between(2, 7))])
    length = budget.length if budget.full else dice.between(1, budget.length)
    sequence, matrix = dice.below(top, (length,)) + 1, dice.below(top, shape) + 1
    if budget.winner == Player.NAREK and top > 1:
        # With few values Tsovak nearly always has an opening on the far edge, so it is taken away.
        rows, columns = analyze(sequence, matrix).winning_moves().T
        matrix[rows, columns] = sequence[0] % top + 1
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
        gap = dice.choice(draft.chain[-_LATE_TURNS:] if budget.full else draft.chain)
        draft.turns[gap] = BLANK
    return draft.to_game(draft.random_values())
