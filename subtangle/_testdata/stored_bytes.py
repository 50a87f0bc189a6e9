"""The bytes of a source as they are stored. A text file would hide CRs and a byte-order mark."""

from __future__ import annotations

import io
from contextlib import closing, suppress
from typing import TYPE_CHECKING, cast

from subtangle._text.reader import read_blocks

if TYPE_CHECKING:
    from subtangle._text.reader import Source

    _TextFile = io.TextIOWrapper[io.BufferedReader]


def stored_bytes(source: Source, most: int) -> tuple[bytes, bool]:
    """The rest of it, cut soon after `most` bytes, and whether a CR is known to be hidden in it."""
    beneath = _beneath(cast("_TextFile", source)) if hasattr(source, "buffer") else None
    pieces, size = [], 0
    with closing(read_blocks(beneath or source)) as blocks:
        while size <= most and (block := next(blocks, b"")):
            pieces.append(block)
            size += len(block)
    # A text file notes which kinds of line end it has met.
    line_ends = None if beneath else getattr(source, "newlines", None)
    return b"".join(pieces), "\r" in "".join(line_ends or "")


def _beneath(file: _TextFile) -> Source | None:
    """None if it has read ahead and cannot give those bytes back, as on a pipe."""
    if file.seekable():
        try:
            file.seek(file.tell())
        except OSError:  # After `next`, a text file refuses to tell where it is.
            file.seek(_start_of_the_next_line(file))
    with suppress(io.UnsupportedOperation):
        # This changes nothing, but fails if the file has read ahead.
        file.reconfigure(errors=file.errors)
        return file.buffer
    return None


def _start_of_the_next_line(file: _TextFile) -> int:
    taken = file.buffer.tell()
    file.buffer.seek(0, io.SEEK_END)  # Now all that is left to read is what it has read ahead.
    lines_ahead = len(b"".join(read_blocks(file)).splitlines())
    file.buffer.seek(0)
    lines = file.buffer.read(taken).splitlines(keepends=True)
    return sum(map(len, lines[: len(lines) - lines_ahead]))
