"""What a solution's standard error, and the sanitizers' log, say about its failure."""

import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

_LINES_SHOWN = 8

# The first line of each kind of report, with the kind of fault as its group.
_SANITIZER_REPORT = re.compile(
    # UBSan. Any program may log such a line, so its list of callers must follow.
    r":\d+(?::\d+)?: runtime error: (.+)$(?=(?:\n.*){0,8}\n +#\d+ 0x)"
    r"|==\d+== ?ERROR: AddressSanitizer: (.+?)(?: on | \(|:|$)",
    re.MULTILINE,
)
# Neither of these two is undefined behaviour. The groups of the first multiply to the size.
_REFUSED_REQUEST = re.compile(
    r"ERROR: AddressSanitizer: (?:(?:requested allocation size|.* trying to allocate) (0x\w+)"
    r"|\w+ parameters overflow: count \* size \((-?\d+) \* (-?\d+)\))"
)
# An unset int and an unset unsigned, as GCC and Clang fill them, and with a margin, as in n + 5.
_JUNK = [n + more for n in (-0x1010102, -0x55555556, 0xFEFEFEFE, 0xAAAAAAAA) for more in range(11)]
_SANITIZER_LACKS_MEMORY = re.compile(
    r"Sanitizer:? (.*out of memory|failed to allocate)|ERROR: Failed to mmap"
)
# A solution's own assertions may read alike, so the line must name the library or its folder.
_LIBRARY_CHECK = re.compile(
    r"[/\\]c\+\+[/\\].*: (Assertion '.+' failed)"  # libstdc++
    r"|(?:[/\\]c\+\+[/\\].*:\d+: |libc\+\+ Hardening )(assertion .+ failed: .+)"  # libc++
)
# The functions through which the library aborts, for when its message went elsewhere.
_LIBRARY_ABORT = r"__glibcxx_assert_fail|__replacement_assert|__libcpp_verbose_abort|__gnu_debug::"
_FAILED_CHECK = "a failed check in the standard library"
_TRAP, _ABORT = f"a trap, such as {_FAILED_CHECK}", "abort"
_SIGNALS = {"ABRT": _ABORT, "ILL": _TRAP, "TRAP": _TRAP}


class Symptoms(NamedTuple):
    """How a language's failures show in standard error, as regular expressions if they do."""

    sanitizers: bool = False  # whether it can have their reports
    cause_first: str = ""  # the start of a report that names the cause before the callers
    dead_thread: str = ""  # an exception that ends its thread, but need not end the program
    out_of_memory: str = ""  # an error that says that a request for memory was refused
    missing_file: str = ""
    noise: str = ""  # lines that the runtime always writes


def any_of(languages: Sequence[Symptoms]) -> Symptoms:
    """For a program whose language is not known."""
    return Symptoms(
        sanitizers=any(each.sanitizers for each in languages),
        cause_first=_either(each.cause_first for each in languages),
        dead_thread=_either(each.dead_thread for each in languages),
        out_of_memory=_either(each.out_of_memory for each in languages),
        missing_file=_either(each.missing_file for each in languages),
        noise=_either(each.noise for each in languages),
    )


def _either(patterns: Iterable[str]) -> str:
    return "|".join(pattern for pattern in patterns if pattern)


class Fault(NamedTuple):
    """What a sanitizer found."""

    kind: str
    place: str | None  # such as solution.cpp:12

    @property
    def is_undefined(self) -> bool:
        """The solution's own assert aborts too, as does an exception that nothing catches."""
        return self.kind != _ABORT

    def __str__(self) -> str:
        return f"{self.kind}, at {self.place}" if self.place else self.kind


