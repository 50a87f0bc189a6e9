"""`subtangle validate`."""

from argparse import ArgumentParser

from subtangle._cli.folders import files_of, need_names
from subtangle._cli.messages import BAD_INPUT, report_failure, say
from subtangle._cli.options import add_limits
from subtangle._cli.streams import name_of_input, open_input, open_output
from subtangle._testdata.validate import validate
from subtangle._text.errors import InputError
from subtangle._wording import counted

SUMMARY = "check the exact layout of inputs, and every limit"
EXAMPLES = ["input.txt --limits easy", "tests more.in", "--exit-codes icpc < input.txt"]

EXIT_CODES = {"testlib": (0, 3), "icpc": (42, 43)}  # for a valid input, and for any other
_OWN_EXIT_CODES = (0, BAD_INPUT)


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    parser.add_argument(
        "paths",
        nargs="*",
        metavar="PATH",
        help="a file, or a folder of .in files (default: standard input)",
    )
    add_limits(parser)
    pairs = ", or ".join(f"{valid} and {invalid}" for valid, invalid in EXIT_CODES.values())
    parser.add_argument(
        "--exit-codes",
        choices=EXIT_CODES,
        help=f"for valid and invalid: {pairs} (default: 0 and 1)",
    )
    # `parse_intermixed_args` allows options between the paths, but it can mishandle a --.
    parse = parser.parse_args if "--" in arguments else parser.parse_intermixed_args
    options = parse(arguments)

    valid, invalid = EXIT_CODES[options.exit_codes] if options.exit_codes else _OWN_EXIT_CODES
    paths, files, all_were_found = options.paths or ["-"], [], True
    for path in paths:
        try:
            files += files_of(path)
        except OSError as error:
            report_failure(error)
            all_were_found = False
    name_them = need_names(files, paths)
    passed = sum(_is_valid(file, options.limits, name_them) for file in files)
    if not all_were_found:
        return invalid
    verdict = f"valid under the {options.limits} limits"
    with open_output() as output:
        if len(files) > 1:
            counts = f"{passed:,} {verdict}, {len(files) - passed:,} invalid"
            output.write(f"{counted(len(files), 'file')}: {counts}\n".encode())
        elif passed:
            output.write(f"{verdict}\n".encode())
    return valid if passed == len(files) else invalid


def _is_valid(file: str, limits: str, name_it: bool) -> bool:
    """If it is not, this says why."""
    try:
        with open_input(file) as source:
            validate(source, limits=limits)
    except (InputError, OSError) as error:
        if name_it:
            fault = getattr(error, "strerror", None) or error
            say(f"{name_of_input(file)}: {fault}")
        else:
            report_failure(error)
        return False
    return True
