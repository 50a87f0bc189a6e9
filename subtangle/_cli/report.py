"""What `subtangle stress` prints. All that comes from the solution is escaped."""

import os
import signal
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from subtangle._game import Game
from subtangle._show.words import Explanation
from subtangle._solver.position import analyze
from subtangle._stress.edits import count_numbers
from subtangle._stress.judge import Verdict
from subtangle._stress.program import MB, MOST_OUTPUT, PEAK_IS_COMMITTED, Allowance, Outcome
from subtangle._stress.result import Ending, Finding, Result
from subtangle._text.games import judge_text
from subtangle._wording import and_more, counted, megabytes, printable

_MOST_NUMBERS_SHOWN = 500
_MOST_LINES_SHOWN = 20
_LONGEST_LINE = 200
_CLOSE_TO_A_LIMIT = 0.9
_CRASHES = {-number: number.name for number in signal.Signals} | {
    0xC0000005: "access violation",  # These two are Windows's.
    0xC00000FD: "stack overflow",
}


def report_rounds(console: Console, result: Result) -> None:
    """For a result without a finding."""
    rounds = f"{counted(result.rounds_passed, 'round')} (seed {result.request.seed})"
    how = "Interrupted" if result.was_interrupted else "Stopped"
    lines = [f"{how} after passing {rounds}." if result.stopped_by else f"Passed {rounds}."]
    if not result.stopped_by and (left_out := result.request.given[result.rounds_passed :]):
        more = and_more(len(left_out) - 1)
        lines.append(f"Not run, because of --rounds: {left_out[0].name}{more}.")
    if result.slowest:
        (outcome, slowest), limit = result.slowest, result.request.allowance.seconds
        time = f"{outcome.seconds:.2f} s of {limit:g} s, in {slowest}{_both_times(outcome)}"
        lines += [
            f"Slowest run: {time}.{_if_close(outcome.seconds / limit)}",
            f"Highest peak: {_highest_peak(result)} {_what_was_counted(result)}",
            *_remarks(result),
        ]
    _print_lines(console, lines)


def _highest_peak(result: Result) -> str:
    peak, highest = max(result.highest_peak, result.allocations.highest_peak)
    limit, static_size = result.request.allowance.memory, result.static_size
    of_limit = f"of {megabytes(limit)}"
    if static_size > max(peak, MB):
        figure = f"at least {megabytes(static_size)} {of_limit}, with its static arrays in full"
    elif peak:
        figure = f"{megabytes(peak)} {of_limit}, in {highest}"
    else:
        figure = "too low to measure in such short runs"
    return f"{figure}.{_if_close(max(peak, static_size) / limit)}"


def _what_was_counted(result: Result) -> str:
    rounds, untouched = result.allocations.rounds_counted, "allocated but never touched"
    if PEAK_IS_COMMITTED or rounds == result.rounds_passed:
        return f"What is {untouched} was counted too."
    if not rounds:
        return f"Only resident memory was measured, not what is {untouched}."
    return f"What is {untouched} was counted in only {counted(rounds, 'round')}."


def _if_close(share: float) -> str:
    return " That is close to the limit." if share >= _CLOSE_TO_A_LIMIT else ""


def _remarks(result: Result) -> Iterator[str]:
    if result.excused:
        yield f"One of two runs was over the time limit in {', '.join(map(str, result.excused))}."
    yield from result.remarks


def report_finding(
    console: Console, result: Result, finding: Finding, saved: str | None, reproduce: list[str]
) -> None:
    def section(title: str, lines: list[str]) -> None:
        console.print(Text.assemble("\n", (title, "bold")))
        _print_lines(console, lines)

    (games, trial), headline = finding.smallest, _headline(finding, result.request.allowance)
    console.out(printable(headline), style="bold red", highlight=False)
    _print_lines(console, [*_summary(finding, result.was_interrupted, saved), *_remarks(result)])

    if count_numbers(games) > _MOST_NUMBERS_SHOWN:
        section("Input:", [f"{_shape(games)}. It is too large to show."])
    elif finding.ending != Ending.ANY_INPUT:
        section("Input:", judge_text(games).decode().splitlines())
    # These end a run early, so what it has printed by then says nothing.
    if not (trial.verdict.is_over_a_limit or trial.verdict == Verdict.UNDEFINED_BEHAVIOUR):
        section("Expected:", _abridged(b"\n".join(trial.expected)))
        section("Actual:", _abridged(trial.outcome.output) or ["(nothing)"])
    if errors := trial.diagnosis.key_lines():
        title = "The sanitizers' report:" if trial.diagnosis.is_logged else "Its standard error:"
        section(title, list(map(_shortened, errors)))
    there, too_much = finding.sanitized, Verdict.TOO_MUCH_MEMORY
    if there and (there.diagnosis.fault or there.verdict == too_much != trial.verdict):
        lines = [there.cause, *(shown if (shown := there.diagnosis.key_lines()) != errors else [])]
        section("The sanitized build on this input:", list(map(_shortened, lines)))
    if (wrong := trial.wrong_cases()) and not finding.is_right_alone:
        section("Why:", [])
        title, opening = f"Case {wrong[0] + 1}", analyze(*games[wrong[0]])
        console.print(*Explanation(opening, console.width, origin=1).lines(title), sep="\n")
    if reproduce:
        section("Reproduce:", reproduce)


