"""The decisions of `stress`, tried on made-up runs, so that no test depends on a clock."""

import io
import os
import random
import re
import signal
import threading
from types import SimpleNamespace

import numpy as np
import oracle
import pytest
from helpers import posix_only
from rich.console import Console

from subtangle import Game, read_games
from subtangle._cli import report as report_module
from subtangle._cli.report import report_finding, report_rounds
from subtangle._cli.reproduce import direct_line
from subtangle._cli.stress import _status
from subtangle._limits import LIMITS
from subtangle._signals import _handler, shielded, unshielded
from subtangle._stress import investigation, search, shrink, supervisor_server
from subtangle._stress import stress as stress_module
from subtangle._stress.building import Build, CompileError
from subtangle._stress.diagnosis import Symptoms
from subtangle._stress.harness import Harness, open_harness
from subtangle._stress.judge import InputFile, Judge, Verdict
from subtangle._stress.languages.native import SANITIZER_OPTIONS
from subtangle._stress.program import MB, Allowance, Outcome, Program
from subtangle._stress.request import Request
from subtangle._stress.result import Round
from subtangle._stress.sanitized import SanitizedSearch
from subtangle._stress.solution import Solution
from subtangle._testdata.plan import Batch

LIMIT = Allowance(2, 256 * MB)
ONE_CELL = Game(np.ones(1, np.int32), np.ones((1, 1), np.int32))
ONE_ROW = Game(np.ones(1, np.int32), np.ones((1, 300), np.int32))
LARGE = Game(np.ones(1, np.int32), np.ones((1, 900), np.int32))
OVERFLOW = b"a.cpp:3:4: runtime error: signed integer overflow\n    #0 0x55 in main a.cpp:3\n"


def took(seconds, allocated=None, **more):
    """A run that gives the right answer to one game of ones. A sanitized one logs `allocated`."""
    outcome = Outcome(**{"output": b"T", "cpu_seconds": seconds, "wall_seconds": seconds} | more)
    return outcome, allocated


def judge_of(behave, folder=None):
    """`behave` gets the games and the allowance, and returns what `took` does.

    With a folder for its log, it is a sanitized build.
    """

    def run(program, path, allowance):
        outcome, allocated = behave(list(read_games(path)), allowance)
        if allocated is not None:
            (folder / "sanitizer-log.1").write_text(f"allocated: {allocated}\n")
        return outcome

    program = Program(["made-up"], SANITIZER_OPTIONS, folder and str(folder))
    build = Build(program, is_sanitized=bool(folder))
    return Judge(SimpleNamespace(run=run), build, Symptoms(True))


def in_turn(*outcomes):
    """These outcomes, and then the last one for ever. An exception is raised."""

    def behave(games, allowance):
        outcome = outcomes[min(behave.runs, len(outcomes) - 1)]
        behave.runs += 1
        if isinstance(outcome, BaseException):
            raise outcome
        return outcome

    behave.runs = 0
    return behave


@pytest.fixture
def clock(monkeypatch):
    """The seconds that have passed, as a list to add to. Sleeping only adds to it."""
    passed = []
    made_up = SimpleNamespace(
        time=lambda: sum(passed), monotonic=lambda: sum(passed), sleep=passed.append
    )
    for module in (investigation, shrink, supervisor_server):
        monkeypatch.setattr(module, "time", made_up)
    return passed


@pytest.fixture
def no_shrinking(monkeypatch):
    monkeypatch.setattr(shrink.Shrinker, "shrink", lambda *_: False)


@pytest.fixture
def report(monkeypatch, clock, show_if_it_fails):
    """What `stress` prints for made-up builds, with one round for each list of games."""

    def printed(
        plain, sanitized=None, inputs=([ONE_CELL],), limit=LIMIT, static_size=0, purpose=None
    ):
        def prepare(request, harness):
            printed.harness = harness
            built = harness.sanitizer.submit(judge_of, sanitized, harness.folder)
            sanitized_search = sanitized and SanitizedSearch(
                built, harness.sanitizer, static_size, limit
            )
            return Solution(judge_of(plain), sanitized_search)

        monkeypatch.setattr(stress_module, "prepare", prepare)
        given = [Batch("given", games.copy, purpose) for games in inputs]
        request = Request([], given, LIMITS["hard"], 1, None, len(given), limit, True)
        result = printed.result = stress_module.stress(request, lambda *_: None)
        show_if_it_fails(_status(result), repr(result.stopped_by))
        console = Console(file=io.StringIO(), width=80, color_system=None)
        if result.finding:
            report_finding(console, result, result.finding, None, [])
        else:
            report_rounds(console, result)
        return console.file.getvalue()

    return printed


