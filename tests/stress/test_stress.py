"""`subtangle stress -- COMMAND`: its verdicts, its report and its inputs."""

import re
import signal
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    HOLD,
    RIGHT,
    SAMPLE_TEXT,
    is_wine,
    linux_only,
    posix_only,
    python,
    reproductions,
    right_after,
    terminal,
    text_of,
)

from subtangle import read_games

ALWAYS_N = python(r"print('N\n' * t)")

needs_a_true_peak = pytest.mark.skipif(
    is_wine, reason="Wine gives the committed memory of the moment as its peak"
)


def test_a_right_solution_passes(stress):
    done = stress(RIGHT, "--limits=easy", "--max-size=2", "--rounds=60")
    assert (done.returncode, done.err) == (0, "")
    assert done.out.startswith("Passed 60 rounds (seed 1).\nSlowest run: ")


def test_a_pass_names_its_worst_rounds(stress):
    greedy_once = (
        "import os, time; open('runs', 'a').write('x'); run = os.path.getsize('runs')\n"
        f"held = b'x' * (run == 2) * (100 << 20); {HOLD}\n"
        "while run == 3 and time.process_time() < 1: pass"
    )
    out = stress(right_after(greedy_once), "--rounds=4").out
    assert re.search(r"Highest peak: 1[0-3]\d MB of 256 MB, in round 2 \(traps\)", out)
    if not is_wine:  # Wine gives the asker's CPU time for any process.
        assert re.search(r"Slowest run: \d+\.\d\d s of 20 s, in round 3 \(exhaustive\)", out)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (r"print('N \r\n' * t)", "Wrong answer in round 1"),
        ("print('T')", "Wrong number of answers (1 for 2 cases)"),
        (r"print('debug 1\nT')", "Actual:\ndebug 1\nT\n"),
        ("pass", "Actual:\n(nothing)"),
        ("sys.exit(3)", "Crash (exit status 3)"),
        pytest.param("os.kill(os.getpid(), 9)", "Crash (SIGKILL)", marks=posix_only),
        ("[print('T' * 999) for _ in iter(int, 1)]", "Too much output (over 1,048,576 bytes)"),
        # The first 2^20 + 1 bytes have 524,289 lines, and 20 are shown.
        (r"os.write(1, b'T\n' * 2**20)", "\n... and 524,269 more lines\n"),
        (r"print('\x1b[2J[bold]\n' * t)", r"\x1b[2J[bold]"),
        (r"sys.stderr.write('x\n' * 10**6 + '\x07bell'); sys.exit(1)", "x\n\\x07bell"),
        ("f = lambda: f(); f()", "RecursionError: maximum recursion depth exceeded"),
    ],
)
def test_verdicts(stress, code, words):
    done = stress(python(code))
    assert done.returncode == 1
    assert words in done.out
    assert done.out.replace("\n", "").isprintable()
    assert len(done.out) < 3000
    assert ("Why:" in done.out) == done.out.startswith("Wrong answer")
    assert "standard input" not in done.out
    assert "--limits easy" not in done.out


if sys.platform == "win32":

    @pytest.mark.parametrize(
        ("status", "name"), [(0xC0000005, "access violation"), (0xC00000FD, "stack overflow")]
    )
    def test_the_common_crashes_of_windows_have_names(stress, status, name):
        assert f"Crash ({name})" in stress(python(f"os._exit({status - 2**32})")).out

    @pytest.mark.parametrize(("held", "verdict"), [("file", "Passed"), ("file[:]", "Too much")])
    def test_windows_counts_committed_memory(stress, smallest, tmp_path, held, verdict):
        """A mapped file that is read becomes resident, but only a copy of it is committed."""
        (tmp_path / "big").write_bytes(bytes(100 << 20))
        code = (
            "import mmap; "
            "file = mmap.mmap(os.open('big', os.O_RDONLY), 0, access=mmap.ACCESS_READ); "
            f"file.find(b'x'); held = {held}; time.sleep(0.3); print('T')"
        )
        assert stress(python(code), *smallest, "--memory=80").out.startswith(verdict)


