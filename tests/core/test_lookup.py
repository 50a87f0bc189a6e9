"""The table from value to index, on values that are made to collide."""

import random
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from subtangle import analyze, solve
from subtangle._core import compiled

MULTIPLIER = "from subtangle._core.compiled import Table; print(Table([1], 1, 8, 0).multiplier)"


@pytest.fixture(params=range(4), autouse=True)
def seed(request):
    before = compiled.use_hash_seed(request.param)
    yield
    compiled.use_hash_seed(before)


def step_of(values):
    """Adding this to a value adds 1 to its product, which leaves the top half, the hash, alone."""
    return pow(compiled.Table(values, len(values), 8, False).multiplier, -1, 2**64)


def test_a_value_with_the_hash_of_another_is_told_apart(kernel):
    values = [random.Random(turn).getrandbits(64) for turn in range(40)]
    impostor = (values[-1] + step_of(values)) % 2**64
    assert compiled.Table(values, 40, 8, False).index_by_hash(impostor) == 39
    sequence = np.array(values, np.uint64)
    matrix = np.diag(sequence)
    matrix[-1, -1] = impostor
    assert solve(sequence, matrix) == analyze(sequence, matrix).winner == "T"


def test_values_that_all_collide_get_another_multiplier(kernel):
    step = step_of([1])
    values = [turn * step % 2**64 for turn in range(1, 41)]
    assert step_of(values) != step
    sequence = np.array(values, np.uint64)
    assert solve(sequence, np.diag(sequence)) == "N"


def test_values_crafted_in_another_process_do_not_collide_in_this_one():
    assert len({subprocess.check_output([sys.executable, "-c", MULTIPLIER]) for _ in range(2)}) == 2


@pytest.mark.parametrize("shift", [0, 11, 32, 47])
@pytest.mark.parametrize("count", [1500, 70_000])
def test_the_table_stays_linear_for_regular_values(count, shift):
    values = [value << shift for value in range(count)]
    tracemalloc.start()
    table = compiled.Table(values, count, 8, True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 250 * count
    assert all(table.index_by_hash(value) <= index for index, value in enumerate(values))


def test_values_that_fold_to_the_same_32_bits_are_told_apart(kernel):
    reply = 5 << 32 | 7
    for cell, winner in (reply, "N"), (4 << 32 | 9, "T"), (17, "T"):
        matrix = np.full((2, 200), cell)
        matrix[0, 0] = 1
        assert solve([1, reply], matrix) == winner
