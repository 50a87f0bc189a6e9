"""`subtangle validate`."""

from argparse import ArgumentParser

from subtangle._cli.folders import files_of, need_names
from subtangle._cli.messages import BAD_INPUT, say, say_what_failed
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

    paths = options.paths or ["-"]
    files = []
    unsearched = 0  # paths that gave an error in place of files
    for found, errors in map(files_of, paths):
        files += found
        unsearched += len(errors)
        for error in errors:
            say_what_failed(error)

    name_them = need_names(files, paths)
    passed = 0
    for file in files:
        try:
            with open_input(file) as source:
                validate(source, limits=options.limits)
            passed += 1
        except (InputError, OSError) as error:
            _say_what_is_wrong(file, error, name_them)
    with open_output() as output:
        output.write(_summary(len(files), passed, unsearched, options.limits).encode())

    if_valid, if_invalid = EXIT_CODES[options.exit_codes] if options.exit_codes else _OWN_EXIT_CODES
    return if_valid if passed == len(files) and not unsearched else if_invalid


def _summary(files: int, passed: int, unsearched: int, limits: str) -> str:
    verdict = f"valid under the {limits} limits"
    counts = f"{counted(files, 'file')}: {passed:,} {verdict}, {files - passed:,} invalid"
    if files and unsearched:
        return f"{counts}; {counted(unsearched, 'other path')} gave no input to check\n"
    if files > 1:
        return f"{counts}\n"
    return f"{verdict}\n" if passed else ""


def _say_what_is_wrong(file: str, error: InputError | OSError, name_it: bool) -> None:
    if not name_it:
        say_what_failed(error)
    elif isinstance(error, OSError) and error.strerror:
        say(f"{name_of_input(file)}: {error.strerror}")
    else:
        say(f"{name_of_input(file)}: {error}")
