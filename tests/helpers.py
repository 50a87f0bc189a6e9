"""Games and streams that several test files use."""

import ctypes
import functools
import io
import itertools
import os
import random
import shutil
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st

from subtangle import InputError, read_games, write_games
from subtangle._limits import LIMITS
from subtangle._testdata.plan import seeded_batches

TOP = Path(__file__).resolve().parent.parent

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX")

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")

is_wine = sys.platform == "win32" and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
not_wine = pytest.mark.skipif(is_wine, reason="Wine gives the asker's CPU time for any process")
# Wine gives the memory of the moment as the peak, so there a solution must wait to be measured.
HOLD = "time.sleep(0.3)" if is_wine else "pass"


def swept(*values):
    """Parameters that only the exhaustive run tries."""
    return [pytest.param(value, marks=pytest.mark.exhaustive) for value in values]


def swept_rows(*rows):
    """The same for a test with several parameters."""
    return [pytest.param(*row, marks=pytest.mark.exhaustive) for row in rows]


RIGHT = [sys.executable, "-S", str(TOP / "tests" / "right" / "frontier.py")]

# The samples of Codeforces 2005 E2 and E1.
SAMPLE_TEXT = (
    b"3\n2 2 3\n1 2\n1 3 6\n4 6 2\n2 2 4\n1 2\n1 1 3 2\n4 2 5 1\n2 4 2\n1 2\n3 4\n5 6\n7 8\n8 8\n"
)
SAMPLES = [
    ([1, 2], [[1, 3, 6], [4, 6, 2]], "N"),
    ([1, 2], [[1, 1, 3, 2], [4, 2, 5, 1]], "T"),
    ([1, 2], [[3, 4], [5, 6], [7, 8], [8, 8]], "N"),
    ([1, 2], [[1, 3, 5], [4, 5, 2]], "N"),
    ([1, 2], [[3, 4], [5, 5], [5, 5], [5, 5]], "N"),
]
TRAPS = [
    ([1, 1, 2], [[1, 2], [2, 2]], "T"),
    ([1, 1], [[1, 1], [1, 1]], "T"),
    ([1], [[1]], "T"),
    ([1, 1, 1], [[1, 1], [1, 1]], "T"),
    ([1, 2], [[1, 5], [6, 1]], "T"),
    ([1, 2], [[5, 5], [5, 1]], "T"),
    (list(range(1, 9)), [[r + 1 if r == c else 9 for c in range(8)] for r in range(8)], "N"),
    ([5], [[1, 2], [3, 4]], "N"),
]

# Pieces of judge text.
SPACES = [b" ", b"\n", b"\r", b"\r\n", b"\t", b"\v", b"\f", b"\xc2\xa0", b"  \n\n "]
GOOD = [b"0", b"7", b"+1", b"-0", b"007", b"2147483647", b"-2147483648", b"0" * 70 + b"5"]
GOOD += [b"9876543210"[-size:] for size in range(2, 10)] + [b"99999999", b"-1234567"]
BAD = [b"x", b"1.5", b"1,2", b"-", b"+-1", b"1-", b"2147483648", b"-2147483649", b"9" * 25]
BAD += [b"\0", b"1\xc2", b"\xa0", b"\xef\xbb\xbf", b"/", b":", b"12345678:", b"\xb1", b"\x1c"]


def tiny_games(most_cells):
    """Every game of up to three turns on up to 3 x 3 over three values, up to renaming."""
    sequences = [[1], [1, 1], [1, 2], [1, 1, 1], [1, 1, 2], [1, 2, 1], [1, 2, 2], [1, 2, 3]]
    for rows, columns in itertools.product(range(1, 4), repeat=2):
        if rows * columns <= most_cells:
            for sequence in sequences:
                values = range(1, min(3, max(sequence) + 1) + 1)
                for cells in itertools.product(values, repeat=rows * columns):
                    yield np.array(sequence), np.array(cells).reshape(rows, columns)


def planted_game(seed, most_rows=12, most_columns=12):
    """A chain with gaps, decoys near it and far from it, and sometimes a repeated value."""
    rng = random.Random(seed)
    rows, columns = rng.randint(1, most_rows), rng.randint(1, most_columns)
    moves = max(rng.randint(1, min(rows, columns)) for _ in range(2))
    sequence = rng.sample(range(1, 121), moves + rng.randint(0, 2))
    if rng.random() < 0.3:
        sequence[rng.randrange(len(sequence))] = rng.choice(sequence)
    matrix = np.zeros((rows, columns), np.int64)
    chain = list(zip(*(sorted(rng.sample(range(n), moves)) for n in matrix.shape), strict=True))
    for _ in range(rng.choice([0, 1, 3, moves, rows * columns])):
        r, c = rng.randrange(rows), rng.randrange(columns)
        # Most decoys come too early for their turn, or they would end the game at once.
        passed = sum(r > top and c > left for top, left in chain)
        matrix[r, c] = rng.choice(
            sequence if rng.random() < 0.01 else sequence[passed + 1 :] or [0]
        )
    for turn, (r, c) in enumerate(chain):
        if rng.random() < 0.3:
            near = (r + rng.randint(-2, 2)) % rows, (c + rng.randint(-2, 2)) % columns
            matrix[near] = sequence[turn]
    for turn, cell in enumerate(chain):
        if rng.random() > 0.02:
            matrix[cell] = sequence[turn]
    return np.array(sequence, np.int64), matrix


