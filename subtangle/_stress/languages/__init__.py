"""Each language: how Codeforces builds and runs it, and how its failures show."""

import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from subtangle._stress.building import Build, Builder, CompileError, Tool, words_of
from subtangle._stress.diagnosis import Symptoms
from subtangle._stress.languages import java, native, python, script
from subtangle._stress.supervisor_client import NotAProgramError


def _no_environment(command: list[str], memory_limit: int) -> dict[str, str]:
    return {}


def _tool_as_found(tool: Tool, builder: Builder) -> Tool:
    return tool


class Language(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...]  # names of the compiler or interpreter; the first that works is used
    probe: tuple[str, ...]  # arguments with which a working tool describes itself
    build: Callable[[Builder], Build]
    symptoms: Symptoms
    variable: str | None = None  # the environment variable that names another tool
    build_sanitized: Callable[[Builder], Build] | None = None
    # What any command gets in its environment, in case it is in this language.
    command_environment: Callable[[list[str], int], dict[str, str]] = _no_environment
    # pyenv, jenv, asdf and mise choose a tool by the current folder, but a source is built and run
    # in another. This gives the tool that they chose in the user's, or None if it does not work.
    pinned: Callable[[Tool, Builder], Tool | None] = _tool_as_found
    interpreter: tuple[str, ...] = ()  # from the source's own #! line, in place of any tool

    @property
    def chosen_tool(self) -> str:
        """What the user has put into `variable`, or an empty string."""
        if self.variable is None:
            return ""
        return os.environ.get(self.variable, "").strip()

    def find_tool(self, builder: Builder) -> Tool:
        """The tool that the user has chosen, or else the first of the usual ones that works.

        A name on the PATH may be a stub that only offers to install the tool, so each is tried.
        """
        if self.interpreter:
            return Tool(list(self.interpreter), description="")
        if self.chosen_tool:
            wanted = f"{self.variable}={self.chosen_tool}"
            candidates = [words_of(self.chosen_tool, origin=wanted)]
        else:
            wanted = " or ".join(self.tools)
            candidates = [[name] for name in self.tools]

        complaint = ""
        for name, *arguments in candidates:
            path = shutil.which(name)
            if path is None:
                continue
            command = [os.path.abspath(path), *arguments]
            try:
                description = builder.output_of([*command, *self.probe], LC_ALL="C")
            except NotAProgramError:
                continue
            except CompileError as error:
                complaint = f" ({name} says: {error.in_one_line})" if error.in_one_line else ""
                if not self.chosen_tool:
                    continue
                description = error.output  # The user's own compiler need not know the probe.
            tool = self.pinned(Tool(command, description), builder)
            if tool:
                return tool
        raise OSError(
            f"cannot test a {self.name} source: a working {wanted} was not found{complaint}"
        )


_C = Language(
    name="C",
    suffixes=(".c",),
    tools=("gcc", "clang", "cc"),
    probe=("-###",),
    build=native.build_c,
    symptoms=Symptoms(sanitizers=True),
    variable="CC",
    build_sanitized=partial(native.build_c, sanitized=True),
)
_CPP = Language(
    name="C++",
    suffixes=(".cpp", ".cc", ".cxx", ".c++", ".C"),
    tools=("g++", "clang++", "c++"),
    probe=("-###",),
    build=native.build_cpp,
    symptoms=Symptoms(sanitizers=True, out_of_memory=native.BAD_ALLOC),
    variable="CXX",
    build_sanitized=partial(native.build_cpp, sanitized=True),
    command_environment=lambda command, memory_limit: native.SANITIZER_OPTIONS,
)
_GO = Language(
    name="Go",
    suffixes=(".go",),
    tools=("go",),
    probe=("env", "GOROOT"),
    build=native.build_go,
    symptoms=Symptoms(
        cause_first=r"^panic: |^fatal error: ",
        missing_file=r"open .{1,300}: (no such file|The system cannot find the)",
    ),
    pinned=native.pinned_go,
)
_JAVA = Language(
    name="Java",
    suffixes=(".java",),
    tools=("javac",),
    probe=("-J-XshowSettings:properties", "-J-version"),
    build=java.build,
    symptoms=Symptoms(
        cause_first=r'Exception in thread "',
        dead_thread=r'^Exception in thread "',
        out_of_memory=r"java\.lang\.OutOfMemoryError: Java heap space",
        missing_file=r"FileNotFoundException|NoSuchFileException",
        noise=java.NOTE_ON_OPTIONS,
    ),
    command_environment=java.command_environment,
    pinned=java.pinned,
)
_PYTHON = Language(
    name="Python",
    suffixes=(".py",),
    # A virtual environment on Windows has no python3, so that name would pass it over.
    tools=("python" if sys.platform == "win32" else "python3", "python", sys.executable),
    probe=python.PROBE,
    build=python.build,
    symptoms=Symptoms(
        dead_thread=r"^Exception in thread .*:\nTraceback",
        missing_file=r"^FileNotFound",
    ),
    variable="SUBTANGLE_PYTHON",
    pinned=python.pinned,
)
_RUST = Language(
    name="Rust",
    suffixes=(".rs",),
    tools=("rustc",),
    probe=("-vV",),
    build=native.build_rust,
    symptoms=Symptoms(
        cause_first=r"thread '.{0,99}'.{0,20} panicked at",
        dead_thread=r"^thread '.{0,99}'.{0,20} panicked at",
        missing_file=r"kind: NotFound",
    ),
)

LANGUAGES = (_C, _CPP, _GO, _JAVA, _PYTHON, _RUST)
_NAMES = [language.name for language in LANGUAGES]
LANGUAGE_NAMES = f"{', '.join(_NAMES[:-1])} or {_NAMES[-1]}"

_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}


def language_of(path: str) -> Language | None:
    """The language that a file's suffix names. Letter case is ignored, except that .C is C++."""
    suffix = Path(path).suffix
    return _BY_SUFFIX.get(suffix) or _BY_SUFFIX.get(suffix.lower())


def language_of_source(source: Path) -> Language:
    """The language of its suffix, changed to run as a script if it is one with a #! line.

    For a Python source, SUBTANGLE_PYTHON comes before that line.
    """
    language = language_of(source.name)
    assert language is not None
    if language is _PYTHON and language.chosen_tool:
        return language
    interpreter = script.interpreter_of(source)
    if not interpreter:
        return language
    return language._replace(
        interpreter=tuple(interpreter), build=script.build, build_sanitized=None
    )
