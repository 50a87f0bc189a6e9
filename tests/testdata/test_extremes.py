"""The suite comes near the worst case of each quantity, as docs/strength.md says."""

import functools
from collections import Counter

import numpy as np
import oracle
import pytest
from helpers import TOP, games_named, planted_games
from hypothesis import example, given
from hypothesis import strategies as st
from wrong.extremes import ENOUGH, quantities_under, reached_by, written, written_worst
from wrong.steps import Cells, Staircases, without_the_cut

from subtangle import generate
from subtangle._limits import LIMITS
from subtangle._testdata.suite import suite_batches


@pytest.mark.parametrize("limits", LIMITS)
def test_each_quantity_is_within_2x_of_its_worst_case_for_both_winners(limits):
    lines = (TOP / "docs" / "strength.md").read_text("utf-8").splitlines()
    rows = [line.strip("| ").split(" | ") for line in lines]
    page = {name: cells[:2] if limits == "easy" else cells[2:] for name, *cells in rows}
    reached = reached_by(suite_batches(LIMITS[limits], 1))
    for name, worst, wanted in quantities_under(limits):
        least, most = reached[name]
        assert least >= wanted, name
        assert most <= worst or worst == ENOUGH, name
        assert page[name] == [written(least, worst), written_worst(worst)], name


def test_one_game_is_slow_for_a_search_of_the_rows_below_in_any_order():
    [[(sequence, matrix)]] = games_named("every-other-turn-300", "easy", seed=1)
    assert {*sequence} == {*matrix.flat}
    for board in (matrix, matrix.T):
        counts = without_the_cut(sequence, board)
        assert min(counts.rows_downward, counts.rows_upward) > 2e9


def test_a_late_staircase_needs_six_steps_at_each_end():
    """A solution that keeps a random third of the steps has all twelve once in 3^12 games."""
    stairs = Staircases(*games_named("choice-300", "easy", seed=1)[0][0])
    turn = stairs.sizes.argmax()
    needed = list(stairs.needed_steps())[turn].rows
    ranks, steps = np.searchsorted(stairs.all[turn + 1].rows, needed).tolist(), stairs.sizes[turn]
    assert ranks[:6] + ranks[7:] == [*range(6), *range(steps - 6, steps)]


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


def steps_among(cells):
    return [x for x in cells if not any(y != x and y[0] >= x[0] and y[1] >= x[1] for y in cells)]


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
    stairs = list(map(steps_among, cells))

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


def looks_until(results):
    return next((looks for looks, found in enumerate(results, 1) if found), len(results))


@given(st.integers(0, 2**32))
def test_the_counts_without_the_cut_are_those_of_real_loops(seed):
    dice = np.random.default_rng(seed)
    sequence, matrix = dice.integers(1, 4, 6), dice.integers(1, 4, dice.integers(1, 7, 2))
    rules, (rows, columns) = oracle.Oracle(sequence, matrix), matrix.shape
    counts, replies, reply_steps = Counter(), set(), set()
    for turn in reversed(range(len(sequence))):
        cells, winners = rules.legal_moves(turn), {*rules.winning_moves(turn)}
        steps = {*steps_among(cells)}
        counts["winning_steps"] += len(steps & winners)
        counts["steps_by_steps"] += len(steps) * len(reply_steps)
        counts["cells_by_steps"] += len(cells) * len(reply_steps)
        counts["winners_by_lower_cells"] += sum(y[0] > x[0] for x in winners for y in replies)
        for r, c in cells:
            below = [any(y[0] == row and y[1] > c for y in replies) for row in range(r + 1, rows)]
            counts["rows_downward"] += looks_until(below)
            counts["rows_upward"] += looks_until(below[::-1])
        ends_the_turn = [x in winners and x[1] == columns - 1 for x in cells[::-1]]
        counts["until_the_last_column"] += looks_until(ends_the_turn)
        replies, reply_steps = winners, steps & winners
    assert Counter(without_the_cut(sequence, matrix)._asdict()) == counts
