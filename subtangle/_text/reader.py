"""The judge's format: lenient about layout, strict about content. It needs no NumPy.

What only a fault needs is imported when there is one, since each import adds to every start.
"""

import io
import os
from itertools import chain

from subtangle._core import compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator
    from typing import IO

    from subtangle._text.errors import InputError

    Source = str | os.PathLike[str] | IO[bytes] | IO[str]
    Blocks = Iterator[bytes | memoryview]

MOST_CELLS = 2**31 - 1
BLOCK_SIZE = 1 << 17

_HEADER = ("l, the length of the sequence", "n, the number of rows", "m, the number of columns")
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"


def read_cases(source: "Source") -> "Iterator[tuple[memoryview, memoryview]]":
    """Each case's sequence as int32s, and its matrix as uint32s, the way the core takes it.

    The views are good only until the next case, which may be read into the same memory.
    """
    return _Reader(source).cases()


def read_blocks(
    source: "Source", place_for: "Callable[[int], memoryview] | None" = None
) -> "Generator[bytes | memoryview]":
    """The bytes of a source, in blocks that are never empty. Text is encoded as UTF-8.

    An ordinary binary file is read straight into `place_for(size)`, which saves copying each block.
    A file that the caller opened stays open.
    """
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            yield from read_blocks(file, place_for)
        return
    if place_for and type(source) is io.BufferedReader:  # A subclass may change what `read` gives.
        while True:
            place = place_for(BLOCK_SIZE)
            size = source.readinto1(place)
            if not size:
                return
            yield place[:size]
    if not hasattr(source, "read"):
        raise TypeError(
            f"source must be a path or an open file, not {type(source).__name__}; "
            "wrap text in io.StringIO or io.BytesIO"
        )
    # `read` waits for a full block, so a person at a terminal would have to press Ctrl-D twice.
    # `read1` does not. Some text files offer a `read1` too, but theirs does not work.
    is_text = hasattr(source, "encoding")
    read = source.read if is_text else getattr(source, "read1", source.read)
    try:
        while block := read(BLOCK_SIZE):
            yield block.encode(errors="surrogatepass") if isinstance(block, str) else block
    except UnicodeError as error:
        from subtangle._text.errors import InputError

        raise InputError(
            f"the text does not fit the encoding it is read with: {error}; "
            "the file may be compressed or in another encoding"
        ) from error


class _Reader:
    def __init__(self, source: "Source") -> None:
        self._core = compiled.NumberReader()
        self._raw_blocks = read_blocks(source, self._core.place_for_block)
        self._blocks = self._prepared(self._raw_blocks)
        self._ends_with_line_end = False
        self._case: int | None = None
        self._total = 0

    def cases(self) -> "Iterator[tuple[memoryview, memoryview]]":
        try:
            self._total = self._count("t, the number of cases", least=0)
            for case in range(1, self._total + 1):
                self._case = case
                yield self._read_case()
            self._case = None
            extra = self._read(1)
            if extra or self._core.bad_token:
                raise self._surplus(extra)
        finally:
            self._raw_blocks.close()  # If it opened a file, this closes it.

    def _read_case(self) -> tuple[memoryview, memoryview]:
        length, rows, columns = map(self._count, _HEADER)
        if rows * columns > MOST_CELLS:
            raise self._error(f"at most {MOST_CELLS:,} cells", f"a header for {rows} x {columns}")
        numbers = self._read(length + rows * columns)
        if numbers is None:
            from subtangle._text.faults import place_in_case

            raise self._missing(place_in_case(self._core.held, length, rows, columns))
        cells = numbers[length:].cast("B")  # A memoryview changes its type only by way of bytes.
        return numbers[:length], cells.cast("I", (rows, columns))

    def _count(self, name: str, least: int = 1) -> int:
        """Read one of t, l, n and m."""
        number = self._read(1)
        if number is None:
            raise self._missing(name)
        value = number[0]
        if value < least:
            raise self._error(f"{name}, to be at least {least}", str(value))
        return value

    def _read(self, count: int) -> memoryview | None:
        """The next `count` numbers, or None at a bad token or the end of the input."""
        while (numbers := self._core.read(count)) is None:
            if self._core.bad_token:
                return None
            block = next(self._blocks, None)
            if block is None:
                return None
            self._core.feed(block)
        return numbers

    def _prepared(self, blocks: "Blocks") -> "Blocks":
        """The blocks without a byte-order mark, and then a space that ends the last number."""
        start = b""  # A pipe may give even the mark's three bytes in several blocks.
        for block in blocks:
            start += block
            if len(start) >= len(_BYTE_ORDER_MARK):
                break
        for block in chain([start.removeprefix(_BYTE_ORDER_MARK)], blocks):
            self._ends_with_line_end = block[-1:] in (b"\n", b"\r")
            yield block
        yield b" "

    def _missing(self, expected: str) -> "InputError":
        """The error for a number that `_read` could not give."""
        from subtangle._text.faults import USUAL_CAUSES, bad_number

        if token := self._core.bad_token:
            return self._error(expected, bad_number(token))
        if self._case is None:
            found = "an empty input"
        else:
            found = f"the end of the input (t is {self._total}); {USUAL_CAUSES}"
        error = self._error(expected, found)
        if self._ends_with_line_end:  # The core has counted a line after that, which is not there.
            error.line = self._core.line - 1
        return error

    def _surplus(self, number: memoryview | None) -> "InputError":
        """The error for a number, or a bad token, after the last case."""
        from subtangle._text.faults import USUAL_CAUSES
        from subtangle._wording import counted

        expected = f"the end of the input after {counted(self._total, 'case')}"
        if number is None:
            return self._missing(expected)
        return self._error(expected, f"the number {number[0]}; {USUAL_CAUSES}")

    def _error(self, expected: str, found: str) -> "InputError":
        from subtangle._text.errors import InputError

        return InputError(f"expected {expected}, found {found}", self._core.line, self._case)
