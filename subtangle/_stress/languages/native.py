"""The languages that are built to native code, and the sanitized builds of C and C++."""

import re
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from subtangle._stress.building import Build, Builder, CompileError, Tool
from subtangle._stress.compiler_output import count_errors
from subtangle._stress.languages.static_size import static_size
from subtangle._stress.program import JUDGE_STACK, MB

_EXECUTABLE = "solution.exe" if sys.platform == "win32" else "solution"
_HOOKS = Path(__file__).with_name("sanitizer_hooks.c")
_GCC_EXTENSION_MISSING = r"'(ext/pb_ds/\S+|ext/rope|bits/extc\+\+\.h)' file not found"

_FILL_LOCALS = "-ftrivial-auto-var-init=pattern"  # An unset local holds junk, not a lucky 0.
SANITIZER_FLAGS = (
    "-O1",
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    # AddressSanitizer describes the faults of object-size better. The other checks object to what
    # does no harm on the judge, such as a memset of an empty vector or an unaligned allocator.
    "-fno-sanitize=object-size,nonnull-attribute,alignment,vptr",
    _FILL_LOCALS,
    "-fno-common",  # Under Apple's default, AddressSanitizer does not guard C's global arrays.
    "-D_GLIBCXX_ASSERTIONS",
    # This is EXTENSIVE and not DEBUG, which would check a whole std::set on each erase.
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
    # With these two, a failed check of libc++ prints its message before it ends the program.
    "-D_LIBCPP_ASSERTION_SEMANTIC=_LIBCPP_ASSERTION_SEMANTIC_ENFORCE",
    "-D_LIBCPP_ENABLE_EXPERIMENTAL",
)
# Some solutions define their own operator new, and only the plain form of operator delete. The
# sanitizer's other forms would then get blocks that are not theirs, so Clang leaves those out.
_NO_SANITIZED_DELETE = "-fno-sanitize-link-c++-runtime"
# Linux loads a program at a random address. With vm.mmap_rnd_bits=32, that is often where an older
# AddressSanitizer wants its heap, and the program dies at its start (google/sanitizers#1614).
_FIXED_ADDRESS = "-no-pie"
# If a compiler refuses one of these, the source is built without it.
_OPTIONAL_FLAGS = {_FILL_LOCALS, _NO_SANITIZED_DELETE, _FIXED_ADDRESS, "-static", "-lstdc++exp"}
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
_SANITIZED_STACK = 4 * JUDGE_STACK  # That build's stack frames are larger.
# The last words of libstdc++ and of libc++ when `new` is refused.
BAD_ALLOC = r"terminat\w+ .* of (type )?'?std::bad_alloc"


class _Target(NamedTuple):
    """The flags that depend on the system that a compiler builds for."""

    stack: tuple[str, ...] = ()  # Linux needs none, since a program there inherits its stack.
    libraries: tuple[str, ...] = ("-lm",)
    if_sanitized: tuple[str, ...] = ()
    unless_sanitized: tuple[str, ...] = ()
    cpp23_libraries: tuple[str, ...] = ()


class _Standard(NamedTuple):
    """A version of a language, such as C++20."""

    flag: str
    libraries: tuple[str, ...] = ()  # The linker wants these after the source.


# Each key is a pattern for the system that a compiler says it builds for.
_TARGETS = {
    "msvc": _Target(stack=(f"-Wl,/STACK:{JUDGE_STACK}",), libraries=()),
    # Without -static, another libstdc++ on the PATH would crash a right program.
    "mingw|windows|cygwin": _Target(
        stack=(f"-Wl,--stack={JUDGE_STACK}",),
        unless_sanitized=("-static",),
        cpp23_libraries=("-lstdc++exp",),
    ),
    "apple": _Target(stack=(f"-Wl,-stack_size,{JUDGE_STACK:#x}",)),
    # Android refuses to run a program that has a fixed address.
    "linux(?!-android)": _Target(if_sanitized=(_FIXED_ADDRESS,)),
}


def _target_of(builder: Builder) -> _Target:
    for pattern, target in _TARGETS.items():
        if re.search(rf"(?m)^(Target|host): \S*({pattern})", builder.tool.description):
            return target
    return _Target()


def build_c(builder: Builder, sanitized: bool = False) -> Build:
    standards = [_Standard("-std=gnu11"), _Standard("-std=gnu2x")]
    return _build_c_family(builder, standards, "-xc", flags=[], sanitized=sanitized)


def build_cpp(builder: Builder, sanitized: bool = False) -> Build:
    # Older compilers know C++20 and C++23 only as 2a and 2b.
    standards = [
        _Standard("-std=gnu++2a"),
        _Standard("-std=gnu++2b", _target_of(builder).cpp23_libraries),
        _Standard("-std=gnu++17"),
    ]
    flags = ["-isystem", str(Path(__file__).with_name("include"))]  # It has our bits/stdc++.h.
    if sanitized:
        flags.append("-fno-sized-deallocation")
        if "clang version" in builder.tool.description:
            flags.append(_NO_SANITIZED_DELETE)
    try:
        return _build_c_family(builder, standards, "-xc++", flags, sanitized)
    except CompileError as error:
        if error.says(_GCC_EXTENSION_MISSING):
            error.remark = (
                "Only GCC has pb_ds and its other extensions. If the header's name is right, "
                "install GCC and name it in CXX."
            )
        raise


