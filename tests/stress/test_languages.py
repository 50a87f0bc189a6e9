"""`subtangle stress SOURCE`: how each language is built and run."""

import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from helpers import TOP, needs, posix_only, reproductions, swept_rows, text_of

from subtangle._stress.program import PEAK_IS_COMMITTED

FOLDER = TOP / "tests" / "right"
CPP = (FOLDER / "stack_array.cpp").read_text()
EVERY_LANGUAGE = [
    pytest.param("stack_array.cpp", marks=needs("g++")),
    pytest.param("mapped_input.c", marks=[needs("gcc"), posix_only]),
    pytest.param("Garbage.java", marks=needs("javac")),
    pytest.param("hash_map.rs", marks=needs("rustc")),
    pytest.param("scan.go", marks=needs("go")),
    pytest.param("frontier.py"),
]
# The same, but the exhaustive run alone tries those that are slow to build.
MOSTLY_QUICK = [
    pytest.param(*each.values, marks=[*each.marks, pytest.mark.exhaustive])
    if each.values[0].endswith((".cpp", ".java", ".rs"))
    else each
    for each in EVERY_LANGUAGE
]


@pytest.fixture(scope="module")
def largest(tmp_path_factory):
    path = tmp_path_factory.mktemp("largest") / "largest.txt"
    rest = [1], np.full((500, 1500), 750_000)
    path.write_bytes(text_of(([1, 2], np.full((1500, 1500), 1500**2)), rest))
    yield f"--input={path}"
    path.unlink()


@pytest.mark.parametrize("name", MOSTLY_QUICK)
def test_right_sources_pass_under_any_name(stress, tmp_path, temporary_folder, largest, name):
    source = tmp_path / f"-2005 E2's{(FOLDER / name).suffix}"
    shutil.copy(FOLDER / name, source)
    source.chmod(0o755)
    done = stress([source.name], largest, "--rounds=8")
    assert (done.returncode, done.out[:15]) == (0, "Passed 8 rounds"), done.out + done.err
    assert list(tmp_path.iterdir()) == [source]
    assert [name for name in os.listdir(temporary_folder["TMPDIR"]) if "subtangle" in name] == []


@posix_only
@pytest.mark.parametrize("name", MOSTLY_QUICK)
def test_the_lines_that_reproduce_build_the_source(stress_source, smallest, tmp_path, name):
    always_n = "\ufeff" + (FOLDER / name).read_text().replace('"T"', '"N"')
    out = stress_source(f"my {name}", always_n, *smallest, "--no-sanitize").out
    assert "never read" not in out
    # The second line is the same for every language, so it is run for the quickest alone.
    direct, *again = reproductions(out, tmp_path, most=2 if name.endswith(".c") else 1)
    assert direct.stdout == "N\n"
    assert all(each.stdout == out for each in again)


@pytest.mark.parametrize("name", EVERY_LANGUAGE)
def test_a_compile_error(stress_source, name):
    done = stress_source(name, "not_a_program at all\x1b\n")
    assert (done.returncode, done.out) == (2, "")
    assert f"{name} does not compile" in done.err
    assert "not_a_program" in done.err
    assert "\x1b" not in done.err


@needs("gcc")
def test_errors_are_shown_though_many_warnings_come_first(stress_source):
    code = "".join(f"#warning number {number}\n" for number in range(30))
    code += "".join(f"int value{number} = mistyped{number};\n" for number in range(30))
    lines = stress_source("a.c", code, "--no-sanitize").err.splitlines()
    assert lines[1] == "(The start of the compiler's output is left out.)"
    assert "error" in lines[2]
    assert "mistyped0" in lines[2]
    assert lines[-1] == "(The rest of the compiler's output is left out.)"


