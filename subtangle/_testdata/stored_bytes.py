"""The bytes of a source as they are stored.

A file that is open as text turns each CRLF into LF, and may drop a byte-order mark. Those are
faults that `validate` has to find, so it reads the binary file beneath whenever it can.
"""

from __future__ import annotations

import io
from contextlib import closing, suppress
from typing import TYPE_CHECKING, NamedTuple, cast

from subtangle._text.reader import read_blocks

if TYPE_CHECKING:
    from subtangle._text.reader import Source


class Stored(NamedTuple):
    text: bytes
    # Whether it had to be read as text, and a carriage return was lost in that.
    hides_a_carriage_return: bool


def stored_bytes(source: Source, most: int) -> Stored:
    """The rest of the source, or if that is longer than `most` bytes, a little more than those."""
    # Never assign to `source`. If this is the last reference to a text file, letting go of it
    # would close the binary file beneath.
    readable = _beneath_any_text(source)
    pieces, size = [], 0
    with closing(read_blocks(readable)) as blocks:
        for block in blocks:
            pieces.append(block)
            size += len(block)
            if size > most:
                break
    text = b"".join(pieces)
    return Stored(text, _has_met_a_carriage_return(readable) and b"\r" not in text)


def _beneath_any_text(source: Source) -> Source:
    """The binary file beneath a text file, if it stands at the same place. Otherwise `source`."""
    if not hasattr(source, "buffer"):
        return source
    file = cast("io.TextIOWrapper[io.BufferedReader]", source)
    with suppress(OSError):  # A pipe cannot tell where it is, nor can any text file after `next`.
        file.seek(file.tell())  # This gives back what it has read ahead.
    return file if _has_read_ahead(file) else file.buffer


def _has_read_ahead(file: io.TextIOWrapper[io.BufferedReader]) -> bool:
    """Whether it may hold text that it has read ahead. `reconfigure` fails in that case."""
    try:
        file.reconfigure(errors=file.errors)
    except io.UnsupportedOperation:
        return True
    return False


def _has_met_a_carriage_return(source: Source) -> bool:
    """A text file notes which kinds of line end it has met, as None, one string or a tuple."""
    line_ends = getattr(source, "newlines", None) or ()
    return any("\r" in line_end for line_end in line_ends)
