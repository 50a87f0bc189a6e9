"""What `subtangle stress` prints about a failure. The solution's own output is escaped."""

import signal

from rich.console import Console
from rich.text import Text

from subtangle._show.words import explanation
from subtangle._solver.position import analyze
from subtangle._stress.edits import count_numbers
from subtangle._stress.judge import Failure, Verdict
from subtangle._stress.process import MOST_OUTPUT
from subtangle._stress.search import Finding
from subtangle._text.games import judge_text
from subtangle._wording import counted, printable

_MOST_NUMBERS_SHOWN = 500
_MOST_ANSWERS_SHOWN = 20


def report(console: Console, finding: Finding, ways_to_reproduce: list[str]) -> None:
    def section(title: str, lines: list[str]) -> None:
        console.print(Text.assemble("\n", (title, "bold")))
        for line in lines:  # Unwrapped, so that they can be copied.
            console.out(printable(line), highlight=False)

    failure, games = finding.smallest, finding.smallest.games
    before, numbers = count_numbers(finding.first.games), count_numbers(games)
    headline = f"{failure.verdict}{_detail(failure)} in round {finding.round} ({finding.batch})."
    console.print(Text(headline, "bold red"))
    size = f"Shrunk from {before:,} numbers to" if numbers < before else "The input's numbers:"
    console.print(Text(f"{size} {numbers:,}; {finding.ending}."))

    if numbers <= _MOST_NUMBERS_SHOWN:
        section("Input:", judge_text(games).decode().splitlines())
    else:
        section("Input:", [f"{counted(len(games), 'case')}, too large to show; --save writes it."])
    section("Expected:", [_abridged(failure.expected)])
    section("Actual:", [_abridged(failure.outcome.output.split()) or "(nothing)"])
    if errors := failure.outcome.errors.decode(errors="replace").splitlines():
        section("End of its standard error:", [line[:200] for line in errors[-8:]])

    case = (failure.wrong_cases() or [len(games) - 1])[0]
    section("Why:", [])
    console.print(
        *explanation(f"Case {case + 1}", [analyze(*games[case])], console.width), sep="\n"
    )
    section("Reproduce:", ways_to_reproduce)


def _detail(failure: Failure) -> str:
    status = failure.outcome.status
    if failure.verdict == Verdict.WRONG_COUNT:
        return f" ({len(failure.outcome.output.split())} for {counted(len(failure.games), 'case')})"
    if failure.verdict == Verdict.TOO_MUCH_OUTPUT:
        return f" (over {MOST_OUTPUT:,} bytes)"
    if failure.verdict == Verdict.CRASH and status is not None:
        names = {-number: number.name for number in signal.Signals}
        return f" ({names.get(status, f'exit status {status}')})"
    return ""


def _abridged(words: list[bytes]) -> str:
    shown = b" ".join(words[:_MOST_ANSWERS_SHOWN])
    cut = len(words) > _MOST_ANSWERS_SHOWN or len(shown) > 200
    return shown[:200].decode(errors="backslashreplace") + " ..." * cut
