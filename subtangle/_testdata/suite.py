"""A folder of inputs and answers, laid out for a judge."""

import errno
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from subtangle._solver.solve import solve
from subtangle._testdata.plan import Batch
from subtangle._text.games import judge_text


def write_suite(folder: Path, batches: Iterable[Batch], layout: str) -> None:
    """Fill a new or empty folder. A failure takes back all that was written."""
    if folder.exists() and any(folder.iterdir()):
        raise OSError(errno.ENOTEMPTY, "the folder is not empty; name a new one", str(folder))
    with ExitStack() as undo:
        for number, batch in enumerate(batches, 1):
            games = batch.games()
            answers = "".join(f"{solve(*game)}\n" for game in games).encode()
            stem, ending = folder / f"{number:02}-{batch.name}", ".out"
            if layout == "icpc":
                group = "sample" if batch.name == "samples" else "secret"
                stem, ending = folder / "data" / group / stem.name, ".ans"
            _create(stem.with_suffix(".in"), judge_text(games), undo)
            _create(stem.with_suffix(ending), answers, undo)
        undo.pop_all()


def _create(path: Path, content: bytes, undo: ExitStack) -> None:
    for parent in reversed(path.parents):
        if not parent.exists():
            parent.mkdir()
            undo.callback(parent.rmdir)
    with open(path, "xb") as file:
        undo.callback(path.unlink)
        file.write(content)
