"""A source runs with its runtime's defaults and away from the user's files. A command does not."""

import os
import shlex
import sys
import venv

import pytest
from helpers import needs, posix_only, python, reproductions

from subtangle._stress.environment import variables_to_unset
from subtangle._stress.languages.script import interpreter_of

CHANGE_BEHAVIOUR = """
    MALLOC_PERTURB_ GLIBC_TUNABLES LD_PRELOAD DYLD_INSERT_LIBRARIES _STDBUF_O GLIBCXX_FORCE_NEW
    LSAN_OPTIONS CCC_OVERRIDE_OPTIONS DEPENDENCIES_OUTPUT GOGC GOMEMLIMIT GODEBUG GOFLAGS GOARCH
    _JAVA_OPTIONS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS JDK_JAVAC_OPTIONS _JAVA_LAUNCHER_DEBUG
    CLASSPATH
    PYTHONUNBUFFERED PYTHONSAFEPATH PYTHON_GIL PYPY_GC_MAX FORCE_COLOR
    RUST_MIN_STACK RUSTC_BOOTSTRAP
""".split()  # noqa: SIM905
FIND_THINGS = """
    PATH LD_LIBRARY_PATH CPLUS_INCLUDE_PATH CXX GOROOT GOPATH GOCACHE GOTOOLCHAIN GOENV_VERSION
    JAVA_HOME PYTHON PYTHONPATH PYTHONHOME PYTHONUSERBASE PYTHON_BIN PYENV_VERSION
    VIRTUAL_ENV RUSTUP_TOOLCHAIN RUSTUP_HOME
""".split()  # noqa: SIM905


def test_only_the_variables_that_change_behaviour_are_unset(monkeypatch):
    monkeypatch.setattr(os, "environ", dict.fromkeys(CHANGE_BEHAVIOUR + FIND_THINGS, "1"))
    assert list(variables_to_unset()) == CHANGE_BEHAVIOUR


JAVA_HEAP = """class A { public static void main(String[] w) {
    System.out.println(Runtime.getRuntime().maxMemory() >> 27 == 1 ? "T" : "N"); } }"""
GO_COLLECTS = """package main
import ("fmt"; "runtime/debug")
func main() { if debug.SetGCPercent(1) == 100 { fmt.Println("T") } }"""
RUST_THREAD = """fn main() { std::thread::spawn(|| {
    let line = std::hint::black_box([b'T'; 200_000]); println!("{}", line[0] as char);
}).join().unwrap(); }"""
NEVER_FLUSHED = '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { puts("T"); _Exit(0); }'


@pytest.mark.parametrize(
    ("name", "code", "env", "verdict"),
    [
        ("a.py", "import os; print('T'); os._exit(0)", {"PYTHONUNBUFFERED": "1"}, "Wrong number"),
        ("a.py", "assert False; print('T')", {"PYTHONOPTIMIZE": "1"}, "Crash"),
        ("a.py", "print('T'); '\\d'", {"PYTHONWARNINGS": "error"}, "Passed"),
        pytest.param(
            "a.java", JAVA_HEAP, {"_JAVA_OPTIONS": "-Xmx900m"}, "Passed", marks=needs("javac")
        ),
        pytest.param(
            "a.go", GO_COLLECTS, {"GOGC": "off", "GOOS": "plan9"}, "Passed", marks=needs("go")
        ),
        pytest.param(
            "a.rs", RUST_THREAD, {"RUST_MIN_STACK": "99999"}, "Passed", marks=needs("rustc")
        ),
    ],
    ids=["unbuffered", "optimised", "warnings", "java", "go", "rust"],
)
def test_the_users_settings_change_no_verdict(stress_source, smallest, name, code, env, verdict):
    done = stress_source(name, code, *smallest, env=env, own_process=name == "a.py")
    assert done.out.startswith(verdict), done.out + done.err


