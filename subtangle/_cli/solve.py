"""`subtangle solve`. With the default method it imports no third-party package."""

from itertools import starmap

from subtangle._cli.streams import open_input, open_output
from subtangle._solver.scan import scan_case_wins
from subtangle._text.reader import read_cases


def run(file: str = "-", method: str = "scan", encoding: str | None = None) -> int:
    with open_input(file, encoding) as source:
        if method == "scan":
            verdicts = starmap(scan_case_wins, read_cases(source))
        else:
            from subtangle._solver.solve import METHODS
            from subtangle._text.games import read_games

            verdicts = starmap(METHODS[method], read_games(source))
        # Printed only at the end, so that a misread file yields no verdict.
        answers = bytearray()
        for first_player_wins in verdicts:
            answers += b"T\n" if first_player_wins else b"N\n"
    with open_output() as output:
        output.write(answers)
    return 0
