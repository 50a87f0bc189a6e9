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


class Options:
    paths: list[str]
    limits: str
    exit_codes: str | None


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
    options = parse(arguments, Options())

    valid, invalid = EXIT_CODES[options.exit_codes] if options.exit_codes else _OWN_EXIT_CODES
    paths = options.paths or ["-"]
    files, unsearched = [], 0
    for found, errors in map(files_of, paths):
        files += found
        unsearched += len(errors)
        for error in errors:
            report_failure(error)
    name_them = need_names(files, paths)
    passed = sum(_is_valid(file, options.limits, name_them) for file in files)
    with open_output() as output:
        output.write(_summary(len(files), passed, unsearched, options.limits).encode())
    return valid if passed == len(files) and not unsearched else invalid


def _summary(files: int, passed: int, unsearched: int, limits: str) -> str:
    verdict = f"valid under the {limits} limits"
    counts = f"{counted(files, 'file')}: {passed:,} {verdict}, {files - passed:,} invalid"
    if files and unsearched:
        return f"{counts}; {counted(unsearched, 'other path')} gave no input to check\n"
    if files > 1:
        return f"{counts}\n"
    return f"{verdict}\n" if passed else ""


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
