"""`subtangle stress`, on solutions that are wrong, slow or rude."""

import io
import os
import shutil
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from helpers import SAMPLE_TEXT, TOP, posix_only, text_of
from wrong.catalogue import CATALOGUE, COMPILER, compile_solutions

from subtangle import Game, generate, read_games, solve, validate
from subtangle._stress.edits import count_numbers
from subtangle._stress.judge import Failure, Verdict, judge
from subtangle._stress.process import Outcome
from subtangle._stress.shrink import Shrinker
from subtangle._testdata.limits import LIMITS

RIGHT = [sys.executable, "-S", str(TOP / "bench" / "two_tables.py")]
QUICK = [name for name, mistake in CATALOGUE.items() if mistake.numbers <= 100]


def python(code):
    return [sys.executable, "-S", "-c", f"import os, sys, time; t = int(input()); {code}"]


@pytest.fixture
def stress(command):
    def run(solution, *options, **more):
        return command("stress", "--seed=1", "--timeout=20", *options, "--", *solution, **more)

    return run


@pytest.fixture(scope="module")
def solutions(tmp_path_factory):
    if not shutil.which(COMPILER):
        pytest.skip("needs a C++ compiler")
    return compile_solutions(tmp_path_factory.mktemp("wrong"))


def test_a_right_solution_passes(stress):
    done = stress(RIGHT, "--limits=easy", "--max-size=2", "--rounds=100")
    assert (done.returncode, done.out, done.err) == (0, "Passed 100 rounds (seed 1).\n", "")


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_recorded_inputs_are_valid_and_fail(solutions, name):
    text = text_of(*CATALOGUE[name].smallest)
    validate(io.BytesIO(text))
    games = list(read_games(io.BytesIO(text)))
    assert judge([solutions, name], games, 60)
    assert not judge([solutions, "right"], games, 60)


@pytest.mark.parametrize("name", QUICK)
def test_the_catalogue_is_caught_and_shrunk(stress, solutions, hard_suite, tmp_path, name):
    assert stress([solutions, name], "--save=found.txt").returncode == 1
    validate(tmp_path / "found.txt")
    found = list(read_games(tmp_path / "found.txt"))
    assert judge([solutions, name], found, 20)
    assert count_numbers(found) <= 2 * CATALOGUE[name].numbers
    assert len(found) == len(CATALOGUE[name].smallest)
    inputs = sorted(hard_suite.glob("*.in"))
    assert any(judge([solutions, name], list(read_games(path)), 60) for path in inputs)


@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("seed", range(5))
def test_every_candidate_is_valid(limits, seed):
    def attempt(games):
        validate(io.BytesIO(text_of(*games)), limits=limits)
        if any(solve(a[:3], b) != solve(a, b) for a, b in games):
            return Failure(Verdict.CRASH, games, [], Outcome(1, b"", b""))
        return None

    start = attempt(generate(seed=seed, limits=limits, family="chain", max_size=14))
    shrinker = Shrinker(start, attempt, LIMITS[limits])
    assert not shrinker.shrink(seconds=-1)
    assert shrinker.shrink(seconds=600)
    assert count_numbers(shrinker.best.games) == 24  # a chain of four moves


@pytest.mark.parametrize("seed", range(5))
def test_values_that_collide_are_isolated_in_few_runs(seed):
    """Until they are, the limit on values keeps the board large, and so each run slow."""
    rng, modulus, large_runs = np.random.default_rng(seed), 1009, []
    sequence = rng.choice(range(200, modulus), 100, replace=False).astype(np.int32)
    matrix = rng.choice(sequence[1:], (100, 100))
    matrix[-1, -1] = sequence[0] + 6 * modulus

    def attempt(games):
        large_runs.append(count_numbers(games) > 2 * modulus)
        if any(solve(a % modulus, b % modulus) != solve(a, b) for a, b in games):
            return Failure(Verdict.CRASH, games, [], Outcome(1, b"", b""))
        return None

    shrinker = Shrinker(attempt([Game(sequence, matrix)]), attempt, LIMITS["hard"])
    assert shrinker.shrink(seconds=600)
    assert count_numbers(shrinker.best.games) < 1.1 * modulus
    assert sum(large_runs) < 120  # About 200 if each halving starts over.


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (r"print('N \r\n' * t)", "Wrong answer in round 1"),
        ("print('T')", "Wrong number of answers (1 for 2 cases)"),
        ("pass", "Actual:\n(nothing)"),
        ("sys.exit(3)", "Crash (exit status 3)"),
        pytest.param("os.kill(os.getpid(), 9)", "Crash (SIGKILL)", marks=posix_only),
        ("[print('T' * 999) for _ in iter(int, 1)]", "Too much output (over 1,048,576 bytes)"),
        (r"print('\x1b[2J[bold]\n' * t)", r"\x1b[2J[bold]"),
        (r"sys.stderr.write('x\n' * 10**6 + '\x07bell'); sys.exit(1)", "x\n\\x07bell"),
    ],
)
def test_verdicts(stress, code, words):
    done = stress(python(code))
    assert done.returncode == 1
    assert words in done.out
    assert done.out.replace("\n", "").isprintable()
    assert len(done.out) < 3000


