"""What a solution's standard error says about its failure."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

_LINES_SHOWN = 8

# The first line of each kind of report, with the kind of fault as its group.
_SANITIZER_REPORT = re.compile(
    # UBSan. Any program may log such a line, so its list of callers must follow.
    r":\d+(?::\d+)?: runtime error: (.+)$(?=(?:\n.*){0,8}\n +#0 0x)"
    r"|: (Assertion '.+' failed)"  # libstdc++. C's own assert starts its quote with a backtick.
    r"|:\d+: (?:libc\+\+ Hardening )?(assertion .+ failed: .+)"  # libc++
    r"|==\d+== ?ERROR: AddressSanitizer: (.+?)(?: on | \(|:|$)",
    re.MULTILINE,
)
_TRAP = "a trap, such as a failed check in the standard library"
_SIGNALS = {"ABRT": "abort", "ILL": _TRAP, "TRAP": _TRAP}


class Symptoms(NamedTuple):
    """How a language's failures show in standard error, as regular expressions if they do."""

    sanitizers: bool = False  # whether it can have their reports
    cause_first: str = ""  # the start of a report that names the cause before the callers
    dead_thread: str = ""  # an exception that ends its thread, but need not end the program
    full_heap: str = ""
    heap_name: str = ""  # no pattern, but what a report calls that heap
    missing_file: str = ""
    noise: str = ""  # lines that the runtime always writes


def any_of(each: Sequence[Symptoms]) -> Symptoms:
    """For a program whose language is not known."""
    sanitizers, *patterns = zip(*each, strict=True)
    return Symptoms(any(sanitizers), *("|".join(filter(None, kind)) for kind in patterns))


class Fault(NamedTuple):
    """What a sanitizer found."""

    kind: str
    place: str | None  # such as solution.cpp:12

    def __str__(self) -> str:
        return f"{self.kind}, at {self.place}" if self.place else self.kind


class Diagnosis:
    """A solution may log megabytes, so nothing is searched for until it is asked for."""

    def __init__(self, errors: bytes, symptoms: Symptoms, source: Path | None = None) -> None:
        self._text = errors.decode(errors="replace").replace("\r\n", "\n")
        self._symptoms, self._source = symptoms, source

    @property
    def thread_died(self) -> bool:
        return bool(self._find(self._symptoms.dead_thread))

    @property
    def full_heap(self) -> str:
        """The name of the heap that ran out, if one did."""
        return self._symptoms.heap_name if self._find(self._symptoms.full_heap) else ""

    @property
    def file_was_missing(self) -> bool:
        return bool(self._find(self._symptoms.missing_file))

    @property
    def fault(self) -> Fault | None:
        if not (report := self._sanitizer_report()):
            return None
        kind = next(filter(None, report.groups()))
        # The innermost frames are often the library's. The first that is the user's is the place.
        name = re.escape(self._source.name) if self._source else r"[^\s/\\]+\.(?:c|cc|cpp|cxx)"
        place = re.search(rf"(?m)(?:^|[ /\\])({name}:[1-9]\d*)", self._from_line_of(report))
        return Fault(_SIGNALS.get(kind, kind), place[1] if place else None)

    @property
    def stack_overflowed(self) -> bool:
        return (fault := self.fault) is not None and fault.kind == "stack-overflow"

    def key_lines(self) -> list[str]:
        """The first lines of a report that starts with its cause, or else the last lines."""
        if cause := self._sanitizer_report() or self._find(self._symptoms.cause_first):
            return self._from_line_of(cause).splitlines()[:_LINES_SHOWN]
        lines = self._text.splitlines()[-2 * _LINES_SHOWN :]
        noise = self._symptoms.noise
        return [line for line in lines if not (noise and re.match(noise, line))][-_LINES_SHOWN:]

    def _sanitizer_report(self) -> re.Match[str] | None:
        return _SANITIZER_REPORT.search(self._text) if self._symptoms.sanitizers else None

    def _find(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self._text, re.MULTILINE) if pattern else None

    def _from_line_of(self, found: re.Match[str]) -> str:
        return self._text[self._text.rfind("\n", 0, found.start()) + 1 :]
