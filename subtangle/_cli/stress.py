"""`subtangle stress`."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress

from subtangle._cli import reproduce
from subtangle._cli.console import output_console, progress_bar
from subtangle._cli.given import can_be_read_again, files_of, given_batches
from subtangle._cli.messages import (
    BAD_USAGE,
    INTERRUPTED,
    UsageError,
    report_failure,
    say,
    show_lines,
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
from subtangle._cli.report import report_finding, report_pass
from subtangle._files import check_writable
from subtangle._limits import LIMITS
from subtangle._stress.process import open_runner
from subtangle._stress.run import MB, Allowance
from subtangle._stress.schedule import Schedule
from subtangle._stress.search import Ending, Finding, Search
from subtangle._stress.solution import CompileError, prepare

SUMMARY = "judge a solution as Codeforces would, and shrink what it fails"
EXAMPLES = [
    "solution.cpp",
    "--limits easy --save failing.txt solution.py",
    "--input rejected.txt -- ./a.out",
]

_FAILED = 1
_LONGEST_TIMEOUT = 86400
_COMPILER_LINES_SHOWN = 40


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
        "--timeout", type=_seconds, default=2.0, metavar="SECONDS", help="for a run (default: 2)"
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
        help="a C, C++, Java, Python or Rust source file; or after --, a program and its "
        "arguments, which no shell runs",
    )
    return _run(parser.parse_args(arguments, Options()))


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= _LONGEST_TIMEOUT:
            return float(text)
    raise ArgumentTypeError(
        f"expected seconds above 0 and up to {_LONGEST_TIMEOUT}, found '{text}'"
    )


def _run(options: Options) -> int:
    """Whatever stops the search, a failure that it has found is still saved and reported."""
    search, status = None, BAD_USAGE
    try:
        files = files_of(options.inputs)
        _check_paths(files, options)
        given = given_batches(files, options.encoding, options.limits)
        seed, limits = chosen_seed(options.seed), LIMITS[options.limits]
        schedule = Schedule(given, limits, seed, options.max_size, options.rounds)
        allowance = Allowance(options.timeout, options.memory * MB)
        with open_runner() as runner:
            solution = prepare(options.command, runner, allowance.memory, options.sanitize)
            if solution.remark:
                say(solution.remark)
            search = Search(runner, solution, limits, allowance)
            with progress_bar(schedule.rounds * (2 if solution.sanitized else 1)) as bar:
                search.run(schedule, bar.start_step)
                if search.finding:
                    search.investigate(search.finding, bar.describe)
        if not search.finding:
            with output_console() as console:
                report_pass(console, search, schedule.rounds, seed)
            return 0
    except KeyboardInterrupt:
        status = INTERRUPTED
    except CompileError as error:
        say(f"{error}:")
        show_lines(error.message.splitlines()[:_COMPILER_LINES_SHOWN])
    except (OSError, ValueError, MemoryError) as error:
        status = report_failure(error, BAD_USAGE)

    if not (search and search.finding):
        return status
    if status == INTERRUPTED:
        search.finding.ending = Ending.INTERRUPTED
    repeatable = all(map(can_be_read_again, files))
    again = _arguments(options, seed, search.finding.round.number) if repeatable else None
    _deliver(search, search.finding, options.save, again)
    return INTERRUPTED if status == INTERRUPTED else _FAILED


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


def _arguments(options: Options, seed: int, rounds: int) -> list[str]:
    """Those of a search that ends with the same failure."""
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
    return [*flags, *["--no-sanitize"] * (not options.sanitize), "--", *options.command]


def _deliver(search: Search, finding: Finding, save: str | None, again: list[str] | None) -> None:
    """Saving comes first, because the terminal may be gone."""
    saved = reproduce.keep(finding, save)
    lines = [
        reproduce.direct_line(finding.build, finding.smallest.games, saved),
        reproduce.stress_line(again) if again else None,
    ]
    with output_console() as console:
        report_finding(console, search, finding, saved, [line for line in lines if line])
