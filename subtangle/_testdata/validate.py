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
    def __init__(self, text: bytes) -> None:
        self._text = text
        self._at = 0
        self._lines_read = 0
        self._case: int | None = None

    def check_file(self, limits: Limits) -> None:
        (total,) = self._line(["t"], limits.cases)
        total_length = total_cells = 0
        for case in range(1, total + 1):
            self._case = case
            length, rows, columns = self._line(["l", "n", "m"], limits.side)
            total_length += length
            total_cells += rows * columns
            for name, so_far, most in (
                ("l", total_length, limits.total_length),
                ("n*m", total_cells, limits.total_cells),
            ):
                if so_far > most:
                    raise self._error(f"the sum of {name} to be at most {most}", str(so_far))
            top = limits.top_value(rows, columns)
            if not self._skip_valid(1, length, top):
                self._line([f"value {k + 1} of the sequence" for k in range(length)], top)
            if not self._skip_valid(rows, columns, top):
                for row in range(1, rows + 1):
                    if not self._skip_valid(1, columns, top):
                        self._line([f"row {row}, column {c + 1}" for c in range(columns)], top)
        if rest := self._text[self._at : self._at + 99]:
            self._lines_read, self._case = self._lines_read + 1, None
            line = rest.partition(b"\n")[0]
            found = (_stray(line) or quote(line)) if line else "a blank line"
            raise self._error(f"the end of the input after {counted(total, 'case')}", found)

    def _skip_valid(self, lines: int, width: int, top: int) -> bool:
        """Pass over the lines if all are valid. It is quicker than `_line`, but names no fault."""
        # Take as many bytes as valid lines can have, and cut them after the last of those lines.
        block = self._text[self._at : self._at + lines * width * (len(str(top)) + 1)]
        block = block[: len(block) - len(block.split(b"\n", lines)[-1])]
        # Without its digits, valid text is exactly these spaces and newlines.
        if block.translate(None, b"0123456789") != (b" " * (width - 1) + b"\n") * lines:
            return False
        if block.startswith(b"0") or b" 0" in block or b"\n0" in block:
            return False
        reader = compiled.NumberReader()
        reader.feed(block)
        numbers = reader.read(lines * width)
        if numbers is None or max(numbers) > top:
            return False
        self._at += len(block)
        self._lines_read += lines
        return True

    def _line(self, names: list[str], top: int) -> list[int]:
        """Read a line with one number from 1 to `top` for each name."""
        self._lines_read += 1
        if self._at == len(self._text):
            raise self._error(names[0], "the end of the input" if self._at else "an empty input")
        end = self._text.find(b"\n", self._at)
        line = self._text[self._at : None if end < 0 else end]
        tokens = line.split(b" ", len(names))
        for name, token in zip(names, tokens, strict=False):
            if fault := _fault(token, top) if line else "a blank line":
                raise self._error(f"{name} (1 to {top})", fault)
        if len(tokens) < len(names):
            raise self._error(names[len(tokens)], "the end of the line")
        if len(tokens) > len(names):
            found = quote(tokens[-1]) if tokens[-1][:99].strip() else "a trailing space"
            raise self._error(f"the end of the line after {counted(len(names), 'number')}", found)
        if end < 0:
            raise self._error("a final newline", "the end of the input")
        self._at = end + 1
        return list(map(int, tokens))

    def _error(self, expected: str, found: str) -> InputError:
        return InputError(f"expected {expected}, found {found}", self._lines_read, self._case)


def _stray(text: bytes) -> str | None:
    for stray, name in _STRAYS.items():
        if stray in text:
            return name
    return stray_in(text, "the file must be ASCII text")


def _fault(token: bytes, top: int) -> str | None:
    token = token[:99]  # A token may be megabytes long, and its start shows any fault.
    if not token:
        return "an extra space"
    if stray := _stray(token):
        return stray
    if not token.removeprefix(b"-").isdigit():
        return f"{quote(token)}, which is not plain digits"
    if token.startswith(b"0") and len(token) > 1:
        return f"{quote(token)}, which has a leading zero"
    return None if 1 <= int(token) <= top else f"{quote(token)}, which is out of range"