def test_letter_case(stress, tmp_path):
    (tmp_path / "lower.py").write_text(Path(RIGHT[2]).read_text().replace('"T"', '"t"'))
    assert "wrong letter case" in stress([sys.executable, "-S", "lower.py"]).out


def test_a_byte_order_mark_before_the_answers(stress):
    marked = right_after(r"import os; os.write(1, b'\xef\xbb\xbf')")
    assert stress(marked, "--rounds=2").returncode == 0


@needs_a_true_peak
def test_a_short_peak_of_memory_is_a_verdict(stress):
    spike = right_after("len(b'x' * (100 << 20))")
    done = stress(spike, "--rounds=1", "--memory=80")
    assert done.returncode == 1
    assert re.match(r"Too much memory \(1[0-3]\d MB; the limit is 80 MB\) in round 1", done.out)
    assert (
        "That round has 3 cases with l up to 2 and values up to 8; the largest has a 2 x 4"
        in done.out
    )
    assert stress(spike, "--rounds=1", "--memory=150").returncode == 0


@pytest.mark.parametrize(
    "wrapper",
    [[], pytest.param(["sh", "-c", '"$@"; :', "sh"], marks=posix_only)],
)
@pytest.mark.exhaustive
def test_a_runaway_is_stopped(stress, smallest, wrapper):
    out = stress(
        [*wrapper, *python("held = [b'x' * 2**20 for _ in range(13_000)]")],
        *smallest,
        "--memory=30",
    ).out
    assert int(re.search(r"stopped at ([\d,]+) MB", out)[1].replace(",", "")) < 2000


def test_the_games_that_stress_holds_do_not_count_as_the_solutions_memory(stress, tmp_path):
    (tmp_path / "large.txt").write_bytes(text_of(([1], np.full((1500, 1500), 10**6))))
    assert (
        stress(python("print('N')"), "--input=large.txt", "--rounds=1", "--memory=30").returncode
        == 0
    )


@linux_only
def test_the_stack_is_the_judges(stress, tmp_path):
    out = stress(python("import resource as r; sys.exit(str(r.getrlimit(r.RLIMIT_STACK)[0]))")).out
    assert "Its standard error:\n268435456\n" in out
    assert reproductions(out, tmp_path, most=1)[0].stderr == "268435456\n"


@posix_only
def test_the_report_reproduces_the_failure(stress, tmp_path):
    out = stress(python(r"print('N\n' * t * (os.fstat(0).st_size > 0))")).out
    assert (
        "Input:\n1\n1 1 1\n1\n1\n\nExpected:\nT\n\nActual:\nN\n\nWhy:\nCase 1: Tsovak wins." in out
    )
    direct, again = reproductions(out, tmp_path)
    assert (direct.stdout.split(), again.stdout) == (["N"], out)


@pytest.mark.parametrize("options", [[], ["--save=a b.txt"]])
@pytest.mark.exhaustive
def test_a_large_failure_is_saved(stress, tmp_path, temporary_folder, options):
    (tmp_path / "in.txt").write_bytes(text_of(([1], np.ones((1, 600), int))))
    (tmp_path / "wrong.py").write_text(
        Path(RIGHT[2]).read_text().replace("if frontier[0]", "if 0 < frontier[0] <= 512")
    )
    out = stress([*RIGHT[:2], "wrong.py"], "--input=in.txt", *options).out
    saved = Path(re.search("saved in (.*)", out)[1])
    assert saved.parent.samefile(tmp_path if options else temporary_folder["TMPDIR"])
    assert [matrix.shape for _, matrix in read_games(saved)] == [(1, 513)]
    assert "too large to show" in out
    assert "If the solution is for E1, add --limits easy" in out
    assert reproductions(out, tmp_path, most=1)[0].stdout == "N\n"


