"""Keeping a failing input, and the command lines that fail on it again."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile

from subtangle._cli.messages import say_what_failed
from subtangle._files import is_stream
from subtangle._game import Game
from subtangle._signals import shielded, unshielded
from subtangle._stress.edits import count_numbers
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
        is_saved = _save_as(wanted, games)
        if is_saved and not is_stream(wanted):  # A stream cannot give the input back.
            return wanted
    if _fits_in_a_line(games) and not was_stopped:
        return None
    path = os.path.join(tempfile.gettempdir(), f"subtangle-failure-{os.urandom(6).hex()}.txt")
    try:
        write_games(games, path)
    except OSError as error:
        say_what_failed(error)
        return None
    return path


def _save_as(path: str, games: list[Game]) -> bool:
    """Say whether it worked. If it did not, the user has been told why."""
    try:
        # A pipe may wait for a reader for ever, so there Ctrl-C has to work.
        shield = unshielded if is_stream(path) else shielded
        with shield():
            write_games(games, path)
    except (OSError, KeyboardInterrupt) as error:
        say_what_failed(error)
        return False
    return True


def direct_line(finding: Finding, saved: str | None) -> str | None:
    """A line that builds the solution and runs it on the input as `stress` did, if one can."""
    if not _fails_without_stress(finding):
        return None
    program = finding.build.program
    games, trial = finding.smallest
    is_source = program.folder is not None
    if sys.platform == "win32":
        if is_source or not saved:  # cmd.exe has no short way to make a temporary folder.
            return None
        return _command_line([*program.command, "<", saved])

    steps = ["d=$(mktemp -d)", *finding.build.recipe] if is_source else []
    if saved:
        input_path = shlex.quote(os.path.abspath(saved) if is_source else saved)
    elif _fits_in_a_line(games):  # Not a pipe, since a solution may seek in or map its input.
        steps += ["f=$(mktemp)", f'{_printing(games)} > "$f"']
        input_path = '"$f"'
    else:
        return None
    if program.stack:
        steps.append(f"ulimit -s {allowed_stack(program.stack) // 1024}")

    # Every command gets settings for Java and for sanitizers, but few need them in this line.
    settings = []
    if is_source or java.is_started_by(program.command, trial.outcome.stderr):
        settings = [f"{name}={shlex.quote(value)}" for name, value in program.environment.items()]
    steps.append(" ".join([*settings, shlex.join(program.command), "<", input_path]))
    return f"({' && '.join(steps)})"


def _fails_without_stress(finding: Finding) -> bool:
    """Whether the program, run on its own, would show the failure."""
    if finding.ending == Ending.ANY_INPUT:  # It was never run.
        return False
    trial = finding.smallest.trial
    if trial.verdict.is_over_a_limit:
        # Only `stress` holds it to the limits. Without them it just answers, unless it dies.
        return bool(trial.outcome.status) or trial.diagnosis.memory_ran_out
    return True


def judging_line(games: list[Game], saved: str | None, arguments: list[str]) -> str | None:
    """A line that runs `subtangle stress` with these games as its --input, if one can."""
    if saved:
        return stress_line([f"--input={os.path.abspath(saved)}", *arguments])
    if _fits_in_a_line(games):
        return f"{_printing(games)} | {stress_line(['--input=-', *arguments])}"
    return None


def stress_line(arguments: list[str]) -> str:
    """A line that runs `subtangle stress` with these arguments."""
    start = ["subtangle"] if shutil.which("subtangle") else [sys.executable, "-m", "subtangle"]
    return _command_line([*start, "stress", *arguments])


def _printing(games: list[Game]) -> str:
    return f"printf {judge_text(games).decode()!r}"


def _fits_in_a_line(games: list[Game]) -> bool:
    return sys.platform != "win32" and count_numbers(games) <= _MOST_NUMBERS_IN_A_LINE