@needs("g++")
def test_a_typo_in_a_newer_standard_is_shown_alone(stress_source):
    code = "#if __cplusplus <= 202002L\n#error valid in C++23\n#endif\nint value = mistyped;"
    err = stress_source("a.cpp", code, "--no-sanitize").err
    assert "mistyped" in err
    assert "valid in" not in err
    assert "These are the errors with -std=gnu++2b" in err


@pytest.mark.parametrize("name", ["a.cpp", "a.java", "a.py"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_source_in_utf_16(stress_source, name, encoding):
    done = stress_source(name, "\ufeffint main() {}".encode(encoding))
    assert done.returncode == 2
    assert "It is saved as UTF-16. Save it as UTF-8." in done.err


def test_a_missing_compiler(stress_source):
    done = stress_source("a.cpp", CPP, env={"CXX": "absent++ -O3"})
    assert (done.returncode, done.out) == (2, "")
    assert "CXX=absent++ -O3 was not found" in done.err


@needs("g++")
def test_a_source_for_an_older_standard(stress_source):
    assert stress_source("a.cpp", "int concept;\n" + CPP, "--rounds=1").returncode == 0


@posix_only
@needs("g++")
def test_an_old_compiler_reports_on_the_source(stress_source, compiler):
    env = compiler('case $1 in *++2?) echo "unrecognized option $1" >&2; exit 1;; esac')
    done = stress_source("a.cpp", "int main() { return mistyped; }", env=env)
    assert done.returncode == 2
    assert "mistyped" in done.err


@posix_only
def test_an_executable_script_runs_as_it_is(stress, tmp_path):
    (tmp_path / "a.py").write_text("#!/bin/sh\nexit 7\n")
    (tmp_path / "a.py").chmod(0o755)
    assert stress(["a.py"]).out.startswith("Crash (exit status 7)")


@pytest.mark.parametrize("start", ["", "#!/usr/bin/env python3\n"])
def test_a_source_runs_away_from_the_users_files(stress_source, tmp_path, start):
    (tmp_path / "a.py").touch(0o755)
    (tmp_path / "output.txt").write_text("precious")
    (tmp_path / "helper.py").touch()
    code = f"{start}import helper; print('T', file=open('output.txt', 'w'))"
    out = stress_source("a.py", code, env={"PYTHONDONTWRITEBYTECODE": ""}).out
    assert "read standard input" in out
    assert sorted(os.listdir(tmp_path)) == ["a.py", "helper.py", "output.txt"]
    assert (tmp_path / "output.txt").read_text() == "precious"


def test_python_is_the_one_that_the_shell_finds(stress):
    here = os.path.dirname(sys.executable)
    script = (
        f"import os, sys; sys.exit(6 + os.path.samefile(os.path.dirname(sys.executable), {here!r}))"
    )
    done = stress(["python", "-c", script])
    assert "(exit status 7)" in done.out


@needs("javac")
@pytest.mark.parametrize("flags", [[], ["-XX:+UseParallelGC", "-Xms300m", "-Xmn20m"]])
@pytest.mark.exhaustive
def test_java_as_a_command(stress, tmp_path, largest, flags):
    subprocess.run(["javac", "-d", tmp_path, FOLDER / "Garbage.java"], check=True)
    done = stress(["java", *flags, "Garbage"], largest, "--rounds=1", "--memory=160")
    # Windows counts the whole of a heap that starts at 300 MB, though little of it is touched.
    is_over = PEAK_IS_COMMITTED and "-Xms300m" in flags
    assert done.out.startswith("Too much memory" if is_over else "Passed"), done.out


# It answers T, and notes the first and the largest size of its heap in MB.
HEAP = """class Heap { public static void main(String[] w) throws Exception {
    Runtime jvm = Runtime.getRuntime();
    try (java.io.Writer sizes = new java.io.FileWriter("heap")) {
        sizes.write((jvm.totalMemory() >> 20) + " " + (jvm.maxMemory() >> 20));
    }
    if (w.length > 0) System.err.println(new byte[300 << 20].length);
    System.out.println("T");
} }"""


@pytest.fixture(scope="module")
def heap_class(java_classes):
    return java_classes(HEAP)


@needs("javac")
@pytest.mark.xdist_group("heap")
@pytest.mark.parametrize(
    ("options", "in_the_file", "first", "largest"),
    [
        ("", "", 8, 256),
        ("-Xmx128m", "", 8, 128),
        ("-Xmx4m", "", 4, 4),
        ("@options", "-Xmn64m", 64, 256),
        ("@options", "-Xms32m -Xmx128m", 32, 128),
    ],
)
def test_a_java_command_starts_with_a_small_heap_unless_it_chooses_one(
    stress, smallest, tmp_path, heap_class, options, in_the_file, first, largest
):
    (tmp_path / "options").write_text(in_the_file)
    done = stress(["java", *options.split(), "Heap"], *smallest, env=heap_class)
    assert done.returncode == 0, done.out
    sizes = list(map(int, (tmp_path / "heap").read_text().split()))
    # The JVM rounds each size, and does not count a part that it keeps for collecting garbage.
    assert sizes == pytest.approx([first, largest], rel=0.1, abs=6)


@posix_only
@needs("javac")
@pytest.mark.xdist_group("heap")
def test_a_command_with_its_own_xms_gets_no_size_of_ours(stress, smallest, tmp_path, heap_class):
    """Without an -Xmx, a share of a very large memory would turn off the JVM's short pointers."""
    script = 'java "$@" Heap 2>notes'
    assert stress(["sh", "-c", script, "sh", "-Xms16m"], *smallest, env=heap_class).returncode == 0
    picked_up = (tmp_path / "notes").read_text()
    assert "-Xss64M" in picked_up
    assert not re.search("InitialRAMPercentage|-Xmx", picked_up)


@posix_only
@needs("javac")
@pytest.mark.xdist_group("heap")
@pytest.mark.parametrize("words", [["sh", "run"], ["sh", "-c", "java Heap greedy 2>&1"]])
def test_the_line_that_reproduces_has_javas_settings(
    stress, smallest, tmp_path, heap_class, monkeypatch, words
):
    (tmp_path / "run").write_text("java Heap greedy")
    monkeypatch.setenv("CLASSPATH", heap_class["CLASSPATH"])
    out = stress(words, *smallest).out
    [direct] = reproductions(out, tmp_path, most=1)
    assert "OutOfMemoryError" in out
    assert "OutOfMemoryError" in direct.stdout + direct.stderr


@needs("javac")
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("long[] a = new long[1 << 28];", "Too much memory (Java's heap ran out"),
        (
            "if (w == null) main(null);"
            'else new Thread(null, () -> main(null), "main", 1 << 18).start();',
            'error:\nException in thread "main" java.lang.StackOverflowError\n',
        ),
    ],
)
def test_java_failures(stress_source, smallest, body, words):
    code = f"package a.b; class C {{ public static void main(String[] w) {{ {body} }} }}"
    assert words in stress_source("a.java", code, *smallest, "--memory=1000").out


