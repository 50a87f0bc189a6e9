"""Mechanical mistakes in a C++ source, one to a mutant."""

import re
from typing import NamedTuple


class Mutant(NamedTuple):
    kind: str
    line_number: int
    line: str  # as mutated, without its indentation and comment
    source: str


def _shortened_bounds(bound, side):
    """A loop or a reset that stops at half of its way, at a small size, or just before the end."""
    return [f"({bound}) / 2", *(f"min({bound}, {most})" for most in (side // 2 + 10, side - 1))]


def _rules(side):
    """Each is a kind, a pattern, and the replacements for the pattern's group."""
    opposites = {"<": "<=", "<=": "<", ">": ">=", ">=": ">", "==": ">=", "&&": "||", "||": "&&"}
    return [
        ("comparison", r" (<=?|>=?|==|&&|\|\|) ", lambda old: [opposites[old]]),
        ("comparison", r"\b(min|max)\(", lambda old: [{"min": "max", "max": "min"}[old]]),
        ("±1", r" [-+] (\d)\b", lambda old: [int(old) - 1, int(old) + 1]),
        ("±1", r"int \w+ = (\d);", lambda old: [int(old) - 1, int(old) + 1]),
        ("n and m swapped", r"(?<!int )\b([nm])\b", lambda old: [{"n": "m", "m": "n"}[old]]),
        (
            "loop bound",
            r"for \(.*?; \w+ <=? (\w+(?: \+ 1)?)",
            lambda old: _shortened_bounds(old, side),
        ),
        ("reset", r"memset\(\w+, 0, \((.*?)\)", lambda old: _shortened_bounds(old, side)),
        ("reset", r"memset.*\)( \* sizeof \*\w+)", lambda old: [""]),
        ("reset", r"(memset.*|[\w\[\] +]+ = \w+);  // reset", lambda old: [""]),
        (
            "array size",
            r"(?<=\[)(\d+)\](?=[][\d]*;$)",
            lambda old: [int(old) - 1, int(old) * 2 // 3],
        ),
        ("integer width", r"\b(int) (?!main)", lambda old: ["short", "unsigned char"]),
    ]


def mutants_of(source, side):
    """`side` is the limit on l, n and m. Only lines that end in "// reset" count as resets."""
    lines, seen = source.splitlines(), set()
    for number, line in enumerate(lines):
        if line.startswith(("//", "#")):
            continue
        for kind, pattern, replacements in _rules(side):
            for found in re.finditer(pattern, line):
                for new in replacements(found[1]):
                    mutated = f"{line[: found.start(1)]}{new}{line[found.end(1) :]}"
                    if mutated != line and (number, mutated) not in seen:
                        seen.add((number, mutated))
                        yield Mutant(
                            "reset" if kind == "loop bound" and "// reset" in line else kind,
                            number + 1,
                            mutated.partition("//")[0].strip(),
                            "\n".join([*lines[:number], mutated, *lines[number + 1 :]]),
                        )
