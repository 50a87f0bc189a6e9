"""The input files that a path stands for."""

import errno
import os
import stat
from collections.abc import Iterator
from pathlib import Path

from subtangle._cli.messages import say


def files_of(path: str) -> list[str]:
    """A folder stands for its .in files at any depth. What cannot be read there is an OSError."""
    if path == "-" or not os.path.isdir(path):
        return [path]
    hidden: list[Path] = []
    found = list(_walk(Path(path), set(), hidden))
    if hidden:
        more = f" and {len(hidden) - 1:,} more" if len(hidden) > 1 else ""
        say(f"skipped what is hidden: {hidden[0]}{more}")
    if not found:
        raise FileNotFoundError(errno.ENOENT, "the folder holds no .in file", path)
    return found


def need_names(files: list[str], paths: list[str]) -> bool:
    """Whether messages must name each file: there are several, or one was found in a folder."""
    return len(files) > 1 or files != paths


def _walk(folder: Path, visited: set[Path], hidden: list[Path]) -> Iterator[str]:
    """In name order. Links are followed, but each folder is entered once, so a loop ends."""
    visited.add(folder.resolve())
    for entry in sorted(folder.iterdir()):
        if entry.name.startswith("."):  # such as the ._1.in that a Mac puts into an archive
            hidden += [entry] if entry.suffix == ".in" or os.path.isdir(entry) else []
        elif entry.suffix == ".in" and not os.path.isdir(entry):
            yield str(entry)
        # Unlike `is_dir`, `stat` raises for a broken link, which may have led to a folder.
        elif stat.S_ISDIR(entry.stat().st_mode) and entry.resolve() not in visited:
            yield from _walk(entry, visited, hidden)