STOPPED, IDLE = took(2.02, status=None), took(0.01, wall_seconds=4.3, status=None, idle=True)
EXCUSED, FLAKY = "One of two runs was over the time limit in round 1", "the failure is flaky"


@pytest.mark.parametrize(
    ("outcomes", "runs", "words"),
    [
        ([took(1.5)], 1, ["Passed", "1.50 s"]),
        ([took(1.75), took(1.2)], 2, ["Passed", "1.20 s"]),
        ([took(1.7), took(1.9)], 2, ["Passed", "1.70 s"]),
        ([took(1.9), took(0.1)], 2, ["Passed", "0.10 s"]),
        ([took(1.9), took(1.8)], 2, ["Passed", "1.80 s", "close to the limit"]),
        ([took(0.1, peak=240 * MB)], 1, ["Passed", "close to the limit"]),
        ([took(1.7), STOPPED], 2, ["Passed", "1.70 s", EXCUSED]),
        ([STOPPED, took(1.3)], 2, ["Passed", "1.30 s", EXCUSED]),
        ([took(2.01), took(1.3)], 2, ["Passed", "1.30 s", EXCUSED]),
        ([IDLE, took(1.3)], 2, ["Passed", "1.30 s", EXCUSED]),
        ([STOPPED, took(0.1)], 2, ["Time-out", FLAKY]),
        ([IDLE, took(0.1)], 2, ["Time-out", FLAKY]),
        ([STOPPED], 3, ["Time-out"]),
        ([took(1.75), took(0.01, status=3)], 2, ["Crash (exit status 3)", FLAKY]),
        ([took(1.75), took(1.7, output=b"N")], 2, ["Wrong answer", FLAKY]),
        ([took(1.75), took(1.7, peak=300 * MB)], 2, ["Too much memory", FLAKY]),
        ([took(1.75), took(2.01, status=3)], 2, ["Time-out", FLAKY]),
        ([took(2.01, output=b"N"), took(1.3)], 2, ["Time-out", FLAKY]),
        ([STOPPED, took(0.01, status=3)], 11, ["Crash (exit status 3)"]),
        (
            [took(2.02, wall_seconds=4.4, status=None)],
            3,
            ["Time-out", "2.02 s of CPU time, and 4.40 s by"],
        ),
        ([IDLE], 3, ["Time-out (stopped for being idle"]),
    ],
)
def test_which_run_counts_and_what_is_said(report, outcomes, runs, words):
    out = report(behave := in_turn(*outcomes))
    assert (out[: len(words[0])], behave.runs) == (words[0], runs)
    for phrase in [*words, EXCUSED, FLAKY, "close to the limit", "busy", "quiet"]:
        assert (phrase in out) == (phrase in words)


def test_a_slow_pass_is_repeated_only_if_it_would_be_reported(report):
    out = report(behave := in_turn(took(1.9), took(1.8), took(1.7)), inputs=[[ONE_CELL]] * 2)
    assert behave.runs == 3
    assert "1.80 s of 2 s, in round 1" in out


def test_a_repeat_waits_for_our_own_threads(report, monkeypatch):
    events = []
    monkeypatch.setattr(Harness, "wait_until_quiet", lambda _: events.append("waited"))
    runs = in_turn(STOPPED, took(1))
    report(lambda *arguments: events.append("ran") or runs(*arguments))
    assert events == ["ran", "waited", "ran"]


class LazyThread:
    """Does a task only when its result is asked for, as the slowest possible thread would."""

    def submit(self, work, *arguments):
        return SimpleNamespace(result=lambda: work(*arguments))


@pytest.mark.parametrize("thread", ["input_maker", "sanitizer"])
def test_it_is_quiet_only_when_each_thread_is(thread):
    asked = []
    with open_harness() as harness, pytest.MonkeyPatch.context() as patch:
        task = SimpleNamespace(result=lambda: asked.append(thread))
        patch.setattr(getattr(harness, thread), "submit", lambda _: task)
        harness.wait_until_quiet()
    assert asked == [thread]


@pytest.mark.parametrize("thread", ["input_maker", "sanitizer"])
def test_closing_drops_the_tasks_that_have_not_begun(thread):
    closing = threading.Event()
    with open_harness() as harness:
        stop = harness.supervisor.stop
        harness.supervisor.stop = lambda: closing.set() or stop()
        getattr(harness, thread).submit(closing.wait)
        waiting = getattr(harness, thread).submit(lambda: None)
    assert waiting.cancelled()


