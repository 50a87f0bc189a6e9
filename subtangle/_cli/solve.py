"""`subtangle solve`. With the default method it imports no third-party package."""

from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from subtangle._cli.messages import is_terminal, say
from subtangle._cli.options import add_encoding, add_file
from subtangle._cli.streams import open_input, print_winners
from subtangle._solver.scan import scan_text
from subtangle._solver.solve import METHODS, solve

if TYPE_CHECKING:
    from subtangle._game import Game

SUMMARY = "print each case's winner: T for Tsovak, N for Narek"
EXAMPLES = ["input.txt", "input.txt --method parity", "saved-by-powershell.txt --encoding utf-16"]

# The sum of turns times cells from which a method can take more than about a second.
_SLOW_FROM = {"layers": 10**8, "minimax": 10**4}


class Options:
    file: str
    method: str
    encoding: str | None


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    add_file(parser)
    parser.add_argument(
        "--method",
        choices=METHODS,
        default="scan",
        help="scan (default), or a second opinion; layers and minimax are slow",
    )
    add_encoding(parser)
    options = parser.parse_args(arguments, Options())
    with open_input(options.file, options.encoding) as source:
        if options.method == "scan":
            print_winners(scan_text(source))
        else:
            from subtangle._text.games import read_games  # It imports NumPy.

            games = read_games(source)
            if options.method in _SLOW_FROM and is_terminal(2):
                games = _with_warning(games, options.method)
            print_winners(solve(*game, method=options.method) == "T" for game in games)
    return 0


def _with_warning(games: "Iterable[Game]", method: str) -> "Iterator[Game]":
    """The same games. Before the first that will keep a person waiting, it says so."""
    work = 0
    has_warned = False
    for game in games:
        turns = min(len(game.sequence), *game.matrix.shape)
        work += turns * game.matrix.size
        if work >= _SLOW_FROM[method] and not has_warned:
            say(f"--method {method} may take long on this input; scan and parity are quick")
            has_warned = True
        yield game
