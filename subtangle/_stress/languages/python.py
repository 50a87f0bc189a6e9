"""Python is not built, but a source that it could not even read is refused as if it were."""

import os
import re
from contextlib import suppress

from subtangle._stress.building import Build, CompileError, Tool, Workshop

# It has no % and no line end, which a .bat file that stands in for Python would not pass on.
_DESCRIBE = (
    "-Bc",  # Without -B, here and below, Python may write __pycache__ among the user's files.
    "import os, sys; "
    "name = sys.subversion[0].lower() if bytes is str else sys.implementation.name; "
    "os.write(1, getattr(os, 'fsencode', str)('\\n' + name + ' at ' + sys.executable + '\\n'))",
)
PROBE = ("-I", *_DESCRIBE)  # Python 2 refuses -I, so it is used only if a #! line asks for it.
_ANSWER = re.compile(r"(?m)^(\w+) at (.*?)\r?$")
# `compile` skips comments undecoded, but running the file decodes all of it.
_CHECK = """
import sys
sys.tracebacklimit = 0
with open(sys.argv[1], "rb") as file:
    code = file.read()
compile(code, sys.argv[1], "exec")
if bytes is not str:
    import importlib.util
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
        if answer[0] in workshop.ask([*tool.words, *_DESCRIBE], str(workshop.folder)):
            return tool
    # In "env A=1 uv run python -X utf8", the user's settings are A=1 and what follows "python".
    names = [at for at, word in enumerate(tool.words) if _is_a_python(word)]
    options = tool.words[names[-1] + 1 :] if names else []
    settings = [word for word in tool.words if re.match(r"\w+=", word) and word not in options]
    return tool._replace(words=[*(["env", *settings] if settings else []), answer[2], *options])


def behind(words: list[str], workshop: Workshop) -> Tool | None:
    """The Python of any version that these words start, if they take Python's own options."""
    if any(map(_is_a_python, words)):  # Another program might do anything with the probe.
        with suppress(CompileError):
            return pinned(Tool(words, workshop.ask([*words, *_DESCRIBE])), workshop)
    return None


def _is_a_python(word: str) -> bool:
    return os.path.basename(word).startswith("py")


def build(workshop: Workshop) -> Build:
    tool, source, check = workshop.tool, str(workshop.source), workshop.folder / "check.py"
    check.write_text(_CHECK)
    workshop.ask([*tool.words, "-BE", str(check), source])  # -E imports none of the user's files.
    build = workshop.finish([*tool.words, "-B", source], {})
    is_cpython = "\ncpython at " in tool.description
    return build._replace(advice_if_slow=_TRY_PYPY if is_cpython else None)