@needs_a_true_peak
@pytest.mark.parametrize("options", [[], ["--save=a b.txt"]])
def test_one_line_judges_an_input_that_is_over_a_limit(stress, tmp_path, options):
    for name, text in {"1.txt": "1 1 1 1 1 1", "2.txt": "1 2 1 1 1 1 1"}.items():
        (tmp_path / name).write_text(text, "utf-16")
    solution = python("held = b'x' * (input()[0] == '2') * (60 << 20); print('T')")
    inputs = "--input=1.txt", "--input=2.txt", "--encoding=utf-16"
    out = stress(solution, *inputs, "--memory=50", *options).out
    [again] = reproductions(out, tmp_path)
    assert re.match(r"Too much memory .* in round 2", out)
    assert re.match(r"Too much memory .* in round 1 \(your input\)", again.stdout)


def test_a_large_input_of_the_plan_says_what_it_is_for(stress, monkeypatch):
    monkeypatch.setattr("subtangle._cli.report._MOST_NUMBERS_SHOWN", 0)
    assert "from a round built to catch mistakes of logic; " in stress(ALWAYS_N).out


def test_a_failure_that_does_not_repeat(stress):
    once = "import os, sys; os.path.exists('ran') or sys.exit(open('ran', 'w') and 1)"
    done = stress([sys.executable, "-S", "-c", f"{once}; print('N T N')"])
    assert done.returncode == 1
    assert "flaky" in done.out


def test_starting_from_a_file(stress, tmp_path):
    (tmp_path / "in.txt").write_text(SAMPLE_TEXT.decode().replace("\n", " "), "utf-16")
    done = stress(ALWAYS_N, "--input=in.txt", "--encoding=utf-16")
    assert "Wrong answer in round 1 (your input).\nShrunk from 38 numbers to 6;" in done.out


def test_the_rounds_before_an_error_are_reported(stress, tmp_path):
    paths = [tmp_path / f"{number}.in" for number in range(1, 4)]
    for path in paths:
        path.write_text("1 1 1 2 1 2 2")
    solution = python(f"import pathlib; pathlib.Path({str(paths[2])!r}).unlink(True); print('N')")
    done = stress(solution, *(f"--input={path}" for path in paths), "--seed=1")
    assert done.out.startswith("Stopped after passing 2 rounds (seed 1).")
    assert done.returncode == 2
    assert "3.in" in done.err


@pytest.mark.parametrize(
    ("rounds", "line"),
    [
        (1, "Not run, because of --rounds: 2.in and 1 more."),
        (2, "because of --rounds: 3.in."),
        (3, ""),
    ],
)
def test_inputs_that_were_not_run_are_named(stress, tmp_path, rounds, line):
    for number in "123":
        (tmp_path / f"{number}.in").write_text("1 1 1 1 1 1")
    out = stress(RIGHT, "--input=1.in", "--input=2.in", "--input=3.in", f"--rounds={rounds}").out
    assert line in out
    assert ("Not run" in out) == bool(line), out


@posix_only
def test_a_crash_leaves_no_core_dump(stress, smallest):
    import resource

    _, most = resource.getrlimit(resource.RLIMIT_CORE)
    code = "import resource as r; sys.exit(f'pages: {r.getrlimit(r.RLIMIT_CORE)[0] // 4096}')"
    allow_dumps = partial(resource.setrlimit, resource.RLIMIT_CORE, (most, most))
    assert "error:\npages: 0\n" in stress(python(code), *smallest, preexec_fn=allow_dumps).out


def test_every_input_is_a_round(stress, tmp_path):
    (tmp_path / "tests" / "b").mkdir(parents=True)
    for name, text in {
        "first.txt": "1 1 1 2 1 2 2",
        "tests/a.in": "1 1 1 2 1 2 2",
        "tests/a.out": "N",
        "tests/b/[c].in": "1 1 1 1 1 1",
        "tests/c.in": "1 1 1 1 1 1",
    }.items():
        (tmp_path / name).write_text(text)
    out = stress(
        ALWAYS_N, "--input=first.txt", "--input=-", "--input=tests", text="1 1 1 2 1 2 2"
    ).out
    assert out.startswith(f"Wrong answer in round 4 ({Path('tests/b/[c].in')}).")