def test_only_a_few_inputs_are_made_ahead(report, monkeypatch):
    asked_for, ahead, batches = [], [], Request.batches
    counting = lambda request: (asked_for.append(each) or each for each in batches(request))  # noqa: E731
    monkeypatch.setattr(search.Request, "batches", counting)
    report(
        lambda *_: ahead.append(len(asked_for) - len(ahead) - 1) or took(0), inputs=[[ONE_CELL]] * 9
    )
    assert ahead == [0, 1, 2, 3, 3, 3, 2, 1, 0]


@pytest.mark.parametrize("sanitized", [None, in_turn(took(0))])
def test_an_input_that_has_passed_is_deleted(report, sanitized):
    def behave(games, allowance):
        report.harness.wait_until_quiet()
        on_disk.append(min(int(path.stem) for path in report.harness.folder.glob("*.in")))
        return took(0)

    on_disk = []
    report(behave, sanitized, [[ONE_CELL]] * 3)
    assert on_disk == [1, 2, 3]


@pytest.mark.parametrize(
    ("outcome", "verdict"),
    [
        (took(1, wall_seconds=9), Verdict.PASSED),
        (took(1, cpu_seconds=9), Verdict.PASSED),
        (took(9), Verdict.TIME_OUT),
        (took(9, peak=300 * MB), Verdict.TOO_MUCH_MEMORY),
        (took(9, peak=300 * MB, status=None), Verdict.TOO_MUCH_MEMORY),
    ],
)
def test_the_shorter_time_counts_and_memory_outranks_it(tmp_path, outcome, verdict):
    (tmp_path / "in").write_text("1 1 1 1 1 1")
    assert (
        judge_of(in_turn(outcome)).run(InputFile(tmp_path / "in", [b"T"]), LIMIT).verdict == verdict
    )


@pytest.mark.parametrize(
    ("seconds", "waits_for_a_core", "is_stopped"),
    [(3.9, False, False), (4.1, False, True), (100, True, False)],
)
def test_a_program_may_be_idle_for_twice_its_time(clock, seconds, waits_for_a_core, is_stopped):
    child = SimpleNamespace(process=SimpleNamespace(pid=os.getpid()), cpu_seconds=0, peak=0)
    child.measure, child.is_waiting_for_a_core = lambda _: None, lambda _: waits_for_a_core
    watch = supervisor_server._Watch(child, LIMIT)
    clock.append(seconds)
    watch.sample()
    assert (watch.says_stop(), watch.is_idle) == (is_stopped, is_stopped)


@pytest.mark.parametrize(("game", "seconds"), [(ONE_CELL, 5), (LARGE, 50)])
def test_the_contests_limits_do_not_apply_to_the_sanitized_build(report, game, seconds):
    out = report(in_turn(took(0.1)), in_turn(took(seconds, peak=2000 * MB)), [[game]])
    assert (out[:6], out.splitlines()[-1]) == (
        "Passed",
        "The sanitizers found no undefined behaviour.",
    )


@pytest.mark.parametrize(("plain", "seconds"), [(STOPPED, [2]), (took(0, status=3), [6, 6])])
def test_the_sanitized_build_gets_no_more_time_for_an_endless_loop(report, plain, seconds):
    given = []
    report(in_turn(plain), lambda _, allowance: given.append(allowance.seconds) or plain)
    assert given == seconds


def test_the_sanitized_build_falls_only_so_far_behind(tmp_path):
    def refuse():
        raise CompileError(tmp_path, "")

    paths = [tmp_path / f"{number}.in" for number in range(4)]
    sanitized_search = SanitizedSearch(LazyThread().submit(refuse), LazyThread(), 0, LIMIT)
    for number, path in enumerate(paths):
        path.write_bytes(bytes(25 * MB))
        sanitized_search.follow(Round(number, ""), InputFile(path, []))
    assert [path.exists() for path in paths] == [False, False, True, True]


@pytest.mark.parametrize(
    ("outcome_for", "cells"),
    [
        (lambda cells: took(cells / 50), 151),
        (lambda cells: took(0.1, peak=cells * MB), 269),
        (lambda cells: IDLE if cells > 100 else took(0.1), 101),
    ],
    ids=["time", "memory", "idle"],
)
def test_a_shrunk_input_is_over_its_limit_by_a_margin(report, outcome_for, cells):
    report(lambda games, _: outcome_for(games[0].matrix.size), inputs=[[ONE_ROW]])
    assert report.result.finding.smallest.games[0].matrix.size == cells


def test_an_idle_run_is_not_kept_waiting_for_a_margin(report):
    allowances = set()
    report(lambda _, allowance: allowances.add(allowance) or IDLE, inputs=[[ONE_ROW]])
    assert allowances == {LIMIT}