def java_class(name, body):
    return f"class {name} {{ public static void main(String[] w) throws Exception {{ {body} }} }}\n"


ANSWER = 'System.out.println("T");'
# A template may look for its author's own input file. It must not find its package's folder.
UNLESS_AT_HOME = f'if (!new java.io.File("input").exists()) {ANSWER}'


@needs("javac")
@pytest.mark.parametrize(
    ("name", "code"),
    [
        (
            "a.java",
            java_class("Solution", f"new Runnable() {{ public void run() {{ {ANSWER} }} }}.run();"),
        ),
        (
            "Solution.java",
            "package input;\n" + java_class("Helper", "") + java_class("Solution", UNLESS_AT_HOME),
        ),
        *swept_rows(
            ("a.java", java_class("Helper", "") + "public " + java_class("Solution", ANSWER)),
            ("a.java", java_class("Helper", "") + java_class("Main", ANSWER)),
        ),
    ],
    ids=["anonymous", "named like the file, in a package", "public", "Main"],
)
def test_java_starts_the_right_class(stress_source, smallest, name, code):
    assert stress_source(name, code, *smallest).returncode == 0


@needs("javac")
@pytest.mark.exhaustive
def test_java_with_two_classes_that_could_start(stress_source):
    done = stress_source("a.java", java_class("One", "") + java_class("Two", ""))
    assert done.returncode == 2
    assert "several classes with a main method (One, Two)" in done.err


