"""`stress` gives a hint when it has the evidence, and not otherwise."""

import errno
import os
import re
import sys
from types import SimpleNamespace

import pytest
from helpers import RIGHT, TOP, linux_only, needs, posix_only, python

from subtangle._stress.program import Allowance, Program
from subtangle._stress.workspace import open_workspace

PYTHON = (TOP / "tests" / "right" / "frontier.py").read_text()
REDIRECT = 'freopen("input.txt", "r", stdin);'


@pytest.mark.parametrize(
    ("code", "hinted"), [("open('input.txt')", True), ("import absent_module", False)]
)
def test_a_python_source_that_never_reads(stress_source, smallest, code, hinted):
    out = stress_source("a.py", code, *smallest).out
    assert "never read standard input" in out
    assert ("Likely cause: it opens a file" in out, "freopen" in out) == (hinted, False)


@needs("gcc")
def test_freopen(stress_source, smallest):
    code = f"#include <stdio.h>\nint main(void) {{ {REDIRECT} return 0; }}"
    assert "it calls freopen" in stress_source("a.c", code, *smallest, "--no-sanitize").out


@linux_only
@needs("gcc")
@pytest.mark.usefixtures("sanitizers")
@pytest.mark.parametrize(
    ("statement", "hints"),
    [
        ("char line[50000000]; fgets(line, 9, stdin);", (True, False)),
        ("int *volatile none = 0; *none = 1;", (False, True)),
    ],
)
def test_a_crash_under_a_low_hard_limit_on_the_stack(stress_source, smallest, statement, hints):
    import resource

    code = f"""#include <stdio.h>
        int main(int count, char **words) {{ {statement} if (count) {REDIRECT} }}"""
    out = stress_source(
        "a.c",
        code,
        *smallest,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20)),
    ).out
    assert "never read standard input" in out
    assert ("a stack of only 8 MB" in out, "it calls freopen" in out) == hints


@pytest.mark.parametrize(("name", "hinted"), [("e2.py", False), ("2005E1.py", True)])
def test_a_slow_source_hears_of_pypy_and_only_by_its_name_of_e1(
    stress_source, tmp_path, name, hinted
):
    (tmp_path / "in.txt").write_text("1 1 1 8 8" + " 8" * 8)
    code = f"{PYTHON}\nheld = b'x' * (sequence == ['8']) * (60 << 20)"
    out = stress_source(name, code, "--input=in.txt", "--memory=50").out
    assert re.search("try subtangle stress .* -- pypy3 ", out)
    assert ("add --limits easy" in out) == hinted


def test_advice_keeps_the_users_options(stress_source, smallest):
    options = "--limits=easy", "--memory=50", "--max-size=9", "--save=found.txt", *smallest
    out = stress_source("a.py", "held = b'x' * (60 << 20)", *options).out
    advised = re.search("try subtangle stress (.*) -- pypy3 ", out)[1].split()
    assert sorted(advised) == sorted([*options, "--seed=1", "--timeout=20"])


LEAVES_STATE = PYTHON.replace("    frontier = [0] * (len(sequence) + 1)\n", "").replace(
    "for _ in range(int(input())):", "frontier = [0] * 2000\nfor _ in range(int(input())):"
)
WRONG_AMONG_OTHERS = "t = int(input()); print('T' if t == 1 else 'N' + ' T' * (t - 1))"


@pytest.mark.parametrize(
    ("code", "text", "hint"),
    [
        (
            LEAVES_STATE,
            "2 1 1 1 1 1 1 1 2 1 2 2",
            "Case 2 is right on its own, so something is left",
        ),
        (WRONG_AMONG_OTHERS, "2" + " 1" * 10, "Case 1 is right on its own, so the cases after it"),
    ],
    ids=["state", "later cases"],
)
def test_a_case_that_is_right_on_its_own(stress_source, tmp_path, code, text, hint):
    (tmp_path / "in.txt").write_text(text)
    out = stress_source("a.py", code, "--input=in.txt").out
    assert (out[:12], hint in out, "Why:" in out) == ("Wrong answer", True, False)


def test_a_failure_far_past_e1s_limits_says_nothing_of_e1(stress_source, tmp_path):
    (tmp_path / "in.txt").write_text("1 1 1 20 20" + " 20" * 20)
    out = stress_source("a.py", f"{PYTHON}\nassert sequence != ['20']", "--input=in.txt").out
    assert (out[:5], "--limits easy" in out, "PyPy" in out) == ("Crash", False, False)


def test_a_log_line_is_no_sanitizers_report(stress_source, stress, smallest):
    logging = "import sys; print('x:1: runtime error: none', file=sys.stderr)\n"
    assert stress_source("a.py", logging + PYTHON, *smallest).returncode == 0
    assert stress([sys.executable, "a.py"], *smallest).returncode == 0
    assert stress(python(logging + "sys.exit(3)"), *smallest).out.startswith("Crash")


THREAD = "import threading; threading.Thread(target=lambda: 1 / 0).start()\n"


@pytest.mark.parametrize(
    ("name", "code", "cause"),
    [
        ("a.py", THREAD, "ZeroDivisionError"),
        pytest.param(
            "a.java",
            "class A { public static void main(String[] w) {"
            "new Thread(() -> w[0].trim()).start(); } }",
            "ArrayIndexOutOfBoundsException",
            marks=needs("javac"),
        ),
        pytest.param(
            "a.rs",
            'fn main() { let _ = std::thread::spawn(|| panic!("mistake")).join(); }',
            "mistake",
            marks=needs("rustc"),
        ),
    ],
    ids=["python", "java", "rust"],
)
def test_an_exception_in_a_thread_is_a_crash(stress_source, smallest, name, code, cause):
    out = stress_source(name, code, *smallest).out
    assert out.startswith("Crash (an exception ended a thread)")
    assert cause in out


def test_right_answers_pass_though_a_thread_died(stress_source, smallest):
    assert stress_source("a.py", THREAD + PYTHON, *smallest).returncode == 0


@posix_only
def test_a_full_temporary_folder_is_named(stress_source, compiler, temporary_folder):
    env = compiler(f"echo 'ld: final link failed: {os.strerror(errno.ENOSPC)}' >&2; exit 1")
    done = stress_source("a.cpp", "int main() {}", env=env)
    assert done.returncode == 2
    assert f"the temporary folder {temporary_folder['TMPDIR']} is full" in done.err


@linux_only
def test_a_noexec_temporary_folder_is_named(monkeypatch):
    monkeypatch.setattr(os, "statvfs", lambda _: SimpleNamespace(f_flag=os.ST_NOEXEC))
    with open_workspace() as workspace:
        (built := workspace.folder / "solution").touch()
        program = Program(["./solution"], {}, str(workspace.folder))
        with pytest.raises(OSError, match="mounted noexec; name another with TMPDIR"):
            workspace.supervisor.run(program, built, Allowance(9, 2**30))


@pytest.mark.parametrize("name", ["a.kt", "a.cs", "notes"])
def test_a_file_in_an_unknown_language(stress_source, name):
    done = stress_source(name, "")
    assert done.returncode == 2
    assert f"{name} is neither a command nor a C, C++, Go, Java, Python or Rust source" in done.err
    assert " -- " in done.err


def test_the_current_folder_hides_no_module_of_pythons(stress, tmp_path):
    for name in ("random", "queue", "numpy"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(9)")
    assert stress(RIGHT, "--rounds=1").returncode == 0
