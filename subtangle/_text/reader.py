"""The judge's format: lenient about layout, strict about content. It needs no NumPy."""

from subtangle._core import compiled
from subtangle._text.errors import InputError
from subtangle._text.source import read_blocks
from subtangle._wording import counted, quote

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from subtangle._text.source import Source

MOST_CELLS = 2**31 - 1

_HEADER = ("l, the length of the sequence", "n, the number of rows", "m, the number of columns")
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_USUAL_CAUSES = "the usual causes are a wrong count in a header and a missing first line with t"


def read_cases(source: "Source") -> "Iterator[tuple[memoryview, memoryview]]":
    """Each case's sequence as int32s, and its matrix as their bytes, the way the core takes it.

    No case is kept after it is yielded.
    """
    blocks = read_blocks(source)
    try:
        yield from _Reader(blocks).cases()
    finally:
        blocks.close()


class _Reader:
    def __init__(self, blocks: "Iterator[bytes]") -> None:
        self._core = compiled.NumberReader()
        self._blocks = self._prepared(blocks)
        self._ends_with_line_end = False
        self._case: int | None = None
        self._total = 0

    def cases(self) -> "Iterator[tuple[memoryview, memoryview]]":
        self._total = self._count("t, the number of cases", least=0)
        for case in range(1, self._total + 1):
            self._case = case
            yield self._read_case()
        self._case = None
        ending = f"the end of the input after {counted(self._total, 'case')}"
        if extra := self._read(1, lambda _: ending):
            found = memoryview(extra).cast("i")[0]
            raise self._error(f"expected {ending}, found the number {found}; {_USUAL_CAUSES}")

    def _read_case(self) -> tuple[memoryview, memoryview]:
        header = self._core.read_counts(3)
        while len(header) < 3:
            header.append(self._count(_HEADER[len(header)]))
        length, rows, columns = header
        if rows * columns > MOST_CELLS:
            raise self._error(
                f"expected at most {MOST_CELLS:,} cells, found a header for {rows} x {columns}"
            )
        count = length + rows * columns
        numbers = memoryview(self._core.read(count) or self._take(count, _namer(*header)))
        return numbers[: 4 * length].cast("i"), numbers[4 * length :].cast("B", (rows, columns, 4))

    def _count(self, name: str, least: int = 1) -> int:
        value: int = memoryview(self._take(1, lambda _: name)).cast("i")[0]
        if value < least:
            raise self._error(f"expected {name}, to be at least {least}, found {value}")
        return value

    def _take(self, count: int, expected: "Callable[[int], str]") -> bytearray:
        if numbers := self._read(count, expected):
            return numbers
        if self._case is None:
            found = "an empty input"
        else:
            found = f"the end of the input (t is {self._total}); {_USUAL_CAUSES}"
        last_line = self._core.line - self._ends_with_line_end
        message = f"expected {expected(self._core.held)}, found {found}"
        raise InputError(message, last_line, self._case)

    def _read(self, count: int, expected: "Callable[[int], str]") -> bytearray | None:
        """`count` numbers, or None at the end. `expected(k)` names the one that follows k."""
        while (numbers := self._core.read(count)) is None:
            if token := self._core.bad_token:
                raise self._error(f"expected {expected(self._core.held)}, found {_fault(token)}")
            block = next(self._blocks, None)
            if block is None:
                break
            self._core.feed(block)
        return numbers

    def _prepared(self, blocks: "Iterator[bytes]") -> "Iterator[bytes]":
        """Without a byte-order mark, and with a space to finish the last number."""
        block = b""
        for piece in blocks:
            block += piece
            if len(block) >= len(_BYTE_ORDER_MARK):
                break
        yield block.removeprefix(_BYTE_ORDER_MARK)
        for block in blocks:
            yield block
        self._ends_with_line_end = block.endswith((b"\n", b"\r"))
        yield b" "

    def _error(self, message: str) -> InputError:
        return InputError(message, self._core.line, self._case)


def _namer(length: int, rows: int, columns: int) -> "Callable[[int], str]":
    """Names the number of a case that follows so many of them."""

    def name(held: int) -> str:
        if held < length:
            return f"value {held + 1} of {length} in the sequence"
        row, column = divmod(held - length, columns)
        return f"row {row + 1}, column {column + 1} of the {rows} x {columns} matrix"

    return name


def _fault(token: bytes) -> str:
    """What is wrong with a token that the core refused."""
    for byte in token:
        if not ord(" ") < byte <= ord("~"):
            return (
                f"{quote(token)}: byte 0x{byte:02x} is not judge text; if the file is not UTF-8, "
                "name its encoding with --encoding (Windows PowerShell's > writes utf-16)"
            )
    if not token[token.startswith((b"+", b"-")) :].isdigit():
        return f"{quote(token)}, which is not an integer"
    if len(token) > compiled.NumberReader.longest_token:
        return (
            f"{quote(token)}, which is out of range: "
            f"a number has at most {compiled.NumberReader.longest_token} characters"
        )
    return f"{quote(token)}, which is out of range: numbers run from {-(2**31)} to {2**31 - 1}"
