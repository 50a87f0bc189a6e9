"""What a solution's standard error, and the sanitizers' log, say about its failure."""

import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

LINES_SHOWN = 8

# The first line of each sanitizer's report. The group that matches is the kind of fault.
_SANITIZER_REPORT = re.compile(
    # Any program may log a line like UBSan's, so its list of callers must follow within 9 lines.
    r":\d+(?::\d+)?: runtime error: (?P<ubsan>.+)$(?=(?:\n.*){0,8}\n +#\d+ 0x)"
    r"|==\d+== ?ERROR: AddressSanitizer: (?P<asan>.+?)(?: on | \(|:|$)",
    re.MULTILINE,
)
# AddressSanitizer would not give a block. Its size is the product of the groups that match: one
# number, or the two arguments of calloc.
_REFUSED_REQUEST = re.compile(
    r"ERROR: AddressSanitizer: (?:(?:requested allocation size|.* trying to allocate) (0x\w+)"
    r"|\w+ parameters overflow: count \* size \((-?\d+) \* (-?\d+)\))"
)
# What the sanitized build puts into a local variable that is not set.
_UNSET_VALUES = (
    -0x1010102,  # an int under GCC
    -0x55555556,  # an int under Clang
    0xFEFEFEFE,  # an unsigned under GCC
    0xAAAAAAAA,  # an unsigned under Clang
)
_GREATEST_MARGIN = 10  # A size is often a variable plus a little, as in n + 5.
_JUNK = [value + margin for value in _UNSET_VALUES for margin in range(_GREATEST_MARGIN + 1)]
_SANITIZER_LACKS_MEMORY = re.compile(
    r"Sanitizer:? (.*out of memory|failed to allocate)|ERROR: Failed to mmap"
)
# A solution's own assertions may read alike, so the line must name the library or its folder.
_LIBRARY_CHECK = re.compile(
    r"[/\\]c\+\+[/\\].*: (?P<libstdcxx>Assertion '.+' failed)"
    r"|(?:[/\\]c\+\+[/\\].*:\d+: |libc\+\+ Hardening )(?P<libcxx>assertion .+ failed: .+)"
)
# The functions through which the library aborts, for when its message went elsewhere.
_LIBRARY_ABORT = r"__glibcxx_assert_fail|__replacement_assert|__libcpp_verbose_abort|__gnu_debug::"
_FAILED_CHECK = "a failed check in the standard library"
_TRAP = f"a trap, such as {_FAILED_CHECK}"
_ABORT = "abort"
_WORDS_FOR_SIGNALS = {"ABRT": _ABORT, "ILL": _TRAP, "TRAP": _TRAP}
_ANY_SOURCE_NAME = r"[^\s/\\]+\.(?:c|cc|cpp|cxx)"


class Symptoms(NamedTuple):
    """How a language's failures show in standard error. Each string is a pattern, or is empty."""

    sanitizers: bool = False  # whether a sanitizer's report can appear
    cause_first: str = ""  # the start of a report that names the cause before the callers
    dead_thread: str = ""  # an exception that ends its thread, but need not end the program
    out_of_memory: str = ""  # an error that says that a request for memory was refused
    missing_file: str = ""  # an error that says that a file could not be found
    noise: str = ""  # lines that the runtime always writes


def any_of(languages: Sequence[Symptoms]) -> Symptoms:
    """The symptoms of all these languages together, for a program that may be in any of them."""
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
        """Whether it is undefined behaviour.

        An abort is not, since a failed assert or an exception that nothing catches ends in one.
        """
        return self.kind != _ABORT

    def __str__(self) -> str:
        return f"{self.kind}, at {self.place}" if self.place else self.kind


