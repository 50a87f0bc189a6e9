"""The languages that are built to native code, and the sanitized builds of C and C++."""

import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from subtangle._stress.building import Build, CompileError, Tool, Workshop
from subtangle._stress.compiler_output import count_errors
from subtangle._stress.languages.static_size import static_size
from subtangle._stress.program import JUDGE_STACK, MB

_EXECUTABLE = "solution.exe" if sys.platform == "win32" else "solution"
_HOOKS = Path(__file__).with_name("sanitizer_hooks.c")
_GCC_EXTENSION_MISSING = r"'(ext/pb_ds/\S+|ext/rope|bits/extc\+\+\.h)' file not found"

_FILL_LOCALS = "-ftrivial-auto-var-init=pattern"  # One that is not set holds junk, not a lucky 0.
SANITIZER_FLAGS = (
    *("-O1", "-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
    # AddressSanitizer describes the faults of object-size better. The other checks object to what
    # does no harm on the judge, such as a memset of an empty vector or an unaligned allocator.
    "-fno-sanitize=object-size,nonnull-attribute,alignment,vptr",
    _FILL_LOCALS,
    "-fno-common",  # Under Apple's default, AddressSanitizer does not guard C's global arrays.
    "-D_GLIBCXX_ASSERTIONS",
    # libc++'s debug mode would check a whole set on each erase. The next two keep its messages.
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
    "-D_LIBCPP_ASSERTION_SEMANTIC=_LIBCPP_ASSERTION_SEMANTIC_ENFORCE",
    "-D_LIBCPP_ENABLE_EXPERIMENTAL",
)
# A program may replace operator new, but only the plain form of operator delete. Its blocks must
# then never reach the sanitizer's own operator delete, so Clang is told to leave that out.
_NO_SANITIZED_DELETE = "-fno-sanitize-link-c++-runtime"
# If a compiler refuses one of these, the source is built without it.
_OPTIONAL_FLAGS = {_FILL_LOCALS, _NO_SANITIZED_DELETE, "-static", "-lstdc++exp"}
# Contest programs seldom free memory, and some replace only a part of new and delete, so neither
# is reported. A small quarantine keeps freed memory from counting against the limit.
SANITIZER_OPTIONS = {
    "ASAN_OPTIONS": "detect_leaks=0:alloc_dealloc_mismatch=0:quarantine_size_mb=32"
    ":allow_addr2line=1",
    "UBSAN_OPTIONS": "halt_on_error=1:print_stacktrace=1",
}
# Catching an abort or a trap gives a failed assertion of the library a line in the source.
_CATCH_SIGNALS = ":handle_abort=1:handle_sigill=1:handle_sigtrap=1"
_MOST_MB_IN_A_BLOCK = 2**20  # AddressSanitizer has no room for a larger one.
# The last words of libstdc++ and of libc++ when `new` is refused.
BAD_ALLOC = r"terminat\w+ .* of (type )?'?std::bad_alloc"


class _Target(NamedTuple):
    """The flags that depend on the system that a compiler builds for."""

    stack: tuple[str, ...] = ()  # Linux needs none, since a program there inherits its stack.
    libraries: tuple[str, ...] = ("-lm",)
    only_plain: tuple[str, ...] = ()
    only_cpp23: tuple[str, ...] = ()


_TARGETS = {
    "msvc": _Target((f"-Wl,/STACK:{JUDGE_STACK}",), libraries=()),
    # Without -static, another libstdc++ on the PATH would crash a right program.
    "mingw|windows|cygwin": _Target(
        (f"-Wl,--stack={JUDGE_STACK}",), only_plain=("-static",), only_cpp23=("-lstdc++exp",)
    ),
    "apple": _Target((f"-Wl,-stack_size,{JUDGE_STACK:#x}",)),
}


def _target_of(workshop: Workshop) -> _Target:
    for pattern, target in _TARGETS.items():
        if re.search(rf"(?m)^(Target|host): \S*({pattern})", workshop.tool.description):
            return target
    return _Target()


def build_c(workshop: Workshop, sanitized: bool = False) -> Build:
    return _build_c_family(workshop, [["-std=gnu11"], ["-std=gnu2x"]], "-xc", [], sanitized)


def build_cpp(workshop: Workshop, sanitized: bool = False) -> Build:
    cpp23 = ["-std=gnu++2b", *_target_of(workshop).only_cpp23]
    standards = [["-std=gnu++2a"], cpp23, ["-std=gnu++17"]]
    flags = ["-isystem", str(Path(__file__).with_name("include"))]
    if sanitized:
        is_clang = "clang version" in workshop.tool.description
        flags += ["-fno-sized-deallocation", *([_NO_SANITIZED_DELETE] if is_clang else [])]
    try:
        return _build_c_family(workshop, standards, "-xc++", flags, sanitized)
    except CompileError as error:
        if error.says(_GCC_EXTENSION_MISSING):
            error.remark = (
                "Only GCC has pb_ds and its other extensions. If the header's name is right, "
                "install GCC and name it in CXX."
            )
        raise


def build_rust(workshop: Workshop) -> Build:
    # Rust gives Microsoft's linker its options directly, and reaches any other through `cc`.
    stack = [f"-Clink-arg={flag.replace('-Wl,/', '/')}" for flag in _target_of(workshop).stack]
    words = [str(workshop.source), "-O", "--cfg=ONLINE_JUDGE", "--crate-name=solution", *stack]
    _compile_first_that_fits(workshop, [["--edition=2021"], ["--edition=2024"]], words)
    return _finish(workshop)


def pinned_go(tool: Tool, workshop: Workshop) -> Tool:
    """Its description is the folder that it is installed in, or empty if that is not known."""
    root = tool.description.partition("\n")[0].strip()
    found = shutil.which("go", path=Path(root, "bin"))
    return Tool([found], root) if found else Tool(tool.words, "")


def build_go(workshop: Workshop) -> Build:
    workshop.copy_source("main.go")  # Go gives a meaning to names such as a_test.go and _a.go.
    words = ["build", "-buildmode=exe", "-o", _EXECUTABLE, "main.go"]
    # The user's GOROOT may be that of another Go, and GOENV holds what `go env -w` has set.
    settings = {"GOROOT": workshop.tool.description, "GOENV": "off"}
    try:
        workshop.compile(words, **settings)
    except CompileError as error:
        if not error.says("build cache"):
            raise
        # The user has no home folder to keep one in. A new cache is slow, so it is a last resort.
        workshop.compile(words, **settings, GOCACHE=str(workshop.folder / "cache"))
    return _finish(workshop)


def _build_c_family(
    workshop: Workshop, standards: list[list[str]], language: str, flags: list[str], sanitized: bool
) -> Build:
    target = _target_of(workshop)
    # The hooks come first, since macOS starts the files of a program in the order of linking.
    sources = [_HOOKS, workshop.source] if sanitized else [workshop.source]
    words = [language, *map(str, sources), "-O2", "-DONLINE_JUDGE", *flags]
    words += [*target.stack, *target.libraries]
    words += SANITIZER_FLAGS if sanitized else target.only_plain
    is_named_by_user = any(word.startswith("-std=") for word in workshop.tool.words)
    _compile_first_that_fits(workshop, [[]] if is_named_by_user else standards, words)
    if not sanitized:
        return _finish(workshop)
    # A block that is over the limit on its own is refused at once, whatever the machine could give.
    largest_block = min(workshop.memory // MB + 1, _MOST_MB_IN_A_BLOCK)
    options = dict(SANITIZER_OPTIONS)
    options["ASAN_OPTIONS"] += f"{_CATCH_SIGNALS}:max_allocation_size_mb={largest_block}"
    # Its stack frames are larger, so it gets a larger stack.
    return _runnable(workshop, options, 4 * JUDGE_STACK)._replace(is_sanitized=True)


def _compile_first_that_fits(
    workshop: Workshop, standards: list[list[str]], words: list[str]
) -> None:
    """The judge offers several standards, so a source that one refuses may be for another.

    If all refuse it, the wrong ones object to valid code too. So the fewest errors are shown.
    """
    failures: list[CompileError] = []
    output = ["-o", str(workshop.folder / _EXECUTABLE)]
    for standard in standards:
        try:  # A library that belongs to the standard must come after the source.
            return _compile(workshop, [*standard[:1], *words, *standard[1:], *output])
        except CompileError as error:
            if error.is_about_static_size:
                raise
            if failures and not error.remark:
                error.remark = (
                    f"These are the errors with {standard[0]}, the fewest of any standard."
                )
            failures.append(error)
    # An old compiler lacks the newer standards. It then names the flag, and never reads the source.
    about_the_source = [
        error
        for error, standard in zip(failures, standards, strict=True)
        if not _refused_flags(error, standard)
    ]
    raise min(about_the_source or failures[:1], key=lambda error: count_errors(error.output))


def _compile(workshop: Workshop, words: list[str]) -> None:
    try:
        workshop.compile(words)
    except CompileError as error:
        if not (refused := _refused_flags(error, _OPTIONAL_FLAGS.intersection(words))):
            raise
        _compile(workshop, [word for word in words if word not in refused])


def _refused_flags(error: CompileError, flags: Iterable[str]) -> list[str]:
    """A message about the source may recommend a flag, but it begins with a line's number."""
    lines = [line for line in error.output.splitlines() if not re.search(r":\d+:|^\s", line)]
    return [flag for flag in flags if any(flag in line for line in lines)]


def _runnable(workshop: Workshop, settings: dict[str, str], stack: int) -> Build:
    """`stack` is for systems where a program inherits its stack, and the linker does not set it."""
    inherited = None if _target_of(workshop).stack else stack
    return workshop.finish([f"./{_EXECUTABLE}"], settings, inherited)


def _finish(workshop: Workshop) -> Build:
    is_sanitized = any(word.startswith("-fsanitize") for word in workshop.tool.words)
    build = _runnable(workshop, SANITIZER_OPTIONS if is_sanitized else {}, JUDGE_STACK)
    image = (workshop.folder / _EXECUTABLE).read_bytes()
    return build._replace(static_size=static_size(image), calls_freopen=b"freopen" in image)
