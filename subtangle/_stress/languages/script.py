"""An executable source whose #! line says how to run it."""

import os
import re
import shutil
import sys
from pathlib import Path

from subtangle._stress.building import Build, Builder, CompileError, words_of
from subtangle._stress.environment import absolute_search_paths
from subtangle._stress.languages import python

_LONGEST_LINE = 4096
_PYTHON_ITSELF = r"(python|pypy)[\d.]*t?"  # and no launcher, which may not understand -c


def interpreter_of(source: Path) -> list[str]:
    """The command in its #! line, or an empty one if that names no interpreter of this machine."""
    if sys.platform == "win32" or not os.access(source, os.X_OK):
        return []
    with open(source, "rb") as file:
        line = os.fsdecode(file.readline(_LONGEST_LINE)).strip()
    if not _begins_with_a_program(line):
        return []
    command = words_of(line.removeprefix("#!"), origin=f"the #! line of {source.name}")
    # In "/usr/bin/env python3" these are two programs, and in "/bin/sh" they are the same.
    launcher = shutil.which(command[0])
    interpreter = shutil.which(_up_to_the_interpreter(command)[-1])
    if launcher is None or interpreter is None:
        return []
    return [os.path.abspath(launcher), *command[1:]]


def build(builder: Builder) -> Build:
    builder.environment = absolute_search_paths(("PATH",))  # `env` searches it in another folder.
    # The script may start a Python that misses our -B.
    builder.environment["PYTHONDONTWRITEBYTECODE"] = "1"
    if tool := python.started_by(builder.tool.command, builder):
        builder.tool = tool
        return python.build(builder)
    _refuse_a_python_that_does_not_start(builder)
    return builder.finish([*builder.tool.command, str(builder.source)])


def _begins_with_a_program(line: str) -> bool:
    """Whether #! is followed by a path or a program's name.

    Rust's attributes begin with #![, and a remark may begin with #! too.
    """
    start = re.match(r"#!\s*(?P<word>[^\s[]+)", line)
    if not start:
        return False
    return "/" in start["word"] or shutil.which(start["word"]) is not None


def _refuse_a_python_that_does_not_start(builder: Builder) -> None:
    """Raise an OSError for that, so that it is not taken for a crash of the solution.

    It is tried without the line's options, since one like -m cProfile also defeats the usual probe.
    """
    command = _up_to_the_interpreter(builder.tool.command)
    interpreter = command[-1]
    if not re.fullmatch(_PYTHON_ITSELF, os.path.basename(interpreter)):
        return
    try:
        builder.output_of([*command, "-c", "pass"], str(builder.folder))
    except CompileError as error:
        raise OSError(
            f"the #! line names {interpreter}, which does not start (it says: {error.in_one_line})"
        ) from error


def _up_to_the_interpreter(command: list[str]) -> list[str]:
    """The command without the interpreter's own options.

    So "env -S A=1 python3 -u" gives "env -S A=1 python3", and "/bin/sh -e" gives "/bin/sh".
    """
    if os.path.basename(command[0]) == "env":
        for index in range(1, len(command)):
            is_for_env = command[index].startswith("-") or "=" in command[index]
            if not is_for_env:
                return command[: index + 1]
    return command[:1]
