"""A program that never started gets no verdict, since none of the solution has run."""

import re

from subtangle._stress.diagnosis import LINES_SHOWN, with_notice
from subtangle._stress.languages import java
from subtangle._stress.program import Outcome, Program

# A program whose arrays are too large to load is at fault itself. So each (?!...) leaves out what
# that loader says of such a program.
_LOADER_GIVES_UP = re.compile(
    # glibc
    r": version `\S+' not found \(required by "
    r"|: error while loading shared libraries: (?!.*(zero-fill|map segment|allocate memory))"
    r"|: (symbol lookup|relocation) error: "
    # musl
    r"|^Error loading shared library (?!.*Out of memory)|^Error relocating "
    # macOS
    r"|^dyld(\[\d+\])?: (Symbol not found|Library not loaded): (?!/usr/lib/)"
)
# The loader of Windows prints nothing, and gives one of these exit statuses.
_WINDOWS_GIVES_UP = {
    0xC0000135: "a DLL that it needs was not found",
    0xC0000139: "a DLL that it needs lacks a function, as an old libstdc++-6.dll does",
}
_JVM_DOES_NOT_START = re.compile(
    r"^Error occurred during initialization of |^Error: Could not create the Java Virtual Machine"
)
_JVM_CANNOT_LOAD_A_FILE = re.compile(
    r"^Error: (Could not find or load main class|(Unable to access|Invalid or corrupt) jarfile) "
    r"|^no main manifest attribute, in "
    r"|^Error: could not open `"  # an @file
    r"|java\.lang\.UnsupportedClassVersionError: "  # The JVM is older than the compiler.
)


class NotStartedError(OSError):
    """`details` are lines to show after the message."""

    def __init__(self, reason: str, *details: str) -> None:
        super().__init__(f"the solution did not start, so it gets no verdict; {reason}")
        self.details = details


def check_that_it_started(program: Program, failed_run: Outcome) -> None:
    """Raise if the run never read its input, and the system's loader or the JVM gave up on it."""
    if failed_run.read_input:
        return
    if failed_run.status in _WINDOWS_GIVES_UP:
        raise NotStartedError(_WINDOWS_GIVES_UP[failed_run.status])

    lines = _lines_printed(failed_run)
    if complaints := list(filter(_LOADER_GIVES_UP.search, lines)):
        raise NotStartedError("the system's loader says:", *_quoted(complaints))
    if any(map(_JVM_DOES_NOT_START.search, lines)):
        advice = java.advice_on_our_options(program.environment, complaint="\n".join(lines))
        raise NotStartedError("the JVM says:", *_quoted(lines), *advice)
    if any(map(_JVM_CANNOT_LOAD_A_FILE.search, lines)):
        raise NotStartedError("the JVM says:", *_quoted(lines))


def _lines_printed(run: Outcome) -> list[str]:
    """Those of both streams, since a JVM refuses some options on standard output."""
    lines = b"\n".join([run.stderr, run.output]).decode(errors="replace").splitlines()
    return [line for line in lines if line and not re.match(java.NOTE_ON_OPTIONS, line)]


def _quoted(lines: list[str]) -> list[str]:
    shown = with_notice(lines[:LINES_SHOWN], lines)
    return [f"    {line}" for line in shown]
