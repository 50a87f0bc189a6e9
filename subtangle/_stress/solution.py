"""From what the user named, a source file or a command, to programs that are ready to run."""

import codecs
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from subtangle._stress.building import LEAST_UNBUILDABLE_SIZE, Build, CompileError, Workshop
from subtangle._stress.diagnosis import any_of
from subtangle._stress.judge import Judge
from subtangle._stress.languages import LANGUAGE_NAMES, LANGUAGES, language_of, language_of_source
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
    """A source runs in a temporary folder with default settings, and a command as the user would.

    It returns when the plain build is ready. The sanitized one may still be under way.
    """
    name, *arguments = request.command
    if language_of(name) and not arguments:
        return _from_source(_source_named(name), request, workspace)
    return _from_command(request, workspace)


def _source_named(name: str) -> Path:
    found = name if os.path.isfile(name) else shutil.which(name)
    if found is None:
        raise OSError(_why_no_command(name, []) or f"{name}: there is no such file")
    return Path(found).absolute()


def _from_source(source: Path, request: Request, workspace: Workspace) -> Solution:
    language, memory, built = language_of_source(source), request.allowance.memory, None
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


def _from_command(request: Request, workspace: Workspace) -> Solution:
    name, *arguments = command = request.command
    if not shutil.which(name) and (reason := _why_no_command(name, arguments)):
        raise OSError(reason)
    environment: dict[str, str] = {}
    for each in LANGUAGES:
        environment |= each.command_environment(command, request.allowance.memory)
    symptoms = any_of([each.symptoms for each in LANGUAGES])
    plain = Judge(workspace.supervisor, Build(Program(command, environment)), symptoms)
    return Solution(plain, None)


def _why_no_command(name: str, arguments: list[str]) -> str | None:
    """None if it knows no better reason than the system will give."""
    if os.path.isdir(name) or (os.path.isfile(name) and language_of(name)):
        return ONE_SOLUTION
    if arguments:
        return None
    if os.path.isfile(name):
        return (
            f"{name} is neither a command nor a {LANGUAGE_NAMES} source; in its place, write "
            "-- and the command that runs it, like -- ./a.out"
        )
    if len(words := name.split()) > 1 and shutil.which(words[0]):
        return (
            f"there is no file '{name}'; if that is a command, leave out its quotes and write "
            f"-- {name}"
        )
    return None
