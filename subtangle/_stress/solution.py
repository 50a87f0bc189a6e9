"""From what the user named, a source file or a command, to programs that are ready to run."""

import os
import shutil
import sys
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from subtangle._stress.building import LEAST_UNBUILDABLE_SIZE, Build, CompileError, Workshop
from subtangle._stress.diagnosis import Diagnosis, Symptoms, any_of
from subtangle._stress.languages import LANGUAGE_NAMES, LANGUAGES, Language, language_of
from subtangle._stress.program import Outcome, Program
from subtangle._stress.supervisor_client import Supervisor
from subtangle._stress.workspace import Workspace


class SanitizedBuild(NamedTuple):
    """It is made and run in the workspace's `sanitizer` thread."""

    future: Future[Build]
    supervisor: Supervisor

    def wait(self) -> Build | None:
        """None if the compiler has no sanitizers."""
        try:
            return self.future.result()
        except CompileError:
            return None


class Solution(NamedTuple):
    plain: Build
    symptoms: Symptoms
    advice_on_limits: str | None = None
    source: Path | None = None
    sanitized: SanitizedBuild | None = None

    def diagnose(self, outcome: Outcome) -> Diagnosis:
        return Diagnosis(outcome.errors, self.symptoms, self.source)


def prepare(command: list[str], workspace: Workspace, memory: int, sanitize: bool) -> Solution:
    """Returns when the plain build is ready. The sanitized one may still be under way."""
    name = command[0]
    language = language_of(name) if len(command) == 1 else None
    if language and os.path.isfile(name):
        if shebang := _shebang_of(name):
            return _from_script(name, shebang, memory)
        return _from_source(Path(name).absolute(), language, workspace, memory, sanitize)
    if len(command) == 1 and not shutil.which(name):
        if os.path.isfile(name):
            raise OSError(
                f"{name} is neither a command nor a {LANGUAGE_NAMES} source; give the command "
                "that runs it after --, as in: subtangle stress -- ./a.out"
            )
        if language:
            raise OSError(f"{name}: there is no such file")
    return _from_command(command, command, memory)


def _from_source(
    source: Path, language: Language, workspace: Workspace, memory: int, sanitize: bool
) -> Solution:
    tool, sanitized = language.find_tool(), None
    if sanitize and language.build_sanitized:
        supervisor = workspace.add_supervisor()
        workshop = Workshop(source, tool, memory, supervisor, workspace.folder)
        future = workspace.sanitizer.submit(language.build_sanitized, workshop)
        sanitized = SanitizedBuild(future, supervisor)
    workshop = Workshop(source, tool, memory, workspace.supervisor, workspace.folder)
    try:
        plain = language.build(workshop)
    except CompileError as error:
        if memory >= LEAST_UNBUILDABLE_SIZE or not error.is_about_static_size:
            raise
        plain = Build(
            Program([str(source)], {}), static_size=LEAST_UNBUILDABLE_SIZE, is_too_large=True
        )
    advice = _advice_on_limits([language], plain.program.command)
    return Solution(plain, language.symptoms, advice, source, sanitized)


def _from_command(command: list[str], true_words: list[str], memory: int) -> Solution:
    """It may be in any language. `true_words` are the command with a script's interpreter first."""
    environment: dict[str, str] = {}
    for language in LANGUAGES:
        environment |= language.command_environment(true_words, memory)
    symptoms = any_of([language.symptoms for language in LANGUAGES])
    advice = _advice_on_limits(LANGUAGES, true_words)
    return Solution(Build(Program(command, environment)), symptoms, advice)


def _from_script(name: str, shebang: str, memory: int) -> Solution:
    path = os.path.join(os.curdir, name)
    words = [*shebang.split(), path]
    # The system would take the CR of a Windows line end for a part of the interpreter's name.
    return _from_command(words if shebang.endswith("\r") else [path], words, memory)


def _shebang_of(name: str) -> str | None:
    """The rest of an executable's #! line, if it names an interpreter that this machine has."""
    if sys.platform == "win32" or not os.access(name, os.X_OK):
        return None
    with open(name, "rb") as file:
        line = os.fsdecode(file.readline(4096)).removesuffix("\n")
    # What `env` starts is the first word after it that is no option and no setting.
    words = [word for word in line[2:].split() if word[0] != "-" and "=" not in word]
    needed = words[: 2 if words and os.path.basename(words[0]) == "env" else 1]
    works = line.startswith("#!") and needed and all(map(shutil.which, needed))
    return line[2:] if works else None


def _advice_on_limits(languages: Sequence[Language], words: list[str]) -> str | None:
    return next(filter(None, (language.advice_on_limits(words) for language in languages)), None)
