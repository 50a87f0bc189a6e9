"""The options that several commands share."""

import io
from argparse import ArgumentParser, ArgumentTypeError

from subtangle._testdata.limits import LIMITS


def add_limits(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--limits", choices=LIMITS, default="hard", help="of E1, or of E2 (default)"
    )


def add_seed(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--seed", type=int, metavar="S", help="default: a fresh one, printed to standard error"
    )


def add_max_size(parser: ArgumentParser) -> None:
    parser.add_argument("--max-size", type=positive, metavar="N", help="bounds each of l, n and m")


def add_file(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="judge text (default: standard input)"
    )


def add_encoding(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", type=_encoding, metavar="E", help="of the input, if not ASCII or UTF-8"
    )


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number from 1, found '{text}'")
    return int(text)


def _encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except LookupError:
        raise ArgumentTypeError(f"'{name}' is not a text encoding; try utf-16") from None
    return name
