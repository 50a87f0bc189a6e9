"""The one parser. Each command is a module here, whose `run` takes the options by name."""

import argparse
import contextlib
import io
import os
from importlib import import_module

from subtangle import __version__
from subtangle._cli.streams import BAD_USAGE
from subtangle._core import compiled
from subtangle._text.errors import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> "NoReturn":
        self.exit(BAD_USAGE, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def run_arguments(arguments: list[str]) -> int:
    parser, commands = _build()
    first = arguments[0]
    if first not in (*commands, "-h", "--help", "--version"):
        if not first.startswith("-") and not os.path.exists(first):
            parser.error(f"'{first}' is neither a command ({', '.join(commands)}) nor a file")
        arguments = ["solve", *arguments]
    options = vars(parser.parse_args(arguments))
    status: int = import_module(f"subtangle._cli.{options.pop('name')}").run(**options)
    return status


def _build() -> tuple[_Parser, list[str]]:
    parser = _Parser(
        prog="subtangle",
        description="The Subtangle Game (Codeforces 2005 E1 and E2). The default command is solve.",
        epilog=_examples("< input.txt", "input.txt", "solve --help"),
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    version = f"subtangle {__version__} ({compiled.kernel_in_use()} kernel)"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_subparsers(dest="name", title="commands", metavar="COMMAND")

    def command(name: str, summary: str, *examples: str) -> _Parser:
        return commands.add_parser(
            name,
            help=summary,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=_examples(*(f"{name} {example}" for example in examples)),
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    _solve(
        command(
            "solve",
            "print each case's winner: T for Tsovak, N for Narek",
            "input.txt",
            "input.txt --method layers",
            "saved-by-powershell.txt --encoding utf-16",
        )
    )
    _explain(
        command(
            "explain",
            "show who wins and why, from the opening or after your own moves",
            "input.txt",
            "input.txt --case 2 --move 1,1 --plot game.png",
            "input.txt --json",
        )
    )
    _generate(
        command(
            "generate",
            "write a random input that is valid under the contest's limits",
            "--seed 1 --cases 3 --max-size 5",
            "--family largest -o big.txt",
        )
    )
    _suite(
        command(
            "suite",
            "write a ready test set, with answers",
            "test --seed 1",
            "problem --limits easy --layout icpc",
        )
    )
    _validate(
        command(
            "validate",
            "check an input's exact layout and every limit",
            "input.txt --limits easy",
            "--exit-codes icpc < input.txt",
        )
    )
    _stress(
        command(
            "stress",
            "find a small input on which a solution fails",
            "-- ./a.out",
            "--limits easy --save failing.txt -- python3 solution.py",
            "--input rejected.txt -- ./a.out",
        )
    )
    return parser, list(commands.choices)


def _solve(parser: _Parser) -> None:
    _add_file(parser)
    parser.add_argument(
        "--method",
        choices=("scan", "layers", "minimax"),
        default="scan",
        help="scan (default), or one of two slow second opinions",
    )
    _add_encoding(parser)


def _explain(parser: _Parser) -> None:
    _add_file(parser)
    parser.add_argument("--case", type=_positive, metavar="K", help="only this case, from 1")
    parser.add_argument(
        "--move",
        dest="moves",
        type=_cell,
        action="append",
        default=[],
        metavar="R,C",
        help="first play row R, column C, from 1; repeat it for a line",
    )
    parser.add_argument(
        "--json", dest="as_json", action="store_true", help="one complete JSON object a case"
    )
    parser.add_argument(
        "--plot", dest="image", metavar="IMAGE", help="also draw it, as .png, .svg, .pdf or .jpg"
    )
    _add_encoding(parser)


def _generate(parser: _Parser) -> None:
    _add_limits(parser)
    parser.add_argument(
        "--family",
        metavar="F",
        help="chain, repeats, dense, near-miss, thin, extreme, random, largest or many "
        "(default: a mix)",
    )
    _add_seed(parser)
    parser.add_argument("--cases", type=_positive, metavar="T", help="how many (usually 20)")
    _add_max_size(parser)
    parser.add_argument(
        "-o", dest="output", default="-", metavar="FILE", help="default: standard output"
    )


def _suite(parser: _Parser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder")
    _add_limits(parser)
    parser.add_argument(
        "--layout",
        choices=("oj", "icpc"),
        default="oj",
        help="NAME.in and NAME.out (default), or data/sample and data/secret with NAME.ans",
    )
    _add_seed(parser)


def _validate(parser: _Parser) -> None:
    _add_file(parser)
    _add_limits(parser)
    parser.add_argument(
        "--exit-codes",
        choices=("testlib", "icpc"),
        help="for valid and invalid: 0 and 3, or 42 and 43 (default: 0 and 1)",
    )


def _stress(parser: _Parser) -> None:
    _add_limits(parser)
    _add_seed(parser)
    parser.add_argument(
        "--rounds", type=_positive, metavar="N", help="runs (default: up to the largest inputs)"
    )
    _add_max_size(parser)
    parser.add_argument(
        "--timeout", type=_seconds, default=2.0, metavar="SECONDS", help="for a run (default: 2)"
    )
    parser.add_argument("--input", dest="file", metavar="FILE", help="try this input first")
    _add_encoding(parser)
    parser.add_argument("--save", metavar="FILE", help="write the failing input here")
    parser.add_argument(
        "command", nargs="+", metavar="COMMAND", help="the solution, after --; no shell runs it"
    )


def _add_limits(parser: _Parser) -> None:
    parser.add_argument(
        "--limits", choices=("easy", "hard"), default="hard", help="of E1, or of E2 (default)"
    )


def _add_seed(parser: _Parser) -> None:
    parser.add_argument(
        "--seed", type=int, metavar="S", help="default: a fresh one, printed to standard error"
    )


def _add_max_size(parser: _Parser) -> None:
    parser.add_argument("--max-size", type=_positive, metavar="N", help="bounds each of l, n and m")


def _add_file(parser: _Parser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="judge text (default: standard input)"
    )


def _add_encoding(parser: _Parser) -> None:
    parser.add_argument(
        "--encoding", type=_encoding, metavar="E", help="of the input, if not ASCII or UTF-8"
    )


def _encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"'{name}' is not a text encoding; try utf-16") from None
    return name


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"expected a whole number from 1, found '{text}'")
    return int(text)


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) <= 86400:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected seconds above 0 and up to 86400, found '{text}'")


def _cell(text: str) -> tuple[int, int]:
    try:
        row, column = map(int, text.strip("()[] ").split(","))
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a cell like 2,3, found '{text}'") from None
    return row - 1, column - 1


def _examples(*lines: str) -> str:
    return "examples:\n" + "\n".join(f"  subtangle {line}" for line in lines)
