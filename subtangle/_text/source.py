"""A path or an open file, as blocks of bytes."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import IO

    Source = str | os.PathLike[str] | IO[bytes] | IO[str]

BLOCK_SIZE = 1 << 17


def read_blocks(source: "Source") -> "Generator[bytes]":
    """Blocks that are never empty, with text as UTF-8. A file that the caller opened stays open."""
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            yield from read_blocks(file)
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