@pytest.mark.parametrize("limit", [2, 30])
def test_a_time_out_gets_a_few_runs_of_shrinking_under_any_limit(report, clock, limit):
    def never_ends_if_large(games, allowance):
        clock.append(allowance.seconds if games[0].matrix.size > 20 else 0)
        return took(allowance.seconds + 1, status=None) if clock[-1] else took(0)

    out = report(never_ends_if_large, inputs=[[ONE_ROW]], limit=Allowance(limit, LIMIT.memory))
    assert "shrinking used up its time" in out
    assert clock.count(1.5 * limit) == 3


def test_ctrl_c_keeps_undefined_behaviour_that_was_found(report):
    def plain(games, allowance):
        if len(games) == 1:
            return took(0.1)
        report.harness.wait_until_quiet()
        raise KeyboardInterrupt

    out = report(plain, in_turn(took(1, status=1, stderr=OVERFLOW)), [[ONE_CELL], [ONE_CELL] * 2])
    assert out.startswith("Undefined behaviour (signed integer overflow, at a.cpp:3) in round 1")
    assert "the search was interrupted before shrinking began" in out


def test_a_stack_that_only_the_sanitized_build_overflows_is_no_failure(report):
    errors = b"==1==ERROR: AddressSanitizer: stack-overflow on address 0x7ffc\n"
    out = report(in_turn(took(0.1)), in_turn(took(1, status=1, stderr=errors, read_input=True)))
    assert out.startswith("Passed 1 round")
    assert "The sanitized build could not run round 1" in out


@pytest.mark.parametrize(
    "errors",
    [
        b"==1==ERROR: AddressSanitizer: allocator is out of memory trying to allocate 0x36a8 bytes",
        b"==1==ERROR: AddressSanitizer: out of memory: failed to allocate 0x1000 (4096) bytes",
        b"==1==ERROR: AddressSanitizer failed to allocate 0x1000 (4096) bytes",
        b"ERROR: Failed to mmap",
    ],
)
def test_the_sanitizers_own_lack_of_memory_is_no_undefined_behaviour(report, errors):
    lacking = in_turn(took(1, status=1, stderr=errors))
    assert "The sanitized build could not run round 1" in report(in_turn(took(0.1)), lacking)
    assert report(lacking).startswith("Crash (exit status 1)")


TOO_LARGE = (
    b"==1==ERROR: AddressSanitizer: out of memory: allocator is trying to allocate 0x40000000"
)


@pytest.mark.parametrize(("status", "start"), [(1, "Too much memory (1,024 MB; "), (0, "Passed")])
def test_a_refused_request_counts_if_it_ended_the_run(report, status, start):
    assert report(in_turn(took(0.1, status=status, stderr=TOO_LARGE))).startswith(start)


ASKED_TOO_MUCH = "too much memory (300 MB of static arrays and requests)"


def too_much_for_one_cell(games, allowance):
    return took(1, allocated=300 * MB * (games == [ONE_CELL]))


@pytest.mark.parametrize("later", [took(0, output=b""), took(0, output=b"N", status=-11), STOPPED])
def test_too_much_memory_comes_before_a_later_failure_of_the_plain_build(report, later):
    out = report(in_turn(took(0.1), later), too_much_for_one_cell, [[ONE_CELL], [ONE_ROW]])
    assert out.startswith("Too much memory (300 MB; the limit is 256 MB) in round 1")


@pytest.mark.parametrize(
    ("later", "start"),
    [
        (took(0, output=b"N"), "Wrong answer in round 2"),
        (took(0, output=b"t"), "Right answers in the wrong letter case in round 2"),
        (took(0, output=b"debug T"), "Wrong number of answers (2 for 1 case) in round 2"),
        (took(0, peak=400 * MB), "Too much memory (400 MB; the limit is 256 MB) in round 2"),
    ],
)
def test_a_failure_that_no_refusal_explains_is_never_hidden(report, later, start):
    out = report(in_turn(took(0.1), later), too_much_for_one_cell, [[ONE_CELL], [ONE_ROW]])
    assert out.startswith(start)
    assert f"The sanitized build failed earlier, in round 1 (given): {ASKED_TOO_MUCH}." in out
    assert (f"on this input:\n{ASKED_TOO_MUCH}" in out) == ("memory" not in start)


def test_a_fault_says_more_than_the_memory_that_was_held_then(report):
    errors = b"==1==ERROR: AddressSanitizer: stack-overflow on address 0x1"
    deep = in_turn(took(1, status=1, allocated=300 * MB, stderr=errors))
    assert "on this input:\nstack-overflow" in report(in_turn(took(0, output=b"N")), deep)