@needs("javac")
@pytest.mark.exhaustive
def test_java_gets_the_judges_settings_in_a_way_that_jdk_8_heeds(stress_source, smallest):
    body = """System.err.println(System.getenv("JDK_JAVA_OPTIONS") + " " +
        java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());"""
    out = stress_source("a.java", java_class("A", body), *smallest).out
    assert re.search(r"error:\nnull .*TieredStopAtLevel=1, .*-Xmx256M, -Xss64M", out)


EVERYTHING = '#include <bits/stdc++.h>\nint main() { assert(std::set<int>{1}.size()); puts("T"); }'


@needs("g++")
def test_the_judges_header_has_assert_though_the_compilers_has_not(
    stress_source, smallest, tmp_path
):
    (tmp_path / "new" / "bits").mkdir(parents=True)
    (tmp_path / "new" / "bits" / "stdc++.h").write_text("#include <cstdio>\n#include <set>\n")
    env = {"CPLUS_INCLUDE_PATH": "new"}
    assert stress_source("a.cpp", EVERYTHING, *smallest, "--no-sanitize", env=env).returncode == 0


@needs("g++")
@pytest.mark.parametrize("name", ["a.c++", "a.C", "a.CC"])
def test_other_suffixes_and_a_relative_path_in_cxx(stress_source, smallest, tmp_path, name):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "mine.h").write_text("#include <cstdio>\n")
    code, env = '#include <mine.h>\nint main() { std::puts("T"); }', {"CXX": "g++ -I lib"}
    assert stress_source(name, code, *smallest, "--no-sanitize", env=env).returncode == 0


def test_a_relative_pythonpath(stress_source, smallest, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "mine.py").write_text("print('T')")
    assert (
        stress_source("a.PY", "import mine", *smallest, env={"PYTHONPATH": "lib"}).returncode == 0
    )


@pytest.mark.parametrize(
    "start",
    [
        "#!/usr/bin/env python3\r\n",
        f"#!{sys.executable} -B\r\n",
        "#!/usr/bin/env absent\n",
        "#!/absent\n",
    ],
)
def test_a_script_whose_first_line_would_not_start_it(stress, smallest, tmp_path, start):
    (tmp_path / "a.py").write_bytes(f"{start}print('T')\r\n".encode())
    (tmp_path / "a.py").chmod(0o755)
    assert stress(["a.py"], *smallest).returncode == 0


@pytest.mark.parametrize(
    ("code", "status"),
    [
        ("print('T')  # é".encode("latin-1"), 2),
        ("print('T')".encode("utf-16"), 2),
        ("# coding: latin-1\nprint('T')  # é".encode("latin-1"), 0),
        ("print('T')  # é".encode(), 0),
    ],
)
def test_a_python_source_must_decode(stress_source, smallest, code, status):
    done = stress_source("a.py", code, *smallest)
    assert done.returncode == status
    assert ("does not compile" in done.err) == (status == 2)


@needs("go")
def test_a_panic_in_go_shows_its_cause(stress_source, smallest):
    out = stress_source(
        "_a_test.go", 'package main\nfunc main() { panic("mistake") }', *smallest
    ).out
    assert out.startswith("Crash (exit status 2)")
    assert "error:\npanic: mistake\n" in out
