"""`stress` gives a hint when it has the evidence, and not otherwise."""

import errno
import os
import re
import shlex
import sys
from types import SimpleNamespace

import pytest
from helpers import RIGHT, TOP, is_wine, linux_only, needs, not_wine, posix_only, python

from subtangle._stress.diagnosis import Diagnosis
from subtangle._stress.harness import open_harness
from subtangle._stress.languages import language_of
from subtangle._stress.program import Allowance, Program

PYTHON = (TOP / "tests" / "right" / "frontier.py").read_text()
REDIRECT = 'freopen("input.txt", "r", stdin);'


@pytest.mark.parametrize(
    ("code", "hinted"), [("open('input.txt')", True), ("import absent_module", False)]
)
def test_a_python_source_that_never_reads(stress_source, smallest, code, hinted):
    out = stress_source("a.py", code, *smallest).out
    assert "read standard input" in out
    assert ("speaks of a missing file" in out) == hinted, out
    assert "freopen" not in out


@needs("gcc")
def test_freopen(stress_source, smallest):
    code = f"#include <stdio.h>\nint main(void) {{ {REDIRECT} return 0; }}"
    assert (
        "If a freopen in it redirects stdin"
        in stress_source("a.c", code, *smallest, "--no-sanitize").out
    )


@linux_only
@needs("gcc")
@pytest.mark.usefixtures("sanitizers")
@pytest.mark.parametrize(
    ("statement", "hint"),
    [
        ("char line[50000000]; fgets(line, 9, stdin);", "a stack of only 8 MB"),
        ("int *volatile none = 0; *none = 1;", "If a freopen"),
    ],
)
@pytest.mark.exhaustive
def test_a_crash_under_a_low_hard_limit_on_the_stack(stress_source, smallest, statement, hint):
    import resource

    code = f"""#include <stdio.h>
        int main(int count, char **words) {{ {statement} if (count) {REDIRECT} }}"""
    out = stress_source(
        "a.c",
        code,
        *smallest,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 8 << 20)),
    ).out
    assert "read standard input" in out
    assert re.findall("a stack of only 8 MB|If a freopen", out) == [hint]


@pytest.mark.skipif(is_wine, reason="Wine forgets the peak memory of a process that has ended")
@pytest.mark.parametrize(("name", "hinted"), [("e2.py", False), ("2005E1.py", True)])
def test_a_source_over_a_limit_hears_only_by_its_name_of_e1(stress_source, tmp_path, name, hinted):
    (tmp_path / "in.txt").write_text("1 1 1 8 8" + " 8" * 8)
    code = f"{PYTHON}\nheld = b'x' * (sequence == ['8']) * (60 << 20)"
    out = stress_source(name, code, "--input=in.txt", "--memory=50").out
    assert out.startswith("Too much memory")
    assert ("add --limits easy" in out) == hinted, out
    assert "PyPy" not in out


@posix_only
def test_the_advice_of_pypy_changes_only_the_interpreter(stress_source, smallest, tmp_path):
    """The stand-in for PyPy is this Python under another name, with which the source is quick."""
    template = f"""import os, sys
if os.path.exists("input.txt"):
    sys.stdin, sys.stdout = open("input.txt"), open("output.txt", "w")
while "pypy" not in sys._xoptions: pass
{PYTHON}"""
    for name in ("input.txt", "output.txt"):
        (tmp_path / name).write_text("precious")
    out = stress_source("a.py", template, *smallest, "--timeout=0.3").out
    assert "run the same command with SUBTANGLE_PYTHON=pypy3 in the environment" in out
    env = {"SUBTANGLE_PYTHON": f"{shlex.quote(sys.executable)} -X pypy"}
    assert stress_source("a.py", template, *smallest, env=env).returncode == 0
    assert (tmp_path / "output.txt").read_text() == "precious"


