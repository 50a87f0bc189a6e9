"""However a run or the whole search ends, no child survives and no failure is lost."""

import os
import re
import shlex
import signal
import subprocess
import sys
import time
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


def test_a_time_out_ends_the_children_too(stress, tmp_path):
    (tmp_path / "in.txt").write_text("1 1 1 1 1 1")
    out = stress(python(f"{spawning('')}; time.sleep(100)"), "--timeout=2", "--input=in.txt").out
    assert re.match(r"Time-out \(stopped after \d+\.\d\d s; the limit is 2 s\) in round 1", out)
    assert_ended((tmp_path / "pids").read_text().split())


@posix_only
@needs("bash")
def test_answers_that_pass_through_a_slow_helper(stress):
    script = f"exec > >(read first; sleep 0.2; echo $first; cat); {shlex.join(RIGHT)}"
    assert stress(["bash", "-c", script], "--rounds=3").returncode == 0


@pytest.fixture
def start(tmp_path, temporary_folder):
    def started(solution, *options, **streams):
        return subprocess.Popen(
            [sys.executable, "-m", "subtangle", "stress", "--timeout=100", *options, *solution],
            cwd=tmp_path,
            env=os.environ | temporary_folder,
            **{"stdout": subprocess.PIPE} | streams,
        )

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


def test_no_child_survives_a_kill(start, tmp_path):
    with start(STUCK_WHEN_SHRUNK, "--") as process:
        solution = psutil.Process(int(written(tmp_path / "pid")))
        process.kill()
    assert psutil.wait_procs([solution], 30)[1] == []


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
    assert (done.returncode, "a.out" in done.err) == (1, True)
    assert "shrinking had to stop" in done.out
    assert list(read_games(re.search("saved in (.*)", done.out)[1]))
