"""On PyPy, the block that is allocated for the recursion limit counts as memory."""

import os
import re
import shlex
import subprocess
import sys

import pytest
from helpers import linux_only, needs, posix_only, reproductions

from subtangle._stress.program import MB
from subtangle._stress.recursion_limit import block_size

pytestmark = [posix_only, needs("pypy3")]

TOO_MUCH = "Too much memory (sys.setrecursionlimit allocates 1,250 MB; the limit is 256 MB)"
CAUSE = "The cause is the recursion limit. PyPy allocates room for all those calls at once, 125 MB"


@pytest.fixture
def on_pypy(stress_source, smallest):
    def run(code, *options, python="pypy3", **env):
        source = f"import os, sys, threading\n{code}\nprint('T', flush=True); os._exit(0)"
        env["SUBTANGLE_PYTHON"] = python
        return stress_source("a.py", source, *smallest, *options, env=env).out

    return run


@linux_only
def test_the_size_is_what_pypy_really_allocates():
    code = """import re, sys
def data(): return 1024 * int(re.search(r"VmData:\\s*(\\d+)", open("/proc/self/status").read())[1])
before = data()
for limit in 10**5, 10**9:
    sys.setrecursionlimit(limit)
    print(sys.getrecursionlimit(), data() - before)"""
    lines = subprocess.check_output(["pypy3", "-c", code], text=True).splitlines()
    assert len(lines) == 2
    for line in lines:
        limit, growth = map(int, line.split())
        assert block_size(limit) == pytest.approx(growth, abs=3 * MB)


@pytest.mark.parametrize(
    "code",
    [
        "sys.setrecursionlimit(10**6)",
        "os.chdir('/'); from sys import *; setrecursionlimit(1 << 30); setrecursionlimit(2000)",
    ],
)
def test_a_high_limit_is_too_much_memory(on_pypy, code):
    out = on_pypy(code)
    assert out.startswith(TOO_MUCH)
    assert CAUSE in out


@pytest.mark.parametrize(
    ("fault", "options", "verdict"),
    [
        ("sys.exit(print('N'))", [], "Wrong answer"),
        ("1 // 0", [], "Crash"),
        ("while True: pass", ["--timeout=0.5"], "Time-out"),
        ("held = b'x' * (150 << 20)", ["--memory=140"], r"Too much memory \((stopped at )?\d+ MB"),
    ],
)
def test_another_failure_comes_first_and_the_block_is_named_too(on_pypy, fault, options, verdict):
    out = on_pypy(f"sys.setrecursionlimit(10**6)\n{fault}", *options)
    assert re.match(verdict, out)
    assert "would also need too much memory for its recursion limit alone." in out


def test_the_block_does_not_hide_that_a_case_is_right_on_its_own(on_pypy, tmp_path):
    (tmp_path / "in.txt").write_text("2  1 1 1 1 1  1 1 1 1 1")  # in place of the smallest input
    code = "sys.setrecursionlimit(10**6)\nif sys.stdin.read(1) == '2': sys.exit(print('T N'))"
    out = on_pypy(code)
    assert out.startswith("Wrong answer")
    assert "Case 2 is right on its own." in out


def test_the_line_that_reproduces_runs_on_pypy_too(on_pypy, tmp_path):
    [again] = reproductions(on_pypy("sys.setrecursionlimit(10**6)"), tmp_path)
    assert again.stdout.startswith(TOO_MUCH)


def test_an_old_pypy_that_keeps_any_limit_is_judged_as_a_new_one():
    assert block_size(10**9) == 1250 * MB


def test_each_run_has_its_own_limit(on_pypy, tmp_path):
    (tmp_path / "in.txt").write_text("1 1 1 4 1 1 1 1 1")  # in place of the smallest input
    out = on_pypy("sys.setrecursionlimit(10**6 if len(sys.stdin.read().split()) > 6 else 99); 1//0")
    assert "Shrunk from 9 numbers to 6;" in out
    assert "recursion limit" not in out


def test_a_round_that_fails_only_for_the_block_is_not_blamed_for_another_fault(on_pypy, tmp_path):
    (tmp_path / "in.txt").write_text("1 1 1 4 1 1 1 1 1")  # in place of the smallest input
    out = on_pypy("sys.setrecursionlimit(10**6)\nwhile len(sys.stdin.read().split()) < 9: pass")
    assert out.startswith(TOO_MUCH)
    assert "The input has 9 numbers, and it was not shrunk, since it fails only for the" in out


IN_A_THREAD = "thread = threading.Thread(target=int); thread.start(); thread.join()"
IN_CPYTHON = shlex.join([sys.executable, "-c", "import sys; sys.setrecursionlimit(10**6)"])


@pytest.mark.parametrize(
    ("code", "peak"),
    [
        (f"sys.setrecursionlimit(10**5); {IN_A_THREAD}", "at least 125 MB of 256 MB, for PyPy's"),
        ("sys.setrecursionlimit(10**5); held = b'x' * (140 << 20)", "MB of 256 MB, in round 1"),
        ("sys.setrecursionlimit(2 * 10**5)", "recursion limit. That is close to the limit."),
        ("if sys.implementation.name != 'pypy': sys.setrecursionlimit(10**6)", "in round 1"),
        (f"assert os.system({IN_CPYTHON!r}) == 0", "in round 1"),
    ],
    ids=["a thread", "much data", "close", "not called", "a child on CPython"],
)
def test_what_passes(on_pypy, code, peak):
    verdict, _, memory = on_pypy(code).splitlines()
    assert verdict.startswith("Passed")
    assert peak in memory
    assert memory.endswith("only PyPy's block for the recursion limit was counted.")


def test_cpython_allocates_no_such_block(on_pypy):
    python = shlex.quote(sys.executable)
    assert on_pypy("sys.setrecursionlimit(10**6)", python=python).startswith("Passed")


def test_other_memory_is_not_blamed_on_the_recursion_limit(on_pypy):
    out = on_pypy("sys.setrecursionlimit(10**5); held = b'x' * (150 << 20)", "--memory=140")
    assert out.startswith("Too much memory")
    assert not re.search("setrecursionlimit|recursion limit", out)


def test_a_pypy_that_does_not_import_the_hook_still_runs(on_pypy):
    out = on_pypy("sys.setrecursionlimit(10**5)", python="pypy3 -I")
    assert out.startswith("Passed")
    assert "Only resident memory was measured" in out


def test_the_hook_leaves_no_trace_in_the_solution_or_the_report(on_pypy, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "sitecustomize.py").write_text("mine = 'the users own'")
    code = "sys.exit(str([sys.modules['sitecustomize'].mine, *sys.path[:2]]))"
    out = on_pypy(code, PYTHONPATH="lib")
    assert f"error:\n{['the users own', str(tmp_path), str(tmp_path / 'lib')]}\n" in out
    assert "recursion-hook" not in out
    assert os.listdir(tmp_path / "lib") == ["sitecustomize.py"]
