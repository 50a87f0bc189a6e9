"""`subtangle suite`."""

from argparse import ArgumentParser
from pathlib import Path

from subtangle._cli.console import progress_bar
from subtangle._cli.messages import say
from subtangle._cli.options import add_limits, add_seed, chosen_seed
from subtangle._limits import LIMITS
from subtangle._testdata.suite import LAYOUTS, suite_batches, write_suite

SUMMARY = "write a ready test set, with answers"
EXAMPLES = ["test --seed 1", "problem --limits easy --layout icpc"]


class Options:
    folder: str
    limits: str
    layout: str
    seed: int | None


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder")
    add_limits(parser)
    parser.add_argument(
        "--layout",
        choices=LAYOUTS,
        default="oj",
        help="NAME.in and NAME.out (default), or data/sample and data/secret with NAME.ans",
    )
    add_seed(parser)
    options = parser.parse_args(arguments, Options())

    batches = suite_batches(LIMITS[options.limits], chosen_seed(options.seed))
    with progress_bar(lambda: len(batches)) as show_progress:
        write_suite(Path(options.folder), batches, options.layout, show_progress)
    say(f"wrote {len(batches)} inputs and their answers to {options.folder}")
    return 0
