"""From what the user named, a source file or a command, to programs that are ready to run."""

import codecs
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from subtangle._stress.building import LEAST_UNBUILDABLE_SIZE, Build, CompileError, Workshop
from subtangle._stress.diagnosis import any_of
from subtangle._stress.judge import Judge
from subtangle._stress.languages import (
    LANGUAGE_NAMES,
    LANGUAGES,
    PYTHON,
    Language,
    NoToolError,
    language_of,
)
from subtangle._stress.program import Program
from subtangle._stress.request import Request
from subtangle._stress.sanitized import SanitizedLane
from subtangle._stress.supervisor_client import Supervisor
from subtangle._stress.workspace import Workspace

ONE_SOLUTION = "stress takes one solution: one source file, or after -- one command"


class Solution(NamedTuple):
    plain: Judge
    sanitized: SanitizedLane | None
    source: Path | None = None


def prepare(request: Request, workspace: Workspace) -> Solution:
    """Returns when the plain build is ready. The sanitized one may still be under way."""
    name, *arguments = command = request.command
    language, is_file = language_of(name), os.path.isfile(name)
    shebang = _shebang_of(name) if language and is_file else None
    if shebang and not arguments:
        if language is PYTHON:
            try:
                return _from_source(
                    name, PYTHON._replace(tools=(shebang.strip(),)), request, workspace
                )
            except NoToolError:  # The #! line names no Python 3.
                if PYTHON.chosen_tool:
                    raise
        path = os.path.join(os.curdir, name)
        # The system would take the CR of a Windows line end for a part of the interpreter's name.
        command = [*shebang.split(), path] if shebang.endswith("\r") else [path]
    elif language and is_file and not arguments:
        return _from_source(name, language, request, workspace)
    elif (language and is_file and not shebang) or (os.path.isdir(name) and not shutil.which(name)):
        raise OSError(ONE_SOLUTION)
    elif not arguments and not shutil.which(name):
        _explain_why_no_command(name)

    environment: dict[str, str] = {}
    for each in LANGUAGES:
        environment |= each.command_environment(command, request.allowance.memory)
    symptoms = any_of([each.symptoms for each in LANGUAGES])
    plain = Judge(workspace.supervisor, Build(Program(command, environment)), symptoms)
    return Solution(plain, None)


def _explain_why_no_command(name: str) -> None:
    """If it knows no better reason than the system will give, it raises nothing."""
    if os.path.isfile(name):
        raise OSError(
            f"{name} is neither a command nor a {LANGUAGE_NAMES} source; in its place, write "
            "-- and the command that runs it, like -- ./a.out"
        )
    if len(words := name.split()) > 1 and shutil.which(words[0]):
        raise OSError(
            f"there is no file '{name}'; if that is a command, leave out its quotes and write "
            f"-- {name}"
        )
    if language_of(name):
        raise OSError(f"{name}: there is no such file")


def _from_source(name: str, language: Language, request: Request, workspace: Workspace) -> Solution:
    source, memory, built = Path(name).absolute(), request.allowance.memory, None
    if source.read_bytes().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise CompileError(source, "", "It is saved as UTF-16. Save it as UTF-8.")

    def judge_of(build: Callable[[Workshop], Build], supervisor: Supervisor) -> Judge:
        workshop = Workshop(source, language.find_tool, memory, supervisor, workspace.folder)
        return Judge(supervisor, build(workshop), language.symptoms, source)

    if request.sanitize and language.build_sanitized:
        supervisor = workspace.add_supervisor()
        built = workspace.sanitizer.submit(judge_of, language.build_sanitized, supervisor)
    try:
        plain = judge_of(language.build, workspace.supervisor)
    except CompileError as error:
        if memory >= LEAST_UNBUILDABLE_SIZE or not error.is_about_static_size:
            raise
        never_run = Build(Program([""], {}), static_size=LEAST_UNBUILDABLE_SIZE, is_too_large=True)
        plain = Judge(workspace.supervisor, never_run, language.symptoms)
    static_size, limit = plain.build.static_size, request.allowance
    lane = SanitizedLane(built, workspace.sanitizer, static_size, limit) if built else None
    return Solution(plain, lane, source)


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
