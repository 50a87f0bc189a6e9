"""The files that the sanitizers write their reports to.

Standard error would not do, because a solution may redirect it or flood it.
"""

import re
from pathlib import Path
from typing import NamedTuple

from subtangle._stress.program import Program

_NAME = "sanitizer-log"  # Each process adds its id to this.
_ALLOCATED = re.compile(rb"(?m)^allocated: (\d+)\r?\n")  # as sanitizer_hooks.c writes it
# The copy that those hooks make of a report lists the sanitizer's own functions first.
_OWN_CALLERS = re.compile(
    rb"(?s) +#0 \S+ in __sanitizer_print_stack_trace.*? in __ubsan_handle_.*?\n"
)


class Log(NamedTuple):
    report: bytes = b""
    allocated: int | None = None  # the peak of the largest process, if it was counted


def with_log(program: Program) -> Program:
    """The same program, with its sanitizers told to write a log in its folder."""
    environment = dict(program.environment)
    for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS"):
        # The path is relative, because a full one might hold characters that an option cannot.
        environment[name] += f":log_path={_NAME}"
    return program._replace(environment=environment)


def take_log(program: Program) -> Log:
    """What the last run has written. The files are deleted, so that the next run starts afresh."""
    assert program.folder is not None
    text = b""
    for path in sorted(Path(program.folder).glob(f"{_NAME}.*")):
        text += path.read_bytes()
        path.unlink()
    peak = max(map(int, _ALLOCATED.findall(text)), default=None)
    report = _ALLOCATED.sub(b"", text)
    return Log(_OWN_CALLERS.sub(b"", report), peak)
