"""`subtangle stress`."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress

from subtangle._cli import reproduce
from subtangle._cli.console import output_console, progress_bar
from subtangle._cli.folders import files_of, need_names
from subtangle._cli.given import can_be_read_again, given_batches
from subtangle._cli.messages import BAD_USAGE, INTERRUPTED, UsageError, report_failure, say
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
from subtangle._files import check_writable
from subtangle._limits import LIMITS
from subtangle._signals import shielded
from subtangle._stress.building import CompileError
from subtangle._stress.compiler_output import excerpt
from subtangle._stress.languages import LANGUAGE_NAMES, language_of
from subtangle._stress.program import MB, Allowance
from subtangle._stress.request import Request
from subtangle._stress.result import Result
from subtangle._stress.solution import ONE_SOLUTION
from subtangle._stress.stress import stress

SUMMARY = "judge a solution as Codeforces would, and shrink what it fails"
EXAMPLES = [
    "solution.cpp",
    "--limits easy --save failing.txt solution.py",
    "--input rejected.txt -- ./a.out",
]

_FAILED = 1
_LONGEST_TIMEOUT = 86400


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
    options = parser.parse_args(arguments, Options())
    # Otherwise the first of several scripts would be run, with the others as its arguments.
    words = options.command
    if "--" not in arguments and len(words) > 1 and all(map(language_of, words)):
        raise UsageError(ONE_SOLUTION)
    try:
        files = _input_files(options.inputs)
        request = _request(options, files)
    except KeyboardInterrupt:
        return INTERRUPTED
    except (OSError, ValueError, MemoryError) as error:
        return report_failure(error, BAD_USAGE)
    with shielded():  # A failure that has been found is always saved and reported.
        with progress_bar(lambda: options.rounds or sum(1 for _ in request.batches())) as tell:
            result = stress(request, tell)
        status = _status(result)
        try:
            _report(result, options, can_repeat=all(map(can_be_read_again, files)))
        except OSError as error:
            status_of_error = report_failure(error, status or BAD_USAGE)
            return status if result.was_interrupted else status_of_error
    return status


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= _LONGEST_TIMEOUT:
            return float(text)
    raise ArgumentTypeError(
        f"expected seconds above 0 and up to {_LONGEST_TIMEOUT}, found '{text}'"
    )


def _input_files(paths: list[str]) -> list[str]:
    """A verdict must be about all that was given, so any part that cannot be read is refused."""
    files = []
    for found, errors in map(files_of, paths):
        if errors:
            raise errors[0]
        files += found
    return files


def _request(options: Options, files: list[str]) -> Request:
    _check_paths(files, options)
    given = given_batches(
        files, need_names(files, options.inputs), options.encoding, options.limits
    )
    return Request(
        options.command,
        given,
        LIMITS[options.limits],
        chosen_seed(options.seed),
        options.max_size,
        options.rounds,
        Allowance(options.timeout, options.memory * MB),
        options.sanitize,
    )


def _check_paths(files: list[str], options: Options) -> None:
    """Before the search, so that a typing slip does not cost its result."""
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
    """The options written out again, up to the -- that the solution follows."""
    named = [
        ("limits", options.limits),
        ("seed", seed),
        ("rounds", rounds),
        ("max-size", options.max_size),
        ("timeout", f"{options.timeout:g}"),
        ("memory", options.memory),
        *(("input", path) for path in options.inputs),
        ("encoding", options.encoding),
    ]
    flags = [f"--{name}={value}" for name, value in named if value is not None]
    return [*flags, *([] if options.sanitize else ["--no-sanitize"]), "--"]


def _status(result: Result) -> int:
    """This also names the error that stopped the test, if one did."""
    error, status = result.stopped_by, 0
    if result.was_interrupted:
        return INTERRUPTED
    if isinstance(error, CompileError):
        say(f"{error}:", *filter(None, [error.remark]), *excerpt(error.output))
        return BAD_USAGE
    if error:
        status = report_failure(error, BAD_USAGE)
    return _FAILED if result.finding else status


def _report(result: Result, options: Options, can_repeat: bool) -> None:
    if finding := result.finding:
        # Saving comes first, because the terminal may be gone.
        saved = reproduce.keep(finding.smallest.games, options.save, bool(result.stopped_by))
        flags = _flags(options, result.request.seed, finding.round.number)
        again = reproduce.stress_line([*flags, *options.command]) if can_repeat else None
        lines = list(filter(None, [reproduce.direct_line(finding, saved), again]))
        with output_console() as console:
            report_finding(console, result, finding, saved, lines)
    elif result.was_interrupted or result.rounds_passed:
        with output_console() as console:
            report_rounds(console, result)
