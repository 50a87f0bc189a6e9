"""What a language is given to build a source with, and what it gives back."""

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
LEAST_UNBUILDABLE_SIZE = 2**31  # Ordinary 64-bit code can address only 2 GB of static data.
_TOO_LARGE_TO_LINK = (
    r"relocation truncated to fit|relocation \S+ out of range|(reference|ADRP) out of range"
    r"|failed to convert GOTPCREL|too much data|symbol too large|too large for field of 4"
)


class Tool(NamedTuple):
    """A compiler or an interpreter."""

    words: list[str]  # the command that starts it, beginning with a full path
    description: str  # what it says of itself, such as the system that it builds for


class Build(NamedTuple):
    program: Program
    # Shell commands that make the program and go to its folder, if $d names an empty one.
    recipe: tuple[str, ...] = ()
    static_size: int = 0  # the bytes that native code takes before it starts
    calls_freopen: bool = False
    is_sanitized: bool = False
    advice_if_slow: str | None = None
    is_too_large: bool = False  # It could not be linked, as it needs more than `static_size`.


class CompileError(ValueError):
    """`output` is the tool's own, and `remark` is ours."""

    def __init__(self, source: Path, output: str, remark: str | None = None) -> None:
        super().__init__(f"{source.name} does not compile")
        self.output, self.remark, self._source = output, remark, source

    def says(self, pattern: str) -> bool:
        """A compiler quotes the source, so words that stand there too are not taken for its own."""
        text = self._source.read_text("utf-8", "replace")
        return any(found[0] not in text for found in re.finditer(pattern, self.output))

    @property
    def is_about_static_size(self) -> bool:
        return self.says(_TOO_LARGE_TO_LINK)


class Workshop:
    """One build, in a new folder under `scratch`."""

    def __init__(
        self,
        source: Path,
        find_tool: "Callable[[Workshop], Tool]",
        memory: int,
        supervisor: Supervisor,
        scratch: Path,
    ) -> None:
        self.source, self.memory, self._supervisor = source, memory, supervisor
        self.folder = Path(tempfile.mkdtemp(dir=scratch))
        self._no_input = self.folder.with_suffix(".in")
        self._no_input.touch()
        self._unset = variables_to_unset()
        self._recipe = [shlex.join(["unset", *self._unset])] if self._unset else []
        # Steps run in the user's folder at first, where the relative paths of their settings lead.
        self._place: str | None = None
        self.settings: dict[str, str] = {}  # for every later step, and for the program
        self.tool = find_tool(self)

    def enter_folder(self) -> None:
        if self._place is None:
            self._place = str(self.folder)
            self._recipe.append('cd "$d"')

    def copy_source(self, name: str, skip: int = 0) -> None:
        """For a compiler that minds the file's name. It leaves out the first `skip` bytes."""
        self.enter_folder()
        (self.folder / name).write_bytes(self.source.read_bytes()[skip:])
        reader = f"tail -c +{skip + 1}" if skip else "cat"
        self._recipe.append(f"{reader} {shlex.quote(str(self.source))} > {shlex.quote(name)}")

    def make_folder(self, name: str) -> None:
        self.enter_folder()
        (self.folder / name).mkdir()
        self._recipe.append(f"mkdir {shlex.quote(name)}")

    def compile(self, arguments: list[str], **settings: str) -> None:
        """Run the tool, as a step of the recipe. `settings` are added to its environment."""

        def quoted(word: str) -> str:
            own = str(self.folder)
            return '"$d"' + word.removeprefix(own) if word.startswith(own) else shlex.quote(word)

        command = [*self.tool.words, *arguments]
        self.ask(command, None, **settings)
        prefix = [f"{name}={quoted(value)}" for name, value in settings.items()]
        self._recipe.append(" ".join([*prefix, *map(quoted, command)]))

    def ask(self, command: list[str], folder: str | None = None, **settings: str) -> str:
        """What a command prints. If it fails, that is the output of a CompileError."""
        # A compiler that is stopped leaves its temporary files, so they go where we clean up.
        # We read its messages, so they must be English. LC_ALL=C would also spoil file names.
        settings = {"TMPDIR": str(self.folder), "LANGUAGE": "C", **self.settings, **settings}
        program = Program(command, settings, folder or self._place, unset=self._unset)
        outcome = self._supervisor.run(program, self._no_input, _COMPILER_ALLOWANCE)
        output = (outcome.output + outcome.errors).decode(errors="replace")
        if outcome.status == 0:
            return output
        stopped = "The compiler was stopped: it took too much time or memory, or printed too much."
        error = CompileError(self.source, output, stopped if outcome.status is None else None)
        if error.says("(?i)no space left on device|quota exceeded"):
            raise OSError(
                "the compiler found a disk full; most of its files go to the temporary folder "
                f"{tempfile.gettempdir()}, and TMPDIR names another"
            )
        raise error

    def finish(
        self, command: list[str], settings: dict[str, str], stack: int | None = JUDGE_STACK
    ) -> Build:
        """The program runs in the build's folder, so that what it writes is not left behind."""
        self.enter_folder()
        settings = absolute_search_paths() | self.settings | settings
        program = Program(command, settings, self._place, stack, self._unset)
        return Build(program, tuple(self._recipe))


def words_of(setting: str, origin: str) -> list[str]:
    """It may be a path with spaces, or several words such as "ccache g++"."""
    if shutil.which(setting):
        return [setting]
    if sys.platform == "win32":  # A backslash there is part of a path, and not an escape.
        return [word.replace('"', "") for word in re.findall(r'(?:"[^"]*"|\S)+', setting)]
    try:
        return shlex.split(setting)
    except ValueError as error:
        raise ValueError(f"cannot split {origin} into words: {str(error).lower()}") from error
