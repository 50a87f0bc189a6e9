"""What Java needs beyond its row in the table of languages."""

import os
import re
from pathlib import Path

from subtangle._stress.run import MB

_OPTION_VARIABLES = ("JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS")
_COMMENT_OR_LITERAL = r'''(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\])*"|'(\\.|[^'\\])*[']'''
_PUBLIC_CLASS = r"\bpublic\s+(?:\w+\s+)*?(?:class|enum|interface|record)\s+([\w$]+)"


def judge_options(command: list[str], memory: int) -> dict[str, str]:
    """The judge's settings, as the environment of any JVM that the command starts.

    By default the JVM sizes its heap from the machine's memory, and a right solution can pass the
    limit with garbage alone. The user's own heap or collector stays, as the two would conflict.
    """
    chosen = " ".join([*command, *(os.environ.get(name, "") for name in _OPTION_VARIABLES)])
    options = ["-Xss64M", "-DONLINE_JUDGE=true"]
    if not re.search(r"-XX:\+Use\w+GC\b", chosen):
        options += ["-XX:+UseSerialGC", "-XX:NewRatio=5"]
    if not re.search(r"-Xm[sx]\d", chosen):
        options += ["-Xms8M", f"-Xmx{max(8, memory // MB)}M"]
    options += os.environ.get("JDK_JAVA_OPTIONS", "").split(" ")
    return {"JDK_JAVA_OPTIONS": " ".join(options).strip()}


def public_class(source: bytes) -> str:
    """The name that javac wants the file to have. Without a public top-level class, any will do."""
    code = re.sub(_COMMENT_OR_LITERAL, " ", source.decode(errors="replace"))
    for found in re.finditer(_PUBLIC_CLASS, code):
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start()):
            return found[1]
    return "Main"


def main_class(classes: Path, preferred: str) -> str:
    """The full name of a compiled class that has a `main`."""
    for path in sorted(classes.rglob("*.class"), key=lambda path: (path.stem != preferred, path)):
        # A class file lists each name as the byte 1, a two-byte length, and the name.
        if b"\x01\x00\x04main" in path.read_bytes():
            return ".".join(path.relative_to(classes).with_suffix("").parts)
    raise OSError("the Java source has no class with a main method")
