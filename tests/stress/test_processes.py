"""However a run or the whole search ends, no child survives and no failure is lost."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from helpers import RIGHT, linux_only, needs, posix_only, python, right_after

from subtangle import read_games

STUCK_WHEN_SHRUNK = python(
    "t > 1 or (open('pid', 'w').write(str(os.getpid())), time.sleep(100)); sys.exit(1)"
)


def written(path):
    for _ in range(6000):
        if path.exists() and (text := path.read_text()):
            return text
        time.sleep(0.01)
    raise TimeoutError(path)


def assert_ended(pids):
    assert pids
    for pid in filter(psutil.pid_exists, map(int, pids)):
        assert psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def assert_ends(processes):
    deadline = time.monotonic() + 30
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.01)


def spawning(options):
    return (
        "import subprocess as s, sys; "
        "child = s.Popen([sys.executable, '-Sc', 'import time; time.sleep(100)'], "
        f"stdout=s.DEVNULL, stderr=s.DEVNULL, {options}); print(child.pid, file=open('pids', 'a'))"
    )


@pytest.mark.parametrize("options", ["", pytest.param("start_new_session=True", marks=linux_only)])
def test_a_child_whose_parent_has_gone_is_ended(stress, tmp_path, options):
    assert stress(right_after(spawning(options)), "--rounds=2").returncode == 0
    assert_ended((tmp_path / "pids").read_text().split())


@pytest.mark.exhaustive
def test_a_time_out_ends_the_children_too(stress, tmp_path, smallest):
    out = stress(python(f"{spawning('')}; time.sleep(100)"), "--timeout=0.5", *smallest).out
    assert re.match(r"Time-out \(stopped .*; the limit is 0.5 s\) in round 1", out)
    assert_ended((tmp_path / "pids").read_text().split())


@posix_only
@needs("bash")
def test_answers_that_pass_through_a_slow_helper(stress):
    script = f"exec > >(read first; sleep 0.2; echo $first; cat); {shlex.join(RIGHT)}"
    assert stress(["bash", "-c", script], "--rounds=3").returncode == 0


@pytest.fixture
def start(tmp_path, temporary_folder, show_if_it_fails):
    @contextmanager
    def started(solution, *options, entry=("-m", "subtangle"), **streams):
        with subprocess.Popen(
            [sys.executable, *entry, "stress", "--timeout=100", *options, *solution],
            cwd=tmp_path,
            env=os.environ | temporary_folder | {"TERM": "xterm"},  # A dumb one gets no bar.
            **{"stdout": subprocess.PIPE} | streams,
        ) as process:
            try:
                yield process
                process.wait(60)
            finally:
                process.kill()  # Otherwise a failed test would wait for it for ever.
                # Unless a test takes standard error itself, pytest has captured that.
                show_if_it_fails(process.wait(), process.stderr.read() if process.stderr else "")

    return started


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_keeps_the_smallest_failure(start, tmp_path, temporary_folder, name):
    with start(STUCK_WHEN_SHRUNK, "--save=found.txt", "--") as process:
        pid = written(tmp_path / "pid")
        process.send_signal(signal.Signals[name])
        assert b"interrupted" in process.stdout.read()
    assert process.returncode == 130
    assert len(list(read_games(tmp_path / "found.txt"))) == 2
    assert_ended([pid])
    assert os.listdir(temporary_folder["TMPDIR"]) == []


@posix_only
def test_closing_the_terminal_saves_the_failure(start, tmp_path, temporary_folder):
    screen, device = os.openpty()
    with start(STUCK_WHEN_SHRUNK, "--", stdout=device, stderr=device) as process:
        os.close(device)
        while not (tmp_path / "pid").exists():
            os.read(screen, 4096)  # The progress bar keeps drawing.
        pid = written(tmp_path / "pid")
        os.close(screen)
        process.send_signal(signal.SIGHUP)
        process.send_signal(signal.SIGHUP)
    [saved] = Path(temporary_folder["TMPDIR"]).iterdir()
    assert len(list(read_games(saved))) == 2
    assert_ended([pid])


@posix_only
def test_ctrl_c_says_how_many_rounds_passed(start, tmp_path):
    stuck = "open('pid', 'w').write('1'); time.sleep(100)"
    code = f"import os, time; open('runs', 'a').write('x')\nif os.path.getsize('runs') > 2: {stuck}"
    with start(right_after(code), "--seed=1", "--") as process:
        written(tmp_path / "pid")
        process.send_signal(signal.SIGINT)
        assert process.stdout.readline() == b"Interrupted after passing 2 rounds (seed 1).\n"
    assert process.returncode == 130


@posix_only
@pytest.mark.exhaustive
def test_a_frozen_supervisor_does_not_keep_stress_alive(start, tmp_path, temporary_folder):
    stuck = python(f"{spawning('')}; open('pid', 'w').write(str(os.getpid())); time.sleep(100)")
    with start(stuck, "--") as process:
        solution = psutil.Process(int(written(tmp_path / "pid")))
        supervisor = next(each for each in solution.parents() if "serve(" in str(each.cmdline()))
        started = [supervisor, solution, *solution.children()]
        supervisor.suspend()
        process.terminate()
    assert process.returncode == 130
    assert_ends(started)
    assert os.listdir(temporary_folder["TMPDIR"]) == []


def test_nothing_survives_a_kill(start, tmp_path, temporary_folder):
    with start(STUCK_WHEN_SHRUNK, "--") as process:
        written(tmp_path / "pid")
        started = psutil.Process(process.pid).children(recursive=True)
        process.kill()
    assert_ends(started)
    assert os.listdir(temporary_folder["TMPDIR"]) == []


@pytest.mark.parametrize("stress_too", [False, pytest.param(True, marks=linux_only)])
def test_a_solution_ends_with_its_supervisor(start, tmp_path, stress_too):
    wrapped = [sys.executable, "-Sc", "import subprocess, sys; subprocess.run(sys.argv[1:])"]
    stuck = python("open('pid', 'w').write(str(os.getpid())); time.sleep(100)")
    with start(
        stuck if stress_too else [*wrapped, *stuck], "--", stderr=subprocess.PIPE
    ) as process:
        solution = psutil.Process(int(written(tmp_path / "pid")))
        supervisor = next(each for each in solution.parents() if "serve(" in str(each.cmdline()))
        if stress_too:
            process.send_signal(signal.SIGSTOP)
        supervisor.kill()
        assert_ends([solution])
        if stress_too:
            process.send_signal(signal.SIGCONT)
        assert b"supervises the solution was ended" in process.stderr.read()


@posix_only
def test_a_failure_is_reported_though_the_folder_to_save_in_is_gone(stress, tmp_path):
    """A name of digits may be a descriptor's, and to find that out needs the current folder."""
    out = stress(["sh", "-c", f"rm -rf '{tmp_path}'; echo X"], "--save=17", "--rounds=1").out
    assert "\nInput:\n" in out


