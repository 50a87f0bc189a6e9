"""The sanitized build of a C or C++ source."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from helpers import TOP, needs, reproductions, swept_rows, text_of

from subtangle._stress.diagnosis import Diagnosis, Symptoms
from subtangle._stress.languages.native import _HOOKS

CPP = (TOP / "tests" / "right" / "stack_array.cpp").read_text()

needs_sanitizers = pytest.mark.usefixtures("sanitizers")


# One program holds all of these, so that it is built only once. An environment variable chooses.
STATEMENTS = {
    "overflow": "volatile int sum = l + 2147483647;",
    "vector": "volatile int past = a[l];",
    "heap": "volatile int past = turn_of[2250000 + l];",
    "array": "volatile int past = b[0][1501 + n];",
    "freed twice": "free(block = (char*)malloc(9)), free(block);",
    "moved": "block = (char*)malloc(9); other = (char*)realloc(block, 5); *block = 1;",
    "in a child": "if (!fork()) _exit(turn_of[2250000 + l]); wait(0);",
    "table": "block = (char*)new long long[1501][1501][1501];",
    "granted": "block = (char*)malloc(300 << 20);",
    "refused": "block = (char*)malloc(1LL << 42);",
    "refused and used": "*(block = (char*)malloc(1LL << 42)) = 1;",
    "refused and seen": "if (!(block = (char*)malloc(1LL << 42))) return 0;",
    "product": "block = (char*)calloc(1LL << 42, l + (1LL << 42));",
    "new refused": "block = new char[1LL << 60];",
    "refused and said": 'if (!(block = (char*)malloc(1LL << 42))) return puts("Failed!"), 0;',
    "unset": "int unset; block = (char*)malloc(*(volatile int*)&unset * sizeof(int));",
    "negative count": "block = (char*)calloc(l - 2, sizeof(int));",
    "granted and wrong": 'block = (char*)malloc(300 << 20); return puts("N"), 0;',
    # An older sanitizer is told to guard the one byte of an empty block, as newer ones do.
    "empty": "guard(block = (char*)malloc(0)); *(other = (char*)realloc(block, 9)) = 1;",
    "shrunk": "*(block = (char*)malloc(150 << 20)) = 7; l = *(char*)realloc(block, 120 << 20) - 6;",
    "grown": "block = (char*)malloc(120 << 20); block = (char*)realloc(block, 150 << 20);",
    "data limit": "setrlimit(RLIMIT_DATA, &limit); block = (char*)malloc(99 << 20);",
    "setrlimit": "setrlimit(RLIMIT_AS, &limit); block = (char*)malloc(99 << 20);",
    "prlimit": "prlimit(0, RLIMIT_AS, &limit, 0); block = (char*)malloc(99 << 20);",
    "other limit": "setrlimit(RLIMIT_FSIZE, &limit); getrlimit(RLIMIT_FSIZE, &limit);"
    "if (limit.rlim_cur != 200 << 20) return 3;",
}
START = """#include <cstdlib>
    #include <cstring>
    #include <sys/resource.h>
    #include <sys/wait.h>
    #include <unistd.h>
    extern "C" void __asan_poison_memory_region(void*, size_t) __attribute__((weak));
    void guard(char* at) { if (__asan_poison_memory_region) __asan_poison_memory_region(at, 1); }
    char *volatile block, *volatile other;
    rlimit limit = {200 << 20, 200 << 20};
    int hidden = getenv("HIDE_ERRORS") && freopen("log.txt", "w", stderr);""".splitlines()
LINES = [
    *CPP.splitlines()[:4],
    *START,
    *CPP.splitlines()[4:11],
    *(f'if (!strcmp(getenv("RUN"), "{name}")) {{ {code} }}' for name, code in STATEMENTS.items()),
    *CPP.splitlines()[11:],
]
built_once = pytest.mark.xdist_group("built once")


def place_of(name):
    [number] = (number for number, line in enumerate(LINES, 1) if f'"{name}"' in line)
    return f"my solution.cpp:{number}"


@pytest.fixture(scope="module")
def builds(tmp_path_factory):
    return tmp_path_factory.mktemp("builds")


@pytest.fixture
def stress_with(stress_source, smallest, compiler, builds, monkeypatch, sanitizers):
    env = compiler(
        f"""case "$*" in *-fsanitize*) kept=sanitized;; *-O2*) kept=plain;; *) exec g++ "$@";; esac
        for output; do :; done
        [ -e {builds}/$kept ] || {{ g++ "$@" && exec cp "$output" {builds}/$kept; }}
        exec cp {builds}/$kept "$output" """
    )

    def run(name, *options, **more):
        monkeypatch.setenv("RUN", name)
        return stress_source(
            "my solution.cpp", "\n".join(LINES), *smallest, *options, env=env | more
        )

    return run


@built_once
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("overflow", "signed integer overflow"),
        ("vector", "Assertion '__n < this->size()' failed"),
        ("heap", "heap-buffer-overflow"),
        ("in a child", "heap-buffer-overflow"),
        ("unset", "requested allocation size 0xffff"),
        ("moved", "heap-use-after-free"),
        *swept_rows(
            ("array", "out of bounds for type 'int [1502]'"),
            ("negative count", "calloc parameters overflow"),
        ),
    ],
)
def test_undefined_behaviour_that_gives_right_answers(stress_with, tmp_path, name, kind):
    done = stress_with(name)
    headline = done.out.splitlines()[0]
    assert done.returncode == 1
    assert re.match(
        rf"Undefined behaviour \(.*{re.escape(kind)}.*, at {place_of(name)}\)", headline
    )
    assert "The plain build passed every round" in done.out
    assert "add --no-sanitize" in done.out
    assert not re.search("Shadow byte|Actual:", done.out)
    if name == "heap":  # The line is the same for every kind.
        assert kind in reproductions(done.out, tmp_path, most=1)[0].stderr


@needs_sanitizers
@pytest.mark.exhaustive
def test_an_array_that_is_one_too_short(stress_source, tmp_path):
    (tmp_path / "in.txt").write_bytes(text_of(([1], np.ones((1, 20), int))))
    short = CPP.replace("b[1502][1502]", "b[1502][19]")
    options = "--input=in.txt", "--rounds=1"
    assert stress_source("a.cpp", short, *options, "--no-sanitize").returncode == 0
    assert ", at a.cpp:" in stress_source("a.cpp", short, *options).out


@needs_sanitizers
def test_a_plain_failure_gets_the_sanitizers_diagnosis(stress_source):
    out = stress_source(
        "a.c", "int main(void) {\n  int *volatile none = 0;\n  return *none;\n}"
    ).out
    assert out.startswith("Crash (SIGSEGV)")
    assert "on this input:\nload of null pointer of type 'int', at a.c:3\n" in out


# This puts a program with no fixed address where vm.mmap_rnd_bits=32 sometimes does.
AT_AN_UNLUCKY_ADDRESS = (
    'case "$*" in *-no-pie*) ;; *) set -- "$@" -Wl,-Ttext-segment=0x610000000000;; esac'
)


@needs_sanitizers
def test_the_users_own_sanitizers_get_a_fixed_address_too(stress_source, smallest, compiler):
    env = {"CXX": compiler(AT_AN_UNLUCKY_ADDRESS)["CXX"] + " -fsanitize=address"}
    code = '#include <cstdio>\nint main() { puts("T"); }'
    assert stress_source("a.cpp", code, *smallest, "--no-sanitize", env=env).returncode == 0


@needs_sanitizers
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
        ("-no-pie", 'echo "unknown option -no-pie"; exit 1', "found no undefined behaviour"),
        ("-fsanitize", AT_AN_UNLUCKY_ADDRESS, "found no undefined behaviour"),
    ],
    ids=["no sanitizers", "no start", "no junk", "no -no-pie", "an unlucky address"],
)
def test_a_sanitized_build_that_meets_an_obstacle(
    stress_source, compiler, pattern, instead, remark
):
    env = compiler(f'case "$*" in *{pattern}*) {instead};; esac')
    done = stress_source("a.cpp", CPP, "--rounds=1", env=env)
    assert done.returncode == 0
    assert remark in done.out.splitlines()[-1]
    assert len(done.out.splitlines()) == 4


@needs_sanitizers
@pytest.mark.exhaustive
def test_the_users_own_sanitized_build(stress, tmp_path):
    overflowing = CPP.replace("puts(", "volatile int sum = l + 2147483647; puts(")
    for code, verdict in ((CPP, "Passed"), (overflowing, "Undefined behaviour (signed integer")):
        (tmp_path / "a.cpp").write_text(code)
        subprocess.run(["g++", "-fsanitize=address,undefined", "a.cpp"], cwd=tmp_path, check=True)
        assert stress(["./a.out"], "--rounds=1").out.startswith(verdict)


@needs_sanitizers
def test_a_local_that_is_read_before_it_is_set(stress_source, smallest):
    code = """#include <stdio.h>
        int main(void) {
            int seen[99999];  // A fresh stack holds zeros, so the plain build gets away with it.
            puts(seen[getchar()] ? "N" : "T");
        }"""
    out = stress_source("a.c", code, *smallest).out
    assert out.startswith("Wrong answer")
    assert "The usual causes are memory that is read before it is set" in out


@built_once
def test_a_block_that_is_freed_twice_is_named(stress_with):
    assert f"attempting double-free, at {place_of('freed twice')}" in stress_with("freed twice").out


@built_once
def test_quotes_in_the_name_of_the_temporary_folder(stress_with, tmp_path):
    (folder := tmp_path / 'a "b" it\'s').mkdir()
    out = stress_with("heap", TMPDIR=str(folder), HIDE_ERRORS="1").out
    assert out.startswith("Undefined behaviour (heap-buffer-overflow")


@built_once
@pytest.mark.parametrize(
    ("name", "megabytes"),
    [
        ("table", "25,801"),
        ("granted", "301"),
        ("refused", "4,194,305"),
        ("refused and used", "4,194,305"),
        ("refused and seen", "4,194,305"),
        ("refused and said", "4,194,305"),
        ("product", "18,446,744,073,713,745,921"),
    ],
)
def test_a_request_over_the_limit_is_too_much_memory(stress_with, tmp_path, name, megabytes):
    out = stress_with(name).out
    assert out.startswith(f"Too much memory ({megabytes} MB; the limit is 256 MB)")
    assert not re.search("ndefined behaviour|may accept", out)
    assert ("one request for over 2 GB" in out) == (name != "granted")
    if name == "granted":
        assert "requested allocation size" in reproductions(out, tmp_path, most=1)[0].stderr


@built_once
def test_a_wrong_answer_is_reported_beside_a_request_over_the_limit(stress_with):
    out = stress_with("granted and wrong").out
    assert out.startswith("Wrong answer")
    assert re.search(
        r"on this input:\ntoo much memory \(30\d MB of static arrays and requests", out
    )
    assert place_of("granted and wrong") in out


@built_once
def test_a_refused_new_is_too_much_memory_without_the_sanitizers(stress_with):
    out = stress_with("new refused", "--no-sanitize").out
    assert out.startswith("Too much memory (a request for memory was refused; the limit is 256 MB)")


@built_once
def test_a_block_counts_twice_while_it_grows(stress_with, tmp_path):
    out = stress_with("grown").out
    assert out.startswith("Too much memory (279 MB; ")
    # The program alone would show nothing wrong.
    assert "Reproduce:\nCXX=./cxx subtangle stress " in out


@built_once
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("shrunk", "Highest peak: 159 MB"),
        ("empty", "The sanitizers found no undefined behaviour."),
        ("data limit", "The sanitizers found no undefined behaviour."),
        ("setrlimit", "The sanitizers found no undefined behaviour."),
        ("other limit", "The sanitizers found no undefined behaviour."),
        ("prlimit", "The sanitized build could not run round 1"),
    ],
)
def test_what_only_the_sanitizer_needs_is_not_the_solutions_fault(stress_with, name, words):
    out = stress_with(name).out
    assert out.startswith("Passed"), out
    assert words in out


RULE = b"=" * 65 + b"\n"
NESTED = b"AddressSanitizer: nested bug in the same thread, aborting.\n"


@pytest.mark.parametrize(
    ("errors", "log", "lacked_memory"),
    [
        (NESTED, b"", True),
        (b"", RULE, True),  # The solution has redirected its standard error.
        (RULE, b"", False),
        (NESTED, RULE + b"==1==ERROR: AddressSanitizer: heap-buffer-overflow on address\n", False),
    ],
    ids=["nested", "only the rule", "the solution's own rule", "after a report"],
)
def test_a_sanitizer_that_dies_before_it_can_report(errors, log, lacked_memory):
    """Under `prlimit` this happens by chance, in about 3 runs of 100."""
    diagnosis = Diagnosis(errors, Symptoms(sanitizers=True), log=log)
    assert diagnosis.sanitizer_lacked_memory == lacked_memory


@built_once
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("overflow", "signed integer overflow"),
        *swept_rows(
            ("heap", "heap-buffer-overflow"), ("vector", "a failed check in the standard library")
        ),
    ],
)
def test_a_report_is_seen_wherever_standard_error_goes(stress_with, name, kind):
    out = stress_with(name, HIDE_ERRORS="1").out
    assert re.match(rf"Undefined behaviour \({kind}.*, at {place_of(name)}\)", out)
    assert "The sanitizers' report:" in out
    assert "before it is set" not in out


@needs_sanitizers
def test_the_solutions_own_assertion_is_no_undefined_behaviour(stress_source, smallest):
    code = "#include <assert.h>\nint main(int count, char **words) { assert(count > 5); }"
    out = stress_source("a.c", code, *smallest).out
    assert out.startswith("Crash (SIGABRT)")
    assert "ndefined" not in out
    assert "standard library" not in out


@needs_sanitizers
def test_a_global_array_is_guarded_under_apples_default(stress_source, smallest):
    code = """#include <stdio.h>
        int table[10];
        int main(void) { int *volatile start = table; puts(start[10] == 7 ? "N" : "T"); }"""
    out = stress_source("a.c", code, *smallest, env={"CC": "gcc -fcommon"}).out
    assert out.startswith("Undefined behaviour (global-buffer-overflow")


@needs_sanitizers
def test_the_sanitized_build_has_a_larger_stack(stress_source, smallest):
    code = """#include <stdio.h>
        #ifdef __SANITIZE_ADDRESS__
        #define SIZE (300 << 20)
        #else
        #define SIZE 99
        #endif
        int main(void) { char line[SIZE]; fgets(line, 9, stdin); puts("T"); }"""
    assert "found no undefined behaviour" in stress_source("a.c", code, *smallest).out


@needs_sanitizers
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


@needs_sanitizers
def test_a_plain_failure_comes_before_an_earlier_sanitized_one(stress_source):
    code = CPP.replace("puts(", "volatile int sum = l + 2147483647; if (l == 9) return 3; puts(")
    out = stress_source("a.cpp", code).out
    assert out.startswith("Crash (exit status 3) in round 2")
    assert "sanitized build failed earlier, in round 1 (samples): signed integer overflow" in out


@needs_sanitizers
@pytest.mark.parametrize(
    ("name", "code", "start"),
    [
        (
            "a.cpp",
            """#include <cstdio>
            #include <vector>
            struct Row : std::vector<int> { Row() { reserve(100'000); } } rows[750];
            int main() {
                for (int half = 0; half < 2; half++) int* volatile more = new int[37'500'000];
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


@pytest.mark.parametrize(
    ("line", "is_the_librarys"),
    [
        ("/include/c++/12/bits/stl_vector.h:1123: f(): Assertion 'n < size()' failed.", True),
        ("/include/c++/v1/vector:1434: assertion n < size() failed: out of bounds", True),
        ("/home/a.cpp:3: int main(): Assertion 'n < size()' failed.", False),
        ("/home/a.cpp:3: assertion n < size() failed: out of bounds", False),
    ],
)
def test_a_solutions_own_check_may_read_like_the_librarys(line, is_the_librarys):
    assert bool(Diagnosis(line.encode(), Symptoms(True)).fault) == is_the_librarys


@needs("clang++")
@pytest.mark.parametrize(
    ("target", "unwanted"),
    [("x86_64-pc-windows-msvc", "snprintf"), ("arm64-apple-macos11", "i32 101")],
)
def test_the_hooks_ask_for_nothing_that_a_system_lacks(target, unwanted):
    """Microsoft's library has no symbol for snprintf, and macOS no priorities for constructors."""

    def compiled_for(target):
        words = ["clang++", f"--target={target}", "-xc++", "-S", "-emit-llvm", "-o-", _HOOKS]
        return subprocess.check_output(words, text=True)

    assert unwanted in compiled_for("x86_64-linux-gnu")
    assert unwanted not in compiled_for(target)
