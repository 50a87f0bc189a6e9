"""Writing a file so that a failure leaves the old one as it was."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` when the block ends without an error."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # A device or a pipe is not replaced.
            with open(path, "wb") as file:
                yield file
        else:
            with _draft_of(Path(os.path.realpath(path))) as file:
                yield file
    except OSError as error:
        if error.errno is None:
            raise
        # With the caller's name for the file, not the draft's.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


@contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    if target.exists() and not os.access(target, os.W_OK):  # Renaming would not ask.
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(f".subtangle-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)