class Diagnosis:
    """A solution may log megabytes, so nothing is searched for until it is asked for."""

    def __init__(
        self, errors: bytes, symptoms: Symptoms, source: Path | None = None, log: bytes = b""
    ) -> None:
        self._errors, self._log = (
            text.decode(errors="replace").replace("\r\n", "\n") for text in (errors, log)
        )
        self._symptoms, self._source = symptoms, source

    @property
    def thread_died(self) -> bool:
        return bool(self._find(self._symptoms.dead_thread))

    @property
    def memory_ran_out(self) -> bool:
        return bool(self._find(self._symptoms.out_of_memory))

    @property
    def java_heap_ran_out(self) -> bool:
        found = self._find(self._symptoms.out_of_memory)
        return found is not None and "Java" in found[0]

    @property
    def refused_request(self) -> int:
        """The bytes that the solution asked for and AddressSanitizer would not give, or else 0."""
        sizes = self._factors_of_refused_request() or [0]
        # A size that is negative, or a multiple of an unset variable, is a fault and no request.
        is_junk = any(not 0 <= size < 2**63 or size % junk == 0 for size in sizes for junk in _JUNK)
        return 0 if is_junk else math.prod(sizes)

    @property
    def refused_over_2_gb(self) -> bool:
        """Whether AddressSanitizer refused so large a request, whether its size is junk or not."""
        factors = self._factors_of_refused_request()
        as_size_t = [factor % 2**64 for factor in factors]
        return math.prod(as_size_t) > 2**31

    @property
    def sanitizer_lacked_memory(self) -> bool:
        if not self._symptoms.sanitizers:
            return False
        # A report takes memory too, so it may die having written only the rule above one.
        died_reporting = self._log.endswith("=====\n") or "Sanitizer: nested bug" in self._errors
        has_said_so = any(map(_SANITIZER_LACKS_MEMORY.search, (self._log, self._errors)))
        return has_said_so or (died_reporting and not self._report())

    @property
    def file_was_missing(self) -> bool:
        return bool(self._find(self._symptoms.missing_file))

    @property
    def is_logged(self) -> bool:
        """Whether the sanitizers' log has a report, which no solution can have printed."""
        return bool(_SANITIZER_REPORT.search(self._log))

    @property
    def fault(self) -> Fault | None:
        if not (report := self._report()) or self.refused_request or self.sanitizer_lacked_memory:
            return None
        first = _LIBRARY_CHECK.search(report) or _SANITIZER_REPORT.search(report)
        assert first is not None
        kind = next(filter(None, first.groups()))
        if kind == "ABRT" and re.search(_LIBRARY_ABORT, report):
            kind = _FAILED_CHECK
        # The innermost frames are often the library's. The first that is the user's is the place.
        name = re.escape(self._source.name) if self._source else r"[^\s/\\]+\.(?:c|cc|cpp|cxx)"
        place = re.search(rf"(?m)(?:^|[ /\\])({name}:[1-9]\d*)", report)
        return Fault(_SIGNALS.get(kind, kind), place[1] if place else None)

    @property
    def stack_overflowed(self) -> bool:
        return (fault := self.fault) is not None and fault.kind == "stack-overflow"

    def key_lines(self) -> list[str]:
        """The first lines of a report that starts with its cause, or else the last lines."""
        if report := self._report():
            lines = report.splitlines()
            shown = lines[:_LINES_SHOWN]
        else:
            noise, cause = self._symptoms.noise, self._find(self._symptoms.cause_first)
            lines = [x for x in self._errors.splitlines() if not (noise and re.match(noise, x))]
            shown = _from_line_of(cause).splitlines()[:_LINES_SHOWN] or lines[-_LINES_SHOWN:]
        return shown if len(shown) >= len(lines) else [*shown, "(The other lines are left out.)"]

    def _factors_of_refused_request(self) -> list[int]:
        """Its size, or the two arguments of calloc, or nothing if no request was refused."""
        refusal = _REFUSED_REQUEST.search(self._report())
        return [int(number, base=0) for number in refusal.groups() if number] if refusal else []

    def _report(self) -> str:
        """The line of a failed check in the library, and then a sanitizer's report, if any."""
        if not self._symptoms.sanitizers:
            return ""
        check = _from_line_of(_LIBRARY_CHECK.search(self._errors)).splitlines(keepends=True)[:1]
        found = _SANITIZER_REPORT.search(self._log) or _SANITIZER_REPORT.search(self._errors)
        return "".join(check) + _from_line_of(found)

    def _find(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self._errors, re.MULTILINE) if pattern else None


def _from_line_of(found: re.Match[str] | None) -> str:
    return found.string[found.string.rfind("\n", 0, found.start()) + 1 :] if found else ""
