"""What the players and their moves are called, in text and in pictures."""

from rich.text import Text

from subtangle._player import Player, player_of

STYLES = {Player.TSOVAK: "bold blue", Player.NAREK: "bold yellow"}


def name_of(player: Player) -> Text:
    return Text.assemble((player.name.title(), STYLES[player]))


def tag_of(turn: int, origin: int) -> str:
    """T1, N2, T3 and so on, if turns count from 1."""
    return f"{player_of(turn)}{turn + origin}"
