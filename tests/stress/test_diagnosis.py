"""Reports in the forms that Clang's tools give. test_sources.py runs GCC's for real."""

from pathlib import Path

import pytest

from subtangle._stress.diagnosis import fault_in


@pytest.mark.parametrize(
    ("report", "fault"),
    [
        (
            "/include/vector.h:412: libc++ Hardening assertion n < size() failed: out of bounds\n"
            "==7==ERROR: AddressSanitizer: ABRT on unknown address 0x2499\n"
            "    #0 0x7f in abort stdlib/abort.c:79:7\n"
            "    #1 0x55 in main /home/my a.cpp:12:21\n",
            "assertion n < size() failed: out of bounds, at my a.cpp:12",
        ),
        # Line 0 stands for code that the optimiser has merged from several lines.
        (
            "==7==ERROR: AddressSanitizer: ILL on unknown address 0x55\n"
            "    #0 0x55 in solve() /home/my a.cpp:0\n"
            "    #1 0x55 in main /home/my a.cpp:30:5\n",
            "ILL, at my a.cpp:30",
        ),
    ],
)
def test_the_kind_and_the_place(report, fault):
    assert str(fault_in(report.encode(), Path("my a.cpp"))) == fault