@pytest.mark.parametrize(
    ("solution", "options", "message"),
    [
        (
            ["python a.py"],
            "",
            "if that is a command, leave out its quotes and write -- python a.py",
        ),
        (["my solution.py"], "", "my solution.py: there is no such file"),
        (["a.cpp", "a.cpp"], "", "stress takes one solution"),
        (["."], "", "stress takes one solution"),
        (["./absent"], "", "cannot run './absent': "),
        ([], "", "required: COMMAND"),
        (RIGHT, "--timeout=nan", "expected seconds above 0"),
        (RIGHT, "--memory=0", "expected a whole number from 1"),
        (RIGHT, "--input=absent.txt", "absent.txt: "),
        (RIGHT, "--input=.", "holds no .in file"),
        (RIGHT, "--input=in.txt --limits=easy", "in.txt: case 3: outside the easy limits: expec"),
        (RIGHT, "--input=in.txt --save=in.txt", "is the input"),
        (["in.txt"], "--save=in.txt", "is part of the solution"),
        (RIGHT, "--save=absent/found.txt", "--save cannot write there"),
        (RIGHT, "--encoding=utf-16", "there is none"),
    ],
)
def test_what_cannot_be_tested(stress, tmp_path, solution, options, message):
    (tmp_path / "in.txt").write_bytes(SAMPLE_TEXT)
    (tmp_path / "a.cpp").touch()
    done = stress(solution, *options.split())
    assert (done.returncode, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err


@posix_only
def test_a_script_may_take_a_source_as_its_argument_only_after_the_dashes(
    command, smallest, tmp_path
):
    (tmp_path / "a.py").write_text(f"#!{sys.executable}\nprint('T')")
    (tmp_path / "a.py").chmod(0o755)
    assert command("stress", *smallest, "--", "./a.py", "./a.py").returncode == 0
    assert "takes one solution" in command("stress", *smallest, "./a.py", "./a.py").err


def test_a_lone_file_of_a_folder_is_named(stress, tmp_path):
    (tmp_path / "tests").mkdir()
    (tmp_path / "tests" / "1.in").write_text("1 1 1 1 1 1")
    (tmp_path / "tests" / "._1.in").write_bytes(b"\0\5\26\7")
    out = stress(ALWAYS_N, "--input=tests").out
    assert out.startswith(f"Wrong answer in round 1 ({Path('tests/1.in')}).")


def huge_stack():
    import resource

    if resource.getrlimit(resource.RLIMIT_STACK)[1] == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_STACK, (1 << 45, resource.RLIM_INFINITY))


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "settings",
    [
        {"env": {"COLUMNS": "0"}},
        pytest.param(
            {"preexec_fn": lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN)}, marks=posix_only
        ),
        pytest.param({"preexec_fn": huge_stack}, marks=linux_only),
    ],
    ids=["no columns", "SIGCHLD ignored", "huge stack"],
)
def test_odd_surroundings_change_no_report(stress, smallest, monkeypatch, settings):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    monkeypatch.setenv("COLUMNS", "80")
    options = [*smallest, "--save=failing.txt"]  # On Windows it would be saved under a new name.
    for solution, verdict in ((ALWAYS_N, "Wrong answer"), (python("sys.exit(3)"), "Crash")):
        done = stress(solution, *options, **settings, own_process=True)
        assert (done.returncode, done.err, done.out) == (1, "", stress(solution, *options).out)
        assert done.out.startswith(verdict)


@pytest.mark.parametrize("option", ["--rounds", "--memory", "--max-size"])
def test_a_number_of_twenty_digits(stress, option):
    assert stress(python("sys.exit(3)"), option, "9" * 20).out.startswith("Crash")


@posix_only
@pytest.mark.parametrize("columns", ["80", "0"])
def test_progress_on_a_terminal(stress, columns):
    with terminal() as (device, shown):
        stress(RIGHT, "--rounds=1", stderr=device, env={"TERM": "xterm", "COLUMNS": columns})
    assert b"0/1" in shown
