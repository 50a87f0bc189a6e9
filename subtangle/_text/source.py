"""A path or an open file, as blocks of bytes."""

import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator
    from typing import IO

    Source = str | os.PathLike[str] | IO[bytes] | IO[str]

BLOCK_SIZE = 1 << 17


def read_blocks(
    source: "Source", place_for: "Callable[[int], memoryview] | None" = None
) -> "Generator[bytes | memoryview]":
    """Blocks that are never empty, with text as UTF-8. A file that the caller opened stays open.

    An ordinary binary file is read straight into `place_for(size)`, which saves copying each block.
    """
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            yield from read_blocks(file, place_for)
        return
    if place_for and type(source) is io.BufferedReader:  # A subclass may change what `read` gives.
        while size := source.readinto1(place := place_for(BLOCK_SIZE)):
            yield place[:size]
        return
    if not hasattr(source, "read"):
        raise TypeError(
            f"source must be a path or an open file, not {type(source).__name__}; "
            "wrap text in io.StringIO or io.BytesIO"
        )
    # `read` waits for a full block, so a person at a terminal would have to press Ctrl-D twice.
    read = getattr(source, "read1", source.read)
    try:
        while block := read(BLOCK_SIZE):
            yield block.encode(errors="surrogatepass") if isinstance(block, str) else block
    except UnicodeError as error:
        from subtangle._text.errors import InputError

        raise InputError(
            f"the text does not fit the encoding it is read with: {error}; "
            "the file may be compressed or in another encoding"
        ) from error
