"""What `subtangle stress` prints. All that comes from the solution is escaped."""

import os
import signal
from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from subtangle._game import Game
from subtangle._show.explanation import Explanation
from subtangle._solver.position import analyze
from subtangle._stress.edits import count_numbers
from subtangle._stress.judge import Trial, Verdict
from subtangle._stress.program import MB, MOST_OUTPUT, PEAK_IS_COMMITTED, Allowance, Outcome
from subtangle._stress.result import Ending, Finding, Result, Round
from subtangle._stress.sanitized import why_it_failed
from subtangle._text.games import judge_text
from subtangle._wording import and_more, counted, megabytes, printable

_MOST_NUMBERS_SHOWN = 500
_MOST_LINES_SHOWN = 20
_LONGEST_LINE = 200
_MOST_CHARACTERS_SHOWN = 4 * _LONGEST_LINE  # So a flood is cut sooner than a list of answers.
_CLOSE_TO_A_LIMIT = 0.9  # as a share of it
# CPU time and the time by the clock are both shown if longer > RATIO * shorter + SECONDS.
_UNUSUAL_RATIO = 1.5
_UNUSUAL_SECONDS = 0.25

# The names of exit statuses. A program that a signal ends has minus its number.
_SIGNAL_CRASHES = {-number: number.name for number in signal.Signals}
_WINDOWS_CRASHES = {0xC0000005: "access violation", 0xC00000FD: "stack overflow"}
_CRASHES = _SIGNAL_CRASHES | _WINDOWS_CRASHES


def report_rounds(console: Console, result: Result) -> None:
    """Print a result in which no round has failed."""
    _print_lines(console, list(_lines_on_rounds(result)))


def _lines_on_rounds(result: Result) -> Iterator[str]:
    rounds = f"{counted(result.rounds_passed, 'round')} (seed {result.request.seed})"
    if result.was_interrupted:
        yield f"Interrupted after passing {rounds}."
    elif result.stopped_by:
        yield f"Stopped after passing {rounds}."
    else:
        yield f"Passed {rounds}."
        if not_run := result.request.user_batches[result.rounds_passed :]:
            yield f"Not run, because of --rounds: {not_run[0].name}{and_more(len(not_run) - 1)}."
    if result.slowest:
        outcome, slowest_round = result.slowest
        limit = result.request.allowance.seconds
        time = f"{outcome.seconds:.2f} s of {limit:g} s, in {slowest_round}{_both_times(outcome)}"
        yield f"Slowest run: {time}.{_if_close(outcome.seconds / limit)}"
        yield f"Highest peak: {_highest_peak(result)} {_what_was_counted(result)}"
        yield from _remarks(result)


def _highest_peak(result: Result) -> str:
    peak = max(result.highest_peak, result.allocations.highest_peak)
    limit = result.request.allowance.memory
    static_size = result.static_size
    recursion_block = result.recursion_block
    of_limit = f"of {megabytes(limit)}"
    if static_size > max(peak.size, MB):
        figure = f"at least {megabytes(static_size)} {of_limit}, with its static arrays in full"
    elif recursion_block > peak.size:
        figure = f"at least {megabytes(recursion_block)} {of_limit}, for PyPy's recursion limit"
    elif peak.size:
        figure = f"{megabytes(peak.size)} {of_limit}, in {peak.round}"
    else:
        figure = "too low to measure in such short runs"
    return f"{figure}.{_if_close(max(peak.size, static_size, recursion_block) / limit)}"


def _what_was_counted(result: Result) -> str:
    rounds = result.allocations.rounds_counted
    if PEAK_IS_COMMITTED or rounds == result.rounds_passed:
        return "What is allocated but never touched was counted too."
    if result.recursion_block:
        return (
            "Of what is allocated but never touched, only PyPy's block for the recursion limit was "
            "counted."
        )
    if rounds == 0:
        return "Only resident memory was measured, not what is allocated but never touched."
    return f"What is allocated but never touched was counted in only {counted(rounds, 'round')}."


def _if_close(share: float) -> str:
    return " That is close to the limit." if share >= _CLOSE_TO_A_LIMIT else ""


def _remarks(result: Result) -> Iterator[str]:
    if result.excused:
        yield f"One of two runs was over the time limit in {', '.join(map(str, result.excused))}."
    yield from result.remarks


