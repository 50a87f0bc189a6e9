"""What Windows and macOS really have, tried on any system by means of stand-ins."""

import os
import runpy
import shlex
from pathlib import Path
from unittest import mock

import psutil
import pytest
from helpers import RIGHT, linux_only, needs, not_wine, posix_only, python, reproductions

import subtangle._stress
from subtangle._stress import building
from subtangle._stress.languages import native
from subtangle._stress.program import Program

ANSWER_IN_C = '#include <stdio.h>\nint main(void) { puts("T"); }'
WRONG_IN_GO = 'package main\nimport "fmt"\nfunc main() { fmt.Println("N") }'


@pytest.fixture
def scripts(tmp_path):
    """The environment for a PATH that holds nothing but these shell scripts."""

    def on_the_path(**lines_by_name):
        (tmp_path / "bin").mkdir()
        for name, lines in lines_by_name.items():
            (tmp_path / "bin" / name).write_text(f"#!/bin/sh\nPATH='{os.environ['PATH']}'\n{lines}")
            (tmp_path / "bin" / name).chmod(0o755)
        return {"PATH": str(tmp_path / "bin")}

    return on_the_path


@pytest.fixture
def starting_with(tmp_path):
    """The environment in which each Python first runs some code."""

    def customised(code):
        (tmp_path / "site").mkdir()
        (tmp_path / "site" / "sitecustomize.py").write_text(code)
        return {"PYTHONPATH": str(tmp_path / "site")}

    return customised


@posix_only
@needs("clang++")
@pytest.mark.parametrize(
    ("target", "wanted", "unwanted"),
    [
        ("x86_64-pc-windows-msvc", ["/STACK:268435456"], ["m.lib", "--stack=268435456", "-static"]),
        ("x86_64-w64-windows-gnu", ["--stack=268435456", "-Bstatic", "-lm"], []),
        ("arm64-apple-macos11", ["-stack_size", "0x10000000", "-lm"], ["-static"]),
        ("x86_64-linux-gnu", ["-lm"], ["-static", "-stack_size", "--stack=268435456"]),
    ],
)
def test_what_clang_tells_each_systems_linker(
    stress_source, compiler, tmp_path, target, wanted, unwanted
):
    clang = f'clang++ --target={target} "$@"'
    env = compiler(f'[ $# = 1 ] && exec {clang}; {clang} "-###" 2>{tmp_path}/plan; exit 1')
    stress_source("a.cpp", "", "--no-sanitize", env=env)
    plan = (tmp_path / "plan").read_text()
    linker = shlex.split(plan.splitlines()[-1])
    assert "unused" not in plan
    assert [word for word in wanted + unwanted if word in linker] == wanted


@pytest.mark.parametrize(
    ("target", "flags"),
    [
        ("x86_64-linux-gnu", ("-no-pie",)),
        ("aarch64-alpine-linux-musl", ("-no-pie",)),
        ("aarch64-unknown-linux-android24", ()),
        ("arm64-apple-darwin23", ()),
    ],
)
def test_which_systems_sanitized_build_gets_a_fixed_address(target, flags):
    builder = mock.Mock(tool=building.Tool([], description=f"Target: {target}"))
    assert native._target_of(builder).if_sanitized == flags


@posix_only
@pytest.mark.parametrize(
    ("host", "flag"),
    [
        ("x86_64-pc-windows-msvc", "/STACK:268435456"),
        ("x86_64-pc-windows-gnu", "-Wl,--stack=268435456"),
        ("aarch64-apple-darwin", "-Wl,-stack_size,0x10000000"),
    ],
)
def test_rust_is_linked_with_the_judges_stack(stress_source, scripts, host, flag):
    env = scripts(rustc=f'[ $1 = -vV ] && exec echo "host: {host}"; echo "$@"; exit 1')
    assert f" -Clink-arg={flag} " in stress_source("a.rs", "", env=env).err


# Clang with libc++, or with Microsoft's library, for which it ignores -stdlib.
WITHOUT_GCCS_LIBRARY = {"CXX": "clang++ -stdlib=libc++"}


