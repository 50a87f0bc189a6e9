"""Python is not built, but a source that it could not even read is refused as if it were."""

import os
import re
import shutil

from subtangle._stress.building import Build, Workshop
from subtangle._stress.program import command_line

# `compile` skips comments undecoded, but running a file that names no encoding needs all of UTF-8.
_CHECK = r"""
import re, sys
sys.tracebacklimit = 0
code = open(sys.argv[1], "rb").read()
compile(code, sys.argv[1], "exec")
if not re.match(br"\xef\xbb\xbf|(.*\n)?[ \t\f]*#.*coding[:=]", code):
    for number, line in enumerate(code.splitlines(), 1):
        if line.decode("utf-8", "replace").encode("utf-8") != line:
            sys.exit("line %d is not UTF-8; save the file as UTF-8" % number)
"""


def build(workshop: Workshop) -> Build:
    source = str(workshop.source)
    # -I imports none of the user's files.
    workshop.ask([*workshop.tool.words, "-I", "-c", _CHECK, source])
    return workshop.finish([*workshop.tool.words, "-B", source], {})  # -B writes no __pycache__.


def advice_on_limits(words: list[str], same_options: str) -> str | None:
    """If they run a source with CPython. In an environment of PyPy's, `python` links to that."""
    programs = (os.path.realpath(shutil.which(word) or word) for word in words[:-1])
    is_cpython = any(
        re.match(r"python[\d.]*(\.exe)?$", os.path.basename(p), re.I) for p in programs
    )
    if not (is_cpython and words[-1].lower().endswith(".py")):
        return None
    return (
        "This ran on CPython. Most Python submissions use PyPy, which is often much faster: "
        f"try {same_options} {command_line(['pypy3', words[-1]])}"
    )
