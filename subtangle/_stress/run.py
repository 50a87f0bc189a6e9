"""What a run takes and what it gives. The supervisor imports this, so it needs no NumPy."""

import os
import subprocess
import sys
from typing import IO, Any, NamedTuple

MB = 1 << 20  # as Codeforces counts it
MOST_OUTPUT = MB
JUDGE_STACK = 256 * MB


def allowed_stack(wanted: int) -> int:
    """As much of a stack as this system lets a process give its children."""
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_STACK)
        if most != resource.RLIM_INFINITY:
            return min(wanted, most)
    return wanted


class Program(NamedTuple):
    command: list[str]
    environment: dict[str, str]  # added to the user's
    folder: str | None = None  # where it runs, if not in the current folder
    stack: int = JUDGE_STACK

    def start(self, source: IO[bytes], **system_options: Any) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            self.command,
            bufsize=0,
            stdin=source,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self.folder,
            env=os.environ | self.environment,
            **system_options,
        )


class Allowance(NamedTuple):
    seconds: float  # by the wall clock
    memory: int  # resident bytes


class Outcome(NamedTuple):
    status: int | None  # None if it had to be stopped
    output: bytes  # longer than MOST_OUTPUT if it was stopped for that
    errors: bytes  # the end of its standard error
    seconds: float
    peak: int  # the resident bytes of its largest process, or 0 if too few to measure
    read_input: bool
