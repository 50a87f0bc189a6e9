"""How Codeforces builds and runs each language."""

import os
import shlex
import shutil
import sys
from typing import NamedTuple

from subtangle._stress.run import JUDGE_STACK

# Linux takes the size of the stack from the parent process. These systems take it from the linker.
_STACK_FLAGS = {
    "win32": [f"-Wl,--stack={JUDGE_STACK}"],
    "darwin": [f"-Wl,-stack_size,{JUDGE_STACK:#x}"],
}.get(sys.platform, [])


class Language(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...]  # the compiler or interpreter; the first that exists is used
    variable: str | None  # the environment variable that names another
    flags: tuple[str, ...]
    # The judge offers several. A source that the first refuses may be written for another.
    standards: tuple[str, ...] = ()


_NATIVE = ("-O2", "-DONLINE_JUDGE", *_STACK_FLAGS, "-lm")
# On Windows, python3 is usually a stub that opens the Store.
_PYTHONS = ("python", "python3") if sys.platform == "win32" else ("python3", "python")

C = Language("C", (".c",), ("gcc", "clang", "cc"), "CC", _NATIVE, ("-std=gnu11", "-std=gnu2x"))
CPP = Language(
    "C++",
    (".cpp", ".cc", ".cxx"),
    ("g++", "clang++", "c++"),
    "CXX",
    _NATIVE,
    ("-std=gnu++2a", "-std=gnu++2b", "-std=gnu++17"),
)
JAVA = Language("Java", (".java",), ("javac",), None, ("-encoding", "UTF-8", "-d", "classes"))
PYTHON = Language("Python", (".py",), _PYTHONS, None, ("-B",))  # -B writes no __pycache__.
RUST = Language(
    "Rust",
    (".rs",),
    ("rustc",),
    None,
    ("-O", "--cfg=ONLINE_JUDGE", "--crate-name=solution"),
    ("--edition=2021", "--edition=2024"),
)
LANGUAGES = {suffix: each for each in (C, CPP, JAVA, PYTHON, RUST) for suffix in each.suffixes}

SANITIZER_FLAGS = (
    *("-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
    "-fno-sanitize=object-size",  # AddressSanitizer finds the same faults, and names them better.
    "-fno-sanitize=nonnull-attribute",  # It objects to a harmless memset of an empty vector.
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",  # Its other modes give no message.
)
# Contest programs never free, so leaks are no fault. A small quarantine keeps freed memory from
# counting against the limit.
SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:quarantine_size_mb=32:allow_addr2line=1",
    "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
}


def find_tool(language: Language) -> list[str]:
    """The words that start its compiler, the first of them a full path."""
    chosen = os.environ.get(language.variable or "", "").strip()
    # The user's choice may be a path with spaces, or several words such as "ccache g++".
    candidates = [[chosen], shlex.split(chosen)] if chosen else [[name] for name in language.tools]
    for name, *arguments in candidates:
        if found := shutil.which(name):
            return [os.path.abspath(found), *arguments]
    missing = f"{language.variable}={chosen}" if chosen else " or ".join(language.tools)
    raise OSError(f"cannot test a {language.name} source: {missing} was not found")