@needs("javac")
@pytest.mark.exhaustive
def test_the_users_class_path_does_not_reach_javac(stress_source, smallest, tmp_path):
    (tmp_path / "Map.java").write_text("public class Map {}")
    code = f"import java.util.*; {JAVA_HEAP} class B {{ Map<A, B> field; }}"
    env = {"CLASSPATH": str(tmp_path)}
    assert stress_source("a.java", code, *smallest, env=env).returncode == 0


@posix_only
@needs("g++")
def test_a_compiler_is_asked_to_speak_english(stress_source, smallest, compiler):
    """The stand-in follows gettext, and needs no translations to be installed."""
    env = compiler(
        """[ $# = 1 ] && exit
        case $LANGUAGE in ru) echo перемещение обрезано;; C) echo relocation truncated to fit;; esac
        exit 1"""
    )
    done = stress_source("a.cpp", "", *smallest, "--no-sanitize", env=env | {"LANGUAGE": "ru"})
    assert done.out.startswith("Too much memory (its static arrays take over 2,048 MB")


@posix_only  # Git for Windows brings a stdbuf, which cannot reach a program built by MinGW.
@needs("gcc")
@needs("stdbuf")
def test_a_c_source_is_buffered_though_stress_is_not(stress_source, smallest):
    with os.popen("stdbuf -o0 env") as settings:
        env = dict(
            x.rstrip().split("=", 1) for x in settings if x.startswith(("_STDBUF", "LD_PRE"))
        )
    assert "_STDBUF_O" in env
    out = stress_source("a.c", NEVER_FLUSHED, *smallest, "--no-sanitize", env=env).out
    assert out.startswith("Wrong number of answers")


@needs("go")
def test_what_go_has_been_told_to_remember_is_ignored(stress_source, smallest, tmp_path):
    (tmp_path / "go-env").write_text("GOOS=plan9\n")
    env = {"GOENV": str(tmp_path / "go-env")}
    assert stress_source("a.go", GO_COLLECTS, *smallest, env=env).returncode == 0


@posix_only
def test_the_line_that_reproduces_unsets_them_too(stress_source, smallest, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    out = stress_source("a.py", "assert False", *smallest).out
    assert "AssertionError" in reproductions(out, tmp_path, most=1)[0].stderr


def test_a_command_keeps_the_users_settings(stress, smallest):
    env = {"PYTHONOPTIMIZE": "1"}
    assert stress(python("assert False; print('T')"), *smallest, env=env).returncode == 0


@posix_only
@pytest.mark.parametrize("is_pinned", [False, True])
def test_the_settings_in_subtangle_python_stay(stress_source, smallest, tmp_path, is_pinned):
    (tmp_path / "python").write_text(
        f'#!/bin/sh\n{"[ -e in.txt ] &&" * is_pinned} exec {shlex.quote(sys.executable)} "$@"'
    )
    (tmp_path / "python").chmod(0o755)
    env = {"SUBTANGLE_PYTHON": f"env PYTHONOPTIMIZE=1 {tmp_path}/python"}
    assert stress_source("a.py", "assert False; print('T')", *smallest, env=env).returncode == 0


IN_PYTHON = "open('output.txt', 'w').write('lost'); print('T')"
IN_SHELL = "echo lost >output.txt; echo T"
RUNNERS = {
    # Like `uv run --script`, it takes none of Python's options.
    "pyrun": 'shift; case $1 in -*) exit 2;; esac; exec python "$@"',
    # Like a Python 2 that only the user's folder pins, it refuses -I.
    "python2": '[ -e in.txt ] && [ "$1" != -I ] && exec python "$@"',
    # Like pyenv's shim for a version that is not active.
    "python3.9": 'echo "pyenv: python3.9: not found"; echo; echo "It is in 3.9."; exit 127',
    # Like `uv run --script --python python3.9`, it names a Python and takes none of its options.
    "launcher": 'shift 2; case $1 in -*) exit 2;; esac; exec python "$@"',
    "runner": 'echo "$@" >>"$HOME_OF_TEST/calls"; exec sh "$@"',
}


@pytest.fixture
def stress_script(stress_source, smallest, tmp_path):
    (tmp_path / "bin").mkdir()
    for runner, lines in RUNNERS.items():
        (tmp_path / "bin" / runner).write_text(f"#!/bin/sh\n{lines}")
        (tmp_path / "bin" / runner).chmod(0o755)

    def run(name, text, **env):
        (tmp_path / name).touch(0o755)
        usual = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "HOME_OF_TEST": str(tmp_path)}
        return stress_source(name, text, *smallest, env=usual | env)

    return run


