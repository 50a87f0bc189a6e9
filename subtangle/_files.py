"""Writing to a path that the user named, so that nothing of theirs is lost."""

import errno
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_MOST_LINKS = 40  # as many as Linux follows
_OUTPUT_DESCRIPTORS = (1, 2)  # standard output and standard error
_UNCHANGED = -1  # for chown


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A new file that takes the place of `path` when the block ends without an error.

    A stream is not replaced but written to: a device, a pipe, or a name like /dev/stdout.
    """
    path = os.fspath(path)
    with _errors_about(path):
        if is_stream(path):
            # Opening /dev/stdout anew would empty the file behind it, even after the shell's >>.
            descriptor = _open_descriptor_of(path)
            with open(path if descriptor is None else os.dup(descriptor), "wb") as file:
                yield file
        else:
            with _temporary_beside(path) as (temporary, target):
                with open(temporary, "wb") as file:
                    yield file
                os.replace(temporary, target)


def check_writable(path: str) -> None:
    """Raise now what `replacing` would raise later, as far as that can be known."""
    with _errors_about(path):
        if not is_stream(path):
            with _temporary_beside(path):  # Making it is the test.
                return
        if _open_descriptor_of(path) is None and not os.access(path, os.W_OK):
            raise _error(errno.EACCES)


def is_stream(path: str) -> bool:
    """Whether the path is a device, a pipe, or another name for a file that we have open."""
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or _open_descriptor_of(path) is not None


def _open_descriptor_of(path: str) -> int | None:
    """N if the path leads to /dev/fd/N, or to the file that standard output or error goes to."""
    step = path
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(step)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name)
        if not os.path.islink(step):
            break
        step = os.path.join(folder, os.readlink(step))
    for descriptor in _OUTPUT_DESCRIPTORS:
        with suppress(OSError):  # The path is new, or the descriptor is closed.
            if os.path.isfile(path) and os.path.samestat(os.stat(path), os.fstat(descriptor)):
                return descriptor
    return None


@contextmanager
def _temporary_beside(path: str) -> Iterator[tuple[Path, Path]]:
    """A new, hidden file, and the target beside it, which is `path` with its links followed."""
    if os.path.isdir(path) or os.path.basename(path) in ("", os.curdir, os.pardir):
        raise OSError(errno.EISDIR, "Is a directory; name a file")
    target = Path(os.path.realpath(path))
    # Renaming needs only the folder's permission, so it would replace a read-only file too.
    if target.exists() and not os.access(target, os.W_OK):
        raise _error(errno.EACCES)
    temporary = target.with_name(f".subtangle-{os.urandom(8).hex()}.tmp")
    try:
        temporary.touch(exist_ok=False)
        if target.exists():
            _copy_owner(target, temporary)
            shutil.copymode(target, temporary)
        yield temporary, target
    finally:
        with suppress(OSError):  # It has become the target, or could never be made.
            temporary.unlink()


def _copy_owner(source: Path, target: Path) -> None:
    """Copy the group and the owner, each if the system allows it.

    Each has a call of its own, because only root may change the owner, but others may the group.
    """
    if sys.platform != "win32":
        status = source.stat()
        with suppress(OSError):
            os.chown(target, _UNCHANGED, status.st_gid)
        with suppress(OSError):
            os.chown(target, status.st_uid, _UNCHANGED)


@contextmanager
def _errors_about(path: str) -> Iterator[None]:
    """Raise any OSError again with `path` as its file name, in place of the temporary file's."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, path) from error


def _error(number: int) -> OSError:
    return OSError(number, os.strerror(number))
