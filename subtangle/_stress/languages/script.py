"""An executable source whose #! line says how to run it."""

import os
import re
import shutil
import sys
from pathlib import Path

from subtangle._stress.building import Build, CompileError, Workshop, words_of
from subtangle._stress.environment import absolute_search_paths
from subtangle._stress.languages import python


def interpreter_of(source: Path) -> list[str]:
    """The words of its #! line, or none if it names no interpreter that this machine has."""
    if sys.platform == "win32" or not os.access(source, os.X_OK):
        return []
    with open(source, "rb") as file:
        line = os.fsdecode(file.readline(4096)).strip()
    # Rust's attributes begin with #![, and a remark may begin with #! too.
    start = re.match(r"#!\s*([^\s[]+)", line)
    if not (start and ("/" in start[1] or shutil.which(start[1]))):
        return []
    words = words_of(line[2:], f"the #! line of {source.name}")
    if not all(map(shutil.which, [words[0], _up_to_the_interpreter(words)[-1]])):
        return []
    return [os.path.abspath(shutil.which(words[0]) or words[0]), *words[1:]]


def build(workshop: Workshop) -> Build:
    workshop.settings = absolute_search_paths(("PATH",))  # `env` will search it in another folder.
    workshop.settings["PYTHONDONTWRITEBYTECODE"] = "1"  # It may start a Python that misses our -B.
    if tool := python.behind(workshop.tool.words, workshop):
        workshop.tool = tool
        return python.build(workshop)
    start = _up_to_the_interpreter(workshop.tool.words)
    if re.fullmatch(r"(python|pypy)[\d.]*t?", os.path.basename(start[-1])):
        try:  # The probe may have failed only because of the line's options, such as -m cProfile.
            workshop.ask([*start, "-c", "pass"], str(workshop.folder))
        except CompileError as error:
            cause = f"the #! line names {start[-1]}, which does not start"
            raise OSError(f"{cause} (it says: {' '.join(error.output.split())[:200]})") from error
    return workshop.finish([*workshop.tool.words, str(workshop.source)], {})


def _up_to_the_interpreter(words: list[str]) -> list[str]:
    """What `env` starts is the first word after it that is no option and no setting."""
    names = [at for at, word in enumerate(words) if not word.startswith("-") and "=" not in word]
    is_env = os.path.basename(words[0]) == "env" and len(names) > 1
    return words[: names[1] + 1 if is_env else 1]