def planted_games(most_rows=12, most_columns=12):
    return st.builds(planted_game, st.integers(0, 2**32), st.just(most_rows), st.just(most_columns))


def diagonal_game(moves):
    """`moves` forced moves, so Tsovak wins if they are odd."""
    sequence = np.arange(1, moves + 1, dtype=np.int32)
    return sequence, np.diag(sequence)


def games_named(start, limits, seed):
    batches = seeded_batches(LIMITS[limits], seed)
    return [batch.games() for batch in batches if batch.name.startswith(start)]


def text_of(*games):
    file = io.BytesIO()
    write_games(games, file)
    return file.getvalue()


_FIRST_PROGRAMS = {
    "gcc": ("a.c", "#include <stdio.h>\nint main(void) { return 0; }"),
    "g++": ("a.cpp", "#include <vector>\nint main() { return std::vector<int>().size(); }"),
    "rustc": ("a.rs", "fn main() {}"),
}
_FIRST_PROGRAMS["clang++"] = _FIRST_PROGRAMS["g++"]
_QUESTIONS = {"javac": ["-version"], "go": ["version"]}


@functools.cache
def works(tool, *flags):
    """A name on the PATH may be a stub, or lack its libraries. So a program is built and run."""
    if not shutil.which(tool):
        return False
    with tempfile.TemporaryDirectory() as folder:
        steps = [[tool, *_QUESTIONS.get(tool, ["--version"])]]
        if tool in _FIRST_PROGRAMS:
            name, code = _FIRST_PROGRAMS[tool]
            Path(folder, name).write_text(code)
            built = os.path.join(folder, "built.exe")
            flags += ("-static",) if os.name == "nt" and tool in ("gcc", "g++") else ()  # as stress
            steps = [[tool, *flags, os.path.join(folder, name), "-o", built], [built]]
        return all(subprocess.run(step, capture_output=True).returncode == 0 for step in steps)


def has_sanitizers():
    """Many compilers lack their libraries, those for musl and in manylinux images among them."""
    return all(works(tool, "-fsanitize=address,undefined") for tool in ("gcc", "g++"))


def needs(tool, *flags):
    """conftest.py skips the test unless the tool works with these flags."""
    return pytest.mark.needs(tool, *flags)


def python(code):
    """A solution that has read the number of cases into `t`."""
    return [sys.executable, "-S", "-c", f"import os, sys, time; t = int(input()); {code}"]


def right_after(code):
    return [*RIGHT[:2], "-c", f"{code}\nexec(open({RIGHT[2]!r}).read())"]


def reproductions(report, folder, most=2):
    """Runs the first lines under "Reproduce" in a shell."""
    lines = report.partition("\nReproduce:\n")[2].splitlines()[:most]
    env = os.environ | {"TMPDIR": str(folder)}
    options = {"shell": True, "cwd": folder, "env": env, "capture_output": True, "text": True}
    return [subprocess.run(line, **options) for line in lines]


@contextmanager
def terminal():
    """Yields a terminal, and the bytes shown on it, which are complete after the block.

    It is read all the time, because a macOS terminal holds only 1,024 bytes.
    """
    screen, device = os.openpty()
    shown = bytearray()

    def watch():
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while block := os.read(screen, 4096):
                shown.extend(block)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield device, shown
    finally:
        os.close(device)
        watcher.join()
        os.close(screen)


@contextmanager
def scribbling(change):
    """Calls `change` over and over in another thread. Its exception, if any, ends the block."""
    done, interval = threading.Event(), sys.getswitchinterval()

    def repeat():
        change()
        while not done.is_set():
            change()

    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(repeat)
        try:
            yield
        finally:
            done.set()
            sys.setswitchinterval(interval)
        future.result()


class Trickle:
    """A binary stream that gives out pieces of the sizes in turn."""

    def __init__(self, text, sizes):
        self.stream, self.sizes = io.BytesIO(text), itertools.cycle(sizes)

    def read(self, size):
        return self.stream.read(min(size, next(self.sizes)))


class RawTrickle(io.RawIOBase):
    """The same as a device, to put beneath an ordinary buffered file."""

    def __init__(self, text, sizes):
        self.trickle = Trickle(text, sizes)

    def readable(self):
        return True

    def readinto(self, place):
        piece = self.trickle.read(len(place))
        place[: len(piece)] = piece
        return len(piece)


def reading_of(text, sizes=(1 << 20,)):
    """What `oracle.read_leniently` should say, and the error's message.

    An ordinary file is read in place and any other is copied, so both are tried.
    """
    copied = _reading_from(Trickle(text, sizes))
    assert _reading_from(io.BufferedReader(RawTrickle(text, sizes))) == copied
    return copied


def _reading_from(source):
    try:
        games = [(s.tolist(), m.tolist()) for s, m in read_games(source)]
    except InputError as error:
        return ("error", error.line, error.case), str(error)
    return ("ok", games), None