def _print_lines(console: Console, lines: list[str]) -> None:
    for line in lines:  # Unwrapped, so that they can be copied.
        console.out(printable(line), highlight=False)


def _headline(finding: Finding, limit: Allowance) -> str:
    games, (verdict, _, outcome, diagnosis) = finding.smallest
    stopped, detail = outcome.status is None, ""
    match verdict:
        case Verdict.WRONG_COUNT:
            detail = f"{len(outcome.output.split())} for {counted(len(games), 'case')}"
        case Verdict.TOO_MUCH_OUTPUT:
            detail = f"over {MOST_OUTPUT:,} bytes"
        case Verdict.UNDEFINED_BEHAVIOUR | Verdict.CRASH if diagnosis.fault:
            detail = str(diagnosis.fault)
        case Verdict.CRASH if outcome.status:
            detail = _CRASHES.get(outcome.status, f"exit status {outcome.status}")
        case Verdict.CRASH:
            detail = "an exception ended a thread"
        case Verdict.TIME_OUT:
            figure = f"{'stopped after ' if stopped else ''}{outcome.seconds:.2f} s"
            if outcome.idle:
                figure = "stopped for being idle"
            detail = f"{figure}{_both_times(outcome)}; the limit is {limit.seconds:g} s"
        case Verdict.TOO_MUCH_MEMORY:
            figure = megabytes(outcome.peak)
            if finding.ending == Ending.ANY_INPUT:
                over = "over " if finding.build.is_too_large else ""
                figure = f"its static arrays take {over}{figure}"
            elif diagnosis.java_heap_ran_out:
                figure = f"Java's heap ran out, with {figure} in use"
            elif diagnosis.memory_ran_out:
                figure = "a request for memory was refused"
            elif stopped:
                figure = f"stopped at {figure}"
            detail = f"{figure}; the limit is {megabytes(limit.memory)}"
    return f"{verdict}{f' ({detail})' if detail else ''} in {finding.round}."


def _both_times(outcome: Outcome) -> str:
    """Nothing, unless they differ much."""
    processor, wall = outcome.processor, outcome.wall
    if not (outcome.idle or max(processor, wall) > 1.5 * outcome.seconds + 0.25):
        return ""
    return f": {processor:.2f} s of CPU time, and {wall:.2f} s by the clock"


def _summary(finding: Finding, was_interrupted: bool, saved: str | None) -> Iterator[str]:
    before, numbers = count_numbers(finding.first.games), count_numbers(finding.smallest.games)
    if finding.ending == Ending.ANY_INPUT:
        yield f"{finding.ending.capitalize()}."
    else:
        if finding.smallest.trial.verdict.is_over_a_limit:
            yield f"That round has {_shape(finding.first.games)}."
        stopped = "was interrupted" if was_interrupted else "had to stop"
        ending = finding.ending.format(stopped=stopped)
        if numbers < before:
            yield f"Shrunk from {before:,} numbers to {numbers:,}; {ending}."
        else:
            yield f"The input has {numbers:,} numbers, and {ending}."
    if finding.comparison:
        inputs, runs, failures = finding.comparison
        yield (
            f"Of {inputs} inputs that had failed, this one failed most often: "
            f"in {failures} of {counted(runs, 'more run')}."
        )
    if saved:
        yield f"The input is saved in {os.path.abspath(saved)}"


def _shape(games: list[Game]) -> str:
    sequence, matrix = max(games, key=lambda game: game.matrix.size)
    board = f"a {matrix.shape[0]} x {matrix.shape[1]} board"
    values = f"values up to {max(int(array.max()) for game in games for array in game):,}"
    if len(games) == 1:
        return f"1 case with l = {len(sequence)}, {board} and {values}"
    longest = max(len(game.sequence) for game in games)
    return f"{len(games):,} cases with l up to {longest} and {values}; the largest has {board}"


def _abridged(output: bytes) -> list[str]:
    lines = [line.decode(errors="backslashreplace") for line in output.rstrip().splitlines()]
    shown = list(map(_shortened, lines[:_MOST_LINES_SHOWN]))
    # A flood of long lines is cut sooner than a list of answers.
    while sum(map(len, shown)) > 4 * _LONGEST_LINE:
        shown.pop()
    if left_out := len(lines) - len(shown):
        shown.append(f"... and {counted(left_out, 'more line')}")
    return shown


def _shortened(line: str) -> str:
    shown = line[:_LONGEST_LINE].expandtabs(4)
    return shown if len(line) <= _LONGEST_LINE else f"{shown} ..."
