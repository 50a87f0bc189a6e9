"""A program that never started gets no verdict, and one that did start keeps its own."""

import re
import shlex
import subprocess

import pytest
from helpers import linux_only, needs, posix_only, python

from subtangle._stress.languages import java
from subtangle._stress.program import MB, Outcome, Program
from subtangle._stress.startup import NotStartedError, check_that_it_started

NO_VERDICT = "subtangle: the solution did not start, so it gets no verdict; "


def build_library(folder, version):
    (folder / "answer.c").write_text('const char *answer(void) { return "T"; }')
    (folder / "versions").write_text(f"{version} {{ global: answer; }};")
    flags = ["-shared", "-fPIC", "-Wl,--version-script=versions", "-o", "libanswer.so"]
    subprocess.run(["gcc", "answer.c", *flags], cwd=folder, check=True)


USES_THE_LIBRARY = (
    "#include <stdio.h>\nconst char *answer(void);\nint main(void) { puts(answer()); }"
)


@linux_only
@needs("gcc")
@pytest.mark.parametrize(
    ("found", "words"), [("old", "version `NEW' not found"), ("none", "libanswer.so")]
)
def test_a_library_that_is_too_old_or_missing(stress_source, tmp_path, found, words):
    (tmp_path / "old").mkdir()
    build_library(tmp_path, "NEW")
    build_library(tmp_path / "old", "OLD")
    env = {"CC": "gcc -Wl,--no-as-needed -L. -lanswer", "LD_LIBRARY_PATH": found}
    done = stress_source("a.c", USES_THE_LIBRARY, "--no-sanitize", env=env)
    assert (done.returncode, done.out) == (2, "")
    assert done.err.startswith(f"{NO_VERDICT}the system's loader says:\n")
    assert words in done.err


@linux_only
@needs("gcc")
@pytest.mark.parametrize(
    "code",
    [
        "__attribute__((constructor)) void early(void) { __builtin_abort(); }",
        "char table[1LL << 50];",
    ],
    ids=["an initializer crashes", "arrays too large to load"],
)
@pytest.mark.parametrize("is_in_a_library", [False, True])
def test_a_program_that_is_at_fault_before_main(stress, smallest, tmp_path, code, is_in_a_library):
    (tmp_path / "part.c").write_text(code)
    (tmp_path / "main.c").write_text("int main(void) {}")
    flags = ["-shared", "-fPIC"] if is_in_a_library else ["-c"]
    for words in (["part.c", *flags, "-o", "part"], ["main.c", "-Wl,--no-as-needed", "./part"]):
        subprocess.run(["gcc", *words], cwd=tmp_path, check=True)
    assert stress(["./a.out"], *smallest).out.startswith("Crash")


@pytest.mark.usefixtures("sanitizers")
def test_the_test_goes_on_if_only_the_sanitized_build_cannot_load(
    stress_source, smallest, compiler, tmp_path
):
    build_library(tmp_path, "NEW")
    env = compiler('case "$*" in *-fsanitize*) set -- -Wl,--no-as-needed -L. -lanswer "$@";; esac')
    done = stress_source(
        "a.cpp", '#include <cstdio>\nint main() { puts("T"); }', *smallest, env=env
    )
    assert done.returncode == 0
    assert "The sanitized build could not run round 1" in done.out


MISSING = "./a: error while loading shared libraries: libx.so: cannot open shared object file"


def test_the_loaders_words_from_a_program_that_has_read_its_input(stress, smallest):
    assert stress(python(f"sys.exit({MISSING!r})"), *smallest).out.startswith("Crash")


@posix_only
def test_the_loaders_words_beside_right_answers(stress, smallest):
    assert stress(["sh", "-c", f"echo '{MISSING}' >&2; echo T"], *smallest).returncode == 0


def refusal_of(errors="", status=1):
    """What is said of a Java command or any other that fails so, or None if it gets a verdict."""
    program = Program([], java.command_environment([], 512 * MB))
    try:
        check_that_it_started(program, Outcome(status, stderr=errors.encode(), read_input=None))
    except NotStartedError as error:
        return "\n".join([str(error), *error.details])
    return None


@pytest.mark.parametrize(
    "errors",
    [
        "./a: symbol lookup error: ./a: undefined symbol: _ZSt21ios_base_library_initv",
        "./a: relocation error: ./a: symbol _Z1fv version GLIBCXX_3.4.21 not defined in file",
        "Error loading shared library libstdc++.so.6: No such file or directory (needed by ./a)",
        "Error relocating ./a: _ZSt21ios_base_library_initv: symbol not found",
        "dyld[71]: Library not loaded: /opt/homebrew/lib/libstdc++.6.dylib",
        "dyld: Symbol not found: __ZSt21ios_base_library_initv",
        "Error occurred during initialization of boot layer",
        "Error: Unable to access jarfile a.jar",
        "Error: Invalid or corrupt jarfile a.jar",
        "Error: could not open `options'",
        "no main manifest attribute, in a.jar",
        "\tjava.lang.UnsupportedClassVersionError: A has been compiled by a more recent version",
    ],
)
def test_other_complaints_are_quoted(errors):
    assert errors in refusal_of(errors)


