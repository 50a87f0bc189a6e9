"""The error for bad judge text, and safe ways to show what was found."""

_LONGEST_QUOTE = 24


class InputError(ValueError):
    """Bad judge text. `line` and `case` count from 1, and are None where there is none."""

    __module__ = "subtangle"  # Pickles name the public path, which never moves.

    def __init__(self, message: str, line: int | None = None, case: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        self.case = case

    def __str__(self) -> str:
        places = {"line": self.line, "case": self.case}
        where = ", ".join(f"{name} {at}" for name, at in places.items() if at is not None)
        return f"{where}: {self.args[0]}" if where else str(self.args[0])


def quote(text: bytes) -> str:
    """The start of some bytes, in quotes, as printable ASCII."""
    return repr(text[:_LONGEST_QUOTE])[1:] + ("..." if len(text) > _LONGEST_QUOTE else "")


def printable(text: str) -> str:
    """`text` with its control characters escaped, so that a terminal shows and never obeys it."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")
