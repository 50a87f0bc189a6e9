"""What a solution's standard error says about its failure."""

import re
from pathlib import Path
from typing import NamedTuple

_LINES_SHOWN = 8

# The first line of each kind of report, with the kind of fault as its group.
_SANITIZER_REPORT = re.compile(
    r":\d+(?::\d+)?: runtime error: (.+)"  # UBSan
    r"|: (Assertion '.+' failed)"  # libstdc++. C's own assert starts its quote with a backtick.
    r"|:\d+: (?:libc\+\+ Hardening )?(assertion .+ failed: .+)"  # libc++
    r"|==\d+== ?ERROR: AddressSanitizer: (.+?)(?: on | \(|:|$)",
    re.MULTILINE,
)
# Java and Rust, like the sanitizers, name the cause first and the callers after it.
_CAUSE_FIRST = re.compile(r"Exception in thread \"|thread '.*'.* panicked at")
_JAVA_BANNER = re.compile(r"(?m)^(NOTE: )?Picked up \w*JAVA\w*OPTIONS: .*\n")


class Fault(NamedTuple):
    """What a sanitizer found."""

    kind: str
    place: str | None  # such as solution.cpp:12

    def __str__(self) -> str:
        return f"{self.kind}, at {self.place}" if self.place else self.kind


def fault_in(errors: bytes, source: Path | None = None) -> Fault | None:
    text = _text_of(errors)
    report = _SANITIZER_REPORT.search(text)
    if not report:
        return None
    kind = next(filter(None, report.groups()))
    # The innermost frames are often the library's. The first that is the user's is the place.
    name = re.escape(source.name) if source else r"[^\s/\\]+\.(?:c|cc|cpp|cxx)"
    place = re.search(
        rf"(?m)(?:^|[ /\\])({name}:[1-9]\d*)", text[_line_start(text, report.start()) :]
    )
    return Fault("abort" if kind == "ABRT" else kind, place[1] if place else None)


def telling_lines(errors: bytes) -> list[str]:
    """The first lines of a report that starts with its cause, or else the last lines."""
    text = _text_of(errors)
    if report := _SANITIZER_REPORT.search(text) or _CAUSE_FIRST.search(text):
        return text[_line_start(text, report.start()) :].splitlines()[:_LINES_SHOWN]
    return text.splitlines()[-_LINES_SHOWN:]


def java_heap_was_full(errors: bytes) -> bool:
    return b"java.lang.OutOfMemoryError: Java heap space" in errors


def _text_of(errors: bytes) -> str:
    return _JAVA_BANNER.sub("", errors.decode(errors="replace").replace("\r\n", "\n"))


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1
