"""`Player`, in a module of its own so that importing it does not import NumPy."""

from enum import StrEnum


class Player(StrEnum):
    """Tsovak moves first. Each member equals the letter that the judge expects."""

    __module__ = "subtangle"  # Pickles name the public path, which never moves.

    TSOVAK = "T"
    NAREK = "N"


# The winner, given whether the first player wins. A function would slow `solve` on tiny games.
WINNER_IF = {True: Player.TSOVAK, False: Player.NAREK}


def player_of(turn: int) -> Player:
    return Player.NAREK if turn % 2 else Player.TSOVAK