def test_both_builds_say_that_lines_are_left_out(report):
    plain = in_turn(took(0, output=b"N", stderr=b"my note\n" * 9))
    errors = b"==1==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x1" + b"\n#0" * 9
    out = report(plain, in_turn(took(1, status=1, stderr=errors)))
    assert out.count("(The other lines are left out.)") == 2


def test_a_blank_line_that_is_left_out_gets_no_notice(report):
    out = report(in_turn(took(0, output=b"N", stderr=b"\n" + b"my note\n" * 8)))
    assert out.count("my note") == 8
    assert "left out" not in out


def test_debugging_output_is_shown_once(report):
    plain = in_turn(took(0, output=b"N", stderr=b"my note"))
    out = report(plain, in_turn(took(1, allocated=300 * MB, stderr=b"my note")))
    assert f"on this input:\n{ASKED_TOO_MUCH}" in out
    assert out.count("my note") == 1


@pytest.mark.parametrize(
    "report_of_a_size",
    [
        b"requested allocation size 0xfffffffffbfbfbf8 (0x0 after adjustments)",
        b"requested allocation size 0x8000000000000000 (0x0 after adjustments)",
        # sizeof(int) * n * m, sizeof(int) * (n + 5) * (m + 5), and an unsigned n, all unset
        *(b"requested allocation size %#x (0x0)" % (4 * n * n) for n in (-16843010, -1431655761)),
        *(b"requested allocation size %#x (0x0)" % (4 * n) for n in (4278124286, 2863311530)),
        b"calloc parameters overflow: count * size (-1 * 4) cannot be represented",
        b"calloc parameters overflow: count * size (-16843010 * -4) cannot be represented",
    ],
)
def test_a_negative_or_unset_size_is_no_request_for_memory(report, report_of_a_size):
    junk = in_turn(took(1, status=1, stderr=b"==1==ERROR: AddressSanitizer: " + report_of_a_size))
    out = report(in_turn(took(0.1)), junk)
    assert out.startswith("Undefined behaviour")
    assert "a negative size, and a size that is junk because it comes from an unset variable" in out
    assert report(in_turn(took(0, status=3)), junk).startswith("Crash (exit status 3)")


def refused(size):
    errors = b"==1==ERROR: AddressSanitizer: requested allocation size %#x (0x0)" % size
    return took(1, status=1, stderr=errors)


@pytest.mark.parametrize("size", [4 * 1501**3, 8 * 1505**4, 10**18, 2**62, 2**63 - 1])
def test_a_true_request_is_too_much_memory_however_large(report, size):
    out = report(in_turn(took(0, status=-11)), in_turn(refused(size)))
    assert out.startswith("Too much memory")


@pytest.mark.parametrize(
    ("size", "figure", "may_be_junk"),
    [
        (4 * 16843010**2 + 8, "1,082,179,970 MB", True),  # sizeof(int) * n * m + 8, both unset
        (0xAAAAAAAA + 100, "2,731 MB", True),  # an unset unsigned, plus 100
        (2048 * MB, "2,048 MB", False),
    ],
)
@pytest.mark.parametrize("where", ["headline", "command", "this input", "earlier"])
def test_a_huge_request_may_come_from_an_unset_variable(report, size, figure, may_be_junk, where):
    right, wrong = took(0.1), took(0.1, output=b"N")
    plain, sanitized = {
        "headline": (in_turn(right), in_turn(refused(size))),
        "command": (in_turn(refused(size)), None),
        "this input": (in_turn(wrong), in_turn(refused(size))),
        "earlier": (in_turn(right, wrong), in_turn(refused(size), right)),
    }[where]
    out = report(plain, sanitized, [[ONE_CELL]] * 2)
    assert figure in out
    assert out.count("it comes from an unset variable") == may_be_junk


def test_many_small_requests_are_not_taken_for_an_unset_variable(report):
    out = report(in_turn(took(0.1)), in_turn(took(1, allocated=3000 * MB)))
    assert out.startswith("Too much memory (3,000 MB")
    assert "unset" not in out


def test_windows_counts_what_is_never_touched_in_any_language(report, monkeypatch):
    monkeypatch.setattr(report_module, "PEAK_IS_COMMITTED", True)
    assert f"{COUNTED} too." in report(in_turn(took(0.1, peak=9 * MB)))


COUNTED = "What is allocated but never touched was counted"


