"""`subtangle validate`."""

from subtangle._cli.streams import BAD_INPUT, open_input, open_output, report_failure
from subtangle._testdata.validate import validate
from subtangle._text.errors import InputError

_VALID_AND_NOT = {None: (0, BAD_INPUT), "testlib": (0, 3), "icpc": (42, 43)}


def run(file: str, limits: str, exit_codes: str | None) -> int:
    valid, invalid = _VALID_AND_NOT[exit_codes]
    try:
        with open_input(file) as source:
            validate(source, limits=limits)
    except (InputError, OSError) as error:
        return report_failure(error, invalid)
    with open_output() as output:
        output.write(f"valid under the {limits} limits\n".encode())
    return valid