@posix_only
def test_pypy_is_not_advised_to_one_who_uses_it(stress_source, smallest, tmp_path):
    probe = 'case "$*" in *implementation*) exec echo pypy at $0;; esac'
    (tmp_path / "pypy").write_text(f'#!/bin/sh\n{probe}\nexec python "$@"')
    (tmp_path / "pypy").chmod(0o755)
    env = {"SUBTANGLE_PYTHON": "./pypy"}
    out = stress_source("a.py", "while True: pass", *smallest, "--timeout=0.2", env=env).out
    assert out.startswith("Time-out")
    assert "PyPy" not in out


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
            "Case 2 is right on its own. The usual causes are an array that is not cleared",
        ),
        (WRONG_AMONG_OTHERS, "2" + " 1" * 10, "Case 1 is right on its own, and was wrong with"),
    ],
    ids=["state", "later cases"],
)
def test_a_case_that_is_right_on_its_own(stress_source, tmp_path, code, text, hint):
    (tmp_path / "in.txt").write_text(text)
    out = stress_source("a.py", code, "--input=in.txt").out
    assert out.startswith("Wrong answer")
    assert hint in out
    assert "Why:" not in out


def test_a_crash_from_an_array_that_is_not_cleared(stress_source, tmp_path):
    (tmp_path / "in.txt").write_text("2" + " 1" * 10)
    code = """turn_of = {}
for _ in range(int(input())):
    _, value, _ = input(), input(), input()
    assert value not in turn_of
    turn_of[value] = print("T")"""
    out = stress_source("a.py", code, "--input=in.txt").out
    assert out.startswith("Crash")
    assert "Each case passes on its own. The usual causes are an array that is not cleared" in out


@not_wine
def test_a_time_out_for_want_of_the_cut(stress, tmp_path):
    (tmp_path / "in.txt").write_text("1 2 1 1 1 1 1")
    code = "input(); length = len(input().split())\nwhile length > 1: pass\nprint('T')"
    out = stress(python(code), "--input=in.txt", "--timeout=0.2").out
    assert out.startswith("Time-out")
    assert "passes when its sequence is cut before the first repeated value" in out


def test_a_failure_far_past_e1s_limits_says_nothing_of_e1(stress_source, tmp_path):
    (tmp_path / "in.txt").write_text("1 1 1 20 20" + " 20" * 20)
    out = stress_source("a.py", f"{PYTHON}\nassert sequence != ['20']", "--input=in.txt").out
    assert out.startswith("Crash")
    assert "--limits easy" not in out
    assert "PyPy" not in out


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
    assert (
        f"disk full; most of its files go to the temporary folder {temporary_folder['TMPDIR']}"
        in done.err
    )


@needs("gcc")
@pytest.mark.parametrize("words", ["No space left on device", "too much data"])
def test_the_sources_words_are_not_taken_for_the_compilers(stress_source, words):
    done = stress_source("a.c", f"#error {words}", "--no-sanitize")
    assert done.returncode == 2
    assert "a.c does not compile" in done.err


@needs("gcc")
@posix_only
def test_a_solution_that_maps_its_input_has_read_it(stress_source, smallest):
    code = (TOP / "tests" / "right" / "mapped_input.c").read_text().replace('"T"', '"N"')
    assert "never read" not in stress_source("a.c", code, *smallest, "--no-sanitize").out


@pytest.mark.parametrize(
    "errors",
    [
        b"panic: open input.txt: no such file or directory",
        b"panic: open input.txt: The system cannot find the file specified.",
    ],
)
def test_gos_words_for_a_missing_file(errors):
    assert Diagnosis(errors, language_of("a.go").symptoms).file_was_missing


@linux_only
def test_a_noexec_temporary_folder_is_named(monkeypatch):
    monkeypatch.setattr(os, "statvfs", lambda _: SimpleNamespace(f_flag=os.ST_NOEXEC))
    with open_harness() as harness:
        (built := harness.folder / "solution").touch()
        program = Program(["./solution"], {}, str(harness.folder))
        with pytest.raises(OSError, match="mounted noexec; name another with TMPDIR"):
            harness.supervisor.run(program, built, Allowance(9, 2**30))


@pytest.mark.parametrize("name", ["a.kt", "a.cs", "notes"])
def test_a_file_in_an_unknown_language(stress_source, name):
    done = stress_source(name, "")
    assert done.returncode == 2
    assert f"{name} is neither a command nor a C, C++, Go, Java, Python or Rust source" in done.err
    assert " -- " in done.err


def test_the_current_folder_hides_no_module_of_pythons(stress, tmp_path):
    for name in ("random", "queue", "numpy"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(9)")
    assert stress(RIGHT, "--rounds=1", own_process=True).returncode == 0
