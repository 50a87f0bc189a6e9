"""An executable source whose #! line says how to run it."""

import os
import shutil
import sys
from pathlib import Path

from subtangle._stress.building import Build, Workshop, words_of
from subtangle._stress.languages import python


def interpreter_of(source: Path) -> list[str]:
    """The words of its #! line, or none if it names no interpreter that this machine has."""
    if sys.platform == "win32" or not os.access(source, os.X_OK):
        return []
    with open(source, "rb") as file:
        line = os.fsdecode(file.readline(4096)).strip()
    words = words_of(line[2:], f"the #! line of {source.name}") if line.startswith("#!") else []
    # What `env` starts is the first word after it that is no option and no setting.
    names = [word for word in words if not word.startswith("-") and "=" not in word]
    needed = names[: 2 if names and os.path.basename(names[0]) == "env" else 1]
    if not (needed and all(map(shutil.which, needed))):
        return []
    return [os.path.abspath(shutil.which(words[0]) or words[0]), *words[1:]]


def build(workshop: Workshop) -> Build:
    if tool := python.behind(workshop.tool.words, workshop):
        workshop.tool = tool
        return python.build(workshop)
    command = [*workshop.tool.words, str(workshop.source)]
    return workshop.finish(command, {"PYTHONDONTWRITEBYTECODE": "1"})  # It may yet start Python.
