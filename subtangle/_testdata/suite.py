"""A folder of inputs and answers, laid out for a judge."""

import errno
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from subtangle._limits import Limits
from subtangle._solver.solve import solve
from subtangle._testdata.plan import Batch, fixed_batches, seeded_batches
from subtangle._text.games import judge_text


class Layout(NamedTuple):
    samples_folder: str
    others_folder: str
    answers_suffix: str


LAYOUTS = {"oj": Layout("", "", ".out"), "icpc": Layout("data/sample", "data/secret", ".ans")}


def suite_batches(limits: Limits, seed: int) -> list[Batch]:
    return [*fixed_batches(limits), *seeded_batches(limits, seed)]


def write_suite(
    folder: Path, batches: list[Batch], layout: str, show_progress: Callable[[int, str], None]
) -> None:
    """Fill a new or empty folder. After a failure, all that was written is removed again."""
    if folder.exists() and any(folder.iterdir()):
        raise OSError(errno.ENOTEMPTY, "the folder is not empty; name a new one", str(folder))
    samples_folder, others_folder, answers_suffix = LAYOUTS[layout]
    with ExitStack() as undo:
        for number, batch in enumerate(batches, 1):
            show_progress(number - 1, batch.name)
            games = batch.games()
            answers = "".join(f"{solve(*game)}\n" for game in games).encode()
            inner = samples_folder if batch.name == "samples" else others_folder
            stem = folder / inner / f"{number:02}-{batch.name}"
            _create(stem.with_suffix(".in"), judge_text(games), undo)
            _create(stem.with_suffix(answers_suffix), answers, undo)
        undo.pop_all()


def _create(path: Path, content: bytes, undo: ExitStack) -> None:
    """Write a new file and any folders that it needs, and note in `undo` how to remove each."""
    # Each undo is noted before its step, because a signal can arrive the moment the step is done.
    for parent in reversed(path.parents):
        if not parent.exists():
            undo.callback(_remove, parent.rmdir)
            parent.mkdir()
    if not path.exists():
        undo.callback(_remove, path.unlink)
    with open(path, "xb") as file:
        file.write(content)


def _remove(removal: Callable[[], None]) -> None:
    with suppress(OSError):  # It may never have been made.
        removal()
