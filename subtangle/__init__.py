"""Solve, explain and test the Subtangle Game (Codeforces 2005 E1 and E2).

There is a sequence and a matrix. Tsovak and Narek take turns, Tsovak first. On turn k the mover
picks a cell that holds the k-th value of the sequence, strictly below and strictly right of the
cell picked before. Whoever cannot move loses, also when the sequence has run out.

>>> import subtangle
>>> game = [1, 2], [[1, 1, 3, 2], [4, 2, 5, 1]]
>>> subtangle.solve(*game)
<Player.TSOVAK: 'T'>
>>> subtangle.analyze(*game).best_move()
(0, 1)

`explain` and `plot` show why, and `layer_table` and `parity_tables` give the editorials' tables.
Rows, columns and turns count from 0. For the command line, run `python -m subtangle --help`.
"""

__version__ = "0.8.0"

# Importing `typing` would cost more than solving most files. Type checkers know this name.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from subtangle._game import Game
    from subtangle._player import Player
    from subtangle._show.explanation import explain
    from subtangle._show.picture import plot
    from subtangle._solver.layers import layer_table
    from subtangle._solver.parity import parity_tables
    from subtangle._solver.position import Position, analyze
    from subtangle._solver.solve import solve, solve_file
    from subtangle._testdata.generate import generate
    from subtangle._testdata.validate import validate
    from subtangle._text.errors import InputError
    from subtangle._text.games import read_games, write_games
else:
    # Names load on first use, so that the command line does not pay for NumPy.
    _HOMES = {
        "Game": "_game",
        "InputError": "_text.errors",
        "Player": "_player",
        "Position": "_solver.position",
        "analyze": "_solver.position",
        "explain": "_show.explanation",
        "generate": "_testdata.generate",
        "layer_table": "_solver.layers",
        "parity_tables": "_solver.parity",
        "plot": "_show.picture",
        "read_games": "_text.games",
        "solve": "_solver.solve",
        "solve_file": "_solver.solve",
        "validate": "_testdata.validate",
        "write_games": "_text.games",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'subtangle' has no attribute {name!r}")
        from importlib import import_module

        value = getattr(import_module(f"subtangle.{_HOMES[name]}"), name)
        globals()[name] = value  # The next use finds it there, without this function.
        return value

    def __dir__() -> list[str]:
        return sorted([*__all__, "__version__"])


__all__ = [
    "Game",
    "InputError",
    "Player",
    "Position",
    "analyze",
    "explain",
    "generate",
    "layer_table",
    "parity_tables",
    "plot",
    "read_games",
    "solve",
    "solve_file",
    "validate",
    "write_games",
]
