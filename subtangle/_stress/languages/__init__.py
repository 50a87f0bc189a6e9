"""How Codeforces builds and runs each language, and how each fails. A language is one row here."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from subtangle._stress.building import Build, CompileError, Tool, Workshop
from subtangle._stress.diagnosis import Symptoms
from subtangle._stress.languages import java, native, python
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
    # What to try when it is over a limit, from the words that run it and the user's options.
    advice_on_limits: Callable[[list[str], str], str | None] = lambda words, same_options: None

    def find_tool(self, workshop: Workshop) -> Tool:
        """A name on the PATH may be a stub that only offers to install the tool, so it is tried."""
        chosen = os.environ.get(self.variable or "", "").strip()
        for name, *arguments in [_words_of(chosen)] if chosen else [[name] for name in self.tools]:
            if found := shutil.which(name):
                words = [os.path.abspath(found), *arguments]
                try:
                    return Tool(words, workshop.ask([*words, *self.probe], LC_ALL="C"))
                except NotAProgramError:
                    continue
                except CompileError as error:
                    if chosen:  # The user's own choice need not understand the probe.
                        return Tool(words, error.message)
        missing = f"{self.variable}={chosen}" if chosen else " or ".join(self.tools)
        raise OSError(f"cannot test a {self.name} source: a working {missing} was not found")


def _words_of(setting: str) -> list[str]:
    """It may be a path with spaces, or several words such as "ccache g++"."""
    if shutil.which(setting):
        return [setting]
    if sys.platform == "win32":  # A backslash there is part of a path, and not an escape.
        return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|\S)+', setting)]
    return shlex.split(setting)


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
        Symptoms(sanitizers=True),
        variable="CXX",
        build_sanitized=partial(native.build_cpp, sanitized=True),
        command_environment=lambda words, memory: native.SANITIZER_OPTIONS,
    ),
    Language(
        "Go",
        (".go",),
        ("go",),
        ("version",),
        native.build_go,
        Symptoms(
            cause_first=r"^panic: |^fatal error: ", missing_file=r"open .{1,300}: no such file"
        ),
    ),
    Language(
        "Java",
        (".java",),
        ("javac",),
        ("-J-version",),
        java.build,
        Symptoms(
            cause_first=r'Exception in thread "',
            dead_thread=r'^Exception in thread "',
            full_java_heap=r"java\.lang\.OutOfMemoryError: Java heap space",
            missing_file=r"FileNotFoundException|NoSuchFileException",
            noise=r"(NOTE: )?Picked up \w*JAVA\w*OPTIONS: ",
        ),
        command_environment=java.command_environment,
    ),
    Language(
        "Python",
        (".py",),
        # A virtual environment on Windows has no python3, so that name would pass it over.
        ("python" if sys.platform == "win32" else "python3", "python", sys.executable),
        ("-I", "-c", ""),
        python.build,
        Symptoms(dead_thread=r"^Exception in thread .*:\nTraceback", missing_file=r"^FileNotFound"),
        advice_on_limits=python.advice_on_limits,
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
