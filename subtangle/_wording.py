"""Small pieces of the messages that every layer writes."""

_LONGEST_QUOTE = 24
_MB = 2**20


def quote(text: bytes) -> str:
    """The start of some bytes, in quotes, as printable ASCII."""
    quoted = repr(text[:_LONGEST_QUOTE]).removeprefix("b")
    return f"{quoted}..." if len(text) > _LONGEST_QUOTE else quoted


def printable(text: str) -> str:
    """`text` with its control characters escaped, so that a terminal shows and never obeys it."""
    return "".join(char if char.isprintable() else ascii(char).strip("'") for char in text)


def counted(count: int, noun: str) -> str:
    """Such as "1 case" and "1,500 cases"."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def megabytes(size: int) -> str:
    """A size in bytes as whole MB. It is rounded up, so a peak over a limit shows as over it."""
    rounded_up = (size + _MB - 1) // _MB
    return f"{rounded_up:,} MB"


def and_more(count: int) -> str:
    """The end of a list that leaves out `count` items."""
    return f" and {count:,} more" if count else ""


def cell_name(cell: tuple[int, int], origin: int) -> str:
    """Such as "(2, 3)", with rows and columns counted from `origin`."""
    row, column = cell
    return f"({row + origin}, {column + origin})"
