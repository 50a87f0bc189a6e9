"""The core under damaged text, threads, interrupts and long use."""

import _thread
import gc
import io
import signal
import sys
import sysconfig
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import fuzz
import numpy as np
import oracle
import pytest
from helpers import SAMPLE_TEXT, diagonal_game, planted_game, posix_only, scribbling, swept, text_of

from subtangle import analyze, solve, solve_file, validate
from subtangle._arrays import unsigned_view
from subtangle._core import compiled


@pytest.mark.parametrize("count", [200, *swept(1000)])
def test_a_short_fuzz(count):
    assert set(map(fuzz.check_one, range(count))) == {(True, True), (True, False), (False, False)}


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
    changing, matrix = sequence.copy(), chain.copy()

    def scribble():
        matrix[:], changing[-9:] = noise, 7
        matrix[:], changing[:] = chain, sequence

    with scribbling(scribble):
        for _ in range(40):
            assert solve(changing, matrix) in ("T", "N")
            position = analyze(changing, matrix)
            assert position.winner == solve(position.sequence, position.matrix)


@pytest.mark.timeout(60, method="thread")  # A scan that misses Ctrl-C would miss an alarm too.
@pytest.mark.parametrize("shape", [(10**9, 10**6), (10**14, 10)], ids=["wide", "narrow"])
def test_ctrl_c_ends_a_scan_that_would_take_days(kernel, shape):
    timer = threading.Timer(0.1, _thread.interrupt_main)  # runs only if the GIL is released
    with pytest.raises(KeyboardInterrupt):  # noqa: PT012
        timer.start()
        solve([1], np.broadcast_to(np.int32(0), shape))


@posix_only
def test_ctrl_c_ends_a_scan_of_lists():
    def interrupt(*_):
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.2)
    with pytest.raises(KeyboardInterrupt):
        solve([1], [[0] * 10**6] * 10**6)
    signal.signal(signal.SIGVTALRM, before)


def test_repeated_calls_leak_nothing():
    sequence, matrix = diagonal_game(20)
    position, rows, cells = analyze(sequence, matrix), matrix.tolist(), unsigned_view(matrix)
    frontier = np.zeros((21, 2), np.int32)
    calls = [
        lambda: solve(sequence, matrix),
        lambda: solve([1, 2], rows),
        lambda: analyze(sequence, rows).best_line(),
        lambda: solve_file(io.BytesIO(b"1 1 1 1 1 1")),
        lambda: text_of(([1], [[1]])),
    ]
    refusals = {
        "not float": lambda: solve([1], [[1.5]]),
        "fit neither": lambda: solve([1], [[2**64]]),
        "but turn 0 needs": lambda: position.play(5, 0),
        "not an integer": lambda: solve_file(io.BytesIO(b"1 1 1 1 1 x")),
        "9 x 9 matrix": lambda: solve_file(io.BytesIO(b"1 1 9 9 1 1")),
        "the end of the input": lambda: validate(io.BytesIO(SAMPLE_TEXT[:24])),
        "'NoneType' object": lambda: compiled.scan(cells, [1, None]),
        "out of range": lambda: compiled.fill_frontier(cells, [1], np.int32([3]), frontier),
    }

    def message_of(call):
        try:
            call()
        except (TypeError, ValueError) as error:
            return str(error)
        return ""

    def memory_after(repeats):
        for _ in range(repeats):
            for call in calls:
                call()
            for words, call in refusals.items():
                assert words in message_of(call)
        gc.collect()
        # Python's cache of attributes keeps their names alive, and takes long to fill up.
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        return tracemalloc.get_traced_memory()[0], sys.getrefcount(matrix)

    tracemalloc.start()
    memory, references = zip(*(memory_after(300) for _ in range(4)), strict=True)
    tracemalloc.stop()
    # Caches grow now and then, but a leak every time. The least, 8 bytes in one call, is 2,400.
    assert min(np.diff(memory)) < 1200
    assert len(set(references)) == 1
