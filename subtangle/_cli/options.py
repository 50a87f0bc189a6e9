"""The options that several commands share, and their checks."""

import io
import os
from argparse import ArgumentParser, ArgumentTypeError

from subtangle._cli.messages import UsageError, say
from subtangle._limits import LIMITS

_BYTES_OF_A_SEED = 5  # It is short enough to type again.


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


def chosen_seed(seed: int | None) -> int:
    """The user's seed, or a fresh one, which is announced so that the run can be repeated."""
    if seed is None:
        seed = int.from_bytes(os.urandom(_BYTES_OF_A_SEED))
        say(f"seed {seed}")
    return seed


def refuse_to_overwrite(input_path: str, output_path: str, role: str = "the input") -> None:
    try:
        input_status = os.fstat(0) if input_path == "-" else os.stat(input_path)
        output_status = os.stat(output_path)
    except OSError:  # One is missing, which is either fine or reported when it is opened.
        return
    if os.path.samestat(input_status, output_status):
        raise UsageError(f"{output_path} is {role}, and will not be overwritten")


def _encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)  # `codecs.lookup` would accept hex or zip too.
    except LookupError:
        raise ArgumentTypeError(f"'{name}' is not a text encoding; try utf-16") from None
    return name
