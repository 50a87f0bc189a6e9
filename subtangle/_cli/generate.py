"""`subtangle generate`."""

from argparse import ArgumentParser

from subtangle._cli.messages import UsageError
from subtangle._cli.options import add_limits, add_max_size, add_seed, chosen_seed, positive
from subtangle._cli.streams import open_output
from subtangle._testdata.families import FAMILIES
from subtangle._testdata.generate import generate
from subtangle._text.games import write_games

SUMMARY = "write a random input that is valid under the contest's limits"
EXAMPLES = [
    "--seed 1 --cases 3 --max-size 5",
    "--family largest -o big.txt",
    "--family dense --cases 1 --full",
]


class Options:
    limits: str
    family: str | None
    seed: int | None
    cases: int | None
    max_size: int | None
    full: bool
    output: str


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    add_limits(parser)
    parser.add_argument(
        "--family", choices=FAMILIES, metavar="F", help=f"{', '.join(FAMILIES)} (default: a mix)"
    )
    add_seed(parser)
    parser.add_argument("--cases", type=positive, metavar="T", help="how many (usually 20)")
    add_max_size(parser)
    parser.add_argument(
        "--full", action="store_true", help="make each game as large as its share of the limits"
    )
    parser.add_argument(
        "-o", dest="output", default="-", metavar="FILE", help="default: standard output"
    )
    options = parser.parse_args(arguments, Options())

    try:
        games = generate(
            seed=chosen_seed(options.seed),
            limits=options.limits,
            family=options.family,
            cases=options.cases,
            max_size=options.max_size,
            full=options.full,
        )
    except ValueError as error:
        raise UsageError(error) from error
    if options.output == "-":
        with open_output() as stream:
            write_games(games, stream)
    else:
        write_games(games, options.output)
    return 0
