"""The inputs that the user gives to `stress`."""

import io
import os
from functools import partial

from subtangle._cli.messages import UsageError
from subtangle._cli.streams import name_of_input, open_input
from subtangle._game import Game
from subtangle._limits import LIMITS
from subtangle._testdata.plan import Batch
from subtangle._testdata.validate import validate
from subtangle._text.errors import InputError
from subtangle._text.games import judge_text, read_games


def user_batches(
    files: list[str], name_them: bool, encoding: str | None, limits: str
) -> list[Batch]:
    """A batch for each file. All are checked now, so a bad one is refused before any verdict."""
    batches = []
    for file in files:
        try:
            games = _read(file, encoding, limits)
            _check_limits(games, limits)
        except InputError as error:
            raise UsageError(f"{name_of_input(file)}: {error}") from error
        name = name_of_input(file) if name_them else "your input"
        if can_be_read_again(file):  # Then a large folder is never held all at once.
            batches.append(Batch(name, partial(_read, file, encoding, limits)))
        else:
            batches.append(Batch(name, games.copy))
    return batches


def can_be_read_again(file: str) -> bool:
    return file != "-" and os.path.isfile(file)


def _read(file: str, encoding: str | None, limits: str) -> list[Game]:
    """A file's games. It stops early at a file that is far too large to be within the limits."""
    bounds = LIMITS[limits]
    games: list[Game] = []
    values = 0
    with open_input(file, encoding) as source:
        for game in read_games(source):
            games.append(game)
            values += game.sequence.size + game.matrix.size
            if len(games) > bounds.cases or values > bounds.most_numbers:
                message = f"outside the {limits} limits: too many cases or numbers"
                raise InputError(message, case=len(games))
    return games


def _check_limits(games: list[Game], limits: str) -> None:
    """Refuse games outside the limits, where a solution need not be right. Any layout is fine."""
    try:
        validate(io.BytesIO(judge_text(games)), limits=limits)
    except InputError as error:  # Its line is that of the tidied text, not the user's.
        raise InputError(f"outside the {limits} limits: {error.args[0]}", case=error.case) from None