@needs("clang++", "-stdlib=libc++")
@pytest.mark.exhaustive
def test_a_usual_template_without_gccs_library(stress_source, smallest):
    code = """#include <bits/stdc++.h>
        #include <bits/stdc++.h>
        #include <numeric>
        using namespace std;
        static_assert(__lg(1) == 0 && __lg(1000) == 9 && std::__lg(1LL << 40) == 40);
        int main() {
            assert(__gcd(12, 18) == 6 && std::__gcd(0LL, 5LL << 40) == 5LL << 40);
            assert(__gcd<short>(4, 6) == 2 && gcd(-4, 6) == 2 && set<int>{1}.size());
            puts("T");
        }"""
    done = stress_source("a.cpp", code, *smallest, "--no-sanitize", env=WITHOUT_GCCS_LIBRARY)
    assert done.returncode == 0, done.out + done.err


@needs("clang++", "-stdlib=libc++")
@pytest.mark.parametrize(
    ("header", "named"), [("ext/pb_ds/assoc_container.hpp", True), ("mistyped", False)]
)
def test_pb_ds_needs_gcc(stress_source, header, named):
    done = stress_source("a.cpp", f"#include <{header}>", env=WITHOUT_GCCS_LIBRARY)
    assert done.returncode == 2
    assert ("Only GCC has pb_ds" in done.err) == named


@posix_only
@needs("javac")
@pytest.mark.exhaustive
def test_a_jdk_with_no_javap_on_the_path(stress_source, smallest, scripts):
    code = """public class Main { public static void main(String[] w) {
        new Thread(null, new Runnable() { public void run() { System.out.println("T"); } },
            "main", 1 << 26).start(); } }"""
    env = scripts(java='exec java "$@"', javac='exec javac "$@"')
    done = stress_source("a.java", code, *smallest, env=env)
    assert done.returncode == 0, done.err


PINNED = '[ -e pinned-version ] || { echo "the global version" >&2; exit 1; }\nexec %s "$@"'


@posix_only
@pytest.mark.parametrize(
    ("source", "tools"),
    [
        ("frontier.py", ["python3"]),
        pytest.param("Garbage.java", ["javac", "java"], marks=needs("javac")),
        pytest.param("scan.go", ["go"], marks=needs("go")),
        pytest.param("hash_map.rs", ["rustc"], marks=needs("rustc")),
        pytest.param("mapped_input.c", ["gcc"], marks=needs("gcc")),
    ],
)
@pytest.mark.exhaustive
def test_a_version_that_the_users_folder_pins(stress, scripts, smallest, tmp_path, source, tools):
    (tmp_path / "pinned-version").touch()
    env = scripts(**{tool: PINNED % tool for tool in tools})
    done = stress([Path(RIGHT[-1]).with_name(source)], *smallest, "--no-sanitize", env=env)
    assert done.returncode == 0, done.out + done.err


@posix_only
@pytest.mark.parametrize("wrapper", [PINNED % "python", 'MARK=1 exec python "$@"'])
def test_a_wrapper_of_python_keeps_its_settings(
    stress_source, scripts, smallest, tmp_path, wrapper
):
    (tmp_path / "pinned-version").touch()
    env = scripts(python3=wrapper) | {"SUBTANGLE_PYTHON": "python3 -X mark"}
    code = f"""import os, sys
assert "mark" in sys._xoptions
assert ("MARK" in os.environ) == {"MARK" in wrapper}
print("T")"""
    assert stress_source("a.py", code, *smallest, env=env).returncode == 0


@posix_only
def test_a_shim_that_garbles_arguments_as_a_bat_file_does(stress_source, scripts, smallest):
    garble = (
        """for word; do shift; set -- "$@" "$(printf %s "$word" | head -n 1 | tr -d %)"; done"""
    )
    env = scripts(python3=f'{garble}; exec python -X mark "$@"')
    code = "import sys; print('T' * sys._xoptions['mark'])"
    assert stress_source("a.py", code, *smallest, env=env).returncode == 0
    assert "does not compile" in stress_source("a.py", "print(", env=env).err


