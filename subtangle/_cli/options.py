"""Each command's options. Their `dest` names are the parameters of that command's `run`."""

import contextlib
import io
from argparse import ArgumentParser, ArgumentTypeError


def solve(parser: ArgumentParser) -> None:
    _add_file(parser)
    parser.add_argument(
        "--method",
        choices=("scan", "layers", "minimax"),
        default="scan",
        help="scan (default), or one of two slow second opinions",
    )
    _add_encoding(parser)


def explain(parser: ArgumentParser) -> None:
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


def generate(parser: ArgumentParser) -> None:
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
        "--full", action="store_true", help="make each game as large as its share of the limits"
    )
    parser.add_argument(
        "-o", dest="output", default="-", metavar="FILE", help="default: standard output"
    )


def suite(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a new or empty folder")
    _add_limits(parser)
    parser.add_argument(
        "--layout",
        choices=("oj", "icpc"),
        default="oj",
        help="NAME.in and NAME.out (default), or data/sample and data/secret with NAME.ans",
    )
    _add_seed(parser)


def validate(parser: ArgumentParser) -> None:
    _add_file(parser)
    _add_limits(parser)
    parser.add_argument(
        "--exit-codes",
        choices=("testlib", "icpc"),
        help="for valid and invalid: 0 and 3, or 42 and 43 (default: 0 and 1)",
    )


def stress(parser: ArgumentParser) -> None:
    _add_limits(parser)
    _add_seed(parser)
    parser.add_argument(
        "--rounds", type=_positive, metavar="N", help="runs (default: up to the largest inputs)"
    )
    _add_max_size(parser)
    parser.add_argument(
        "--timeout", type=_seconds, default=2.0, metavar="SECONDS", help="for a run (default: 2)"
    )
    parser.add_argument(
        "--memory", type=_positive, default=256, metavar="MB", help="at the peak (default: 256)"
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
    _add_encoding(parser)
    parser.add_argument("--save", metavar="FILE", help="write the failing input here")
    parser.add_argument(
        "command",
        nargs="+",
        metavar="COMMAND",
        help="a C, C++, Java, Python or Rust source file; or after --, a program and its "
        "arguments, which no shell runs",
    )


def _add_limits(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--limits", choices=("easy", "hard"), default="hard", help="of E1, or of E2 (default)"
    )


def _add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, metavar="S", help="default: a fresh one, printed to standard error"
    )


def _add_max_size(parser: ArgumentParser) -> None:
    parser.add_argument("--max-size", type=_positive, metavar="N", help="bounds each of l, n and m")


def _add_file(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="judge text (default: standard input)"
    )


def _add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", type=_encoding, metavar="E", help="of the input, if not ASCII or UTF-8"
    )


def _encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise ArgumentTypeError(f"'{name}' is not a text encoding; try utf-16") from None
    return name


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number from 1, found '{text}'")
    return int(text)


def _seconds(text: str) -> float:
    with contextlib.suppress(ValueError):
        if 0 < float(text) <= 86400:
            return float(text)
    raise ArgumentTypeError(f"expected seconds above 0 and up to 86400, found '{text}'")


def _cell(text: str) -> tuple[int, int]:
    try:
        row, column = map(int, text.strip("()[] ").split(","))
    except ValueError:
        raise ArgumentTypeError(f"expected a cell like 2,3, found '{text}'") from None
    return row - 1, column - 1
