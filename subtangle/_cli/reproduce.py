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
from subtangle._stress.judge import Verdict
from subtangle._stress.languages import java, language_of
from subtangle._stress.program import allowed_stack
from subtangle._stress.result import Ending, Finding
from subtangle._text.games import judge_text, write_games

_MOST_NUMBERS_IN_A_LINE = 150
_command_line = subprocess.list2cmdline if sys.platform == "win32" else shlex.join


def keep(games: list[Game], wanted: str | None, needs_a_file: bool) -> str | None:
    """Save the input, and return where. If `wanted` fails or is None, a new temporary file serves.

    A small input gets no temporary file unless it `needs_a_file`, as the report holds it.
    """
    if wanted is not None:
        is_saved = _save_as(wanted, games)
        if is_saved and not is_stream(wanted):  # A stream cannot give the input back.
            return wanted
    if _fits_in_a_line(games) and not needs_a_file:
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
        steps += ["f=$(mktemp)", f'printf {judge_text(games).decode()!r} > "$f"']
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
    games, trial = finding.smallest
    if not trial.verdict.is_over_a_limit:
        return True
    # Only `stress` holds it to the limits. On its own it just answers, unless it dies or hangs.
    dies = bool(trial.outcome.status) or trial.diagnosis.memory_ran_out
    was_stopped = trial.verdict == Verdict.TIME_OUT and trial.outcome.status is None
    hangs = was_stopped and _fits_in_a_line(games)  # On so small an input, that is the usual cause.
    return dies or hangs


def stress_line(flags: list[str], solution: list[str]) -> str:
    """A line that runs `subtangle stress` with these flags, and with the user's choice of tool."""
    start = ["subtangle"] if shutil.which("subtangle") else [sys.executable, "-m", "subtangle"]
    line = _command_line([*start, "stress", *flags, "--", *solution])
    # The variable may have been set for that one command only, which Windows' shells cannot do.
    language = language_of(solution[0])
    if language and language.chosen_tool and sys.platform != "win32":
        return f"{language.variable}={shlex.quote(language.chosen_tool)} {line}"
    return line


def _fits_in_a_line(games: list[Game]) -> bool:
    return sys.platform != "win32" and count_numbers(games) <= _MOST_NUMBERS_IN_A_LINE