@posix_only
@needs("go")
def test_a_pinned_go_is_not_started_with_the_root_of_another(stress, scripts, smallest, tmp_path):
    env = scripts(go='unset GOROOT; exec go "$@"') | {"GOROOT": str(tmp_path)}
    done = stress([Path(RIGHT[-1]).with_name("scan.go")], *smallest, env=env)
    assert done.returncode == 0, done.err


STUB = "echo 'It was not found.' >&2; echo 'Install it.' >&2; exit 49"


@posix_only
@pytest.mark.parametrize("stubs", [{}, {"python": STUB, "python3": STUB}])
def test_a_path_without_a_working_python(stress, scripts, stubs):
    assert stress(RIGHT[-1:], "--rounds=1", env=scripts(**stubs)).returncode == 0


@posix_only
@pytest.mark.parametrize("content", [b"#!/removed/python", b"\x7fELF for another processor"])
def test_a_python_that_cannot_be_started(stress, scripts, content):
    env = scripts(python3="")
    Path(env["PATH"], "python3").write_bytes(content)
    assert stress(RIGHT[-1:], "--rounds=1", env=env).returncode == 0


@posix_only
@needs("gcc")
def test_a_compiler_that_is_a_stub(stress_source, smallest, scripts):
    env = scripts(gcc=STUB, cc='exec gcc "$@"', javac=STUB)
    assert stress_source("a.c", ANSWER_IN_C, *smallest, "--no-sanitize", env=env).returncode == 0
    error = stress_source("a.java", "", env=env).err
    assert "a working javac was not found (javac says: It was not found. Install it.)" in error


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        (r"C:\mingw\bin\g++.exe -Wall", [r"C:\mingw\bin\g++.exe", "-Wall"]),
        (r'"C:\My Tools\g++.exe"  -I"D:\a b"', [r"C:\My Tools\g++.exe", r"-ID:\a b"]),
        (r"C:\it's\g++.exe -g", [r"C:\it's\g++.exe", "-g"]),
    ],
)
def test_cxx_keeps_its_backslashes_on_windows(monkeypatch, setting, words):
    monkeypatch.setattr(building, "sys", mock.Mock(platform="win32"))
    assert building.words_of(setting, "CXX") == words


@posix_only
@needs("go")
def test_go_without_a_home_folder(stress_source, smallest):
    env = {"HOME": "", "XDG_CACHE_HOME": "", "GOCACHE": ""}
    out = stress_source("a.go", WRONG_IN_GO, *smallest, env=env).out
    assert out.startswith("Wrong answer")
    assert 'GOCACHE="$d"/cache ' in out


@pytest.fixture
def like_macos(starting_with):
    """Python may not raise its stack, and a shell gets none of the loader's settings."""
    return starting_with(
        """import resource, subprocess
limit, start = resource.setrlimit, subprocess.Popen.__init__
def refuse_the_stack(kind, sizes):
    if kind == resource.RLIMIT_STACK: raise ValueError
    limit(kind, sizes)
def protect_the_shell(self, command, **options):
    if command[0] == "/bin/sh": options["env"].pop("DYLD_LIBRARY_PATH", None)
    start(self, command, **options)
resource.setrlimit, subprocess.Popen.__init__ = refuse_the_stack, protect_the_shell"""
    )


@linux_only
def test_a_python_that_may_not_raise_its_stack(stress, like_macos, tmp_path):
    code = "import resource as r; sys.exit(str(r.getrlimit(r.RLIMIT_STACK)[0]))"
    out = stress(python(code), env=like_macos).out
    assert "Its standard error:\n268435456\n" in out
    assert reproductions(out, tmp_path, most=1)[0].stderr == "268435456\n"


