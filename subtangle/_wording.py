"""Small pieces of the messages that every layer writes."""

_LONGEST_QUOTE = 24


def quote(text: bytes) -> str:
    """The start of some bytes, in quotes, as printable ASCII."""
    return repr(text[:_LONGEST_QUOTE])[1:] + ("..." if len(text) > _LONGEST_QUOTE else "")


def printable(text: str) -> str:
    """`text` with its control characters escaped, so that a terminal shows and never obeys it."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def counted(count: int, noun: str) -> str:
    """Such as "1 case" and "1,500 cases"."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def megabytes(size: int) -> str:
    return f"{-(-size // 2**20):,} MB"  # rounded up, so that a peak over the limit shows as over it


def and_more(count: int) -> str:
    """The end of a list that leaves so many out."""
    return f" and {count:,} more" if count else ""


def cell_name(cell: tuple[int, int], origin: int) -> str:
    return f"({cell[0] + origin}, {cell[1] + origin})"
