"""The four methods against the oracle."""

import tracemalloc

import numpy as np
import oracle
import pytest
from helpers import (
    SAMPLES,
    TRAPS,
    diagonal_game,
    planted_game,
    planted_games,
    swept,
    tiny_games,
)
from hypothesis import given

from subtangle import Player, solve

METHODS = ["scan", "parity", "layers", "minimax"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("sequence", "matrix", "winner"), SAMPLES + TRAPS)
def test_samples_and_traps(sequence, matrix, winner, method):
    assert oracle.winner(sequence, matrix) == winner
    assert solve(sequence, matrix, method=method) is Player(winner)


@pytest.mark.parametrize("most_cells", [6, *swept(9)])
def test_every_tiny_game(most_cells):
    for game in tiny_games(most_cells):
        winner = oracle.winner(*game)
        for method in METHODS:
            assert solve(*game, method=method) == winner, (method, game)


@pytest.mark.parametrize("method", METHODS)
@given(game=planted_games(20, 20))
def test_planted_games(game, method):
    assert solve(*game, method=method) == oracle.winner(*game)


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
def test_games_wide_enough_for_the_kernels(kernel, dtype):
    winners = []
    for seed in range(600):
        sequence, matrix = planted_game(seed, 24, 140)
        winners.append(oracle.winner(sequence, matrix))
        assert solve(sequence, matrix.astype(dtype)) == winners[-1], seed
    assert 200 < winners.count("T") < 400


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
@pytest.mark.parametrize("moves", [2, 4, 6])
def test_a_last_move_in_any_column(kernel, dtype, moves):
    sequence, chain = diagonal_game(moves)
    for columns in (31, 32, 33, 64, 70, 65535, 65536, 65537, 65580):
        for column in {*range(min(columns, 70)), *range(max(0, columns - 70), columns)}:
            matrix = np.zeros((moves, columns), dtype)
            matrix[:-1, :moves] = chain[:-1]
            matrix[-1, column] = moves
            assert solve(sequence, matrix) == ("N" if column >= moves - 1 else "T"), column


@pytest.mark.parametrize("dtype", [np.int32, np.int64])
@pytest.mark.parametrize("edge", [32, 65536])
def test_games_across_the_edge_of_a_block_or_of_a_skip(kernel, dtype, edge):
    for seed in range(200):
        sequence, small = planted_game(seed, 9, 9)
        winner = oracle.winner(sequence, small)
        for left in range(edge - small.shape[1], edge + 1):
            matrix = np.zeros((len(small), edge + 64), dtype)
            matrix[:, left : left + small.shape[1]] = small
            assert solve(sequence, matrix) == winner, (seed, left)
        # The first column far from the rest, so that `least` differs across the edge.
        matrix[:, [0, edge]] = matrix[:, [edge, 0]]
        assert solve(sequence, matrix) == winner, seed


@pytest.mark.parametrize("seed", range(20))
def test_a_board_on_which_most_cells_are_marked(kernel, seed):
    rng = np.random.default_rng(seed)
    matrix = np.add.outer(np.arange(40), np.arange(70)) // rng.integers(1, 4)
    matrix += rng.integers(0, 2, matrix.shape)
    assert solve(range(40), matrix) == oracle.winner(range(40), matrix)


@pytest.mark.parametrize(
    ("method", "moves"), [("scan", 1500), ("parity", 1500), ("layers", 300), ("minimax", 1100)]
)
def test_deep_games(method, moves):
    assert solve(*diagonal_game(moves), method=method) == "N"
    assert solve(*diagonal_game(moves + 1), method=method) == "T"


def test_long_thin_boards(kernel):
    row = np.zeros((1, 10**7), np.int8)
    assert [solve([1, 2], board) for board in (row, row.T)] == ["N", "N"]
    row[0, -1] = 1
    assert [solve([1, 2], board) for board in (row, row.T)] == ["T", "T"]


@pytest.mark.parametrize("method", METHODS)
def test_turns_that_no_game_reaches_take_no_memory(method):
    sequence, matrix = np.arange(3 * 10**6), np.array([[0, 5], [2_999_999, 1]])
    solve(sequence[:2], matrix, method=method)  # The imports are not to be counted.
    tracemalloc.start()
    winner = solve(sequence, matrix, method=method)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert winner == "N"
    assert peak < 100_000


def test_an_unknown_method():
    with pytest.raises(ValueError, match="one of scan, parity, layers, minimax, not 'fast'"):
        solve([1], [[1]], method="fast")


@pytest.mark.parametrize("dtype", [np.int8, np.int32, np.int64])
def test_games_spread_over_a_tall_board(kernel, dtype):
    """Empty rows change no game, wherever they put its rows within the bands of the scan."""
    rng = np.random.default_rng(0)
    for seed in range(300):
        sequence, small = planted_game(seed, 31, 31)
        matrix = np.zeros((rng.integers(128, 700), small.shape[1]), dtype)
        matrix[np.sort(rng.choice(len(matrix), len(small), replace=False))] = small
        winner = oracle.winner(sequence, small)
        assert solve(sequence, matrix) == solve(sequence, matrix.T) == winner, seed


def test_a_last_move_in_any_row_of_a_tall_board():
    for row in range(300):
        matrix = np.zeros((300, 2), np.int32)
        matrix[0, 0], matrix[row, 1] = 1, 2
        assert solve([1, 2], matrix) == ("N" if row else "T"), row
