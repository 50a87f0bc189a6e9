"""`subtangle stress SOURCE`: each language, and the sanitizers."""

import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from helpers import TOP, needs, posix_only, reproductions, text_of

FOLDER = TOP / "tests" / "right"
CPP = (FOLDER / "stack_array.cpp").read_text()
EVERY_LANGUAGE = [
    pytest.param("stack_array.cpp", marks=needs("g++")),
    pytest.param("mapped_input.c", marks=[needs("gcc"), posix_only]),
    pytest.param("Garbage.java", marks=needs("javac")),
    pytest.param("hash_map.rs", marks=needs("rustc")),
    "frontier.py",
]


sanitizers = pytest.mark.usefixtures("sanitizers")


@pytest.fixture(scope="module")
def largest(tmp_path_factory):
    path = tmp_path_factory.mktemp("largest") / "largest.txt"
    rest = [1], np.full((500, 1500), 750_000)
    path.write_bytes(text_of(([1, 2], np.full((1500, 1500), 1500**2)), rest))
    yield f"--input={path}"
    path.unlink()


@pytest.fixture
def stress_source(stress, tmp_path):
    def run(name, text, *options, **more):
        (tmp_path / name).write_text(text, "utf-8")
        return stress([name], *options, **more)

    return run


@pytest.mark.parametrize("name", EVERY_LANGUAGE)
def test_right_sources_pass_under_any_name(stress, tmp_path, temporary_folder, largest, name):
    source = tmp_path / f"-2005 E2's{(FOLDER / name).suffix}"
    shutil.copy(FOLDER / name, source)
    source.chmod(0o755)
    done = stress([source.name], largest, "--rounds=8")
    assert (done.returncode, done.out[:15]) == (0, "Passed 8 rounds"), done.out + done.err
    assert list(tmp_path.iterdir()) == [source]
    assert [name for name in os.listdir(temporary_folder["TMPDIR"]) if "subtangle" in name] == []


@posix_only
@pytest.mark.parametrize("name", EVERY_LANGUAGE)
def test_the_lines_that_reproduce_build_the_source(stress_source, tmp_path, name):
    always_n = "\ufeff" + (FOLDER / name).read_text().replace('"T"', '"N"')
    out = stress_source(f"my {name}", always_n, "--no-sanitize").out
    assert "Likely cause" not in out
    direct, again = reproductions(out, tmp_path)
    assert (direct.stdout, again.stdout) == ("N\n", out)


@pytest.mark.parametrize("name", EVERY_LANGUAGE)
def test_a_compile_error(stress_source, name):
    done = stress_source(name, "this is not_a_program at all\x1b\n")
    assert (done.returncode, done.out) == (2, "")
    assert f"{name} does not compile" in done.err
    assert "not_a_program" in done.err
    assert "\x1b" not in done.err


def test_a_missing_compiler(stress_source):
    done = stress_source("a.cpp", CPP, env={"CXX": "absent++ -O3"})
    assert (done.returncode, done.out) == (2, "")
    assert "CXX=absent++ -O3 was not found" in done.err


@needs("g++")
def test_a_source_for_an_older_standard(stress_source):
    assert stress_source("a.cpp", "int concept;\n" + CPP, "--rounds=1").returncode == 0


@posix_only
@needs("g++")
def test_an_old_compiler_reports_on_the_source(stress_source, tmp_path):
    refusal = 'echo "unrecognized option $1" >&2; exit 1'
    (tmp_path / "cxx").write_text(f'#!/bin/sh\ncase $1 in *++2?) {refusal};; esac\ng++ "$@"')
    (tmp_path / "cxx").chmod(0o755)
    done = stress_source("a.cpp", "int main() { return mistyped; }", env={"CXX": "./cxx"})
    assert done.returncode == 2
    assert "mistyped" in done.err


@posix_only
def test_an_executable_script_runs_as_it_is(stress, tmp_path):
    (tmp_path / "a.py").write_text("#!/bin/sh\nexit 7\n")
    (tmp_path / "a.py").chmod(0o755)
    assert stress(["a.py"]).out.startswith("Crash (exit status 7)")


def test_a_source_runs_away_from_the_users_files(stress_source, tmp_path):
    (tmp_path / "output.txt").write_text("precious")
    (tmp_path / "helper.py").touch()
    code = "import helper; print('T', file=open('output.txt', 'w'))"
    out = stress_source("a.py", code, env={"PYTHONDONTWRITEBYTECODE": ""}).out
    assert "never read standard input" in out
    assert sorted(os.listdir(tmp_path)) == ["a.py", "helper.py", "output.txt"]
    assert (tmp_path / "output.txt").read_text() == "precious"