# Saving and cleaning up are too quick to be hit by a signal, so here each sends one itself.
CTRL_C_AT_THE_END = """
import os, signal, sys, subtangle.__main__
from subtangle._cli import reproduce
from subtangle._stress.harness import Harness
def after_ctrl_c(work):
    return lambda *arguments: signal.raise_signal(signal.SIGINT) or work(*arguments)
reproduce.write_games = after_ctrl_c(reproduce.write_games)
Harness.close = after_ctrl_c(Harness.close)
sys.exit(subtangle.__main__.main())
"""


@posix_only
@pytest.mark.parametrize("interrupted", [False, True])
def test_ctrl_c_while_it_saves_and_cleans_up(start, tmp_path, temporary_folder, interrupted):
    solution = STUCK_WHEN_SHRUNK if interrupted else python("sys.exit(1)")
    with start(solution, "--save=found.txt", "--", entry=("-c", CTRL_C_AT_THE_END)) as process:
        if interrupted:
            written(tmp_path / "pid")
            process.send_signal(signal.SIGINT)
        assert b"The input is saved in" in process.stdout.read()
    assert len(list(read_games(tmp_path / "found.txt"))) == 1 + interrupted
    assert os.listdir(temporary_folder["TMPDIR"]) == []


@posix_only
@pytest.mark.parametrize("change", ["rm a.out", "chmod -x a.out", "cp -p right a.out"])
def test_recompiling_while_it_shrinks(stress, tmp_path, change):
    for name, script in {
        "right": shlex.join(RIGHT),
        "a.out": f'read t; [ "$t" = 3 ] || {{ {change}; exit 1; }}; exit 1',
    }.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    os.utime(tmp_path / "right", (0, 0))
    done = stress(["./a.out"])
    assert done.returncode == 1
    assert "a.out" in done.err
    assert "shrinking had to stop" in done.out
    assert list(read_games(re.search("saved in (.*)", done.out)[1]))
