"""How Codeforces builds and runs each language, and how each fails. A language is one row here."""

import os
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from subtangle._stress.building import Build, CompileError, Tool, Workshop, words_of
from subtangle._stress.diagnosis import Symptoms
from subtangle._stress.languages import java, native, python, script
from subtangle._stress.supervisor_client import NotAProgramError


class Language(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    tools: tuple[str, ...]  # the compiler or interpreter; the first that works is used
    probe: tuple[str, ...]  # arguments with which a working tool describes itself
    build: Callable[[Workshop], Build]
    symptoms: Symptoms
    variable: str | None = None  # the environment variable that names another tool
    build_sanitized: Callable[[Workshop], Build] | None = None
    # A command may be in this language. These are its settings, from its words and its memory.
    command_environment: Callable[[list[str], int], dict[str, str]] = lambda words, memory: {}
    # pyenv, jenv, asdf and mise choose a tool by the current folder, but a source is built and run
    # in another. This gives the tool that they chose in the user's, or None if it does not work.
    pinned: Callable[[Tool, Workshop], Tool | None] = lambda tool, workshop: tool
    interpreter: tuple[str, ...] = ()  # from the source's own #! line, in place of any tool

    @property
    def chosen_tool(self) -> str:
        return os.environ.get(self.variable or "", "").strip()

    def find_tool(self, workshop: Workshop) -> Tool:
        """A name on the PATH may be a stub that only offers to install the tool, so it is tried."""
        if self.interpreter:
            return Tool(list(self.interpreter), "")
        chosen, complaint = self.chosen_tool, ""
        candidates = [words_of(chosen, f"{self.variable}={chosen}")] if chosen else []
        for name, *arguments in candidates or [[tool] for tool in self.tools]:
            if not (found := shutil.which(name)):
                continue
            words = [os.path.abspath(found), *arguments]
            try:
                description = workshop.ask([*words, *self.probe], LC_ALL="C")
            except NotAProgramError:
                continue
            except CompileError as error:
                description, said = error.output, " ".join(error.output.split())
                complaint = f" ({name} says: {said[:200]})" if said else ""
                if not chosen:  # The user's own compiler need not understand the probe.
                    continue
            if tool := self.pinned(Tool(words, description), workshop):
                return tool
        missing = f"{self.variable}={chosen}" if chosen else " or ".join(self.tools)
        raise OSError(
            f"cannot test a {self.name} source: a working {missing} was not found{complaint}"
        )


LANGUAGES = (
    Language(
        "C",
        (".c",),
        ("gcc", "clang", "cc"),
        ("-###",),
        native.build_c,
        Symptoms(sanitizers=True),
        variable="CC",
        build_sanitized=partial(native.build_c, sanitized=True),
    ),
    Language(
        "C++",
        (".cpp", ".cc", ".cxx", ".c++", ".C"),
        ("g++", "clang++", "c++"),
        ("-###",),
        native.build_cpp,
        Symptoms(sanitizers=True, out_of_memory=native.BAD_ALLOC),
        variable="CXX",
        build_sanitized=partial(native.build_cpp, sanitized=True),
        command_environment=lambda words, memory: native.SANITIZER_OPTIONS,
    ),
    Language(
        "Go",
        (".go",),
        ("go",),
        ("env", "GOROOT"),
        native.build_go,
        Symptoms(
            cause_first=r"^panic: |^fatal error: ",
            missing_file=r"open .{1,300}: (no such file|The system cannot find the)",
        ),
        pinned=native.pinned_go,
    ),
    Language(
        "Java",
        (".java",),
        ("javac",),
        ("-J-XshowSettings:properties", "-J-version"),
        java.build,
        Symptoms(
            cause_first=r'Exception in thread "',
            dead_thread=r'^Exception in thread "',
            out_of_memory=r"java\.lang\.OutOfMemoryError: Java heap space",
            missing_file=r"FileNotFoundException|NoSuchFileException",
            noise=r"(NOTE: )?Picked up \w*JAVA\w*OPTIONS: ",
        ),
        command_environment=java.command_environment,
        pinned=java.pinned,
    ),
    PYTHON := Language(
        "Python",
        (".py",),
        # A virtual environment on Windows has no python3, so that name would pass it over.
        ("python" if sys.platform == "win32" else "python3", "python", sys.executable),
        python.PROBE,
        python.build,
        Symptoms(dead_thread=r"^Exception in thread .*:\nTraceback", missing_file=r"^FileNotFound"),
        variable="SUBTANGLE_PYTHON",
        pinned=python.pinned,
    ),
    Language(
        "Rust",
        (".rs",),
        ("rustc",),
        ("-vV",),
        native.build_rust,
        Symptoms(
            cause_first=r"thread '.{0,99}'.{0,20} panicked at",
            dead_thread=r"^thread '.{0,99}'.{0,20} panicked at",
            missing_file=r"kind: NotFound",
        ),
    ),
)
LANGUAGE_NAMES = ", ".join(each.name for each in LANGUAGES[:-1]) + f" or {LANGUAGES[-1].name}"

_BY_SUFFIX = {suffix: language for language in LANGUAGES for suffix in language.suffixes}


def language_of(path: str) -> Language | None:
    """Letter case is ignored, except that .C is C++."""
    suffix = Path(path).suffix
    return _BY_SUFFIX.get(suffix) or _BY_SUFFIX.get(suffix.lower())


def language_of_source(source: Path) -> Language:
    """A #! line decides how an executable file is run, unless SUBTANGLE_PYTHON does."""
    language = language_of(source.name)
    assert language is not None
    is_chosen = language is PYTHON and language.chosen_tool
    if is_chosen or not (words := script.interpreter_of(source)):
        return language
    return language._replace(interpreter=tuple(words), build=script.build, build_sanitized=None)
