"""The core under damaged text, threads, interrupts and long use."""

import _thread
import gc
import io
import sys
import sysconfig
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import fuzz
import numpy as np
import oracle
import pytest
from helpers import SAMPLE_TEXT, diagonal_game, planted_game, text_of

from subtangle import analyze, solve, solve_file, validate
from subtangle._arrays import byte_view
from subtangle._core import compiled


def test_a_short_fuzz():
    assert set(map(fuzz.check_one, range(1000))) == {(True, True), (True, False), (False, False)}


def test_eight_threads(kernel):
    games = [planted_game(seed, 60, 300) for seed in range(40)]
    winners, text = [oracle.winner(*game) for game in games], text_of(*games)
    shared = analyze(*diagonal_game(200))

    def work(_):
        assert [solve(*game) for game in games] == winners
        assert [analyze(*game).winner for game in games] == winners
        assert solve_file(io.BytesIO(text)) == winners
        return len(shared.play(0, 0).best_line())

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(32))) == [199] * 32
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        assert not sys._is_gil_enabled()


@pytest.mark.parametrize("dtype", [np.int16, np.int32, np.int64])
def test_arrays_that_change_during_a_call(kernel, dtype):
    sequence, chain = (array.astype(dtype) for array in diagonal_game(400))
    noise = np.random.default_rng(0).integers(-9, 409, chain.shape).astype(dtype)
    changing, matrix, done = sequence.copy(), chain.copy(), threading.Event()

    def scribble():
        while not done.is_set():
            matrix[:], changing[-9:] = noise, 7
            matrix[:], changing[:] = chain, sequence

    with ThreadPoolExecutor(1) as pool:
        pool.submit(scribble)
        try:
            for _ in range(40):
                assert solve(changing, matrix) in ("T", "N")
                position = analyze(changing, matrix)
                assert position.winner == solve(position.sequence, position.matrix)
        finally:
            done.set()


def test_ctrl_c_ends_a_scan_of_a_million_million_cells(kernel):
    timer = threading.Timer(0.1, _thread.interrupt_main)  # runs only if the GIL is released
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        timer.start()
        solve([1], np.broadcast_to(np.int32(0), (10**6, 10**6)))


def test_100_000_calls_leak_nothing():
    sequence, matrix = diagonal_game(6)
    position = analyze(sequence, matrix)
    calls = [
        lambda: solve(sequence, matrix),
        lambda: solve(sequence, [[1.5]]),
        lambda: analyze(sequence, matrix).best_line(),
        lambda: position.play(5, 0),
        lambda: solve_file(io.BytesIO(b"1 1 1 1 1 1")),
        lambda: solve_file(io.BytesIO(b"1 1 1 1 1 x")),
        lambda: solve_file(io.BytesIO(b"1 1 9 9 1 1")),
        lambda: validate(io.BytesIO(SAMPLE_TEXT[:21])),
        lambda: compiled.scan(byte_view(matrix), [1, None]),
        lambda: compiled.fill_frontier(byte_view(matrix), [1], [1], np.zeros((7, 2), np.int32)),
    ]

    def memory_after(repeats):
        for call in calls * repeats:
            with suppress(TypeError, ValueError):
                call()
        gc.collect()
        return tracemalloc.get_traced_memory()[0], sys.getrefcount(matrix)

    tracemalloc.start()
    before, after = memory_after(500), memory_after(10_000)
    tracemalloc.stop()
    assert after[0] - before[0] < 40_000  # The least leak, 8 bytes in one call, would be 80,000.
    assert after[1] == before[1]