def build_rust(builder: Builder) -> Build:
    # Rust gives Microsoft's linker its options directly, and reaches any other through `cc`.
    stack = [f"-Clink-arg={flag.replace('-Wl,/', '/')}" for flag in _target_of(builder).stack]
    arguments = [str(builder.source), "-O", "--cfg=ONLINE_JUDGE", "--crate-name=solution", *stack]
    editions = [_Standard("--edition=2021"), _Standard("--edition=2024")]
    _compile_first_that_fits(builder, editions, arguments)
    return _finish_plain(builder)


def pinned_go(tool: Tool, builder: Builder) -> Tool:
    """The go in the folder that the probe has named. Its description is that folder, or empty."""
    root = tool.description.partition("\n")[0].strip()
    if go := shutil.which("go", path=Path(root, "bin")):
        return Tool([go], description=root)
    return Tool(tool.command, description="")


def build_go(builder: Builder) -> Build:
    builder.copy_source("main.go")  # Go gives a meaning to names such as a_test.go and _a.go.
    arguments = ["build", "-buildmode=exe", "-o", _EXECUTABLE, "main.go"]
    # The user's GOROOT may be that of another Go, and GOENV holds what `go env -w` has set.
    root = builder.tool.description  # `pinned_go` has left nothing else in it.
    environment = {"GOROOT": root, "GOENV": "off"}
    try:
        builder.compile(arguments, **environment)
    except CompileError as error:
        if not error.says("build cache"):
            raise
        # The user has no home folder to keep one in. A new cache is slow, so it is a last resort.
        builder.compile(arguments, **environment, GOCACHE=str(builder.folder / "cache"))
    return _finish_plain(builder)


def _build_c_family(
    builder: Builder, standards: list[_Standard], language: str, flags: list[str], sanitized: bool
) -> Build:
    target = _target_of(builder)
    # The hooks come first, since macOS starts the files of a program in the order of linking.
    sources = [_HOOKS, builder.source] if sanitized else [builder.source]
    arguments = [language, *map(str, sources), "-O2", "-DONLINE_JUDGE", *flags]
    arguments += [*target.stack, *target.libraries]
    arguments += SANITIZER_FLAGS if sanitized else target.unless_sanitized
    if sanitized or _user_added_sanitizers(builder):
        arguments += target.if_sanitized
    if any(word.startswith("-std=") for word in builder.tool.command):  # The user has chosen one.
        _compile(builder, arguments)
    else:
        _compile_first_that_fits(builder, standards, arguments)
    return _finish_sanitized(builder) if sanitized else _finish_plain(builder)


def _compile_first_that_fits(
    builder: Builder, standards: list[_Standard], arguments: list[str]
) -> None:
    """Compile with each standard in turn, until one accepts the source. The judge offers them all.

    If none does, the error is that of the standard with the fewest complaints, because the wrong
    standards object to valid code too.
    """
    failures: dict[_Standard, CompileError] = {}
    for standard in standards:
        try:
            _compile(builder, [standard.flag, *arguments, *standard.libraries])
            return
        except CompileError as error:
            if error.is_about_static_size:
                raise
            if failures and not error.remark:
                error.remark = (
                    f"These are the errors with {standard.flag}, the fewest of any standard."
                )
            failures[standard] = error
    # An old compiler lacks the newer standards. It then names the flag, and never reads the source.
    about_the_source = [
        error
        for standard, error in failures.items()
        if not _refused_flags(error, [standard.flag, *standard.libraries])
    ]
    if not about_the_source:
        raise failures[standards[0]]
    raise min(about_the_source, key=lambda error: count_errors(error.output))


def _compile(builder: Builder, arguments: list[str]) -> None:
    """Make the executable. If the compiler refuses an optional flag, try again without that."""
    try:
        builder.compile([*arguments, "-o", str(builder.folder / _EXECUTABLE)])
    except CompileError as error:
        refused = _refused_flags(error, _OPTIONAL_FLAGS.intersection(arguments))
        if not refused:
            raise
        _compile(builder, [argument for argument in arguments if argument not in refused])


def _refused_flags(error: CompileError, flags: Iterable[str]) -> list[str]:
    """Those of the flags that the compiler complains of.

    A message about the source may recommend a flag, so lines with a line number or an indent are
    passed over.
    """
    lines = [line for line in error.output.splitlines() if not re.search(r":\d+:|^\s", line)]
    return [flag for flag in flags if any(flag in line for line in lines)]


def _user_added_sanitizers(builder: Builder) -> bool:
    return any(word.startswith("-fsanitize") for word in builder.tool.command)


def _finish_plain(builder: Builder) -> Build:
    environment = SANITIZER_OPTIONS if _user_added_sanitizers(builder) else {}
    build = _finish(builder, JUDGE_STACK, environment)
    image = (builder.folder / _EXECUTABLE).read_bytes()
    return build._replace(static_size=static_size(image), calls_freopen=b"freopen" in image)


def _finish_sanitized(builder: Builder) -> Build:
    # A block that is over the limit on its own is refused at once, whatever the machine could give.
    largest_block = min(builder.memory_limit // MB + 1, _MOST_MB_IN_A_BLOCK)
    environment = dict(SANITIZER_OPTIONS)
    environment["ASAN_OPTIONS"] += f"{_CATCH_SIGNALS}:max_allocation_size_mb={largest_block}"
    return _finish(builder, _SANITIZED_STACK, environment)._replace(is_sanitized=True)


def _finish(builder: Builder, stack: int, environment: dict[str, str]) -> Build:
    """The build that runs the executable. It inherits `stack`, unless the linker has set one."""
    inherited_stack = None if _target_of(builder).stack else stack
    return builder.finish([f"./{_EXECUTABLE}"], inherited_stack, **environment)