def test_letter_case(stress, tmp_path):
    source = (TOP / "bench" / "two_tables.py").read_text()
    (tmp_path / "lower.py").write_text(source.replace('"T"', '"t"'))
    assert "wrong letter case" in stress([sys.executable, "-S", "lower.py"]).out


@posix_only
def test_the_report_reproduces_the_failure(stress, command, tmp_path):
    out = stress(python(r"print('N\n' * t)")).out
    assert (
        "Input:\n1\n1 1 1\n1\n1\n\nExpected:\nT\n\nActual:\nN\n\nWhy:\nCase 1: Tsovak wins." in out
    )
    piped, again = out.splitlines()[-2:]
    assert subprocess.check_output(piped, shell=True).split() == [b"N"]
    again = again.replace("subtangle", f'"{sys.executable}" -m subtangle', 1)
    assert (
        subprocess.run(again, shell=True, capture_output=True, cwd=tmp_path).stdout.decode() == out
    )


def test_standard_input_is_a_real_file(stress):
    assert "(exit status 7)" in stress(python("sys.exit(6 + (os.fstat(0).st_size > 0))")).out


@posix_only
def test_a_time_out_ends_the_whole_group(stress, tmp_path):
    (tmp_path / "in.txt").write_text("1 1 1 1 1 1")
    os.mkfifo(tmp_path / "alive")
    watcher = os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK)
    script = "exec 3>alive; echo up >&3; sleep 100 & sleep 100"
    assert "Time-out" in stress(["sh", "-c", script], "--timeout=0.5", "--input=in.txt").out
    assert os.read(watcher, 99).startswith(b"up")
    assert os.read(watcher, 99) == b""  # With a writer alive, this would raise.
    os.close(watcher)


def test_a_failure_that_does_not_repeat(stress):
    once = "import os, sys; os.path.exists('ran') or sys.exit(open('ran', 'w') and 1)"
    done = stress([sys.executable, "-S", "-c", f"{once}; print('N T N')"])
    assert done.returncode == 1
    assert "flaky" in done.out


@posix_only
def test_ctrl_c_keeps_the_smallest_failure(tmp_path):
    solution = python("t > 1 or (open('stuck', 'w'), time.sleep(100)); sys.exit(1)")
    options = ["--timeout=100", "--save=found.txt"]
    with subprocess.Popen(
        [sys.executable, "-m", "subtangle", "stress", *options, "--", *solution],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
    ) as process:
        while not (tmp_path / "stuck").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert b"interrupted" in process.stdout.read()
    assert process.returncode == 130
    assert len(list(read_games(tmp_path / "found.txt"))) == 2


def test_starting_from_a_file(stress, tmp_path):
    (tmp_path / "in.txt").write_text(SAMPLE_TEXT.decode().replace("\n", " "), "utf-16")
    done = stress(python(r"print('N\n' * t)"), "--input=in.txt", "--encoding=utf-16")
    assert "Wrong answer in round 1 (your input).\nShrunk from 38 numbers to 6;" in done.out


@pytest.mark.parametrize(
    ("solution", "options", "message"),
    [
        (["python3 solution.py"], "", "cannot run 'python3 solution.py': "),
        ([], "", "required: COMMAND"),
        (RIGHT, "--timeout=nan", "expected seconds above 0"),
        (RIGHT, "--input=absent.txt", "absent.txt: "),
        (RIGHT, "--input=in.txt --limits=easy", "case 3: outside the easy limits: expected row 3"),
        (RIGHT, "--input=in.txt --save=in.txt", "is the input"),
        (RIGHT, "--save=absent/found.txt", "--save cannot write there"),
        (RIGHT, "--encoding=utf-16", "there is none"),
    ],
)
def test_what_cannot_be_tested(stress, tmp_path, solution, options, message):
    (tmp_path / "in.txt").write_bytes(SAMPLE_TEXT)
    done = stress(solution, *options.split())
    assert (done.returncode, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


@posix_only
def test_progress_on_a_terminal(stress):
    screen, terminal = os.openpty()
    stress(RIGHT, "--rounds=1", stderr=terminal, env={"TERM": "xterm"})
    assert b"0/1" in os.read(screen, 9999)
    os.close(screen)
    os.close(terminal)
