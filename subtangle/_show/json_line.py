"""`explain --json`. Rows, columns and turns count from 1.

A table can take gigabytes, so the JSON is made in pieces of text and is never held whole.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise

from subtangle._arrays import NO_INDEX, Integers
from subtangle._player import Player
from subtangle._show.editorial import Editorial, Layer
from subtangle._solver.position import Cell, Position, history, moves_in_pieces

_Pieces = Iterable[str]  # Together they are the JSON of one value.


def json_line(case: int, position: Position, editorial: Editorial | None) -> Iterator[str]:
    """Pieces that together are what `json.dumps` would give for the case, and a line end."""
    moves = [
        {"cell": _from_1(after.moves[-1]), "kept_win": after.winner == before.to_move}
        for before, after in pairwise(history(position))
    ]
    members = {
        "case": _whole(case),
        "turn": _whole(position.turn + 1),
        "to_move": _whole(position.to_move),
        "winner": _whole(position.winner),
        "moves": _whole(moves),
        "winning_moves": _array(_winning_moves(position)),
        "best_line": _whole([_from_1(move) for move in position.best_line()]),
    }
    if editorial and editorial.kind == "layers":
        columns = editorial.matrix.shape[1]
        members["layers"] = _array(_layer(layer, columns) for layer in editorial.layers())
    elif editorial:
        tsovak, narek = editorial.tables
        members["parity"] = _object({Player.TSOVAK: _table(tsovak), Player.NAREK: _table(narek)})
    yield from _object(members)
    yield "\n"


def _whole(value: object) -> _Pieces:
    return [json.dumps(value)]


def _object(members: dict[str, _Pieces]) -> _Pieces:
    yield "{"
    separator = ""
    for name, value in members.items():
        yield f'{separator}"{name}": '
        yield from value
        separator = ", "
    yield "}"


def _array(items: Iterable[str]) -> _Pieces:
    """Each string is the JSON of an item, or of several with commas between them."""
    yield "["
    separator = ""
    for item in items:
        yield separator + item
        separator = ", "
    yield "]"


def _from_1(cell: Cell) -> list[int]:
    row, column = cell
    return [row + 1, column + 1]


def _winning_moves(position: Position) -> Iterator[str]:
    for cells in moves_in_pieces(position, win=True):
        if len(cells):
            as_array = json.dumps((cells + 1).tolist())
            yield as_array.removeprefix("[").removesuffix("]")


def _table(table: Integers) -> _Pieces:
    return _array(
        json.dumps([None if turn == NO_INDEX else turn + 1 for turn in row.tolist()])
        for row in table
    )


def _layer(layer: Layer, columns: int) -> str:
    return "".join(_array(_row_of_layer(width, columns) for width in layer.widths.tolist()))


def _row_of_layer(width: int, columns: int) -> str:
    entries = "true, " * width + "false, " * (columns - width)
    return f"[{entries.removesuffix(', ')}]"