@pytest.mark.parametrize(
    ("sanitized", "line"),
    [
        (None, "9 MB of 256 MB, in round 2 (given). Only resident memory was measured, not what"),
        ([took(1, allocated=0)], f"9 MB of 256 MB, in round 2 (given). {COUNTED} too."),
        (
            [took(1, allocated=99 * MB, peak=3000 * MB), took(1, allocated=MB)],
            f"100 MB of 256 MB, in round 1 (given). {COUNTED} too.",
        ),
        (
            [took(1, allocated=0), STOPPED],
            f"9 MB of 256 MB, in round 2 (given). {COUNTED} in only 1 ",
        ),
        ([took(1)], "9 MB of 256 MB, in round 2 (given). Only resident memory"),
    ],
)
def test_the_line_on_memory_says_what_was_measured(report, monkeypatch, sanitized, line):
    monkeypatch.setattr(report_module, "PEAK_IS_COMMITTED", False)
    plain, sanitized_search = in_turn(took(0.1, peak=9 * MB)), sanitized and in_turn(*sanitized)
    assert f"\nHighest peak: {line}" in report(
        plain, sanitized_search, [[ONE_CELL]] * 2, static_size=MB
    )


@pytest.mark.parametrize(("heap", "start"), [(156, "Passed"), (157, "Too much memory (257 MB; ")])
def test_static_arrays_and_the_heap_count_together(report, heap, start):
    out = report(in_turn(took(0.1)), in_turn(took(1, allocated=heap * MB)), static_size=100 * MB)
    assert out[: len(start)] == start
    assert "--no-sanitize" not in out


def test_an_allocation_is_shrunk_and_a_slow_sanitized_run_is_not_taken_for_it(report):
    def sanitized(games, allowance):
        cells = games[0].matrix.size
        return took(1, allocated=cells * MB) if cells > 200 else STOPPED

    report(in_turn(took(0.1)), sanitized, [[ONE_ROW]])
    assert report.result.finding.smallest.games[0].matrix.size == 269


def test_ctrl_c_claims_only_the_rounds_that_the_sanitizers_saw(report):
    sanitized = in_turn(took(1), KeyboardInterrupt())
    lines = report(in_turn(took(0.1)), sanitized, [[ONE_CELL]] * 2).splitlines()
    assert lines[0] == "Interrupted after passing 2 rounds (seed 1)."
    assert lines[-1] == "The sanitized build had passed 1 of these rounds."


@pytest.mark.parametrize(
    ("runs_before", "ending"), [(1, "shrinking was interrupted"), (2, "no smaller input was found")]
)
def test_a_shrinking_that_had_finished_was_not_interrupted(report, runs_before, ending):
    assert ending in report(in_turn(*[took(0, status=3)] * runs_before, KeyboardInterrupt()))


def test_a_case_that_is_wrong_alone_too_keeps_its_explanation(report, no_shrinking):
    out = report(lambda games, _: took(0, output=b"N " * len(games)), inputs=[[ONE_CELL] * 2])
    assert "on its own" not in out
    assert "Why:\nCase 1: Tsovak wins." in out


def rows_of_ones(*lengths):
    return [Game(ONE_CELL.sequence, np.ones((1, length), np.int32)) for length in lengths]


def only_if(has_failed, failure):
    """A solution that is right and quick, unless `has_failed(games)`."""
    return lambda games, _: failure if has_failed(games) else took(0.1, output=b"T " * len(games))


EACH_PASSES = "Each case passes on its own. The usual causes are "


@pytest.mark.usefixtures("no_shrinking")
@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (took(0, status=1), "an array that is not cleared"),
        (took(0, status=1, stderr=OVERFLOW), "an array that is not cleared"),
        (took(0, output=b"T t"), "an array that is not cleared"),
        (took(0, output=b"TT"), "answers with no white space between them"),
        (STOPPED, "times that add up"),
        (took(0, peak=300 * MB), "memory that is kept from one case to the next"),
    ],
)
def test_any_verdict_hears_that_each_case_passes_on_its_own(report, failure, cause):
    games = rows_of_ones(1, 2)
    assert EACH_PASSES + cause in report(only_if(games.__eq__, failure), inputs=[games])
    last_fails_alone = only_if(lambda given: given[-1] == games[-1], failure)
    assert "on its own" not in report(last_fails_alone, inputs=[games])


@pytest.mark.usefixtures("no_shrinking")
@pytest.mark.parametrize(
    ("lengths", "is_tried"), [([1, 2, 3, 4, 5] * 9, True), (range(1, 7), False)]
)
def test_only_a_few_different_cases_are_tried_alone(report, lengths, is_tried):
    crash = only_if(lambda games: len(games) > 1, took(0, status=1))
    assert (EACH_PASSES in report(crash, inputs=[rows_of_ones(*lengths)])) == is_tried