@posix_only
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", f"#!/usr/bin/env -S pyrun --script\n{IN_PYTHON}"),
        ("a.py", f"#!/usr/bin/env python2\n{IN_PYTHON}"),
        ("a.py", f"#!/bin/sh\n{IN_SHELL}"),
        ("a.cpp", f"#!bin/runner\r\n{IN_SHELL}"),
        *(
            pytest.param(name, f"#!/bin/sh\n{IN_SHELL}", marks=pytest.mark.exhaustive)
            for name in ("a.c", "a.go", "a.java", "a.rs")
        ),
    ],
)
def test_a_script_runs_away_from_the_users_files(stress_script, tmp_path, name, text):
    (tmp_path / "output.txt").write_text("precious")
    done = stress_script(name, text)
    assert done.returncode == 0, done.out + done.err
    assert (tmp_path / "output.txt").read_text() == "precious"


@posix_only
def test_a_script_leaves_no_bytecode_beside_what_it_imports(stress_script, tmp_path):
    (tmp_path / "helper.py").write_text("print('T')")
    assert stress_script("a.py", "#!/usr/bin/env -S pyrun --script\nimport helper").returncode == 0
    assert not (tmp_path / "__pycache__").exists()


@posix_only
@pytest.mark.parametrize("start", ["", "#!/usr/bin/env -S python3 -m cProfile -o profile\n"])
def test_the_probes_of_python_leave_no_bytecode(stress_script, tmp_path, start):
    """The environment imports a module of the user's at every start, even under -E."""
    venv.create(tmp_path / "env", symlinks=True)
    [packages] = tmp_path.glob("env/lib/*/site-packages")
    (packages / "mine.pth").write_text(f"{tmp_path}\nimport mine")
    (tmp_path / "mine.py").touch()
    path = f"{tmp_path}/env/bin:{os.environ['PATH']}"
    assert stress_script("a.py", f"{start}print('T')", PATH=path).returncode == 0
    assert not (tmp_path / "__pycache__").exists()


@posix_only
@pytest.mark.parametrize("line", ["/usr/bin/env python3.9", "bin/python3.9 -u"])
def test_a_python_that_does_not_start_is_no_crash(stress_script, line):
    done = stress_script("a.py", f"#!{line}\nprint('T')")
    assert (done.returncode, done.out) == (2, "")
    assert "python3.9, which does not start (it says: pyenv: python3.9: not found It is" in done.err


@posix_only
@pytest.mark.parametrize(
    ("line", "code", "start"),
    [
        ("/usr/bin/env -S launcher --python python3.9", "print('T')", "Passed"),
        ("/usr/bin/env -S python3 -m cProfile -o profile", "print('T')", "Passed"),
        ("/usr/bin/env python3", "raise SystemExit(127)", "Crash (exit status 127)"),
        (" Don't forget the cut!", "print('T')", "Passed"),
    ],
)
def test_a_python_that_starts_gets_a_verdict(stress_script, line, code, start):
    done = stress_script("a.py", f"#!{line}\n{code}")
    assert done.out.startswith(start), done.err


@posix_only
@pytest.mark.parametrize(("name", "code"), [("runner", "echo T"), ("python3.9", "print('T')")])
def test_an_interpreter_that_a_relative_entry_of_the_path_leads_to(
    stress_script, tmp_path, name, code
):
    (tmp_path / "bin" / "python3.9").unlink()
    (tmp_path / "bin" / "python3.9").symlink_to(os.path.realpath(sys.executable))
    done = stress_script("a.py", f"#!/usr/bin/env {name}\n{code}", PATH=f"bin:{os.environ['PATH']}")
    assert done.returncode == 0, done.out + done.err


