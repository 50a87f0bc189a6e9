"""`validate`: the exact layout and every limit, as strictly as testlib reads them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subtangle._core import compiled
from subtangle._limits import Limits, LimitsName, limits_named
from subtangle._testdata.stored_bytes import stored_bytes
from subtangle._text.errors import InputError
from subtangle._text.faults import stray_in
from subtangle._wording import counted, quote

if TYPE_CHECKING:
    from subtangle._text.reader import Source

_BYTES_READ_FOR_A_NUMBER = 9  # more than a valid one takes: seven digits and a space
_ENOUGH_TO_SHOW_A_FAULT = 99  # bytes. A token or a line may be megabytes long.
_CARRIAGE_RETURN = "a carriage return; lines must end with LF alone"
_STRAYS = {
    b"\xef\xbb\xbf": "a byte-order mark",
    b"\r": _CARRIAGE_RETURN,
    b"\t": "a tab; numbers must be separated by one space",
    b"\xc2\xa0": "a no-break space; numbers must be separated by one plain space",
}


def validate(source: Source, *, limits: LimitsName | str = "hard") -> None:
    """Raise an InputError for the first fault under the "easy" or "hard" limits."""
    bounds = limits_named(limits)
    # No valid file is this long, so a longer one has a fault in the part that is read.
    stored = stored_bytes(source, most=bounds.most_numbers * _BYTES_READ_FOR_A_NUMBER)
    if stored.hides_a_carriage_return:  # It is not known on which line.
        raise InputError(f"found {_CARRIAGE_RETURN}")
    _Validator(stored.text).check_file(bounds)


class _Validator:
    """Goes through a text line by line, and raises an InputError at the first fault."""

    def __init__(self, text: bytes) -> None:
        self._text = text
        self._offset = 0  # of the next line
        self._lines_read = 0
        self._case: int | None = None

    def check_file(self, limits: Limits) -> None:
        [cases] = self._read_line(["t"], limits.cases)
        total_length = 0
        total_cells = 0
        for case in range(1, cases + 1):
            self._case = case
            length, rows, columns = self._read_line(["l", "n", "m"], limits.side)
            total_length += length
            total_cells += rows * columns
            self._check_sum("l", total_length, limits.total_length)
            self._check_sum("n*m", total_cells, limits.total_cells)
            top = limits.top_value(rows, columns)
            self._check_sequence(length, top)
            self._check_matrix(rows, columns, top)
        self._case = None
        self._check_the_end(cases)

    def _check_sum(self, name: str, so_far: int, most: int) -> None:
        if so_far > most:
            raise self._error(f"the sum of {name} to be at most {most}", str(so_far))

    def _check_sequence(self, length: int, top: int) -> None:
        if not self._skip_if_valid(lines=1, width=length, top=top):
            self._read_line([f"value {k} of the sequence" for k in range(1, length + 1)], top)

    def _check_matrix(self, rows: int, columns: int, top: int) -> None:
        if self._skip_if_valid(lines=rows, width=columns, top=top):
            return
        for row in range(1, rows + 1):
            if not self._skip_if_valid(lines=1, width=columns, top=top):
                self._read_line([f"row {row}, column {c}" for c in range(1, columns + 1)], top)

    def _check_the_end(self, cases: int) -> None:
        rest = self._text[self._offset : self._offset + _ENOUGH_TO_SHOW_A_FAULT]
        if not rest:
            return
        self._lines_read += 1
        line = rest.partition(b"\n")[0]
        expected = f"the end of the input after {counted(cases, 'case')}"
        if not line:
            raise self._error(expected, "a blank line")
        raise self._error(expected, _stray(line) or quote(line))

    def _skip_if_valid(self, lines: int, width: int, top: int) -> bool:
        """Pass over `lines` lines if each has `width` numbers from 1 to `top`, and say if it did.

        It is much quicker than `_read_line`, but cannot name a fault.
        """
        # Take as many bytes as valid lines can have, and cut them after the last of those lines.
        most_bytes = lines * width * len(f"{top} ")
        block = self._text[self._offset : self._offset + most_bytes]
        after_the_lines = block.split(b"\n", maxsplit=lines)[-1]
        block = block.removesuffix(after_the_lines)

        separators = block.translate(None, delete=b"0123456789")
        if separators != (b" " * (width - 1) + b"\n") * lines:
            return False
        if block.startswith(b"0") or b" 0" in block or b"\n0" in block:
            return False
        reader = compiled.NumberReader()
        reader.feed(block)
        numbers = reader.read(lines * width)
        if numbers is None or max(numbers) > top:
            return False
        self._offset += len(block)
        self._lines_read += lines
        return True

    def _read_line(self, names: list[str], top: int) -> list[int]:
        """Read a line with one number from 1 to `top` for each name."""
        self._lines_read += 1
        if not self._text:
            raise self._error(names[0], "an empty input")
        if self._offset == len(self._text):
            raise self._error(names[0], "the end of the input")
        end = self._text.find(b"\n", self._offset)
        has_line_end = end >= 0
        line = self._text[self._offset : end] if has_line_end else self._text[self._offset :]
        if not line:
            raise self._error(f"{names[0]} (1 to {top})", "a blank line")

        tokens = line.split(b" ", maxsplit=len(names))
        for name, token in zip(names, tokens, strict=False):
            if fault := _fault(token, top):
                raise self._error(f"{name} (1 to {top})", fault)
        if len(tokens) < len(names):
            raise self._error(names[len(tokens)], "the end of the line")
        if len(tokens) > len(names):
            surplus = tokens[-1][:_ENOUGH_TO_SHOW_A_FAULT]
            found = quote(surplus) if surplus.strip() else "a trailing space"
            raise self._error(f"the end of the line after {counted(len(names), 'number')}", found)
        if not has_line_end:
            raise self._error("a final newline", "the end of the input")
        self._offset = end + 1
        return list(map(int, tokens))

    def _error(self, expected: str, found: str) -> InputError:
        return InputError(f"expected {expected}, found {found}", self._lines_read, self._case)


def _stray(text: bytes) -> str | None:
    """Words for a character that may not stand in an input at all, if the text has one."""
    for stray, name in _STRAYS.items():
        if stray in text:
            return name
    return stray_in(text, "the file must be ASCII text")


def _fault(token: bytes, top: int) -> str | None:
    """Words for what is wrong with a token, or None if it is a plain number from 1 to `top`."""
    token = token[:_ENOUGH_TO_SHOW_A_FAULT]
    if not token:
        return "an extra space"
    if stray := _stray(token):
        return stray
    if not token.removeprefix(b"-").isdigit():
        return f"{quote(token)}, which is not plain digits"
    if token.startswith(b"0") and len(token) > 1:
        return f"{quote(token)}, which has a leading zero"
    if not 1 <= int(token) <= top:
        return f"{quote(token)}, which is out of range"
    return None
