"""Solve, explain and test the Subtangle Game (Codeforces 2005 E1 and E2)."""

__version__ = "0.2.0"

# Importing `typing` would cost more than solving most files. Type checkers know this name.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from subtangle._game import Game
    from subtangle._player import Player
    from subtangle._show.picture import plot
    from subtangle._solver.position import Position, analyze
    from subtangle._solver.solve import solve
    from subtangle._solver.solve_file import solve_file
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
        "generate": "_testdata.generate",
        "plot": "_show.picture",
        "read_games": "_text.games",
        "solve": "_solver.solve",
        "solve_file": "_solver.solve_file",
        "validate": "_testdata.validate",
        "write_games": "_text.games",
    }

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'subtangle' has no attribute {name!r}")
        from importlib import import_module

        globals()[name] = getattr(import_module(f"subtangle.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted([*__all__, "__version__"])


__all__ = [
    "Game",
    "InputError",
    "Player",
    "Position",
    "analyze",
    "generate",
    "plot",
    "read_games",
    "solve",
    "solve_file",
    "validate",
    "write_games",
]