def test_cases_that_pass_alone_by_luck_are_not_blamed_on_each_other(report):
    crashes = [took(0, status=1)] * 10  # in the search, once before shrinking, and 8 times after
    in_pairs = in_turn(*crashes, took(0, output=b"T T"))
    out = report(
        lambda games, _: in_pairs(games, _) if len(games) == 2 else took(0), inputs=[[ONE_CELL] * 2]
    )
    assert FLAKY in out
    assert "on its own" not in out


REPEATING = Game(np.array([1, 2, 1, 3], np.int32), np.ones((1, 3), np.int32))
WITH_THE_CUT = (
    "This input passes when its sequence is cut before the first repeated value, which leaves "
    "l = 2. That cut never changes the winner"
)


def is_uncut(games):
    return any(len(oracle.before_first_repeat(sequence)) < len(sequence) for sequence, _ in games)


@pytest.mark.usefixtures("no_shrinking")
@pytest.mark.parametrize(
    ("uncut", "cut", "is_said"),
    [
        (took(2.1), took(0.1), True),
        (took(9), took(1.9), True),
        (took(0, peak=260 * MB), took(0, peak=9 * MB), True),
        (took(9), took(3), False),
        (took(9), took(0.1, output=b"N"), False),
        (took(2.1), took(1.9), False),  # Chance explains these two.
        (took(0, peak=258 * MB), took(0, peak=255 * MB), False),
        (took(0, status=3), took(0), False),
    ],
)
def test_the_cut_is_named_if_it_clearly_brings_a_run_within_the_limits(report, uncut, cut, is_said):
    out = report(lambda games, _: uncut if is_uncut(games) else cut, inputs=[[REPEATING]])
    assert (WITH_THE_CUT in out, "cut" in out, FLAKY in out) == (is_said, is_said, False)


@pytest.mark.parametrize(("sequence", "is_said"), [([1, 2, 3], False), ([1, 1, 1], True)])
def test_a_repeat_that_shrinking_has_made_earns_no_hint(report, sequence, is_said):
    slow_if_long = only_if(lambda games: len(games[0].sequence) == 3, took(9))
    out = report(slow_if_long, inputs=[[REPEATING._replace(sequence=np.int32(sequence))]])
    assert is_uncut(report.result.finding.smallest.games)
    assert ("cut" in out) == is_said


@pytest.mark.usefixtures("no_shrinking")
def test_each_case_is_cut(report):
    games = [REPEATING._replace(sequence=np.ones(3, np.int32)), REPEATING]
    out = report(only_if(is_uncut, STOPPED), inputs=[games])
    assert "each sequence is cut before its first repeated value, which leaves l up to 2." in out


@pytest.mark.usefixtures("no_shrinking")
def test_a_time_out_that_has_gone_away_is_not_blamed_on_the_cut(report):
    out = report(in_turn(STOPPED, STOPPED, STOPPED, took(0.1)), inputs=[[REPEATING]])
    assert FLAKY in out
    assert "cut" not in out


@pytest.mark.usefixtures("no_shrinking")
def test_a_time_out_that_has_gone_away_is_not_blamed_on_the_other_cases(report):
    games = [REPEATING] * 2
    is_still_slow = iter([True] * 4)  # in the search twice, after shrinking, and after the cases
    solution = only_if(lambda given: given == games and next(is_still_slow, False), STOPPED)
    out = report(solution, inputs=[games])
    assert FLAKY in out
    assert "on its own" not in out


@pytest.mark.usefixtures("no_shrinking")
@pytest.mark.parametrize("purpose", ["a mistake", None])
def test_a_large_input_is_described_once_and_with_its_purpose(report, purpose):
    out = report(in_turn(STOPPED), inputs=[[LARGE]], purpose=purpose)
    assert out.count("a 1 x 900 board") == 1
    sentence = "It comes from a round built to catch a mistake; the cause here may be another."
    assert re.findall("It comes from.*", out) == ([sentence] if purpose else [])


@posix_only
@pytest.mark.usefixtures("no_shrinking")
@pytest.mark.parametrize(
    ("game", "failure", "is_given"),
    [
        (ONE_CELL, STOPPED, True),
        (LARGE, took(0, peak=300 * MB, status=-11), True),
        (LARGE, STOPPED, False),
        (ONE_CELL, took(9), False),
        (ONE_CELL, took(0, peak=2000 * MB, status=None), False),
    ],
)
def test_a_run_over_a_limit_gets_a_line_of_its_own_only_if_that_shows_it(
    report, game, failure, is_given
):
    report(in_turn(failure), inputs=[[game]])
    assert bool(direct_line(report.result.finding, "saved")) == is_given


