"""`subtangle stress`."""

import errno
import io
import os
import shlex
import signal
import subprocess

from subtangle._cli.console import output_console, progress_bar
from subtangle._cli.report import report
from subtangle._cli.streams import (
    BAD_USAGE,
    INTERRUPTED,
    UsageError,
    chosen_seed,
    open_input,
    refuse_to_overwrite,
    report_failure,
)
from subtangle._game import Game
from subtangle._stress.search import Ending, Finding, schedule, search
from subtangle._testdata.limits import LIMITS
from subtangle._testdata.validate import validate
from subtangle._text.errors import InputError
from subtangle._text.games import judge_text, read_games, write_games
from subtangle._wording import counted

_FAILED = 1


def run(
    command: list[str],
    limits: str,
    seed: int | None,
    rounds: int | None,
    max_size: int | None,
    timeout: float,
    file: str | None,
    encoding: str | None,
    save: str | None,
) -> int:
    # The solution has a session of its own, so it would outlive a plain kill of this process.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        _check_paths(file, encoding, save)
        given = None if file is None else _read_given(file, encoding, limits)
        seed = chosen_seed(seed)
        rounds, batches = schedule(LIMITS[limits], seed, max_size, rounds, given)
        with progress_bar(rounds) as show:
            finding = search(command, batches, LIMITS[limits], timeout, show)
        if finding is None:
            with output_console() as console:
                console.out(f"Passed {counted(rounds, 'round')} (seed {seed}).", highlight=False)
            return 0
    except (OSError, ValueError, MemoryError) as error:
        return report_failure(error, BAD_USAGE)

    options = {"limits": limits, "seed": seed, "rounds": finding.round, "max-size": max_size}
    options |= {"timeout": f"{timeout:g}", "input": file, "encoding": encoding}
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    _deliver(finding, command, ["subtangle", "stress", *flags, "--", *command], save)
    return INTERRUPTED if finding.ending == Ending.INTERRUPTED else _FAILED


def _check_paths(file: str | None, encoding: str | None, save: str | None) -> None:
    """Before the search, so that a typing slip does not cost its result."""
    if encoding and file is None:
        raise UsageError("--encoding describes the file of --input, and there is none")
    if save is None:
        return
    if file is not None:
        refuse_to_overwrite(file, save)
    if os.path.isdir(save):
        raise OSError(errno.EISDIR, "--save needs a file, not a folder", save)
    if not os.access(save if os.path.exists(save) else os.path.dirname(save) or ".", os.W_OK):
        raise OSError(errno.EACCES, "--save cannot write there", save)


def _read_given(file: str, encoding: str | None, limits: str) -> list[Game]:
    """Lenient about the layout, but a solution need only be right within the limits."""
    games: list[Game] = []
    bounds, values = LIMITS[limits], 0
    with open_input(file, encoding) as source:
        for game in read_games(source):
            games.append(game)
            values += game.sequence.size + game.matrix.size
            if len(games) > bounds.cases or values > bounds.most_numbers:
                message = f"outside the {limits} limits: too many cases or numbers"
                raise InputError(message, case=len(games))
    try:
        validate(io.BytesIO(judge_text(games)), limits=limits)
    except InputError as error:  # Its line is that of the tidied text, not the user's.
        raise InputError(f"outside the {limits} limits: {error.args[0]}", case=error.case) from None
    return games


def _deliver(finding: Finding, command: list[str], again: list[str], save: str | None) -> None:
    """Save first and report whatever happens, so that neither failure loses the finding."""
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    ways = [join(again)]
    try:
        if save is not None:
            write_games(finding.smallest.games, save)
            ways.insert(0, f"{join(command)} < {join([save])}")
        elif os.name != "nt" and len(text := judge_text(finding.smallest.games)) < 400:
            ways.insert(0, f"printf {text.decode()!r} | {join(command)}")
    except OSError as error:
        report_failure(error)
    finally:
        with output_console() as console:
            report(console, finding, ways)
