"""The input files that a path stands for."""

import errno
import os
import stat
from pathlib import Path

from subtangle._cli.messages import say
from subtangle._wording import and_more


def files_of(path: str) -> tuple[list[str], list[OSError]]:
    """A folder's .in files at any depth, and an error for each part that cannot be searched."""
    if path == "-" or not os.path.isdir(path):
        return [path], []
    walk = _Walk()
    walk.visit(Path(path))
    if walk.hidden:
        say(f"skipped what is hidden: {walk.hidden[0]}{and_more(len(walk.hidden) - 1)}")
    if not (walk.files or walk.errors):
        return [], [FileNotFoundError(errno.ENOENT, "the folder holds no .in file", path)]
    return walk.files, walk.errors


def need_names(files: list[str], paths: list[str]) -> bool:
    """Whether messages must name each file: there are several, or one was found in a folder."""
    return len(files) > 1 or files != paths


class _Walk:
    """Collects the inputs under a folder, in the order of their names.

    Links are followed, but each folder is entered only once, so a loop of links ends.
    """

    def __init__(self) -> None:
        self.files: list[str] = []
        self.hidden: list[Path] = []
        self.errors: list[OSError] = []
        self._entered: set[Path] = set()

    def visit(self, path: Path) -> None:
        for entry in self._entries_of(path):
            is_input = entry.suffix.lower() == ".in"
            is_folder = os.path.isdir(entry)
            if entry.name.startswith("."):  # such as the ._1.in that a Mac puts into an archive
                if is_input or is_folder:
                    self.hidden.append(entry)
            elif is_input and not is_folder:
                self.files.append(str(entry))
            else:
                self.visit(entry)

    def _entries_of(self, path: Path) -> list[Path]:
        """What a folder holds, or nothing if it is no folder, is not new, or cannot be read."""
        try:
            # Unlike `is_dir`, `stat` raises for a broken link, which may have led to a folder.
            if stat.S_ISDIR(path.stat().st_mode) and path.resolve() not in self._entered:
                self._entered.add(path.resolve())
                return sorted(path.iterdir())
        except OSError as error:
            self.errors.append(error)
        return []
