"""Python is not built, but a source that it could not even read is refused as if it were."""

import os
import re

from subtangle._stress.building import Build, Builder, CompileError, Tool
from subtangle._stress.recursion_limit import write_hook

# The two programs below also run under Python 2, which they know by `bytes is str`.

# This prints a line such as "cpython at /usr/bin/python3". The program's own text has no % and no
# line end, because a .bat file that stands in for Python would not pass those on.
_DESCRIBE = (
    "-Bc",  # Without -B, here and below, Python may write __pycache__ among the user's files.
    "import os, sys; "
    "is_python_2 = bytes is str; "
    "name = sys.subversion[0].lower() if is_python_2 else sys.implementation.name; "
    "line = '\\n' + name + ' at ' + sys.executable + '\\n'; "
    "os.write(1, line if is_python_2 else os.fsencode(line))",
)
PROBE = ("-I", *_DESCRIBE)  # Python 2 refuses -I, so it is used only if a #! line asks for it.
_DESCRIPTION = re.compile(r"(?m)^\w+ at (?P<executable>.*?)\r?$")

# This fails if Python cannot read the source. `compile` is not enough for that: it skips comments
# without decoding them, but running the file decodes all of it.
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


def pinned(tool: Tool, builder: Builder) -> Tool | None:
    """A command that starts the same Python in the build's folder as `tool` did in the user's.

    If `tool` itself starts the same one in both folders, it is kept, since it may be a wrapper that
    adds settings. None means that `tool` is no Python.
    """
    description = _DESCRIPTION.search(tool.description)
    if not description:
        return None
    try:
        in_our_folder = builder.output_of([*tool.command, *_DESCRIBE], str(builder.folder))
    except CompileError:
        in_our_folder = ""
    if description.group() in in_our_folder:
        return tool
    return tool._replace(command=_without_the_wrapper(tool.command, description["executable"]))


def _without_the_wrapper(command: list[str], executable: str) -> list[str]:
    """A command that starts `executable` directly, with the user's variables and options.

    In "env A=1 uv run python -X utf8", those are A=1 and what follows "python".
    """
    pythons = [index for index, word in enumerate(command) if _may_be_a_python(word)]
    options = command[pythons[-1] + 1 :] if pythons else []
    variables = [word for word in command if re.match(r"\w+=", word) and word not in options]
    if variables:
        return ["env", *variables, executable, *options]
    return [executable, *options]


def started_by(command: list[str], builder: Builder) -> Tool | None:
    """The Python of any version that a command starts, if it takes Python's own options."""
    if not any(map(_may_be_a_python, command)):  # Another program might do anything with a probe.
        return None
    try:
        description = builder.output_of([*command, *_DESCRIBE])
    except CompileError:
        return None
    return pinned(Tool(command, description), builder)


def _may_be_a_python(word: str) -> bool:
    """Whether it is named like python3 or pypy, or like a launcher such as py or pyenv."""
    return os.path.basename(word).startswith("py")


def build(builder: Builder) -> Build:
    python = builder.tool.command
    source = str(builder.source)
    check = builder.folder / "check.py"
    check.write_text(_CHECK)
    # With -E the check ignores PYTHONPATH, and so imports none of the user's files.
    builder.output_of([*python, "-BE", str(check), source])
    build = builder.finish([*python, "-B", source])
    if "\ncpython at " in builder.tool.description:
        return build._replace(advice_if_slow=_TRY_PYPY)
    if "\npypy at " in builder.tool.description:
        write_hook(builder.folder)
        return build._replace(has_recursion_hook=True)
    return build