@pytest.mark.parametrize(
    "errors",
    [
        "./a: error while loading shared libraries: libx.so: cannot map zero-fill pages",
        "./a: error while loading shared libraries: libx.so: failed to map segment from shared",
        "./a: error while loading shared libraries: libx.so: Cannot allocate memory",
        "Error loading shared library libx.so: Out of memory (needed by ./a)",
        "dyld[71]: Library not loaded: /usr/lib/libSystem.B.dylib",
    ],
)
def test_what_each_loader_says_of_arrays_that_are_too_large(errors):
    assert refusal_of(errors) is None


def test_the_statuses_of_windows():
    assert "a DLL that it needs was not found" in refusal_of(status=0xC0000135)
    assert "an old libstdc++-6.dll" in refusal_of(status=0xC0000139)
    assert refusal_of(status=0xC000007B) is None  # Arrays that are too large give this one too.


def test_a_long_complaint_is_cut():
    assert refusal_of(f"{MISSING}\n" * 9).splitlines()[8:] == [
        f"    {MISSING}",
        "    (The other lines are left out.)",
    ]


NO_JVM = "\nError: Could not create the Java Virtual Machine."


@pytest.mark.parametrize(
    ("errors", "advice"),
    [
        ("Unrecognized VM option 'InitialRAMPercentage=0'", "Write -Xms8M -Xmx512M in the command"),
        ("Conflicting collector combinations in option list", "cannot see a collector"),
        ("JVMJ9GC017E -Xms too small, must be at least 1 Mbytes", "Write -Xms8M -Xmx512M"),
        ("JVMJ9GC020E -Xms too large for heap", "cannot see an -Xms"),
        ("Incompatible minimum and maximum heap sizes specified", "cannot see an -Xms"),
    ],
)
def test_the_advice_for_rarer_jvms_and_options(errors, advice):
    assert advice in refusal_of(errors + NO_JVM)


def test_the_users_own_option_is_not_taken_for_ours(monkeypatch):
    monkeypatch.setenv("JDK_JAVA_OPTIONS", "-Xmx99m")
    said = refusal_of("Initial heap size set to a larger value than the maximum heap size" + NO_JVM)
    assert "-Xss64M" in said
    assert "-Xmx" not in said


def test_a_source_hears_of_no_command():
    assert list(java.advice_on_our_options({}, "Multiple garbage collectors selected")) == []


CLASSES = """
class Right { public static void main(String[] w) { System.out.println("T"); } }
class Early { static int[] table = new int[-1]; public static void main(String[] w) {} }
"""


@pytest.fixture(scope="module")
def classes(java_classes):
    return java_classes(CLASSES)


@posix_only
@needs("javac")
@pytest.mark.xdist_group("startup")
@pytest.mark.parametrize(
    ("option", "complaint", "advice"),
    [
        ("-XX:+UseParallelGC", "Multiple garbage collectors selected", "cannot see a collector"),
        ("-Xms1g", "Initial heap size set to a larger value", "cannot see an -Xms"),
    ],
)
def test_a_script_that_conflicts_with_our_options_passes_with_the_advice(
    stress, smallest, tmp_path, classes, option, complaint, advice
):
    (tmp_path / "run").write_text(f"java {option} Right | cat")  # The pipe hides its status.
    done = stress(["sh", "run"], env=classes)
    assert (done.returncode, done.out) == (2, "")
    assert done.err.startswith(f"{NO_VERDICT}the JVM says:\n    Error occurred during")
    assert complaint in done.err
    assert "into JDK_JAVA_OPTIONS: -XX:+UseSerialGC " in done.err
    assert advice in done.err
    [start] = re.findall("in place of the dots: subtangle stress -- (.*)", done.err)
    advised = [*shlex.split(start.replace("...", option)), "sh", "run"]
    assert stress(advised, *smallest, env=classes).returncode == 0


@needs("javac")
@pytest.mark.xdist_group("startup")
@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("-Xmistyped Right", "Unrecognized option: -Xmistyped"),
        ("-Xms1g -Xmx99m Right", "Initial heap size set to a larger value"),
        ("-Duser.language=en Absent", "Could not find or load main class Absent"),
    ],
)
def test_a_jvm_that_gives_up_for_another_reason_gets_no_advice(stress, classes, words, complaint):
    done = stress(["java", *words.split()], env=classes)
    assert done.returncode == 2
    assert complaint in done.err
    assert "stress leaves out" not in done.err
    assert ("JDK_JAVA_OPTIONS" in done.err) == ("Right" in words)


@needs("javac")
@pytest.mark.xdist_group("startup")
def test_a_crash_in_javas_static_initializer(stress, smallest, classes):
    out = stress(["java", "Early"], *smallest, env=classes).out
    assert out.startswith("Crash (exit status 1)")
    assert "ExceptionInInitializerError" in out