def test_python_is_the_one_that_the_shell_finds(stress):
    here = os.path.dirname(sys.executable)
    script = (
        f"import os, sys; sys.exit(6 + os.path.samefile(os.path.dirname(sys.executable), {here!r}))"
    )
    done = stress(["python", "-c", script], env={"PATH": here + os.pathsep + os.environ["PATH"]})
    assert "(exit status 7)" in done.out


@needs("javac")
@pytest.mark.parametrize("flags", [[], ["-XX:+UseParallelGC", "-Xms300m", "-Xmn20m"]])
def test_java_as_a_command(stress, tmp_path, largest, flags):
    subprocess.run(["javac", "-d", tmp_path, FOLDER / "Garbage.java"], check=True)
    done = stress(["java", *flags, "Garbage"], largest, "--rounds=1", "--memory=160")
    assert done.returncode == 0, done.out


@needs("javac")
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("long[] a = new long[1 << 28];", "Too much memory (Java's heap ran out"),
        ("main(w);", 'error:\nException in thread "main" java.lang.StackOverflowError\n'),
    ],
)
def test_java_failures(stress_source, tmp_path, body, words):
    (tmp_path / "in.txt").write_text("1 1 1 1 1 1")
    code = f"package a.b; class C {{ public static void main(String[] w) {{ {body} }} }}"
    assert words in stress_source("a.java", code, "--input=in.txt", "--memory=1000").out


@sanitizers
@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("volatile int sum = l + 2147483647;", "signed integer overflow"),
        ("volatile int past = a[l];", "Assertion '__n < this->size()' failed"),
        ("volatile int past = turn_of[2250000 + l];", "heap-buffer-overflow"),
        ("volatile int past = b[0][1501 + n];", "out of bounds for type 'int [1502]'"),
    ],
)
def test_undefined_behaviour_that_gives_right_answers(stress_source, tmp_path, statement, kind):
    lines = CPP.splitlines()
    lines.insert(11, statement)
    done = stress_source("my solution.cpp", "\n".join(lines), "--rounds=2")
    headline = done.out.splitlines()[0]
    assert done.returncode == 1
    assert re.match(
        rf"Undefined behaviour \(.*{re.escape(kind)}.*, at my solution.cpp:12\)", headline
    )
    assert "Shadow byte" not in done.out
    assert kind in reproductions(done.out.rstrip().rpartition("\n")[0], tmp_path)[0].stderr


@sanitizers
def test_an_array_that_is_one_too_short(stress_source, tmp_path):
    (tmp_path / "in.txt").write_bytes(text_of(([1], np.ones((1, 1500), int))))
    short = CPP.replace("b[1502][1502]", "b[1502][1499]")
    options = "--input=in.txt", "--rounds=1"
    assert stress_source("a.cpp", short, *options, "--no-sanitize").returncode == 0
    assert ", at a.cpp:" in stress_source("a.cpp", short, *options).out


@sanitizers
def test_a_plain_failure_gets_the_sanitizers_diagnosis(stress_source):
    out = stress_source(
        "a.c", "int main(void) {\n  int *volatile none = 0;\n  return *none;\n}"
    ).out
    assert out.startswith("Crash (SIGSEGV)")
    assert "on this input:\nload of null pointer of type 'int', at a.c:3\n" in out


@sanitizers
@pytest.mark.parametrize(
    ("instead", "remark"),
    [
        ("exit 1", "cannot build it with sanitizers; going on without them"),
        ("exec cp /bin/false sanitized", "The sanitized build could not run round 1"),
    ],
)
def test_sanitizers_that_do_not_work_are_no_failure(stress_source, tmp_path, instead, remark):
    (tmp_path / "cxx").write_text(
        f'#!/bin/sh\ncase "$*" in *-fsanitize*) {instead};; esac\ng++ "$@"'
    )
    (tmp_path / "cxx").chmod(0o755)
    done = stress_source("a.cpp", CPP, "--rounds=1", env={"CXX": "./cxx"})
    assert done.returncode == 0
    assert remark in done.err + done.out
    assert "found no undefined behaviour" not in done.out


@sanitizers
def test_the_users_own_sanitized_build(stress, tmp_path):
    overflowing = CPP.replace("puts(", "volatile int sum = l + 2147483647; puts(")
    for code, verdict in ((CPP, "Passed"), (overflowing, "Undefined behaviour (signed integer")):
        (tmp_path / "a.cpp").write_text(code)
        subprocess.run(["g++", "-fsanitize=address,undefined", "a.cpp"], cwd=tmp_path, check=True)
        assert stress(["./a.out"], "--rounds=1").out.startswith(verdict)
