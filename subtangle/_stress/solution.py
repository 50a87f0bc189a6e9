"""From what the user named, a source file or a command, to programs that are ready to run."""

import codecs
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from subtangle._stress.building import MOST_STATIC_SIZE, UNBUILDABLE, Build, Builder, CompileError
from subtangle._stress.diagnosis import any_of
from subtangle._stress.harness import Harness
from subtangle._stress.judge import Judge
from subtangle._stress.languages import LANGUAGE_NAMES, LANGUAGES, language_of, language_of_source
from subtangle._stress.program import Program
from subtangle._stress.request import Request
from subtangle._stress.result import Finding
from subtangle._stress.sanitized import SanitizedSearch
from subtangle._stress.supervisor_client import Supervisor

ONE_SOLUTION = "stress takes one solution: one source file, or after -- one command"


class Solution(NamedTuple):
    plain: Judge
    sanitized_search: SanitizedSearch | None  # Only a C or C++ source has one.
    source: Path | None = None  # None for a command

    @property
    def sanitized_finding(self) -> Finding | None:
        return self.sanitized_search.finding if self.sanitized_search else None


def prepare(request: Request, harness: Harness) -> Solution:
    """Build the source that the request names, or take its command as it is.

    It returns when the plain build is ready. The sanitized one may still be under way.
    """
    name, *arguments = request.command
    if language_of(name) and not arguments:
        return _from_source(_source_named(name), request, harness)
    return _from_command(request, harness)


def _source_named(name: str) -> Path:
    found = name if os.path.isfile(name) else shutil.which(name)
    if found is None:
        raise OSError(_why_no_command(name, []) or f"{name}: there is no such file")
    return Path(found).absolute()


def _from_source(source: Path, request: Request, harness: Harness) -> Solution:
    language = language_of_source(source)
    memory_limit = request.allowance.memory
    if source.read_bytes().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise CompileError(source, "", "It is saved as UTF-16. Save it as UTF-8.")

    def judge_of(build: Callable[[Builder], Build], supervisor: Supervisor) -> Judge:
        builder = Builder(source, language.find_tool, memory_limit, supervisor, harness.folder)
        return Judge(supervisor, build(builder), language.symptoms, source)

    sanitized_judge = None  # It is built in another thread, while this one makes the plain build.
    if request.sanitize and language.build_sanitized:
        supervisor = harness.add_supervisor()
        sanitized_judge = harness.sanitizer.submit(judge_of, language.build_sanitized, supervisor)
    try:
        plain = judge_of(language.build, harness.supervisor)
    except CompileError as error:
        # The linker refuses over 2 GB of static arrays. That is too much memory, and no compile
        # error, unless --memory allows so much.
        is_over_the_limit = error.is_about_static_size and memory_limit < MOST_STATIC_SIZE
        if not is_over_the_limit:
            raise
        plain = Judge(harness.supervisor, UNBUILDABLE, language.symptoms)

    sanitized = None
    if sanitized_judge:
        sanitized = SanitizedSearch(
            sanitized_judge, harness.sanitizer, plain.build.static_size, request.allowance
        )
    return Solution(plain, sanitized, source)


def _from_command(request: Request, harness: Harness) -> Solution:
    """A command may be in any language, so it gets the settings and the symptoms of all."""
    name, *arguments = request.command
    if not shutil.which(name) and (reason := _why_no_command(name, arguments)):
        raise OSError(reason)
    environment: dict[str, str] = {}
    for language in LANGUAGES:
        environment |= language.command_environment(request.command, request.allowance.memory)
    symptoms = any_of([language.symptoms for language in LANGUAGES])
    plain = Judge(harness.supervisor, Build(Program(request.command, environment)), symptoms)
    return Solution(plain, sanitized_search=None)


def _why_no_command(name: str, arguments: list[str]) -> str | None:
    """The likely slip behind a name that is no program, or None to leave that to the system."""
    if os.path.isdir(name) or (os.path.isfile(name) and language_of(name)):
        return ONE_SOLUTION
    if arguments:
        return None
    if os.path.isfile(name):
        return (
            f"{name} is neither a command nor a {LANGUAGE_NAMES} source; in its place, write "
            "-- and the command that runs it, like -- ./a.out"
        )
    words = name.split()
    if len(words) > 1 and shutil.which(words[0]):
        return (
            f"there is no file '{name}'; if that is a command, leave out its quotes and write "
            f"-- {name}"
        )
    return None
