"""Finding the errors among all that a compiler prints."""

import re

_MOST_LINES = 40
# As GCC, Clang, javac and rustc head a message. The source that they quote is mostly indented.
_HEADING = re.compile(r"(?!\s|\d+ +\|)(?:.*?: )??(?:fatal )?(error|warning|note)(?:\[\w+\])?: ")
_QUOTED_SOURCE = re.compile(r"\s|\d+ +\||$")


def count_errors(output: str) -> int:
    return sum(_kind_of(line) == "error" for line in output.splitlines())


def excerpt(output: str) -> list[str]:
    """A screenful that shows the first error, and says where it is cut."""
    lines = output.splitlines()
    start = _start_of_errors(lines) if len(lines) > _MOST_LINES else 0
    shown = lines[start : start + _MOST_LINES]
    if start + _MOST_LINES < len(lines):
        shown.append("(The rest of the compiler's output is left out.)")
    return ["(The start of the compiler's output is left out.)", *shown] if start else shown


def _start_of_errors(lines: list[str]) -> int:
    """After the last warning before them, so that the lines which lead up to an error stay."""
    kinds = list(map(_kind_of, lines))
    if "error" not in kinds:
        return 0
    first_error = kinds.index("error")
    earlier = (at + 1 for at in range(first_error) if kinds[at] in ("warning", "note"))
    start = max(earlier, default=0)
    while _QUOTED_SOURCE.match(lines[start]):
        start += 1
    return max(start, first_error - _MOST_LINES // 2)


def _kind_of(line: str) -> str | None:
    heading = _HEADING.match(line)
    return heading[1] if heading else None
