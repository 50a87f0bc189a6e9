"""The editorials' tables, entry for entry."""

import numpy as np
import oracle
import pytest
from helpers import planted_games, tiny_games
from hypothesis import given

from subtangle import layer_table, parity_tables


def check_tables(sequence, matrix):
    for cut, values in ((True, oracle.before_first_repeat(sequence)), (False, sequence)):
        game, table = oracle.Oracle(values, matrix), layer_table(sequence, matrix, cut=cut)
        assert (table.dtype, table.shape) == (bool, (len(values), *np.shape(matrix)))
        for (turn, row, column), wins in np.ndenumerate(table):
            assert wins == bool(game.winning_moves(turn, (row - 1, column - 1)))
    tables = parity_tables(sequence, matrix)
    assert [table.tolist() for table in tables] == oracle.parity_tables(sequence, matrix)[0]
    assert all(table.dtype == np.int32 and table.flags.c_contiguous for table in tables)


def test_every_tiny_game():
    for game in tiny_games(most_cells=6):
        check_tables(*game)


@given(game=planted_games())
def test_deep_games(game):
    check_tables(*game)


def test_turns_past_the_shorter_side_keep_their_entries():
    check_tables([1, 2, 3, 4], [[4, 3, 2, 1]])
    assert layer_table([1, 2, 3, 4], [[4, 3, 2, 1]])[3].tolist() == [[True, False, False, False]]


def test_values_that_the_matrix_cannot_hold():
    check_tables([-1, 300, 44, 255], np.array([[44, 255], [255, 44]], np.uint8))
    check_tables(np.array([2**63, 2**62 + 1], np.uint64), [[2**62, 2**62 + 1, -(2**63)]])


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (2, 0), (2, 3)])
@pytest.mark.parametrize("sequence", [[], [5]])
def test_empty_games(sequence, shape):
    matrix = np.zeros(shape, int)
    assert layer_table(sequence, matrix).shape == (len(sequence), *shape)
    assert np.array_equal(parity_tables(sequence, matrix), np.full((2, *shape), 2**31 - 1))


def test_too_many_entries():
    board = np.broadcast_to(1, (1024, 1024))
    with pytest.raises(ValueError, match=r"1,025 layers of 1024 x 1024 are more than 2\^30"):
        layer_table([1] * 1025, board, cut=False)
    assert layer_table([1] * 1025, board).all()
