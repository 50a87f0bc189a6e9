"""The sanitized build of a C or C++ source."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from helpers import TOP, reproductions, text_of

from subtangle._stress.diagnosis import Diagnosis, Symptoms

CPP = (TOP / "tests" / "right" / "stack_array.cpp").read_text()

sanitizers = pytest.mark.usefixtures("sanitizers")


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
def test_undefined_behaviour_that_gives_right_answers(
    stress_source, smallest, tmp_path, statement, kind
):
    lines = CPP.splitlines()
    lines.insert(11, statement)
    done = stress_source("my solution.cpp", "\n".join(lines), *smallest)
    headline = done.out.splitlines()[0]
    assert done.returncode == 1
    assert re.match(
        rf"Undefined behaviour \(.*{re.escape(kind)}.*, at my solution.cpp:12\)", headline
    )
    assert "The plain build passed every round" in done.out
    assert "add --no-sanitize" in done.out
    assert not re.search("Shadow byte|Actual:", done.out)
    if kind == "heap-buffer-overflow":  # The line is the same for every kind.
        assert kind in reproductions(done.out, tmp_path, most=1)[0].stderr


@sanitizers
def test_an_array_that_is_one_too_short(stress_source, tmp_path):
    (tmp_path / "in.txt").write_bytes(text_of(([1], np.ones((1, 20), int))))
    short = CPP.replace("b[1502][1502]", "b[1502][19]")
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
    ("pattern", "instead", "remark"),
    [
        ("-fsanitize", "exit 1", "cannot build it with sanitizers"),
        ("-fsanitize", 'for last; do :; done; exec cp /bin/false "$last"', "could not run round 1"),
        (
            "-ftrivial",
            'echo "unknown option -ftrivial-auto-var-init=pattern"; exit 1',
            "found no undefined behaviour",
        ),
    ],
)
def test_a_compiler_that_lacks_something(stress_source, compiler, pattern, instead, remark):
    env = compiler(f'case "$*" in *{pattern}*) {instead};; esac')
    done = stress_source("a.cpp", CPP, "--rounds=1", env=env)
    assert done.returncode == 0
    assert remark in done.out.splitlines()[-1]
    assert len(done.out.splitlines()) == 4


@sanitizers
def test_the_users_own_sanitized_build(stress, tmp_path):
    overflowing = CPP.replace("puts(", "volatile int sum = l + 2147483647; puts(")
    for code, verdict in ((CPP, "Passed"), (overflowing, "Undefined behaviour (signed integer")):
        (tmp_path / "a.cpp").write_text(code)
        subprocess.run(["g++", "-fsanitize=address,undefined", "a.cpp"], cwd=tmp_path, check=True)
        assert stress(["./a.out"], "--rounds=1").out.startswith(verdict)


@sanitizers
def test_a_local_that_is_read_before_it_is_set(stress_source, smallest):
    code = """#include <stdio.h>
        int main(void) {
            int seen[99999];  // A fresh stack holds zeros, so the plain build gets away with it.
            puts(seen[getchar()] ? "N" : "T");
        }"""
    out = stress_source("a.c", code, *smallest).out
    assert out.startswith("Wrong answer")
    assert "The usual causes are memory that is read before it is set" in out


@sanitizers
@pytest.mark.parametrize(
    ("statement", "kind"),
    [
        ("volatile int past = turn_of[2250000 + l];", "heap-buffer-overflow"),
        ("volatile int sum = l + 2147483647;", "signed integer overflow"),
        ("volatile int past = a[l];", "a failed check in the standard library"),
    ],
)
def test_a_report_is_seen_wherever_standard_error_goes(stress_source, smallest, statement, kind):
    code = CPP.replace("puts(", f'freopen("log.txt", "w", stderr); {statement} puts(')
    out = stress_source("a.cpp", code, *smallest).out
    assert re.match(rf"Undefined behaviour \({kind}.*, at a.cpp:23\)", out)
    assert ("The sanitizers' report:" in out, "before it is set" in out) == (True, False)


@sanitizers
def test_the_solutions_own_assertion_is_no_undefined_behaviour(stress_source, smallest):
    code = "#include <assert.h>\nint main(int count, char **words) { assert(count > 5); }"
    out = stress_source("a.c", code, *smallest).out
    assert (out[:15], "ndefined" in out, "standard library" in out) == (
        "Crash (SIGABRT)",
        False,
        False,
    )


@sanitizers
def test_a_global_array_is_guarded_under_apples_default(stress_source, smallest):
    code = """#include <stdio.h>
        int table[10];
        int main(void) { int *volatile start = table; puts(start[10] == 7 ? "N" : "T"); }"""
    out = stress_source("a.c", code, *smallest, env={"CC": "gcc -fcommon"}).out
    assert out.startswith("Undefined behaviour (global-buffer-overflow")


@sanitizers
def test_the_sanitized_build_has_a_larger_stack(stress_source, smallest):
    code = """#include <stdio.h>
        #ifdef __SANITIZE_ADDRESS__
        #define SIZE (300 << 20)
        #else
        #define SIZE 99
        #endif
        int main(void) { char line[SIZE]; fgets(line, 9, stdin); puts("T"); }"""
    assert "found no undefined behaviour" in stress_source("a.c", code, *smallest).out


@sanitizers
def test_a_bump_allocator_is_no_fault(stress_source):
    allocator = """#include <sstream>
        static char pool[40 << 20];
        void* operator new(size_t size) {
            static size_t left = sizeof pool;
            return &pool[left -= size];
        }
        void operator delete(void*) noexcept {}
        bool used = (std::stringstream() << std::string(1001, 'x')).str().size();
    """
    done = stress_source("a.cpp", allocator + CPP, "--rounds=2")
    assert "found no undefined behaviour" in done.out, done.out


@sanitizers
def test_a_plain_failure_comes_before_an_earlier_sanitized_one(stress_source):
    code = CPP.replace("puts(", "volatile int sum = l + 2147483647; if (l == 9) return 3; puts(")
    out = stress_source("a.cpp", code).out
    assert out.startswith("Crash (exit status 3) in round 2")
    assert "sanitized build failed earlier, in round 1 (samples): signed integer overflow" in out


@sanitizers
@pytest.mark.parametrize(
    ("name", "code", "start"),
    [
        (
            "a.cpp",
            """#include <cstdio>
            #include <vector>
            struct Row : std::vector<int> { Row() { reserve(100'000); } } rows[750];
            int main() {
                int* volatile more = new int[75'000'000];
                puts("T"), fflush(stdout), __builtin__exit(0);
            }""",
            "Too much memory (573 MB; the limit is 256 MB)",
        ),
        (
            "a.c",
            """#include <pthread.h>
            #include <stdio.h>
            #include <stdlib.h>
            void* work(void* block) { free(block); return 0; }
            int main(void) {
                pthread_t thread;  // Its stack is far larger than the limit.
                for (int round = 0; round < 4; round++) {
                    pthread_create(&thread, 0, work, malloc(200 << 20));
                    pthread_join(thread, 0);
                }
                puts("T");
            }""",
            "Passed 1 round (seed 1).\nSlowest run: …\nHighest peak: 201 MB of 256 MB",
        ),
    ],
    ids=["never touched", "freed"],
)
def test_what_is_allocated_counts(stress_source, smallest, name, code, start):
    out = stress_source(name, code, *smallest).out
    assert re.match(re.escape(start).replace("…", ".*"), out), out


@pytest.mark.parametrize(
    ("report", "fault"),
    [
        (
            "/include/vector.h:412: libc++ Hardening assertion n < size() failed: out of bounds\n"
            "==7==ERROR: AddressSanitizer: ABRT on unknown address 0x2499\n"
            "    #0 0x7f in abort stdlib/abort.c:79:7\n"
            "    #1 0x55 in main /home/my a.cpp:12:21\n",
            "assertion n < size() failed: out of bounds, at my a.cpp:12",
        ),
        # Line 0 stands for code that the optimiser has merged from several lines.
        (
            "==7==ERROR: AddressSanitizer: ILL on unknown address 0x55\n"
            "    #0 0x55 in solve() /home/my a.cpp:0\n"
            "    #1 0x55 in main /home/my a.cpp:30:5\n",
            "a trap, such as a failed check in the standard library, at my a.cpp:30",
        ),
    ],
)
def test_reports_in_the_forms_that_clangs_tools_give(report, fault):
    assert str(Diagnosis(report.encode(), Symptoms(True), Path("my a.cpp")).fault) == fault