def test_an_input_that_is_shown_needs_no_purpose(report):
    out = report(in_turn(STOPPED), inputs=[[LARGE]], purpose="a mistake")
    assert out.count("a 1 x 900 board") == 1
    assert "a mistake" not in out


def test_answers_that_follow_the_clock_are_not_blamed_on_an_earlier_case(report, clock):
    def seeded_by_the_clock(games, allowance):
        is_unlucky = sum(clock) < 1 and len(games) > 1
        return took(0, output=b"T N" if is_unlucky else b"T " * len(games))

    out = report(seeded_by_the_clock, inputs=[[ONE_CELL] * 2])
    assert FLAKY in out
    assert "on its own" not in out


@pytest.mark.parametrize(
    ("game", "start", "lag"),
    [(ONE_CELL, 0, 0), (ONE_ROW, 0, 0), (ONE_ROW, 0.995, 0), (ONE_CELL, 0.5, 0.016)],
)
def test_a_failure_is_confirmed_in_another_second(report, clock, game, start, lag):
    """time(0) reads a clock that moves in ticks, and so can be behind by `lag`."""

    def wrong_until_the_second_of_its_smallest_input_ends(games, allowance):
        clock.append(0.001)
        seconds.extend([int(sum(clock) - lag)] if games == [ONE_CELL] else [])
        return took(0, output=b"T" if len(set(seconds)) > 1 else b"N")

    seconds = []
    clock.append(start)
    assert FLAKY in report(wrong_until_the_second_of_its_smallest_input_ends, inputs=[[game]])


def test_an_input_that_could_not_be_shrunk(report, no_shrinking):
    out = report(in_turn(took(0, status=3)), inputs=[[LARGE]])
    assert "\nThe input has 905 numbers, and shrinking used up its time.\n" in out


def test_the_input_that_fails_most_often_is_kept(report):
    dice = random.Random(1)

    def fails_more_often_if_large(games, allowance):
        chance = 1 if games[0].matrix.size == ONE_ROW.matrix.size else 0.3
        return took(0, output=b"N" if dice.random() < chance else b"T")

    out = report(fails_more_often_if_large, inputs=[[ONE_ROW]])
    assert report.result.finding.smallest.games[0].matrix.size == ONE_ROW.matrix.size
    assert "inputs that had failed, this one failed most often: in 20 of 20 more runs." in out
    assert FLAKY in out
    assert "Shrunk" not in out


def test_comparing_slow_failures_ends_in_time(report, clock):
    def slow_but_once(games, allowance):
        clock.append(1)
        sizes.append(games[0].matrix.size)
        return took(0) if sizes[-2:] == [1, 1] and sizes.count(1) == 2 else took(0, peak=900 * MB)

    sizes = []
    out = report(slow_but_once, inputs=[[Game(ONE_CELL.sequence, np.ones((1, 8), np.int32))]])
    assert FLAKY in out
    assert "of 20 more runs" not in out
    assert " more runs." in out


@pytest.mark.parametrize(
    ("more", "shape"),
    [
        ([], "1 case with l = 2, a 1 x 900 board and values up to 1,007,616."),
        (
            [LARGE._replace(matrix=np.ones((2, 900), np.int32))],
            "2 cases with l up to 2 and values up to 1,007,616; the largest has a 2 x 900 board.",
        ),
    ],
)
def test_a_description_of_an_input_covers_all_of_its_numbers(report, no_shrinking, more, shape):
    game = LARGE._replace(sequence=np.array([1, 1_007_616], np.int32))
    assert shape in report(in_turn(took(0, status=3)), inputs=[[game, *more]])


@pytest.mark.parametrize(
    ("read_input", "hints"),
    [
        (True, []),
        (False, ["The solution never read standard input."]),
        (
            None,
            ["The solution was not seen to read standard input, but this system can hide that."],
        ),
    ],
)
def test_what_is_said_of_reading(report, read_input, hints):
    report(in_turn(took(0, status=3, read_input=read_input)))
    assert list(report.result.remarks) == hints


def test_a_signal_under_the_shield_waits_for_an_opening(monkeypatch):
    monkeypatch.setattr(_handler, "has_stopped", False)
    with shielded():
        _handler(signal.SIGINT)
        with pytest.raises(KeyboardInterrupt), unshielded():
            pytest.fail("the signal was lost")
        _handler(signal.SIGINT)
        with unshielded():
            assert _handler.held_back is None  # A second one must not break off the saving.
