"""`explain --json`, in pieces, so that the output is never held whole. It counts from 1."""

import json
from collections.abc import Iterable, Iterator
from itertools import pairwise

from subtangle._arrays import NO_INDEX
from subtangle._player import Player
from subtangle._show.editorial import Editorial
from subtangle._solver.position import Position, history, moves_in_pieces


def json_line(case: int, position: Position, editorial: Editorial | None) -> Iterator[str]:
    """Together the pieces are what `json.dumps` would give, and a line end."""
    start = {
        "case": case,
        "turn": position.turn + 1,
        "to_move": position.to_move,
        "winner": position.winner,
        "moves": [
            {"cell": [at + 1 for at in after.moves[-1]], "kept_win": after.winner == before.to_move}
            for before, after in pairwise(history(position))
        ],
    }
    yield json.dumps(start).removesuffix("}") + ', "winning_moves": '
    yield from _array(
        json.dumps((cells + 1).tolist())[1:-1] for cells in moves_in_pieces(position, win=True)
    )
    yield ', "best_line": ' + json.dumps([[r + 1, c + 1] for r, c in position.best_line()])
    if editorial and editorial.table == "layers":
        yield ', "layers": '
        yield from _array(_layers(editorial))
    elif editorial:
        tables = editorial.tables
        for before, player, rows in zip((', "parity": {', ", "), Player, tables, strict=True):
            yield f'{before}"{player}": '
            yield from _array(
                json.dumps([None if turn == NO_INDEX else turn + 1 for turn in row.tolist()])
                for row in rows
            )
        yield "}"
    yield "}\n"


def _array(runs: Iterable[str]) -> Iterator[str]:
    """Each run is the JSON of some items, with commas between them. It may have none."""
    yield "["
    for count, run in enumerate(filter(None, runs)):
        yield ", " + run if count else run
    yield "]"


def _layers(editorial: Editorial) -> Iterator[str]:
    columns = editorial.matrix.shape[1]
    for layer in editorial.layers():
        rows = ("true, " * step + "false, " * (columns - step) for step in layer.steps.tolist())
        yield "".join(_array(f"[{row.removesuffix(', ')}]" for row in rows))
