"""Why a position is won, in ASCII and counting from 1. Long lists are cut short."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from rich.text import Text

from subtangle._player import Player, player_of
from subtangle._show.board import STYLES, draw_board
from subtangle._solver.position import Cell, Position, cell_name, tag_of
from subtangle._wording import counted

_MOST_LISTED = 6
_MOST_IN_LINE = 12


def explanation(title: str, positions: Sequence[Position], width: int) -> Iterator[Text]:
    """Explains the last of `positions`, which start with the opening and follow the user's line."""
    position = positions[-1]
    line, winning = position.best_line(), position.winning_moves()
    played = f" after {counted(position.turn, 'move')}" if position.turn else ""
    yield Text.assemble((f"{title}: ", "bold"), _name(position.winner), f" wins{played}.")
    yield _sequence(position, width)
    yield from draw_board(position, line, winning, width)
    yield Text()
    if position.turn:
        yield Text("Your line:")
        for before, after in pairwise(positions):
            yield _move(position, before.turn, after.moves[-1]).append(_judgement(before, after))
    if line:
        yield from _choices(position, winning)
        yield from _best_line(position, line)
    yield _ending(position, [*position.moves, *line])


def _name(player: Player) -> Text:
    return Text.assemble((player.name.title(), STYLES[player]))


def _sequence(position: Position, width: int) -> Text:
    values = position.sequence
    text = "Sequence: " + " ".join(map(str, values[:width]))
    if len(text) > width:
        rest = f" ... ({counted(len(values), 'value')})"
        text = text[: max(width - len(rest), len("Sequence: "))].rpartition(" ")[0] + rest
    return Text(text)


def _move(position: Position, turn: int, cell: Cell) -> Text:
    taken = f" takes the {position.sequence[turn]} at {cell_name(cell)}"
    return Text.assemble(f"  {tag_of(turn)}  ", _name(player_of(turn)), taken)


def _judgement(before: Position, after: Position) -> str:
    if before.winner != before.to_move:
        return ": already lost."
    if after.winner == before.to_move:
        return ": keeps the win."
    best = before.best_move()
    assert best is not None
    return f": throws the win away; {cell_name(best)} wins."


def _choices(position: Position, winning: NDArray[np.intp]) -> Iterator[Text]:
    mover, legal = position.to_move, position.legal_moves()
    choices = Text.assemble(_name(mover), f" has {counted(len(legal), 'legal move')}")
    if len(winning):
        cells = ", ".join(map(cell_name, winning[:_MOST_LISTED].tolist()))
        if len(winning) > _MOST_LISTED:
            cells += f" and {len(winning) - _MOST_LISTED:,} more"
        yield choices.append(f" and {counted(len(winning), 'winning move')}: {cells}.")
        return
    yield choices.append(" and no winning one:")
    for move in legal[:_MOST_LISTED].tolist():
        reply = position.play(*move).best_move()
        assert reply is not None
        yield Text(f"  {cell_name(move)} is refuted by {cell_name(reply)}")
    if len(legal) > _MOST_LISTED:
        yield Text(f"  ... and {len(legal) - _MOST_LISTED:,} more, each refuted too")


def _best_line(position: Position, line: list[Cell]) -> Iterator[Text]:
    yield Text(f"Best line, {counted(len(line), 'move')}:")
    turns = list(enumerate(line, position.turn))
    cut = len(turns) - (_MOST_IN_LINE - 2) if len(turns) > _MOST_IN_LINE else 0
    head, tail = (turns[:_MOST_LISTED], turns[_MOST_LISTED + cut :]) if cut else (turns, [])
    yield from (_move(position, *turn) for turn in head)
    if cut:
        yield Text(f"  ... {cut:,} more moves ...")
    yield from (_move(position, *turn) for turn in tail)


def _ending(position: Position, moves: list[Cell]) -> Text:
    if len(moves) == len(position.sequence):
        why = "the sequence has run out"
    elif moves:
        why = (
            f"no {position.sequence[len(moves)]} is left below and right of {cell_name(moves[-1])}"
        )
    else:
        why = f"there is no {position.sequence[0]} on the board"
    return Text.assemble(_name(player_of(len(moves))), f" cannot move: {why}.")
