"""Finding the errors among all that a compiler prints."""

import re

_MOST_LINES = 40

# The first line of a message, as GCC, Clang, javac and rustc write it:
#     a.cpp:3:5: error: 'x' was not declared in this scope
#     error[E0425]: cannot find value `x` in this scope
_HEADING = re.compile(
    r"""
    (?! \s | \d+[ ]+\| )        # Quoted source is indented, or begins like "12 |".
    (?: .*?:[ ] )??             # a place such as "a.cpp:3:5: ", if there is one
    (?: fatal[ ] )?
    (?P<kind> error | warning | note )
    (?: \[\w+\] )?              # rustc's code for the error
    :[ ]
    """,
    re.VERBOSE,
)
_QUOTED_SOURCE_OR_BLANK = re.compile(r"\s|\d+ +\||$")


def count_errors(output: str) -> int:
    return sum(_kind_of(line) == "error" for line in output.splitlines())


def excerpt(output: str) -> list[str]:
    """A screenful that shows the first error, and says where it is cut."""
    lines = output.splitlines()
    start = _start_of_errors(lines) if len(lines) > _MOST_LINES else 0
    shown = lines[start : start + _MOST_LINES]
    if start > 0:
        shown.insert(0, "(The start of the compiler's output is left out.)")
    if start + _MOST_LINES < len(lines):
        shown.append("(The rest of the compiler's output is left out.)")
    return shown


def _start_of_errors(lines: list[str]) -> int:
    """The index of the first line to show.

    It comes after the last warning before the first error, so the lines that lead up to the error,
    such as "In function main", are kept.
    """
    kinds = [_kind_of(line) for line in lines]
    if "error" not in kinds:
        return 0
    first_error = kinds.index("error")
    warnings = [index for index in range(first_error) if kinds[index] in ("warning", "note")]
    start = warnings[-1] + 1 if warnings else 0
    while _QUOTED_SOURCE_OR_BLANK.match(lines[start]):
        start += 1
    return max(start, first_error - _MOST_LINES // 2)


def _kind_of(line: str) -> str | None:
    """The kind of message that begins on this line, if one does."""
    heading = _HEADING.match(line)
    return heading["kind"] if heading else None
