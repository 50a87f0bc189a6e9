"""`subtangle stress`."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress

from subtangle._cli import reproduce
from subtangle._cli.console import output_console, progress_bar
from subtangle._cli.folders import files_of, need_names
from subtangle._cli.messages import (
    BAD_USAGE,
    INTERRUPTED,
    UsageError,
    say,
    say_what_failed,
    status_for,
)
from subtangle._cli.options import (
    add_encoding,
    add_limits,
    add_max_size,
    add_seed,
    chosen_seed,
    positive,
    refuse_to_overwrite,
)
from subtangle._cli.report import report_finding, report_rounds
from subtangle._cli.user_inputs import can_be_read_again, user_batches
from subtangle._files import check_writable
from subtangle._limits import LIMITS
from subtangle._signals import shielded
from subtangle._stress.building import CompileError
from subtangle._stress.compiler_output import excerpt
from subtangle._stress.languages import LANGUAGE_NAMES, language_of
from subtangle._stress.program import MB, Allowance
from subtangle._stress.request import Request
from subtangle._stress.result import Ending, Finding, Result
from subtangle._stress.solution import ONE_SOLUTION
from subtangle._stress.startup import NotStartedError
from subtangle._stress.stress import stress

SUMMARY = "judge a solution as Codeforces would, and shrink what it fails"
EXAMPLES = [
    "solution.cpp",
    "--limits easy --save failing.txt solution.py",
    "--input rejected.txt -- ./a.out",
]

_PASSED = 0  # These two are exit statuses.
_FAILED = 1
_LONGEST_TIMEOUT = 24 * 60 * 60  # in seconds


class Options:
    command: list[str]
    limits: str
    seed: int | None
    rounds: int | None
    max_size: int | None
    timeout: float
    memory: int
    sanitize: bool
    inputs: list[str]
    encoding: str | None
    save: str | None


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    _add_options(parser)
    options = parser.parse_args(arguments, Options())
    are_several_sources = len(options.command) > 1 and all(map(language_of, options.command))
    if are_several_sources and "--" not in arguments:
        # Otherwise the first of several scripts would be run, with the others as its arguments.
        raise UsageError(ONE_SOLUTION)
    try:
        files = _input_files(options.inputs)
        request = _request(options, files)
    except KeyboardInterrupt:
        return INTERRUPTED
    except (OSError, ValueError, MemoryError) as error:
        say_what_failed(error)
        return status_for(error, otherwise=BAD_USAGE)

    with shielded():  # A failure that has been found is always saved and reported.
        with progress_bar(request.count_rounds) as show_progress:
            result = stress(request, show_progress)
        _say_what_stopped_it(result)
        status = _status(result)
        try:
            _report(result, options, can_repeat=all(map(can_be_read_again, files)))
        except OSError as error:
            say_what_failed(error)
            if not result.was_interrupted:
                # A failure keeps its status, but a pass that could not be reported is an error.
                status = status_for(error, otherwise=BAD_USAGE if status == _PASSED else status)
    return status


def _add_options(parser: ArgumentParser) -> None:
    add_limits(parser)
    add_seed(parser)
    parser.add_argument(
        "--rounds", type=positive, metavar="N", help="runs (default: up to the largest inputs)"
    )
    add_max_size(parser)
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=2.0,
        metavar="SECONDS",
        help="of CPU time for a run (default: 2)",
    )
    parser.add_argument(
        "--memory", type=positive, default=256, metavar="MB", help="at the peak (default: 256)"
    )
    parser.add_argument(
        "--no-sanitize",
        dest="sanitize",
        action="store_false",
        help="do not look for undefined behaviour in a C or C++ source",
    )
    parser.add_argument(
        "--input",
        dest="inputs",
        action="append",
        default=[],
        metavar="PATH",
        help="first try this file, or the .in files under this folder; may be repeated",
    )
    add_encoding(parser)
    parser.add_argument("--save", metavar="FILE", help="write the failing input here")
    parser.add_argument(
        "command",
        nargs="+",
        metavar="COMMAND",
        help=f"a {LANGUAGE_NAMES} source file; or after --, a program and its arguments, which no "
        "shell runs",
    )


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= _LONGEST_TIMEOUT:
            return float(text)
    raise ArgumentTypeError(
        f"expected seconds above 0 and up to {_LONGEST_TIMEOUT}, found '{text}'"
    )


def _input_files(paths: list[str]) -> list[str]:
    """The files that --input names.

    A verdict must be about all of them, so a folder that cannot be searched in full is refused.
    """
    files = []
    for found, errors in map(files_of, paths):
        if errors:
            raise errors[0]
        files += found
    return files


def _request(options: Options, files: list[str]) -> Request:
    _check_paths(files, options)
    name_them = need_names(files, options.inputs)
    return Request(
        command=options.command,
        user_batches=user_batches(files, name_them, options.encoding, options.limits),
        limits=LIMITS[options.limits],
        seed=chosen_seed(options.seed),
        max_size=options.max_size,
        rounds=options.rounds,
        allowance=Allowance(options.timeout, options.memory * MB),
        sanitize=options.sanitize,
    )


def _check_paths(files: list[str], options: Options) -> None:
    """Refuse an --encoding or a --save that cannot work, before it costs a whole search."""
    if options.encoding and not files:
        raise UsageError("--encoding describes the file of --input, and there is none")
    save = options.save
    if save is None:
        return
    for file in files:
        refuse_to_overwrite(file, save)
    for word in filter(os.path.isfile, options.command):
        refuse_to_overwrite(word, save, "part of the solution")
    try:
        check_writable(save)
    except OSError as error:
        raise UsageError(f"{save}: --save cannot write there: {error.strerror}") from error


def _flags(options: Options, seed: int, rounds: int) -> list[str]:
    """The options written out again, without those that describe the user's inputs."""
    named = [
        ("limits", options.limits),
        ("seed", seed),
        ("rounds", rounds),
        ("max-size", options.max_size),
        ("timeout", f"{options.timeout:g}"),
        ("memory", options.memory),
    ]
    flags = [f"--{name}={value}" for name, value in named if value is not None]
    if not options.sanitize:
        flags.append("--no-sanitize")
    return flags


