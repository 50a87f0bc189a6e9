"""`subtangle explain`."""

import io
import os
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable
from pathlib import Path

from subtangle._cli.console import output_console, print_lines
from subtangle._cli.messages import UsageError
from subtangle._cli.options import add_encoding, add_file, positive, refuse_to_overwrite
from subtangle._cli.streams import open_input, open_output
from subtangle._files import replacing
from subtangle._game import Game
from subtangle._show.editorial import TABLES, Editorial
from subtangle._show.explanation import Explanation, wrapped
from subtangle._show.json_line import json_line
from subtangle._show.picture import draw_figure, require_matplotlib
from subtangle._solver.layers import before_first_repeat, check_size
from subtangle._solver.position import Cell, Position, broken_rule, opening_of
from subtangle._text.games import read_games
from subtangle._wording import counted

SUMMARY = "show who wins and why, from the opening or after your own moves"
EXAMPLES = [
    "input.txt",
    "input.txt --case 2 --move 1,1 --plot game.png",
    "input.txt --case 1 --table parity --plot tables.png",
    "input.txt --json",
]

_IMAGE_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")


class Options:
    file: str
    case: int | None
    moves: list[Cell]
    table: str | None
    as_json: bool
    image: str | None
    encoding: str | None


def main(parser: ArgumentParser, arguments: list[str]) -> int:
    add_file(parser)
    parser.add_argument("--case", type=positive, metavar="K", help="only this case, from 1")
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
        "--table", choices=TABLES, help="add how E1's editorial or E2's solves the opening"
    )
    parser.add_argument(
        "--json", dest="as_json", action="store_true", help="one complete JSON object a case"
    )
    parser.add_argument(
        "--plot", dest="image", metavar="IMAGE", help="also draw it, as .png, .svg, .pdf or .jpg"
    )
    add_encoding(parser)
    return _run(parser.parse_args(arguments, Options()))


def _cell(text: str) -> Cell:
    try:
        row, column = map(int, text.strip("()[] ").split(","))
    except ValueError:
        raise ArgumentTypeError(f"expected a cell like 2,3, found '{text}'") from None
    return row - 1, column - 1


def _run(options: Options) -> int:
    image = options.image
    if image is not None:
        _check_image(image, options.file)
    only_one = bool(options.moves) or image is not None
    # All is read first, so that a misread file yields no verdict.
    with open_input(options.file, options.encoding) as source:
        games = _choose(read_games(source), options.case, only_one)
    if options.as_json and options.table == "layers":
        _check_layers_fit(games)

    with output_console() as console, open_output() as output:
        for index, (number, game) in enumerate(games.items()):
            position = _play(game, options.moves)
            editorial = None if options.table is None else Editorial(position, options.table)
            if image is not None:
                _save_picture(position, editorial, image)
            if options.as_json:
                pieces = json_line(number, position, editorial)
                output.writelines(map(str.encode, pieces))
            else:
                explanation = Explanation(position, console.width, origin=1)
                if index > 0:
                    console.line()
                lines = explanation.lines(f"Case {number}", editorial)
                print_lines(console, wrapped(lines, console))
    return 0


def _check_image(image: str, input_path: str) -> None:
    """Raise now if --plot cannot work, before any input is read."""
    refuse_to_overwrite(input_path, image)
    _format_of(image)
    os.environ.pop("MPLBACKEND", None)  # A notebook's choice can make the import fail.
    require_matplotlib()


def _check_layers_fit(games: dict[int, Game]) -> None:
    for number, (sequence, matrix) in games.items():
        try:
            check_size(before_first_repeat(sequence), matrix)
        except ValueError as error:
            raise UsageError(f"case {number}: {error}") from error


def _choose(games: Iterable[Game], case: int | None, only_one: bool) -> dict[int, Game]:
    """The games to explain, by their numbers from 1. The others are read, but not kept."""
    wanted = case
    if case is None and only_one:
        wanted = 1
    chosen = {}
    total = 0
    for game in games:
        total += 1
        if wanted is None or total == wanted:
            chosen[total] = game
    if case is not None and case > total:
        raise UsageError(f"there is no case {case}: the input has {counted(total, 'case')}")
    if case is None and only_one and total != 1:
        raise UsageError(f"--move and --plot need one case, not {total}; choose it with --case")
    return chosen


def _play(game: Game, moves: list[Cell]) -> Position:
    position = opening_of(*game)
    for number, move in enumerate(moves, 1):
        if rule := broken_rule(position, move, origin=1):
            raise UsageError(f"move {number} is illegal: {rule}")
        position = position.play(*move)
    return position


def _format_of(image: str) -> str:
    name = Path(image).suffix[1:].lower() or "png"
    if name not in _IMAGE_FORMATS:
        raise UsageError(f"--plot cannot write .{name} files; use {', '.join(_IMAGE_FORMATS)}")
    return name


def _save_picture(position: Position, editorial: Editorial | None, image: str) -> None:
    from matplotlib import rcdefaults
    from matplotlib.figure import Figure  # Unlike pyplot, it never looks for a display.

    rcdefaults()  # The command draws the same picture whatever the user's settings are.
    figure = Figure()
    draw_figure(figure, position, editorial, origin=1)
    # Cropping draws everything twice, and the panels of a table are laid out exactly.
    crop = None if editorial else "tight"
    # It is drawn in memory, because Pillow does not notice when a full disk cuts a JPEG short.
    picture = io.BytesIO()
    figure.savefig(picture, format=_format_of(image), dpi=120, bbox_inches=crop)
    with replacing(image) as file:
        file.write(picture.getvalue())
