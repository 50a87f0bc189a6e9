"""Keeping a failing input, and the command lines that fail on it again."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile

from subtangle._cli.messages import report_failure
from subtangle._cli.signals import Stopper
from subtangle._files import is_stream
from subtangle._game import Game
from subtangle._stress.edits import count_numbers
from subtangle._stress.program import allowed_stack
from subtangle._stress.search import Ending, Finding
from subtangle._text.games import judge_text, write_games

_MOST_NUMBERS_IN_A_LINE = 150

_join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


def keep(finding: Finding, wanted: str | None, stopper: Stopper) -> str | None:
    """Save the input, and return where. If `wanted` fails or is None, a new temporary file serves.

    That is spared only for an input that fits in a command line of a report that will be read.
    """
    games = finding.smallest.games
    if wanted is not None:
        try:
            try:
                stopper.is_armed = is_stream(wanted)  # A pipe may wait for a reader for ever.
                write_games(games, wanted)
            finally:
                stopper.is_armed = False
        except (OSError, KeyboardInterrupt) as error:
            report_failure(error)
        else:
            if not is_stream(wanted):  # A stream cannot give the input back.
                return wanted
    cut_short = finding.ending in (Ending.INTERRUPTED, Ending.BROKEN_OFF)
    if _fits_in_a_line(games) and not cut_short:
        return None
    path = os.path.join(tempfile.gettempdir(), f"subtangle-failure-{os.urandom(6).hex()}.txt")
    try:
        write_games(games, path)
    except OSError as error:
        report_failure(error)
        return None
    return path


def direct_line(finding: Finding, saved: str | None) -> str | None:
    """A line that builds the solution and runs it on the input, as `stress` did."""
    program, games = finding.build.program, finding.smallest.games
    if finding.ending == Ending.ANY_INPUT:  # It was never run.
        return None
    if sys.platform == "win32":  # cmd.exe has no short way to make a temporary folder.
        return (
            f"{_join(program.command)} < {_join([saved])}" if saved and not program.folder else None
        )

    steps = ["d=$(mktemp -d)", *finding.build.recipe] if program.folder else []
    if saved:
        source = shlex.quote(os.path.abspath(saved) if program.folder else saved)
    elif _fits_in_a_line(games):  # Not a pipe, since a solution may seek in or map its input.
        steps += ["f=$(mktemp)", f'printf {judge_text(games).decode()!r} > "$f"']
        source = '"$f"'
    else:
        return None
    # A command gets settings for Java and for sanitizers in case it needs them. Few do.
    needed = program.folder or any("java" in word for word in program.command)
    settings = [f"{name}={shlex.quote(value)}" for name, value in program.environment.items()]
    run = " ".join([*(settings if needed else []), shlex.join(program.command), "<", source])
    if program.stack:
        steps.append(f"ulimit -s {allowed_stack(program.stack) // 1024}")
    return f"({' && '.join([*steps, run])})"


def stress_line(arguments: list[str]) -> str:
    start = ["subtangle"] if shutil.which("subtangle") else [sys.executable, "-m", "subtangle"]
    return _join([*start, "stress", *arguments])


def _fits_in_a_line(games: list[Game]) -> bool:
    return sys.platform != "win32" and count_numbers(games) <= _MOST_NUMBERS_IN_A_LINE
