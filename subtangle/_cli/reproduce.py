"""Keeping a failing input, and the command lines that fail on it again."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile

from subtangle._cli.messages import report_failure
from subtangle._files import is_stream
from subtangle._game import Game
from subtangle._signals import shielded
from subtangle._stress.edits import count_numbers
from subtangle._stress.judge import Verdict
from subtangle._stress.languages import java
from subtangle._stress.program import allowed_stack
from subtangle._stress.result import Ending, Finding
from subtangle._text.games import judge_text, write_games

_MOST_NUMBERS_IN_A_LINE = 150
_command_line = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


def keep(games: list[Game], wanted: str | None, was_stopped: bool) -> str | None:
    """Save the input, and return where. If `wanted` fails or is None, a new temporary file serves.

    A small input needs no file, as the report holds it. But the report of a search that was
    stopped may never be read, since the terminal may be gone.
    """
    if wanted is not None:
        try:
            with shielded(not is_stream(wanted)):  # A pipe may wait for a reader for ever.
                write_games(games, wanted)
        except (OSError, KeyboardInterrupt) as error:
            report_failure(error)
        else:
            if not is_stream(wanted):  # A stream cannot give the input back.
                return wanted
    if _fits_in_a_line(games) and not was_stopped:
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
    _, trial = finding.smallest
    is_counted = finding.build.is_sanitized and trial.verdict == Verdict.TOO_MUCH_MEMORY
    if is_counted and not trial.diagnosis.is_logged:  # Only `stress` adds up what it allocates.
        return None
    if sys.platform == "win32":  # cmd.exe has no short way to make a temporary folder.
        is_ready = saved and not program.folder
        return _command_line([*program.command, "<", str(saved)]) if is_ready else None

    steps = ["d=$(mktemp -d)", *finding.build.recipe] if program.folder else []
    if saved:
        source = shlex.quote(os.path.abspath(saved) if program.folder else saved)
    elif _fits_in_a_line(games):  # Not a pipe, since a solution may seek in or map its input.
        steps += ["f=$(mktemp)", f'printf {judge_text(games).decode()!r} > "$f"']
        source = '"$f"'
    else:
        return None
    # A command gets settings for Java and for sanitizers in case it needs them. Few do.
    needed = program.folder or java.is_started_by(program.command, trial.outcome.errors)
    settings = [f"{name}={shlex.quote(value)}" for name, value in program.environment.items()]
    run = " ".join([*(settings if needed else []), shlex.join(program.command), "<", source])
    if program.stack:
        steps.append(f"ulimit -s {allowed_stack(program.stack) // 1024}")
    return f"({' && '.join([*steps, run])})"


def stress_line(arguments: list[str]) -> str:
    start = ["subtangle"] if shutil.which("subtangle") else [sys.executable, "-m", "subtangle"]
    return _command_line([*start, "stress", *arguments])


def _fits_in_a_line(games: list[Game]) -> bool:
    return sys.platform != "win32" and count_numbers(games) <= _MOST_NUMBERS_IN_A_LINE