class Diagnosis:
    """Answers questions about one run's standard error and the sanitizers' log.

    A solution may write megabytes, so nothing is searched for until it is asked for.
    """

    def __init__(
        self, stderr: bytes, symptoms: Symptoms, source: Path | None = None, log: bytes = b""
    ) -> None:
        self._stderr = _as_text(stderr)
        self._log = _as_text(log)
        self._symptoms = symptoms
        self._source = source

    @property
    def thread_died(self) -> bool:
        return bool(self._find(self._symptoms.dead_thread))

    @property
    def memory_ran_out(self) -> bool:
        return bool(self._find(self._symptoms.out_of_memory))

    @property
    def java_heap_ran_out(self) -> bool:
        """Whether the first error about memory is Java's, which means that it reached its -Xmx."""
        error = self._find(self._symptoms.out_of_memory)
        return error is not None and "Java heap" in error.group()

    @property
    def refused_request(self) -> int:
        """The bytes that the solution asked for and AddressSanitizer would not give, or else 0.

        A size that is junk shows a fault, and does not count as a request.
        """
        factors = self._factors_of_refused_request()
        if not factors or any(map(_is_junk, factors)):
            return 0
        return math.prod(factors)

    @property
    def refused_over_2_gb(self) -> bool:
        """Whether AddressSanitizer refused a request of that size, be the size junk or not.

        A size that comes from an unset unsigned is always above 2 GB.
        """
        factors = self._factors_of_refused_request()
        as_size_t = [factor % 2**64 for factor in factors]
        return math.prod(as_size_t) > 2**31

    @property
    def sanitizer_lacked_memory(self) -> bool:
        if not self._symptoms.sanitizers:
            return False
        if any(_SANITIZER_LACKS_MEMORY.search(text) for text in (self._log, self._stderr)):
            return True
        # Writing a report takes memory too. So the sanitizer may die when it has written only the
        # line of equals signs with which a report begins.
        died_reporting = self._log.endswith("=====\n") or "Sanitizer: nested bug" in self._stderr
        return died_reporting and not self._report()

    @property
    def file_was_missing(self) -> bool:
        return bool(self._find(self._symptoms.missing_file))

    @property
    def log_has_a_report(self) -> bool:
        """A report in the sanitizers' log is surely theirs, since no solution prints to that."""
        return bool(_SANITIZER_REPORT.search(self._log))

    @property
    def fault(self) -> Fault | None:
        """What the sanitizers found, unless that is only a lack of memory."""
        report = self._report()
        if not report or self.refused_request or self.sanitizer_lacked_memory:
            return None
        return Fault(_kind_of_fault(report), self._place_in(report))

    @property
    def stack_overflowed(self) -> bool:
        fault = self.fault
        return fault is not None and fault.kind == "stack-overflow"

    def key_lines(self) -> list[str]:
        """The few lines that say most about the failure, and a notice if there were more."""
        if report := self._report():
            lines = report.splitlines()
            shown = lines[:LINES_SHOWN]
        elif cause := self._find(self._symptoms.cause_first):
            lines = self._lines_without_noise()
            shown = _from_line_of(cause).splitlines()[:LINES_SHOWN]
        else:
            lines = self._lines_without_noise()
            shown = lines[-LINES_SHOWN:]
        return with_notice(shown, lines)

    def _lines_without_noise(self) -> list[str]:
        lines = self._stderr.splitlines()
        if not self._symptoms.noise:
            return lines
        return [line for line in lines if not re.match(self._symptoms.noise, line)]

    def _factors_of_refused_request(self) -> list[int]:
        """Its size, or the two arguments of calloc, or nothing if no request was refused."""
        refusal = _REFUSED_REQUEST.search(self._report())
        if not refusal:
            return []
        return [int(number, base=0) for number in refusal.groups() if number]

    def _report(self) -> str:
        """The line of a failed check in the library, and then a sanitizer's report, if any."""
        if not self._symptoms.sanitizers:
            return ""
        report = ""
        if check := _LIBRARY_CHECK.search(self._stderr):
            report += _from_line_of(check).splitlines(keepends=True)[0]
        if start := _SANITIZER_REPORT.search(self._log) or _SANITIZER_REPORT.search(self._stderr):
            report += _from_line_of(start)
        return report

    def _place_in(self, report: str) -> str | None:
        """The first line of the user's source that a report names, such as "solution.cpp:12".

        The callers before it are often the library's.
        """
        name = re.escape(self._source.name) if self._source else _ANY_SOURCE_NAME
        found = re.search(rf"(?m)(?:^|[ /\\])(?P<place>{name}:[1-9]\d*)", report)
        return found["place"] if found else None

    def _find(self, pattern: str) -> re.Match[str] | None:
        return re.search(pattern, self._stderr, re.MULTILINE) if pattern else None


def with_notice(shown: list[str], all_lines: list[str]) -> list[str]:
    """The lines to show of a program's words, and a notice if they are not all."""
    if _count_with_text(shown) < _count_with_text(all_lines):
        return [*shown, "(The other lines are left out.)"]
    return shown


def _count_with_text(lines: list[str]) -> int:
    return sum(1 for line in lines if line.strip())


def _as_text(output: bytes) -> str:
    return output.decode(errors="replace").replace("\r\n", "\n")


def _is_junk(size: int) -> bool:
    """Whether a size is negative, or a multiple of what an unset variable holds."""
    is_negative = size < 0 or size >= 2**63  # The second is a negative number as a size_t.
    return is_negative or any(size % junk == 0 for junk in _JUNK)


def _kind_of_fault(report: str) -> str:
    if check := _LIBRARY_CHECK.search(report):
        return check["libstdcxx"] or check["libcxx"]
    start = _SANITIZER_REPORT.search(report)
    assert start is not None
    kind = start["ubsan"] or start["asan"]
    if kind == "ABRT" and re.search(_LIBRARY_ABORT, report):
        return _FAILED_CHECK
    return _WORDS_FOR_SIGNALS.get(kind, kind)


def _from_line_of(match: re.Match[str]) -> str:
    """The text that was searched, from the start of the line on which the match begins."""
    line_end_before = match.string.rfind("\n", 0, match.start())  # It is -1 on the first line.
    return match.string[line_end_before + 1 :]
