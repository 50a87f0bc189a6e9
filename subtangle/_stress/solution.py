"""From what the user named, a source file or a command, to programs that are ready to run."""

import codecs
import os
import shlex
import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from subtangle._stress import java, languages
from subtangle._stress.languages import LANGUAGES, SANITIZER_FLAGS, SANITIZER_OPTIONS, Language
from subtangle._stress.process import Runner
from subtangle._stress.run import JUDGE_STACK, MB, Allowance, Program

_COMPILER_ALLOWANCE = Allowance(seconds=300, memory=4096 * MB)
_EXECUTABLE = ".exe" if sys.platform == "win32" else ""
_CHECK_SYNTAX = (
    "import sys; sys.tracebacklimit = 0; "
    "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
)


class Build(NamedTuple):
    program: Program
    recipe: list[str]  # shell commands that make the program in an empty folder


class Solution(NamedTuple):
    plain: Build
    sanitized: Build | None = None
    source: Path | None = None
    remark: str | None = None  # for the user to read before the search starts


class CompileError(ValueError):
    def __init__(self, source: Path, message: str) -> None:
        super().__init__(f"{source.name} does not compile")
        self.message = message


def prepare(command: list[str], runner: Runner, memory: int, sanitize: bool) -> Solution:
    """A source is built in the runner's folder, and runs there so that it leaves nothing behind."""
    source = Path(command[0]).absolute()
    language = LANGUAGES.get(source.suffix.lower()) if len(command) == 1 else None
    if language and source.is_file() and _is_script(source):
        command = [os.path.join(os.curdir, command[0])]
    elif language and source.is_file():
        return _from_source(source, language, runner, memory, sanitize)
    elif language and not shutil.which(command[0]):
        raise OSError(f"{command[0]}: there is no such file")
    environment = SANITIZER_OPTIONS | java.judge_options(command, memory)
    return Solution(Build(Program(command, environment), []))


def _is_script(path: Path) -> bool:
    with open(path, "rb") as file:
        start = file.read(3)
    # Rust's #![...] is an attribute, and on some disks every file is executable.
    runnable = start.startswith(b"#!") and start != b"#!["
    return runnable and sys.platform != "win32" and os.access(path, os.X_OK)


def _from_source(
    source: Path, language: Language, runner: Runner, memory: int, sanitize: bool
) -> Solution:
    tool, folder = languages.find_tool(language), str(runner.folder)
    if language is languages.PYTHON:
        _compile([*tool, "-c", _CHECK_SYNTAX, str(source)], source, runner)
        program = Program([*tool, *language.flags, str(source)], {}, folder)
        return Solution(Build(program, []), source=source)
    if language is languages.JAVA:
        return Solution(_build_java(source, tool, runner, memory), source=source)

    compiler, plain = _build_plain(source, language, tool, runner)
    if language is languages.RUST or not sanitize:
        return Solution(plain, source=source)
    try:
        sanitized = _build_native([*compiler, *SANITIZER_FLAGS], "sanitized", source, runner)
    except CompileError:
        remark = f"{Path(tool[0]).name} cannot build it with sanitizers; going on without them"
        return Solution(plain, source=source, remark=remark)
    # Catching an abort or a trap gives a failed assertion of the library a line in the source.
    asan = SANITIZER_OPTIONS["ASAN_OPTIONS"] + ":handle_abort=1:handle_sigill=1:handle_sigtrap=1"
    program = sanitized.program._replace(
        environment=SANITIZER_OPTIONS | {"ASAN_OPTIONS": asan},
        stack=4 * JUDGE_STACK,  # Its frames are larger.
    )
    return Solution(plain, Build(program, sanitized.recipe), source)


def _build_plain(
    source: Path, language: Language, tool: list[str], runner: Runner
) -> tuple[list[str], Build]:
    """The compiler's words for the first standard that accepts the source, and what they built."""
    about_the_source: list[CompileError] = []
    about_the_flag: list[CompileError] = []  # An old compiler does not know the newer standards.
    named_by_user = any(word.startswith("-std=") for word in tool)
    for standard in [[]] if named_by_user else [[flag] for flag in language.standards]:
        compiler = [*tool, *standard, str(source), *language.flags]
        try:
            return compiler, _build_native(compiler, "solution", source, runner)
        except CompileError as error:
            names_the_flag = any(flag in error.message for flag in standard)
            (about_the_flag if names_the_flag else about_the_source).append(error)
    raise (about_the_source or about_the_flag)[0]


def _build_native(compiler: list[str], name: str, source: Path, runner: Runner) -> Build:
    step = _compile([*compiler, "-o", name + _EXECUTABLE], source, runner)
    return Build(Program([f"./{name}{_EXECUTABLE}"], {}, str(runner.folder)), [step])


def _build_java(source: Path, javac: list[str], runner: Runner, memory: int) -> Build:
    text = source.read_bytes()
    name = java.public_class(text)
    # javac refuses the byte-order mark that some Windows editors write.
    (runner.folder / f"{name}.java").write_bytes(text.removeprefix(codecs.BOM_UTF8))
    reader = "tail -c +4" if text.startswith(codecs.BOM_UTF8) else "cat"
    recipe = [
        f"{reader} {shlex.quote(str(source))} > {shlex.quote(name)}.java",
        _compile([*javac, *languages.JAVA.flags, f"{name}.java"], source, runner),
    ]
    # The JVM beside the compiler is sure to be new enough for its classes.
    jvm = shutil.which("java", path=os.path.dirname(os.path.realpath(javac[0]))) or "java"
    command = [jvm, "-cp", "classes", java.main_class(runner.folder / "classes", name)]
    return Build(Program(command, java.judge_options([], memory), str(runner.folder)), recipe)


def _compile(command: list[str], source: Path, runner: Runner) -> str:
    """Run one step of a build, and return it as a shell command."""
    folder = str(runner.folder)
    # A compiler that is stopped leaves its temporary files, so they go where we clean up.
    outcome = runner.run(Program(command, {"TMPDIR": folder}, folder), b"", _COMPILER_ALLOWANCE)
    if outcome.status != 0:
        message = (outcome.output + outcome.errors).decode(errors="replace")
        stopped = "The compiler was stopped: it took too much time or memory.\n"
        raise CompileError(source, message if outcome.status else stopped + message)
    return shlex.join(command)
