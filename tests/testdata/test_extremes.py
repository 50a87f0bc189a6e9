"""The suite comes near the worst case of each quantity, as docs/strength.md says."""

import functools

import numpy as np
import oracle
import pytest
from helpers import TOP, planted_games
from hypothesis import example, given
from wrong.extremes import ENOUGH, QUANTITIES, reached_by, written
from wrong.steps import Cells, Staircases

from subtangle import generate
from subtangle._limits import LIMITS
from subtangle._testdata.suite import suite_batches


@pytest.mark.parametrize("limits", LIMITS)
def test_each_quantity_is_within_2x_of_its_worst_case_for_both_winners(limits):
    lines = (TOP / "docs" / "strength.md").read_text("utf-8").splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines]
    page = {name: cells[:2] if limits == "easy" else cells[2:] for name, *cells in rows}
    for name, (least, most) in reached_by(suite_batches(LIMITS[limits], 1)).items():
        worst = getattr(QUANTITIES[name], limits)
        assert least >= (ENOUGH if worst == ENOUGH else worst / 2), name
        assert most <= worst or worst == ENOUGH, name
        assert page[name] == [written(least, worst), written(worst, worst)], name


def searched(turns, has_memo):
    """The positions and the looks of a real search. `turns(k, last)` gives the cells to look at."""
    positions = looks = 0

    def mover_wins(turn, last):
        nonlocal positions, looks
        positions += 1
        for cell, is_legal in turns(turn, last):
            looks += 1
            if is_legal and not mover_wins(turn + 1, cell):
                return True
        return False

    if has_memo:
        mover_wins = functools.cache(mover_wins)
    mover_wins(0, (-1, -1))
    return positions, looks


def with_examples(test):
    for seed in range(8):
        for full in (False, True):
            test = example(*generate(seed=seed, family="dense", cases=1, max_size=9, full=full))(
                test
            )
    return test


@given(planted_games(7, 7))
@with_examples
def test_the_counts_are_those_of_real_solutions(game):
    sequence, matrix = game
    rules = oracle.Oracle(cut := oracle.before_first_repeat(sequence), matrix)
    cells = [rules.legal_moves(turn) for turn in range(len(cut) + 1)]
    stairs = [
        [x for x in each if not any(y != x and y[0] >= x[0] and y[1] >= x[1] for y in each)]
        for each in cells
    ]

    def through(lists, order=1):
        return lambda turn, last: [
            (cell, cell in rules.legal_moves(turn, last)) for cell in lists[turn][::order]
        ]

    def through_the_rectangle(order):
        open_cells = [list(np.ndindex(matrix.shape))] * len(cut) + [[]]
        return lambda turn, last: [
            (cell, is_legal)
            for cell, is_legal in through(open_cells, order)(turn, last)
            if cell[0] > last[0] and cell[1] > last[1]
        ]

    def winning(lists):
        return [len({*each} & {*rules.winning_moves(turn)}) for turn, each in enumerate(lists[:-1])]

    by_steps, by_cells = Staircases(*game), Cells(*game)
    for counted, lists in ((by_steps, stairs), (by_cells, cells)):
        assert counted.sizes.tolist() == [len(each) for each in lists[:-1]]
        assert counted.winning.tolist() == winning(lists)
    for has_memo in (False, True):
        assert by_steps.search(has_memo) == searched(through(stairs), has_memo)
    for order in (1, -1):
        positions, _ = searched(through(cells, order), has_memo=False)
        _, in_list = searched(through(cells, order), has_memo=True)
        _, in_rectangle = searched(through_the_rectangle(order), has_memo=True)
        assert by_cells.positions_without_memo(order < 0) == positions
        assert by_cells.steps_with_memo(order < 0) == (in_list, in_rectangle)

    lasts, needed = {(-1, -1)}, []
    for turn, steps in enumerate(stairs):
        is_winners_turn = "TN"[turn % 2] == rules.winner()
        moves = rules.winning_moves if is_winners_turn else rules.legal_moves
        choices = [{*steps} & {*moves(turn, last)} for last in lasts]
        lasts = {x for each in choices for x in each if len(each) == 1 or not is_winners_turn}
        needed.append(len(lasts) * is_winners_turn)
    assert by_steps.needed().tolist() == needed
