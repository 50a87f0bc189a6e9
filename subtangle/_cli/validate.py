"""`subtangle validate`."""

from argparse import ArgumentParser

from subtangle._cli.messages import BAD_INPUT, report_failure
from subtangle._cli.options import add_file, add_limits
from subtangle._cli.streams import open_input, open_output
from subtangle._testdata.validate import validate
from subtangle._text.errors import InputError

SUMMARY = "check an input's exact layout and every limit"
EXAMPLES = ["input.txt --limits easy", "--exit-codes icpc < input.txt"]

EXIT_CODES = {"testlib": (0, 3), "icpc": (42, 43)}  # for a valid input, and for any other
_OWN_EXIT_CODES = (0, BAD_INPUT)


class Options:
    file: str
    limits: str
    exit_codes: str | None


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    add_file(parser)
    add_limits(parser)
    pairs = ", or ".join(f"{valid} and {invalid}" for valid, invalid in EXIT_CODES.values())
    parser.add_argument(
        "--exit-codes",
        choices=EXIT_CODES,
        help=f"for valid and invalid: {pairs} (default: 0 and 1)",
    )
    options = parser.parse_args(arguments, Options())

    valid, invalid = EXIT_CODES[options.exit_codes] if options.exit_codes else _OWN_EXIT_CODES
    try:
        with open_input(options.file) as source:
            validate(source, limits=options.limits)
    except (InputError, OSError) as error:
        return report_failure(error, invalid)
    with open_output() as output:
        output.write(f"valid under the {options.limits} limits\n".encode())
    return valid
