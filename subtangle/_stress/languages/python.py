"""Python is not built, but a source that it could not even read is refused as if it were."""

import os
import re
from contextlib import suppress

from subtangle._stress.building import Build, CompileError, Tool, Workshop

# -I imports none of the user's files.
PROBE = (
    "-I",
    "-c",
    "import os, sys; os.write(1, os.fsencode('\\n%s at %s\\n' % (sys.implementation.name, "
    "sys.executable)))",
)
_ANSWER = re.compile(r"(?m)^(\w+) at (.*?)\r?$")
# `compile` skips comments undecoded, but running the file decodes all of it.
_CHECK = """
import importlib.util, sys
sys.tracebacklimit = 0
code = open(sys.argv[1], "rb").read()
compile(code, sys.argv[1], "exec")
try:
    importlib.util.decode_source(code)
except (SyntaxError, UnicodeError) as error:
    sys.exit("%s; save the file as UTF-8" % error)
"""
_TRY_PYPY = (
    "This ran on CPython, and the judge also offers PyPy, which is often much faster. To try that, "
    "run the same command with SUBTANGLE_PYTHON=pypy3 in the environment."
)


def pinned(tool: Tool, workshop: Workshop) -> Tool | None:
    """A wrapper may add settings, so it is kept unless it starts another Python in our folder."""
    if not (answer := _ANSWER.search(tool.description)):
        return None
    with suppress(CompileError):
        if answer[0] in workshop.ask([*tool.words, *PROBE], str(workshop.folder)):
            return tool
    # In "uv run python -X utf8", only the words after the interpreter's name are its options.
    names = [at for at, word in enumerate(tool.words) if re.match("py", os.path.basename(word))]
    options = tool.words[names[-1] + 1 :] if names else []
    return tool._replace(words=[answer[2], *options])


def build(workshop: Workshop) -> Build:
    tool, source = workshop.tool, str(workshop.source)
    workshop.ask([*tool.words, "-I", "-c", _CHECK, source])
    build = workshop.finish([*tool.words, "-B", source], {})  # -B writes no __pycache__.
    is_cpython = "\ncpython at " in tool.description
    return build._replace(advice_if_slow=_TRY_PYPY if is_cpython else None)
