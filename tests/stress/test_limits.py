"""Time and memory are counted as the judge counts them."""

import os
import re
import subprocess
import sys
from subprocess import PIPE

import pytest
from helpers import HOLD, TOP, is_wine, linux_only, needs, not_wine, posix_only, python, right_after

from subtangle._stress.languages.static_size import static_size
from subtangle._stress.program import PEAK_IS_COMMITTED

WORK = "import time\nwhile time.process_time() < {}: pass"
COUNT_RUNS = "open('runs', 'a').write('x'); run = os.path.getsize('runs')"


@pytest.fixture
def on_a_busy_core():
    """A first line for a solution, which moves it to a core with seven busy processes."""
    pinned = f"import os; os.sched_setaffinity(0, [{min(os.sched_getaffinity(0))}])\n"
    spin = [sys.executable, "-S", "-c", f"{pinned}os.close(1)\n{WORK.format(20)}"]
    busy = [subprocess.Popen(spin, stdout=PIPE, start_new_session=True) for _ in range(7)]
    for process in busy:
        with process.stdout as output:
            output.read()  # It ends when the process has moved to the core.
    yield pinned
    for process in busy:
        process.kill()
        process.wait()


@linux_only
def test_a_busy_machine_makes_no_time_out(stress, smallest, on_a_busy_core):
    out = stress(right_after(on_a_busy_core + WORK.format(0.3)), *smallest, "--timeout=0.6").out
    assert out.startswith("Passed")
    assert float(re.search(r"s of CPU time, and (\S+) s by the clock", out)[1]) > 0.6


@linux_only
@pytest.mark.exhaustive
def test_an_endless_loop_on_a_busy_machine_is_not_excused(stress, smallest, on_a_busy_core):
    out = stress(right_after(on_a_busy_core + WORK.format(9)), *smallest, "--timeout=0.15").out
    assert re.match(r"Time-out \(stopped after .* of CPU time, and .* by the clock", out)
    assert not re.search("busy|quiet", out)


@not_wine
def test_work_over_the_limit_is_a_time_out(stress, smallest):
    out = stress(python("\nwhile True: pass"), *smallest, "--timeout=0.3").out
    assert re.match(r"Time-out \(stopped after 0\.\d\d s.*; the limit is 0.3 s\)", out)


@posix_only
def test_the_work_of_a_child_counts(stress, smallest):
    wrapped = ["sh", "-c", '"$@"; :', "sh", *python("\nwhile True: pass")]
    assert stress(wrapped, *smallest, "--timeout=0.3").out.startswith("Time-out (stopped after")


@not_wine
def test_waiting_is_a_time_out_of_its_own_kind(stress_source, smallest):
    out = stress_source("a.py", "import time; time.sleep(100)", *smallest, "--timeout=0.5").out
    assert re.match(r"Time-out \(stopped for being idle: .* by the clock; the limit is 0.5 s", out)
    assert "PyPy" not in out
    assert "busy" not in out


@not_wine
def test_a_time_out_is_repeated_before_it_is_reported(stress, smallest, tmp_path):
    code = f"import os; {COUNT_RUNS}\n{WORK.format('(2 if run == 1 else 0.2)')}"
    assert stress(right_after(code), *smallest, "--timeout=1").out.endswith(
        "One of two runs was over the time limit in round 1 (your input).\n"
    )
    assert (tmp_path / "runs").read_text() == "xx"


@not_wine
def test_a_run_that_only_sometimes_never_ends_is_flaky(stress, smallest):
    code = f"import os; {COUNT_RUNS}\nwhile run == 1: pass"
    out = stress(right_after(code), *smallest, "--timeout=2").out
    assert out.startswith("Time-out")
    assert "flaky" in out


def test_one_limit_and_then_the_other_is_not_flaky(stress, smallest):
    code = f"{COUNT_RUNS}; held = b'x' * (run % 2 * 60 << 20); {HOLD}\nwhile not held: pass"
    out = stress(python(code), *smallest, "--timeout=0.5", "--memory=50").out
    assert out.startswith("Too much memory")
    assert "no smaller input was found" in out


@needs("gcc")
@pytest.mark.parametrize(
    ("shape", "memory", "words"),
    [
        ("[505][505][505]", 256, r"Too much memory \(its static arrays take 49\d MB; the limit"),
        (
            "[1501][1501][300]",
            256,
            r"Too much memory \(its static arrays take (over 2,048|2,5..) MB",
        ),
        (
            "[505][505][505]",
            512,
            # Windows measures the arrays itself, along with the rest of the program.
            r"Passed(.*\n)+Highest peak: (49|50)\d MB of 512 MB, in round 1"
            if PEAK_IS_COMMITTED and not is_wine
            else r"Passed(.*\n)+Highest peak: at least 49\d MB of 512 MB, with its",
        ),
    ],
)
def test_static_arrays_count_in_full(stress_source, smallest, shape, memory, words):
    code = f"""#include <stdio.h>
        int before, dp{shape}, after;
        int main(void) {{ dp[1][1][getchar()] = before = after = 1; puts("T"); }}"""
    done = stress_source("a.c", code, *smallest, f"--memory={memory}", "--no-sanitize")
    assert re.match(words, done.out), done.err
    assert done.returncode == (memory == 256)
    assert "failure-" not in done.out or os.name == "nt"  # Any input fails, so none is saved.


@needs("go")
@pytest.mark.parametrize("system", ["linux", "windows", "darwin"])
def test_the_static_size_in_each_systems_format(tmp_path, system):
    code = "package main\nvar dp [100 << 20]byte\nvar at int\nfunc main() { dp[at] = 1 }"
    (tmp_path / "a.go").write_text(code)
    env = os.environ | {"GOOS": system, "GOARCH": "amd64"}
    subprocess.run(["go", "build", "-o", "built", "a.go"], cwd=tmp_path, env=env, check=True)
    assert 100 << 20 < static_size((tmp_path / "built").read_bytes()) < 104 << 20
    assert static_size((TOP / "README.md").read_bytes()) == 0
