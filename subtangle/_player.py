"""`Player`, in a module of its own so that importing it does not import NumPy."""

from enum import StrEnum


class Player(StrEnum):
    """Tsovak moves first. Each member equals the letter that the judge expects."""

    __module__ = "subtangle"  # Pickles name the public path, which never moves.

    TSOVAK = "T"
    NAREK = "N"


def winner_if(first_player_wins: bool) -> Player:
    return Player.TSOVAK if first_player_wins else Player.NAREK


def player_of(turn: int) -> Player:
    return Player.NAREK if turn % 2 else Player.TSOVAK
