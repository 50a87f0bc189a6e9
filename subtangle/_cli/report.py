"""What `subtangle stress` prints. All that comes from the solution is escaped."""

import io
import os
import signal
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from subtangle._game import Game
from subtangle._show.words import Explanation
from subtangle._solver.position import analyze
from subtangle._stress.diagnosis import fault_in, java_heap_was_full, telling_lines
from subtangle._stress.edits import count_numbers
from subtangle._stress.judge import OVER_A_LIMIT, Verdict
from subtangle._stress.run import MB, MOST_OUTPUT
from subtangle._stress.search import Finding, Search
from subtangle._testdata.validate import validate
from subtangle._text.errors import InputError
from subtangle._text.games import judge_text
from subtangle._wording import counted, printable

_MOST_NUMBERS_SHOWN = 500
_MOST_LINES_SHOWN = 20
_LONGEST_LINE = 200
_CRASHES = {-number: number.name for number in signal.Signals} | {
    0xC0000005: "access violation",  # These two are Windows's.
    0xC00000FD: "stack overflow",
}


def report_pass(console: Console, search: Search, rounds: int, seed: int) -> None:
    (seconds, slowest), (peak, highest) = search.slowest, search.highest_peak
    limit = search.allowance
    lines = [
        f"Passed {counted(rounds, 'round')} (seed {seed}).",
        f"Slowest run: {seconds:.2f} s of {limit.seconds:g} s, in {slowest}.",
        f"Highest peak: {_megabytes(peak)} of {_megabytes(limit.memory)}, in {highest}."
        if peak
        else "Highest peak: too low to measure in such short runs.",
    ]
    if search.unsanitized_from:
        lines.append(
            f"The sanitized build could not run {search.unsanitized_from}, "
            "so undefined behaviour was not looked for from there on."
        )
    elif search.solution.sanitized:
        lines.append("The sanitizers found no undefined behaviour.")
    _print_lines(console, lines)


def report_finding(
    console: Console, search: Search, finding: Finding, saved: str | None, reproduce: list[str]
) -> None:
    def section(title: str, lines: list[str]) -> None:
        console.print(Text.assemble("\n", (title, "bold")))
        _print_lines(console, lines)

    failure, games = finding.smallest, finding.smallest.games
    console.out(printable(_headline(search, finding)), style="bold red", highlight=False)
    _print_lines(console, list(_summary(search, finding, saved)))

    if count_numbers(games) <= _MOST_NUMBERS_SHOWN:
        section("Input:", judge_text(games).decode().splitlines())
    else:
        section("Input:", [f"{_shape(games)}; too large to show."])
    if failure.verdict not in OVER_A_LIMIT:
        section("Expected:", _abridged(b"\n".join(failure.expected)))
        section("Actual:", _abridged(failure.outcome.output) or ["(nothing)"])
    if errors := telling_lines(failure.outcome.errors):
        section("Its standard error:", list(map(_shortened, errors)))
    if finding.sanitized:
        errors_there = finding.sanitized.outcome.errors
        if fault := fault_in(errors_there, search.solution.source):
            lines = [str(fault), *telling_lines(errors_there)]
            section("The sanitized build on this input:", list(map(_shortened, lines)))
    if wrong := failure.wrong_cases():
        section("Why:", [])
        title, opening = f"Case {wrong[0] + 1}", analyze(*games[wrong[0]])
        console.print(*Explanation(opening, console.width, origin=1).lines(title), sep="\n")
    if reproduce:
        section("Reproduce:", reproduce)


def _print_lines(console: Console, lines: list[str]) -> None:
    for line in lines:  # Unwrapped, so that they can be copied.
        console.out(printable(line), highlight=False)


def _headline(search: Search, finding: Finding) -> str:
    verdict, games, _, outcome = finding.smallest
    limit, detail = search.allowance, ""
    match verdict:
        case Verdict.WRONG_COUNT:
            detail = f"{len(outcome.output.split())} for {counted(len(games), 'case')}"
        case Verdict.TOO_MUCH_OUTPUT:
            detail = f"over {MOST_OUTPUT:,} bytes"
        case Verdict.CRASH:
            detail = _CRASHES.get(outcome.status or 0, f"exit status {outcome.status}")
        case Verdict.TIME_OUT:
            figure = "stopped after " * (outcome.status is None) + f"{outcome.seconds:.2f} s"
            detail = f"{figure}; the limit is {limit.seconds:g} s"
        case Verdict.TOO_MUCH_MEMORY:
            figure = "stopped at " * (outcome.status is None) + _megabytes(outcome.peak)
            if java_heap_was_full(outcome.errors):
                figure = f"Java's heap ran out, with {figure} resident"
            detail = f"{figure}; the limit is {_megabytes(limit.memory)}"
        case Verdict.UNDEFINED_BEHAVIOUR:
            detail = str(fault_in(outcome.errors, search.solution.source))
    return f"{verdict}{f' ({detail})' if detail else ''} in {finding.round}."


def _summary(search: Search, finding: Finding, saved: str | None) -> Iterator[str]:
    failure = finding.smallest
    before, numbers = count_numbers(finding.first.games), count_numbers(failure.games)
    if failure.verdict in OVER_A_LIMIT:
        yield f"That round has {_shape(finding.first.games)}."
    size = f"Shrunk from {before:,} numbers to" if numbers < before else "The input's numbers:"
    yield f"{size} {numbers:,}; {finding.ending}."
    if saved:
        yield f"The input is saved in {os.path.abspath(saved)}"
    if not failure.outcome.read_input:
        yield (
            "Likely cause: the solution never read standard input. It may not have started, or it "
            "opens a file: put freopen under #ifndef ONLINE_JUDGE, and build with -DONLINE_JUDGE."
        )
    elif (
        finding.build is not search.solution.plain
        and failure.verdict != Verdict.UNDEFINED_BEHAVIOUR
    ):
        yield (
            "Likely cause: undefined behaviour, such as a variable that is never initialised. "
            "The plain build passed, and only the sanitized build fails."
        )
    if not _is_within_easy_limits(failure.games):
        yield "This input lies outside E1's limits. If the solution is for E1, add --limits easy."


def _is_within_easy_limits(games: list[Game]) -> bool:
    try:
        validate(io.BytesIO(judge_text(games)), limits="easy")
    except InputError:
        return False
    return True


def _shape(games: list[Game]) -> str:
    sequence, matrix = max(games, key=lambda game: game.matrix.size)
    largest = f"l = {len(sequence)}, a {matrix.shape[0]} x {matrix.shape[1]} board"
    which = " with" if len(games) == 1 else ", the largest with"
    return f"{counted(len(games), 'case')}{which} {largest} and values up to {matrix.max():,}"


def _megabytes(size: int) -> str:
    return f"{-(-size // MB):,} MB"  # rounded up, so that a peak over the limit shows as over it


def _abridged(output: bytes) -> list[str]:
    lines = [line.decode(errors="backslashreplace") for line in output.rstrip().splitlines()]
    shown = list(map(_shortened, lines[:_MOST_LINES_SHOWN]))
    # A flood of long lines is cut sooner than a list of answers.
    while sum(map(len, shown)) > 4 * _LONGEST_LINE:
        shown.pop()
    left_out = len(lines) - len(shown)
    return shown + [f"... and {counted(left_out, 'more line')}"] * bool(left_out)


def _shortened(line: str) -> str:
    return line[:_LONGEST_LINE].expandtabs(4) + " ..." * (len(line) > _LONGEST_LINE)
