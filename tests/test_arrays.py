"""What `solve` accepts, and what it refuses."""

import array
import re
import tracemalloc
from itertools import product

import numpy as np
import oracle
import pytest
from helpers import diagonal_game, planted_game

from subtangle import analyze, solve

METHODS = ["scan", "parity", "layers", "minimax"]
DTYPES = [f"{kind}{size}" for kind in "iu" for size in (1, 2, 4, 8)]


def unaligned(matrix):
    moved = np.ndarray(matrix.shape, matrix.dtype, bytearray(matrix.nbytes + 1), offset=1)
    moved[:] = matrix
    return moved


def read_only(matrix):
    matrix.flags.writeable = False
    return matrix


LAYOUTS = {
    "read-only": read_only,
    "fortran": np.asfortranarray,
    "reversed": lambda m: m[::-1, ::-1].copy()[::-1, ::-1],
    "rows reversed": lambda m: m[::-1].copy()[::-1],
    "strided": lambda m: m.repeat(2, 0).repeat(3, 1)[::2, ::3],
    "swapped": lambda m: m.astype(m.dtype.newbyteorder()),
    "unaligned": unaligned,
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", DTYPES)
def test_every_dtype_and_layout(kernel, dtype, layout):
    for seed in range(25):
        sequence, matrix = planted_game(seed, 40, 70)
        given = LAYOUTS[layout](matrix.astype(dtype))
        assert solve(sequence.astype(DTYPES[seed % 8]), given) == oracle.winner(sequence, matrix)
        assert np.array_equal(given, matrix)


@pytest.mark.parametrize("columns", [31, 32, 33, 70])
@pytest.mark.parametrize("rows", [127, 128, 129, 300])
def test_games_in_the_last_columns_of_a_tall_board(kernel, rows, columns):
    """Bands start at 128 rows, and blocks at 32 columns.

    A winning second move rules out every column to its left. When that leaves at most eight, the
    scan changes its method, so such a move is put on each side of that line.
    """
    rng, winners = np.random.default_rng([rows, columns]), []
    for seed in range(40):
        sequence, small = planted_game(seed, 9, 9)
        matrix = np.zeros((rows, columns), np.int64)
        places = (
            np.sort(rng.choice(rows, small.shape[0], replace=False)),
            np.sort(rng.choice(range(columns - 10, columns), small.shape[1], replace=False)),
        )
        matrix[np.ix_(*places)] = small
        matrix[rng.choice([-1, rng.integers(rows)]), -6 - seed % 5] = sequence[:2][-1]
        winners.append(oracle.winner(sequence, matrix))
        given = matrix.astype(DTYPES[seed % 8])
        for name, arranged in LAYOUTS.items():
            assert solve(sequence, arranged(given)) == winners[-1], (seed, name)
            assert solve(sequence, arranged(given.T)) == winners[-1], (seed, name)
    assert 8 < winners.count("T") < 32


@pytest.mark.parametrize("row", [0, 43, 44, 171, 172])  # The bands start at 0, 44 and 172.
def test_a_first_move_beside_the_reply_on_a_tall_board(kernel, row):
    for column, reply in product(range(-10, 0), repeat=2):
        matrix = np.zeros((300, 40), np.int32)
        matrix[row, column], matrix[-1, reply] = 1, 2
        assert solve([1, 2], matrix) == ("N" if reply > column else "T"), (column, reply)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("matrix_dtype", DTYPES)
def test_values_are_compared_exactly(matrix_dtype, method):
    def edges(dtype):
        low, high = int(np.iinfo(dtype).min), int(np.iinfo(dtype).max)
        return [v for v in (low, -1, 0, 44, 300, high // 2, high - 1, high) if low <= v <= high]

    for sequence_dtype in DTYPES:
        for wanted in edges(sequence_dtype):
            for held in edges(matrix_dtype):
                game = np.array([wanted], sequence_dtype), np.array([[held]], matrix_dtype)
                assert solve(*game, method=method) == "NT"[wanted == held], game


@pytest.mark.parametrize(
    "rename",
    [
        lambda v: -v,
        lambda v: -v.astype(np.int8),
        lambda v: -v.astype(np.int32),
        lambda v: v << 32,
        lambda v: v << 56,
        lambda v: (v << 24).astype(np.int32),
        lambda v: v << 32 | v,
        lambda v: ~v.astype(np.uint64),
    ],
)
def test_awkward_values(kernel, rename):
    for seed in range(60):
        sequence, matrix = planted_game(seed, 30, 90)
        assert solve(rename(sequence), rename(matrix)) == oracle.winner(sequence, matrix)


@pytest.mark.parametrize("dtype", ["i1", "i4", "u8"])
@pytest.mark.parametrize("order", "CF")
def test_a_memory_map_is_read_in_place(tmp_path, dtype, order):
    sequence, chain = diagonal_game(100)
    matrix = np.zeros((1000, 1000), dtype, order)
    matrix[::10, ::10] = chain
    np.save(tmp_path / "matrix.npy", matrix)
    mapped = np.load(tmp_path / "matrix.npy", mmap_mode="r")
    solve([1], [[1]])  # loads the modules
    tracemalloc.start()
    winner = solve(sequence, mapped)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert winner == "N"
    assert peak < 100_000


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("sequence", "matrix", "winner"),
    [
        ((1, 2), ((1, 0), (0, 2)), "N"),
        (range(1, 3), [range(1, 3), range(1, 3)], "T"),
        (array.array("h", [7]), [np.array([7], np.uint8)], "T"),
        ([np.array(7)], [[np.int8(1), np.uint64(7)]], "T"),
        ([2**64 - 1], [[1, 2**64 - 1]], "T"),
        ([2**63], [[1, 2**63 + 1]], "N"),
        ([2**62 + 1], [np.array([2**62], np.uint64), np.array([-1])], "N"),
        ([1, 1, 1], np.broadcast_to(1, (50, 50)), "T"),
        ([], [[1]], "N"),
        ([1], [], "N"),
        ([1], [[], []], "N"),
        (np.array([], str), np.empty((0, 3), float), "N"),
    ],
)
def test_accepted_forms(sequence, matrix, winner, method):
    assert solve(sequence, matrix, method=method) == winner


@pytest.mark.parametrize(
    ("sequence", "matrix", "error", "message"),
    [
        ([1.0], [[1]], TypeError, r"sequence must hold integers, not float; .* int\(\)"),
        ([1], np.ones((1, 1)), TypeError, r"matrix must hold integers, not float64; .*astype"),
        ([True, 2], [[1]], TypeError, "sequence must hold integers, not bool"),
        ([1], np.ones((1, 1), bool), TypeError, "matrix must hold integers, not bool"),
        ("12", [[1]], TypeError, "sequence must hold integers"),
        ([1], [["1"]], TypeError, "matrix must hold integers, not str"),
        (None, [[1]], TypeError, "sequence must hold integers"),
        ([1], np.ma.array([[1]]), TypeError, "matrix is masked; .*filled"),
        ([1], [np.ma.array([1], mask=True)], TypeError, "matrix is masked"),
        ([1], [[1, 2], [3]], ValueError, "matrix is ragged"),
        ([1], [[1, 2], 3], ValueError, "matrix is ragged"),
        ([1], [np.ones((2, 2), int), np.ones((2, 3), int)], ValueError, "matrix is ragged"),
        (1, [[1]], ValueError, r"sequence must be 1-dimensional, .* shape \(\)"),
        ([[1]], [[1]], ValueError, "sequence must be 1-dimensional"),
        ([1], [1], ValueError, r"matrix must be 2-dimensional, .* shape \(1,\)"),
        ([2**64], [[1]], ValueError, "sequence has values that fit neither int64 nor uint64"),
        ([1], [[-1, 2**63]], ValueError, "matrix has values that fit neither"),
    ],
)
def test_refusals(sequence, matrix, error, message):
    with pytest.raises(error, match=message):
        solve(sequence, matrix)


class Sparse:
    """Like SciPy's matrices, it can be iterated, but NumPy does not look inside it."""

    def __init__(self, rows):
        self.rows = rows

    def __iter__(self):
        return (Sparse([row]) for row in self.rows)

    def toarray(self):
        return np.array(self.rows)


SEQUENCE, MATRIX = [1, 2], [[1, 3], [3, 2]]
MENDABLE = {
    "sequence": [
        lambda: map(int, "12"),
        lambda: (value for value in SEQUENCE),
        lambda: {0: 1, 1: 2}.values(),
        lambda: "1 2",
        lambda: b"1 2",
        lambda: ["1", "2"],
        lambda: [True, 2.0],
        lambda: np.array(["1", "2"]),
        lambda: np.array(SEQUENCE, object),
        lambda: np.ma.array(SEQUENCE),
        lambda: Sparse([SEQUENCE]),
    ],
    "matrix": [
        lambda: (map(int, line) for line in ("13", "32")),
        lambda: [map(int, line) for line in ("13", "32")],
        lambda: zip(*MATRIX, strict=True),
        lambda: "1 3\n3 2\n",
        lambda: ["1 3", "3 2"],
        lambda: [["1", "3"], ["3", "2"]],
        lambda: np.array(MATRIX, float),
        lambda: np.ma.array(MATRIX),
        lambda: [np.ma.array(MATRIX[0]), MATRIX[1]],
        lambda: Sparse(MATRIX),
    ],
}


@pytest.mark.parametrize(
    ("name", "make"), [(name, make) for name, makers in MENDABLE.items() for make in makers]
)
def test_following_the_advice_works(name, make):
    game = {"sequence": SEQUENCE, "matrix": MATRIX} | {name: make()}
    with pytest.raises(TypeError) as caught:
        solve(**game)
    game[name] = eval(re.search("pass (.*)", str(caught.value))[1], game | {"np": np, "value": 0})
    position = analyze(**game)
    assert (position.sequence.tolist(), position.matrix.tolist()) == (SEQUENCE, MATRIX)


@pytest.mark.parametrize("sequence", [None, {1, 2}, {1: 2}, [None], 1.5])
def test_what_cannot_be_converted_gets_an_example(sequence):
    with pytest.raises(TypeError, match=r"give a list or an array, like \[1, 2\]$"):
        solve(sequence, MATRIX)