def _input_flags(options: Options) -> list[str]:
    flags = [f"--input={path}" for path in options.inputs]
    if options.encoding:
        flags.append(f"--encoding={options.encoding}")
    return flags


def _say_what_stopped_it(result: Result) -> None:
    error = result.stopped_by
    if isinstance(error, CompileError):
        remarks = [error.remark] if error.remark else []
        say(f"{error}:", *remarks, *excerpt(error.output))
    elif isinstance(error, NotStartedError):
        say(str(error), *error.details)
    elif error:
        say_what_failed(error)


def _status(result: Result) -> int:
    if result.was_interrupted:
        return INTERRUPTED
    if isinstance(result.stopped_by, CompileError):
        return BAD_USAGE
    if result.finding:
        return _FAILED
    if result.stopped_by:
        return status_for(result.stopped_by, otherwise=BAD_USAGE)
    return _PASSED


def _report(result: Result, options: Options, can_repeat: bool) -> None:
    """Print the result, and save a failing input. `can_repeat` is false if an input was a pipe."""
    if result.finding:
        _report_a_failure(result, result.finding, options, can_repeat)
    elif result.was_interrupted or result.rounds_passed:
        with output_console() as console:
            report_rounds(console, result)


def _report_a_failure(result: Result, finding: Finding, options: Options, can_repeat: bool) -> None:
    games, trial = finding.smallest
    # Only `stress` can show that a run is over a limit, so then it is given the failing input.
    is_to_be_judged_alone = trial.verdict.is_over_a_limit and finding.ending != Ending.ANY_INPUT
    # Saving comes first. If the search was stopped, the terminal may be gone and the report unread.
    was_stopped = result.stopped_by is not None
    saved = reproduce.keep(games, options.save, needs_a_file=was_stopped or is_to_be_judged_alone)

    lines = []
    if direct := reproduce.direct_line(finding, saved):
        lines.append(direct)
    seed = result.request.seed
    if is_to_be_judged_alone and saved:
        flags = [*_flags(options, seed, rounds=1), f"--input={os.path.abspath(saved)}"]
        lines.append(reproduce.stress_line(flags, options.command))
    elif can_repeat:
        flags = [*_flags(options, seed, rounds=finding.round.number), *_input_flags(options)]
        lines.append(reproduce.stress_line(flags, options.command))
    with output_console() as console:
        report_finding(console, result, finding, saved, lines)
