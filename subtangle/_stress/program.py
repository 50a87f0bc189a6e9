"""A program, its allowance, and the outcome of a run.

The supervisor imports this module and has to stay small, so nothing here may import NumPy.
"""

import os
import subprocess
import sys
from typing import IO, Any, NamedTuple

MB = 1 << 20  # as Codeforces counts it
MOST_OUTPUT = MB  # A program that prints more is stopped.
JUDGE_STACK = 256 * MB
# Windows tells how much a process has committed, which is what the judge counts. Other systems tell
# only what is resident.
PEAK_IS_COMMITTED = sys.platform == "win32"


def allowed_stack(wanted: int) -> int:
    """As much of a stack as this system lets a process give its children."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_STACK)
        if most != resource.RLIM_INFINITY:
            return min(wanted, most)
    return wanted


class Program(NamedTuple):
    """A command, and all else that is needed to start it."""

    command: list[str]
    environment: dict[str, str]  # added to the user's
    folder: str | None = None  # where it runs, if not in the current folder
    stack: int | None = JUDGE_STACK  # None if the program was linked with the judge's stack
    unset: tuple[str, ...] = ()  # the user's variables that it does not get

    @property
    def whole_environment(self) -> dict[str, str]:
        kept = {name: value for name, value in os.environ.items() if name not in self.unset}
        return kept | self.environment

    def start(self, stdin: IO[bytes], **system_options: Any) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            self.command,
            bufsize=0,
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self.folder,
            env=self.whole_environment,
            **system_options,
        )


class Allowance(NamedTuple):
    """The time limit and the memory limit of one run."""

    seconds: float
    memory: int  # in bytes


class Outcome(NamedTuple):
    """What one run of a program did and used, before anything is judged."""

    status: int | None = 0  # None if it had to be stopped
    output: bytes = b""  # longer than MOST_OUTPUT if it was stopped for that
    stderr: bytes = b""  # only the end, if there is much
    cpu_seconds: float = 0  # of all its threads and processes
    wall_seconds: float = 0  # by the clock
    idle: bool = False  # whether it was stopped for waiting too long for something other than a CPU
    peak: int = 0  # the bytes of its largest process, or 0 if too few for the system to measure
    read_input: bool | None = True  # None if unknown: on some systems, mmap leaves no trace

    @property
    def seconds(self) -> float:
        """The time that counts. A busy machine adds clock time, and helper threads add CPU time."""
        return min(self.cpu_seconds, self.wall_seconds)
