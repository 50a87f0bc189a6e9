"""`subtangle explain --table`."""

import json
import re

import numpy as np
import oracle
import pytest
from helpers import diagonal_game, planted_game, text_of

PLAIN = {"COLUMNS": "80", "FORCE_COLOR": "", "NO_COLOR": ""}
GAMES = [planted_game(seed, 6, 6) for seed in range(40)]


def tables_by_case(command, name):
    """For each case its text, and its tables as dictionaries from cell to entry."""
    out = command("explain", f"--table={name}", text=text_of(*GAMES), env=PLAIN).out
    for case in out.split("Case ")[1:]:
        grids = re.findall(r"\+-+\n((?:\d \|.*\n)+)", case)[1:]
        rows = [[line.split()[2:] for line in grid.splitlines()] for grid in grids]
        yield case, [dict(np.ndenumerate(np.array(table))) for table in rows]


def test_the_layers(command):
    for (sequence, matrix), (text, tables) in zip(
        GAMES, tables_by_case(command, "layers"), strict=True
    ):
        values = oracle.before_first_repeat(sequence)
        game = oracle.Oracle(values, matrix)
        assert len(tables) == min(7, len(values))
        for turn, table in enumerate(tables):
            for (r, c), entry in table.items():
                moves = game.winning_moves(turn, (r - 1, c - 1))
                assert entry == f"{bool(moves):d}" + "*" * ((r, c) in moves) + "<" * (
                    turn == r == c == 0
                )
        assert (f"cut after turn {len(values)}," in text) == (len(values) < len(sequence))
        assert re.search(f"marked <: .* so {game.winner()}", text)


def test_the_parity_tables(command):
    for game, (text, tables) in zip(GAMES, tables_by_case(command, "parity"), strict=True):
        expected, marked = oracle.parity_tables(*game)
        for side, (table, least) in enumerate(zip(tables, expected, strict=True)):
            for (r, c), entry in table.items():
                number = "-" if least[r][c] == 2**31 - 1 else str(least[r][c] + 1)
                sets_it = marked.get((r, c)) == least[r][c]
                assert entry == number + "*" * sets_it + "<" * (side == r == c == 0)
        assert re.search(f"marked <: .* so {oracle.winner(*game)}", text)


def test_json(command):
    def key(name, *more):
        text = text_of(([1, 2, 1], [[1, 3], [3, 2]]))
        return json.loads(command("explain", "--json", f"--table={name}", *more, text=text).out)[
            name
        ]

    assert key("layers") == key("layers", "--move=1,1") == [[[False] * 2] * 2, [[True] * 2] * 2]
    assert key("parity") == {"T": [[None] * 2] * 2, "N": [[2] * 2] * 2}


@pytest.mark.parametrize("name", ["layers", "parity"])
def test_a_large_game_gets_a_window(command, name):
    sequence, chain = diagonal_game(150)
    text = text_of((sequence, np.pad(chain, (60, 0))))
    plain = command("explain", f"--table={name}", text=text, env=PLAIN).out
    assert len(plain.splitlines()) < 120
    assert max(map(len, plain.splitlines())) <= 80
    assert plain.count("showing rows 60-75") == (4 if name == "layers" else 3)
    assert "The answer, outside the window" in plain
    colour = PLAIN | {"FORCE_COLOR": "1", "TERM": "xterm"}
    coloured = command("explain", f"--table={name}", text=text, env=colour).out
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == plain


def test_too_many_layers_are_wrong_usage(command):
    done = command("explain", "--table=layers", text=text_of(([1], [[1]]), diagonal_game(1025)))
    assert (done.returncode, done.out) == (2, "")
    assert "case 2: 1,025 layers of 1025 x 1025 are more than 2^30 entries" in done.err
