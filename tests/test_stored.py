"""What users stored with a release opens in this one. The stored files are never made again."""

import pickle

from helpers import TOP

from subtangle import Game, InputError, Player, Position, read_games


def test_pickles_of_format_1():
    """Made at commit d284789, with NumPy 1.25."""
    stored = pickle.loads((TOP / "tests" / "format-1.pickle").read_bytes())
    [game] = read_games(TOP / "docs" / "example.txt")
    assert (type(stored["game"]), stored["game"]) == (Game, game)
    assert all(a is b for a, b in zip(stored["players"], Player, strict=True))
    opening, position, error = stored["opening"], stored["position"], stored["error"]
    assert (opening.moves, opening.winner, opening.best_line()) == ((), "T", [(1, 5)])
    assert (type(position), Game(position.sequence, position.matrix)) == (Position, game)
    assert (position.moves, position.best_line()) == (((0, 2),), [(2, 3), (3, 4), (4, 5)])
    assert (type(error), error.line, error.case) == (InputError, 2, 1)
    assert str(error).startswith("line 2, case 1: expected l, the length of the sequence, found")