def report_finding(
    console: Console, result: Result, finding: Finding, saved: str | None, reproduce: list[str]
) -> None:
    """Print a failure. `saved` is the file with its input, and `reproduce` has command lines."""

    def section(title: str, lines: list[str]) -> None:
        console.print(Text.assemble("\n", (title, "bold")))
        _print_lines(console, lines)

    games, trial = finding.smallest
    headline = _headline(finding, result.request.allowance)
    console.out(printable(headline), style="bold red", highlight=False)
    _print_lines(console, [*_summary(finding, result.was_interrupted, saved), *_remarks(result)])

    if _is_too_large_to_show(games):
        section("Input:", list(_description(games, finding.round)))
    elif finding.ending != Ending.ANY_INPUT:
        section("Input:", judge_text(games).decode().splitlines())

    was_cut_short = trial.verdict.is_over_a_limit or trial.verdict == Verdict.UNDEFINED_BEHAVIOUR
    if not was_cut_short:  # Otherwise what it has printed so far says nothing.
        section("Expected:", _abridged(b"\n".join(trial.expected)))
        section("Actual:", _abridged(trial.outcome.output) or ["(nothing)"])

    if key_lines := trial.diagnosis.key_lines():
        is_from_the_log = trial.diagnosis.log_has_a_report
        title = "The sanitizers' report:" if is_from_the_log else "Its standard error:"
        section(title, [_shortened(line) for line in key_lines])

    if finding.sanitized_rerun and _tells_more(finding.sanitized_rerun, trial):
        lines = [why_it_failed(finding.sanitized_rerun)]
        its_key_lines = finding.sanitized_rerun.diagnosis.key_lines()
        if its_key_lines != key_lines:  # The solution's own debugging output is shown only once.
            lines += its_key_lines
        section("The sanitized build on this input:", [_shortened(line) for line in lines])

    wrong_cases = trial.wrong_cases()
    if wrong_cases and not finding.is_right_alone:
        case = wrong_cases[0]
        explanation = Explanation(analyze(*games[case]), console.width, origin=1)
        section("Why:", [])
        console.print(*explanation.lines(f"Case {case + 1}"), sep="\n")

    if reproduce:
        section("Reproduce:", reproduce)


def _tells_more(sanitized: Trial, plain: Trial) -> bool:
    """Whether the sanitized build found a fault, or too much memory that the plain one did not."""
    if sanitized.diagnosis.fault:
        return True
    return sanitized.verdict == Verdict.TOO_MUCH_MEMORY and plain.verdict != Verdict.TOO_MUCH_MEMORY


def _print_lines(console: Console, lines: list[str]) -> None:
    for line in lines:  # They are not wrapped, so that they can be copied.
        console.out(printable(line), highlight=False)


def _headline(finding: Finding, allowance: Allowance) -> str:
    verdict = finding.smallest.trial.verdict
    if detail := _detail_of_verdict(finding, allowance):
        return f"{verdict} ({detail}) in {finding.round}."
    return f"{verdict} in {finding.round}."


def _detail_of_verdict(finding: Finding, allowance: Allowance) -> str | None:
    games, trial = finding.smallest
    outcome = trial.outcome
    match trial.verdict:
        case Verdict.WRONG_COUNT:
            return f"{len(outcome.output.split())} for {counted(len(games), 'case')}"
        case Verdict.TOO_MUCH_OUTPUT:
            return f"over {MOST_OUTPUT:,} bytes"
        case Verdict.UNDEFINED_BEHAVIOUR | Verdict.CRASH if trial.diagnosis.fault:
            return str(trial.diagnosis.fault)
        case Verdict.CRASH if outcome.status:
            return _CRASHES.get(outcome.status, f"exit status {outcome.status}")
        case Verdict.CRASH:
            return "an exception ended a thread"
        case Verdict.TIME_OUT:
            time = _time_used(outcome) + _both_times(outcome)
            return f"{time}; the limit is {allowance.seconds:g} s"
        case Verdict.TOO_MUCH_MEMORY:
            return f"{_memory_used(finding)}; the limit is {megabytes(allowance.memory)}"
    return None