@linux_only
@pytest.mark.parametrize(
    ("text", "mode", "status", "words"),
    [
        ("#!/bin/sh\nexit 126", 0o755, 1, "Crash (exit status 126)"),
        ("#!/bin/sh\nexit 127", 0o755, 1, "Crash (exit status 127)"),
        ("#!/absent/interpreter", 0o755, 2, "cannot run './program'"),
        ("#!/bin/sh\necho T", 0o644, 2, "cannot run './program'"),
        ('#!/bin/sh\n[ "$DYLD_LIBRARY_PATH" = "/my libraries" ] && echo T', 0o755, 0, "Passed"),
    ],
)
def test_the_shell_of_macos_changes_no_verdict(
    stress, like_macos, smallest, tmp_path, text, mode, status, words
):
    (tmp_path / "program").write_text(text)
    (tmp_path / "program").chmod(mode)
    env = like_macos | {"DYLD_LIBRARY_PATH": "/my libraries"}
    done = stress(["./program", "argument"], *smallest, env=env)
    assert done.returncode == status
    assert words in done.out + done.err


@linux_only
@needs("gcc")
def test_the_shell_of_macos_finds_a_program_that_was_built(stress_source, like_macos, smallest):
    done = stress_source("a.c", ANSWER_IN_C, *smallest, "--no-sanitize", env=like_macos)
    assert done.returncode == 0, done.err


@linux_only
@needs("gcc")
@pytest.mark.parametrize(("target", "blamed"), [("arm64-apple-darwin", False), ("linux", True)])
def test_a_linked_stack_is_not_blamed(stress_source, smallest, scripts, target, blamed):
    import resource

    gcc = f"""[ $# = 1 ] && exec echo Target: {target}
        for word; do shift; case $word in -Wl,*) ;; *) set -- "$@" "$word";; esac; done
        exec gcc "$@" """
    out = stress_source(
        "a.c",
        "int main(void) { int *volatile none = 0; return *none; }",
        *smallest,
        "--no-sanitize",
        env=scripts(gcc=gcc),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_STACK, (8 << 20, 64 << 20)),
    ).out
    assert out.startswith("Crash (SIGSEGV)")
    assert ("a stack of only 64 MB" in out) == blamed, out
    assert ("ulimit -s" in out) == blamed, out


def test_an_input_that_cannot_be_deleted_yet(stress, starting_with):
    env = starting_with(
        "import pathlib\ndef no(_): raise PermissionError\npathlib.Path.unlink = no"
    )
    assert stress(RIGHT, "--rounds=2", env=env, own_process=True).out.startswith("Passed 2 rounds")


@not_wine
def test_a_system_that_hides_its_processes(stress, smallest, starting_with):
    env = starting_with(
        "import psutil\ndef refuse(*_, **__): raise psutil.AccessDenied()\n"
        "psutil.Process.children = refuse"
    )
    out = stress(python("\nwhile True: pass"), *smallest, "--timeout=0.3", env=env).out
    assert out.startswith("Time-out (stopped after")


def test_a_job_counts_unseen_children_and_committed_memory_and_is_waited_for():
    """The stand-in writes the fields at the offsets that Microsoft's reference gives."""
    live = [3, 2, 1, 0]

    def query(job, kind, place, size, _):
        assert (kind, size) == (1, 48)
        fields = memoryview(place._obj).cast("B")
        fields.cast("q")[0], fields.cast("q")[1] = 15 * 10**6, 5 * 10**6
        fields.cast("I")[10] = live.pop(0) if live else 0

    def memory(process, place, size):
        assert size == 72
        fields = memoryview(place._obj).cast("B").cast("Q")
        fields[1], fields[8] = 7, 300  # PeakWorkingSetSize and PeakPagefileUsage

    kernel = mock.Mock(QueryInformationJobObject=query, K32GetProcessMemoryInfo=memory)
    kernel.CreateJobObjectW.return_value = kernel.OpenProcess.return_value = 1
    kernel.CloseHandle.side_effect = lambda _: live and pytest.fail("the job is not empty")
    with (
        mock.patch("ctypes.WinDLL", return_value=kernel, create=True),
        mock.patch("sys.platform", "win32"),
    ):
        windows = runpy.run_path(str(Path(subtangle._stress.__file__).with_name("windows.py")))
    with mock.patch.object(Program, "start"), mock.patch.object(psutil, "Process"):
        child = windows["Child"](Program(["python"], {}), None)
    child.clean_up()
    assert (child.cpu_seconds, child.peak, live) == (2, 300, [])
