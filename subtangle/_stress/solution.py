"""From what the user named, a source file or a command, to programs that are ready to run."""

import os
import shutil
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from subtangle._stress.building import LEAST_UNBUILDABLE_SIZE, Build, CompileError, Workshop
from subtangle._stress.diagnosis import any_of
from subtangle._stress.judge import Judge
from subtangle._stress.languages import LANGUAGE_NAMES, LANGUAGES, Language, language_of
from subtangle._stress.program import Program
from subtangle._stress.request import Request
from subtangle._stress.sanitized import SanitizedLane
from subtangle._stress.supervisor_client import Supervisor
from subtangle._stress.workspace import Workspace

ONE_SOLUTION = "stress takes one solution: one source file, or after -- one command"


class Solution(NamedTuple):
    plain: Judge
    sanitized: SanitizedLane | None
    languages: Sequence[Language]  # those that it may be written in
    words: list[str]  # its command, with the interpreter first if it is a script
    source: Path | None = None


def prepare(request: Request, workspace: Workspace) -> Solution:
    """Returns when the plain build is ready. The sanitized one may still be under way."""
    name, *arguments = command = words = request.command
    language, is_file = language_of(name), os.path.isfile(name)
    shebang = _shebang_of(name) if language and is_file else None
    if shebang and not arguments:
        path = os.path.join(os.curdir, name)
        words = [*shebang.split(), path]
        # The system would take the CR of a Windows line end for a part of the interpreter's name.
        command = words if shebang.endswith("\r") else [path]
    elif language and is_file and not arguments:
        return _from_source(Path(name).absolute(), language, request, workspace)
    elif (language and is_file and not shebang) or (os.path.isdir(name) and not shutil.which(name)):
        raise OSError(ONE_SOLUTION)
    elif not arguments and not shutil.which(name):
        if is_file:
            raise OSError(
                f"{name} is neither a command nor a {LANGUAGE_NAMES} source; in its place, write "
                "-- and the command that runs it, like -- ./a.out"
            )
        if language:
            raise OSError(f"{name}: there is no such file")

    environment: dict[str, str] = {}
    for each in LANGUAGES:
        environment |= each.command_environment(words, request.allowance.memory)
    symptoms = any_of([each.symptoms for each in LANGUAGES])
    plain = Judge(workspace.supervisor, Build(Program(command, environment)), symptoms)
    return Solution(plain, None, LANGUAGES, words)


def _from_source(
    source: Path, language: Language, request: Request, workspace: Workspace
) -> Solution:
    memory, built = request.allowance.memory, None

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
    return Solution(plain, lane, [language], plain.build.program.command, source)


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