def _time_used(outcome: Outcome) -> str:
    if outcome.idle:
        return "stopped for being idle"
    if outcome.status is None:
        return f"stopped after {outcome.seconds:.2f} s"
    return f"{outcome.seconds:.2f} s"


def _memory_used(finding: Finding) -> str:
    trial = finding.smallest.trial
    peak = megabytes(trial.memory.counted)
    if finding.ending == Ending.ANY_INPUT:
        over = "over " if finding.build.is_too_large else ""
        return f"its static arrays take {over}{peak}"
    if finding.ending == Ending.RECURSION_LIMIT:
        return f"sys.setrecursionlimit allocates {megabytes(trial.memory.recursion_block)}"
    if trial.diagnosis.java_heap_ran_out:
        return f"Java's heap ran out, with {peak} in use"
    if trial.diagnosis.memory_ran_out:
        return "a request for memory was refused"
    if trial.outcome.status is None:
        return f"stopped at {peak}"
    return peak


def _both_times(outcome: Outcome) -> str:
    """The CPU time and the time by the clock if they differ much, and otherwise nothing."""
    longer = max(outcome.cpu_seconds, outcome.wall_seconds)
    differ_much = longer > _UNUSUAL_RATIO * outcome.seconds + _UNUSUAL_SECONDS
    if not (outcome.idle or differ_much):
        return ""
    return (
        f": {outcome.cpu_seconds:.2f} s of CPU time, and {outcome.wall_seconds:.2f} s by the clock"
    )


def _summary(finding: Finding, was_interrupted: bool, saved: str | None) -> Iterator[str]:
    """The lines on how far the input has shrunk, and where it is."""
    if finding.ending == Ending.ANY_INPUT:
        yield f"{finding.ending.capitalize()}."
    else:
        games, trial = finding.smallest
        # A large input is described further down, in place of being shown.
        if trial.verdict.is_over_a_limit and not _is_too_large_to_show(games):
            yield f"That round has {_shape(finding.first.games)}."
        before = count_numbers(finding.first.games)
        after = count_numbers(games)
        stopped = "was interrupted" if was_interrupted else "had to stop"
        ending = finding.ending.format(stopped=stopped)
        if after < before:
            yield f"Shrunk from {before:,} numbers to {after:,}; {ending}."
        else:
            yield f"The input has {after:,} numbers, and {ending}."
    if finding.comparison:
        inputs, runs, failures = finding.comparison
        yield (
            f"Of {inputs} inputs that had failed, this one failed most often: "
            f"in {failures} of {counted(runs, 'more run')}."
        )
    if saved:
        yield f"The input is saved in {os.path.abspath(saved)}"


def _is_too_large_to_show(games: list[Game]) -> bool:
    return count_numbers(games) > _MOST_NUMBERS_SHOWN


def _description(games: list[Game], its_round: Round) -> Iterator[str]:
    yield f"{_shape(games)}. It is too large to show."
    if its_round.purpose:
        yield (
            f"It comes from a round built to catch {its_round.purpose}; the cause here may be "
            "another."
        )


def _shape(games: list[Game]) -> str:
    """An input's sizes in words, such as "1 case with l = 2, a 3 x 4 board and values up to 7"."""
    sequence, matrix = max(games, key=lambda game: game.matrix.size)
    board = f"a {matrix.shape[0]} x {matrix.shape[1]} board"
    greatest = max(int(array.max()) for game in games for array in game)
    values = f"values up to {greatest:,}"
    if len(games) == 1:
        return f"1 case with l = {len(sequence)}, {board} and {values}"
    longest = max(len(game.sequence) for game in games)
    return f"{len(games):,} cases with l up to {longest} and {values}; the largest has {board}"


def _abridged(output: bytes) -> list[str]:
    lines = [line.decode(errors="backslashreplace") for line in output.rstrip().splitlines()]
    shown = [_shortened(line) for line in lines[:_MOST_LINES_SHOWN]]
    while sum(map(len, shown)) > _MOST_CHARACTERS_SHOWN:
        shown.pop()
    if left_out := len(lines) - len(shown):
        shown.append(f"... and {counted(left_out, 'more line')}")
    return shown


def _shortened(line: str) -> str:
    shown = line[:_LONGEST_LINE].expandtabs(4)
    return shown if len(line) <= _LONGEST_LINE else f"{shown} ..."
