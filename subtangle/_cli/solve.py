"""`subtangle solve`. With the default method it imports no third-party package."""

from itertools import starmap

from subtangle._cli.streams import is_terminal, open_input, open_output
from subtangle._solver.scan import scan_wins
from subtangle._text.reader import read_cases

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser
    from collections.abc import Iterable, Iterator

    from subtangle._game import Game

SUMMARY = "print each case's winner: T for Tsovak, N for Narek"
EXAMPLES = [
    "input.txt",
    "input.txt --method parity",
    "saved-by-powershell.txt --encoding utf-16",
]

# The sum of turns times cells from which a method can take more than about a second.
_SLOW_FROM = {"layers": 10**8, "minimax": 10**4}


class Options:
    file: str
    method: str
    encoding: str | None


def main(parser: "ArgumentParser", arguments: list[str]) -> int:
    from subtangle._cli.options import add_encoding, add_file
    from subtangle._solver.solve import METHODS, solve

    add_file(parser)
    parser.add_argument(
        "--method",
        choices=METHODS,
        default="scan",
        help="scan (default), or a second opinion; layers and minimax are slow",
    )
    add_encoding(parser)
    options = parser.parse_args(arguments, Options())
    if options.method == "scan":
        return solve_by_scan(options.file, options.encoding)
    from subtangle._text.games import read_games

    with open_input(options.file, options.encoding) as source:
        games = _with_warning(read_games(source), options.method)
        return _print(solve(*game, method=options.method) == "T" for game in games)


def solve_by_scan(file: str = "-", encoding: str | None = None) -> int:
    with open_input(file, encoding) as source:
        return _print(starmap(scan_wins, read_cases(source)))


def _with_warning(games: "Iterable[Game]", method: str) -> "Iterator[Game]":
    """Tells a person at a terminal, once, before the game that will keep them waiting."""
    from subtangle._cli.messages import say

    work, slow_from = 0, _SLOW_FROM.get(method) if is_terminal(2) else None
    for game in games:
        work += min(len(game.sequence), *game.matrix.shape) * game.matrix.size
        if slow_from and work >= slow_from:
            say(f"--method {method} may take long on this input; scan and parity are quick")
            slow_from = None
        yield game


def _print(verdicts: "Iterable[bool]") -> int:
    # Nothing is printed until the end, so that a misread file yields no verdict.
    answers = bytearray()
    for first_player_wins in verdicts:
        answers += b"T\n" if first_player_wins else b"N\n"
    with open_output() as output:
        output.write(answers)
    return 0