@posix_only
@needs("bash")
def test_a_tilde_in_the_path_still_means_the_home_folder(stress_script, tmp_path):
    (tmp_path / "answer").write_text("echo T")
    env = {"HOME": str(tmp_path), "PATH": f"~/bin:{os.environ['PATH']}"}
    done = stress_script("a.py", "#!/usr/bin/env bash\nrunner ~/answer", **env)
    assert done.returncode == 0, done.out + done.err


@posix_only
@pytest.mark.parametrize(
    "line", ["#![allow(unused)] // don't warn", "#![ allow(unused) ]", '#! [ doc = "a/b\'" ]']
)
def test_an_attribute_of_rust_names_no_interpreter(tmp_path, line):
    (tmp_path / "a.rs").write_text(f"{line}\nfn main() {{}}")
    (tmp_path / "a.rs").chmod(0o755)
    assert interpreter_of(tmp_path / "a.rs") == []


@posix_only
@pytest.mark.parametrize("line", ["#!runner", '#!"{}/runner"'])
def test_an_interpreter_may_be_named_bare_or_in_quotes(tmp_path, monkeypatch, line):
    for name in ("a.py", "runner"):
        (tmp_path / name).write_text(line.format(tmp_path))
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert interpreter_of(tmp_path / "a.py") == [f"{tmp_path}/runner"]


@posix_only
@pytest.mark.parametrize(("words", "is_obeyed"), [("sh absent", True), ("absent sh", False)])
def test_envs_own_path_is_not_taken_for_a_setting(tmp_path, words, is_obeyed):
    (tmp_path / "a=b").mkdir()
    (tmp_path / "a=b" / "env").symlink_to("/usr/bin/env")
    (tmp_path / "a.py").write_text(f'#!"{tmp_path}/a=b/env" {words}')
    (tmp_path / "a.py").chmod(0o755)
    assert bool(interpreter_of(tmp_path / "a.py")) == is_obeyed


def test_checking_a_source_runs_none_of_the_users_modules(stress_source, smallest, tmp_path):
    (tmp_path / "tokenize.py").write_text(IN_PYTHON)  # The check imports a module of this name.
    assert stress_source("a.py", "print('T')", *smallest, env={"PYTHONPATH": "."}).returncode == 0
    assert not (tmp_path / "output.txt").exists()


@posix_only
def test_an_unknown_interpreter_gets_nothing_but_the_script(stress_script, tmp_path):
    assert stress_script("a.py", "#!/usr/bin/env runner\necho T").returncode == 0
    assert (tmp_path / "calls").read_text() == f"{tmp_path / 'a.py'}\n"


@posix_only
def test_a_source_on_the_path_is_a_source_too(stress, smallest, tmp_path):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "b.py").write_text(f"#!/bin/sh\n{IN_SHELL}")
    (tmp_path / "bin" / "b.py").chmod(0o755)
    assert stress(["b.py"], *smallest, env={"PATH": f"bin:{os.environ['PATH']}"}).returncode == 0
    assert not (tmp_path / "output.txt").exists()


@posix_only
@pytest.mark.parametrize(
    ("start", "env", "message"),
    [
        ("#!/bin/sh", {"SUBTANGLE_PYTHON": "pyppy3"}, "a working SUBTANGLE_PYTHON=pyppy3 was not"),
        (
            "",
            {"SUBTANGLE_PYTHON": "python '"},
            "split SUBTANGLE_PYTHON=python ' into words: no clo",
        ),
        ("#!/bin/sh '", {}, "cannot split the #! line of a.py into words: no closing quotation"),
    ],
)
def test_a_mistyped_interpreter_is_named(stress_script, start, env, message):
    done = stress_script("a.py", f"{start}\necho T", **env)
    assert done.returncode == 2
    assert message in done.err
