"""The `Builder`, with which each language builds a source, and the `Build` that comes of it."""

import re
import shlex
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from subtangle._stress.environment import absolute_search_paths, variables_to_unset
from subtangle._stress.program import JUDGE_STACK, MB, Allowance, Program
from subtangle._stress.supervisor_client import Supervisor

_COMPILER_ALLOWANCE = Allowance(seconds=300, memory=4096 * MB)
_LONGEST_COMPLAINT = 200  # in characters
MOST_STATIC_SIZE = 2**31  # Ordinary 64-bit code can address only 2 GB of static data.
_TOO_LARGE_TO_LINK = (
    r"relocation truncated to fit|relocation \S+ out of range|(reference|ADRP) out of range"
    r"|failed to convert GOTPCREL|too much data|symbol too large|too large for field of 4"
)


class Tool(NamedTuple):
    """A compiler or an interpreter.

    `description` is what it has printed for its language's `probe`. These parts of it are used:

        C and C++    "Target: x86_64-linux-gnu", and "clang version" if it is Clang
        Rust         "host: x86_64-unknown-linux-gnu"
        Java         "java.home = /usr/lib/jvm/17"
        Python       "cpython at /usr/bin/python3", or "pypy at" and its path
        Go           its root folder and nothing else, or nothing if no go is found there

    It is empty for the interpreter of a #! line, unless that turns out to be a Python.
    """

    command: list[str]  # It begins with a full path.
    description: str


class Build(NamedTuple):
    """A solution that is ready to run, and what building it has shown."""

    program: Program
    # Shell commands that make the program and go to its folder, if $d names an empty one.
    recipe: tuple[str, ...] = ()
    static_size: int = 0  # the bytes that native code takes before it starts
    calls_freopen: bool = False
    is_sanitized: bool = False
    has_recursion_hook: bool = False  # as a source on PyPy has
    advice_if_slow: str | None = None
    is_too_large: bool = False  # It could not be linked, as it needs more than `static_size`.


# It stands in for a source whose static arrays the linker refused, and it is never run.
UNBUILDABLE = Build(Program([""], {}), static_size=MOST_STATIC_SIZE, is_too_large=True)


class CompileError(ValueError):
    """A tool has failed. `output` is what it printed, and `remark` is what we add to that."""

    def __init__(self, source: Path, output: str, remark: str | None = None) -> None:
        super().__init__(f"{source.name} does not compile")
        self.output = output
        self.remark = remark
        self._source = source

    def says(self, pattern: str) -> bool:
        """Whether the tool's own words match `pattern`.

        A compiler quotes the source, so a match that stands in the source too does not count.
        """
        source_text = self._source.read_text("utf-8", "replace")
        matches = (match.group() for match in re.finditer(pattern, self.output))
        return any(match not in source_text for match in matches)

    @property
    def is_about_static_size(self) -> bool:
        return self.says(_TOO_LARGE_TO_LINK)

    @property
    def in_one_line(self) -> str:
        """The start of the output, to be quoted inside a message."""
        return " ".join(self.output.split())[:_LONGEST_COMPLAINT]


class Builder:
    """Makes one build in a new folder under `scratch`, and notes each step in the build's recipe.

    Steps run in the user's folder at first, because relative paths in their settings lead from
    there. After `copy_source` or `make_folder`, they run in the build's folder.
    """

    def __init__(
        self,
        source: Path,
        find_tool: "Callable[[Builder], Tool]",
        memory_limit: int,
        supervisor: Supervisor,
        scratch: Path,
    ) -> None:
        self.source = source
        self.memory_limit = memory_limit  # in bytes, for the program
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self.environment: dict[str, str] = {}  # for every later step, and for the program
        self._supervisor = supervisor
        self._empty_input = self.folder.with_suffix(".in")
        self._empty_input.touch()
        self._unset = variables_to_unset()
        self._recipe = [shlex.join(["unset", *self._unset])] if self._unset else []
        self._working_folder: str | None = None  # None is the user's.
        self.tool = find_tool(self)

    def copy_source(self, name: str, skip: int = 0) -> None:
        """Copy the source into the build's folder as `name`, without its first `skip` bytes."""
        self._enter_folder()
        (self.folder / name).write_bytes(self.source.read_bytes()[skip:])
        reader = f"tail -c +{skip + 1}" if skip else "cat"
        self._recipe.append(f"{reader} {shlex.quote(str(self.source))} > {shlex.quote(name)}")

    def make_folder(self, name: str) -> None:
        self._enter_folder()
        (self.folder / name).mkdir()
        self._recipe.append(f"mkdir {shlex.quote(name)}")

    def compile(self, arguments: list[str], **extra_environment: str) -> None:
        """Run the tool with these arguments, as a step of the recipe."""
        command = [*self.tool.command, *arguments]
        self.output_of(command, folder=None, **extra_environment)
        assignments = [f"{name}={self._quoted(value)}" for name, value in extra_environment.items()]
        self._recipe.append(" ".join([*assignments, *map(self._quoted, command)]))

    def output_of(
        self, command: list[str], folder: str | None = None, **extra_environment: str
    ) -> str:
        """Run a command, in `folder` if one is named. If it fails, raise a CompileError."""
        defaults = {
            # A compiler that is stopped leaves its temporary files, so they go where we clean up.
            "TMPDIR": str(self.folder),
            # We read its messages, so they must be English. LC_ALL=C would also spoil file names.
            "LANGUAGE": "C",
        }
        environment = defaults | self.environment | extra_environment
        program = Program(command, environment, folder or self._working_folder, unset=self._unset)
        outcome = self._supervisor.run(program, self._empty_input, _COMPILER_ALLOWANCE)
        output = (outcome.output + outcome.stderr).decode(errors="replace")
        if outcome.status == 0:
            return output

        error = CompileError(self.source, output)
        if outcome.status is None:
            error.remark = (
                "The compiler was stopped: it took too much time or memory, or printed too much."
            )
        if error.says("(?i)no space left on device|quota exceeded"):
            raise OSError(
                "the compiler found a disk full; most of its files go to the temporary folder "
                f"{tempfile.gettempdir()}, and TMPDIR names another"
            )
        raise error

    def finish(
        self, command: list[str], stack: int | None = JUDGE_STACK, **extra_environment: str
    ) -> Build:
        """The build that `command` starts.

        It runs in the build's folder, so that the files that it writes are not left behind.
        """
        self._enter_folder()
        environment = absolute_search_paths() | self.environment | extra_environment
        program = Program(command, environment, self._working_folder, stack, self._unset)
        return Build(program, tuple(self._recipe))

    def _enter_folder(self) -> None:
        if self._working_folder is None:
            self._working_folder = str(self.folder)
            self._recipe.append('cd "$d"')

    def _quoted(self, word: str) -> str:
        """A word as the recipe has it, where the build's folder is called $d."""
        if word.startswith(str(self.folder)):
            return '"$d"' + word.removeprefix(str(self.folder))
        return shlex.quote(word)


def words_of(setting: str, origin: str) -> list[str]:
    """Split a setting that names a tool into a command. An error says that it came from `origin`.

    The setting may be one path with spaces in it, or several words such as "ccache g++".
    """
    if shutil.which(setting):
        return [setting]
    if sys.platform == "win32":  # A backslash there is part of a path, and not an escape.
        return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|\S)+', setting)]
    try:
        return shlex.split(setting)
    except ValueError as error:
        raise ValueError(f"cannot split {origin} into words: {str(error).lower()}") from error
