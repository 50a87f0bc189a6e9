"""`subtangle explain --table`, and `explain(table=...)`."""

import json
import re
import tracemalloc

import numpy as np
import oracle
import pytest
from helpers import diagonal_game, planted_game, text_of

from subtangle import analyze, explain, layer_table
from subtangle._show.editorial import Editorial
from subtangle._show.json_line import json_line

PLAIN = {"COLUMNS": "80", "FORCE_COLOR": "", "NO_COLOR": ""}
MARKED_BUT_LOSING = [1, 2, 3], [[1, 3, 1], [1, 2, 3], [2, 3, 1]]
RNG = np.random.default_rng(0)
GAMES = [planted_game(seed, 6, 5) for seed in range(40)] + [MARKED_BUT_LOSING]
GAMES += [(RNG.integers(1, 9, 6), RNG.integers(1, 9, (5, 5))) for _ in range(60)]
CELL = r"\((\d+), (\d+)\)"


@pytest.fixture(params=[0, 1], ids=["python", "command"])
def origin(request):
    return request.param


@pytest.fixture
def texts(command, origin):
    """Each game with its text, from Python or from the command."""

    def explained(table, games=GAMES):
        if origin == 0:
            found = [explain(analyze(*game), table=table) + "\n" for game in games]
        else:
            out = command("explain", f"--table={table}", text=text_of(*games), env=PLAIN).out
            found = out.split("Case ")[1:]
        return zip(games, found, strict=True)

    return explained


def grids_in(text, origin):
    """Those after the board, each as its title and a dictionary from cell to entry."""
    for title, grid in re.findall(r"(.*)\n.*\n-+\+-+\n((?:\d \|.*\n)+)", text)[1:]:
        rows = np.array([line.split()[2:] for line in grid.splitlines()])
        yield title, {(r + origin, c + origin): entry for (r, c), entry in np.ndenumerate(rows)}


def decisions_in(text, game, origin):
    """The cells of the trace, after checking each line against the editorial."""
    (dp, marked), cells = oracle.editorial(*game, origin), []
    values, shape = oracle.before_first_repeat(game[0]), np.shape(game[1])
    for *numbers, reason, outcome in re.findall(rf"{CELL} holds turn (\d+)\. (.*): (.*)\.", text):
        r, c, p = map(int, numbers)
        assert values[p - origin] == game[1][r - origin][c - origin]
        assert outcome == ("marked" if (r, c) in marked else "not marked")
        entry, other = dp[1 - p % 2][r + 1, c + 1], ["Narek", "Tsovak"][(p - origin) % 2]
        comparison, at = f"{entry} {'<' if entry < p + 3 else '>='} {p + 3}", (r + 1, c + 1)
        briefly = f"dp{1 - p % 2}[{r + 1}][{c + 1}] is"
        if r + 1 - origin == shape[0] or c + 1 - origin == shape[1]:
            assert reason == f"{at} is off the board"
        elif entry == 10**9:
            assert reason in (f"{other}'s table has none at {at}", f"{briefly} none")
        else:
            in_words = f"{other}'s table has {entry} at {at}, and {comparison}"
            assert reason in (in_words, f"{briefly} {comparison}")
        cells.append((r, c))
    return cells


def test_the_layers(texts, origin):
    for (sequence, matrix), text in texts("layers"):
        values, size = oracle.before_first_repeat(sequence), np.size(matrix)
        game, grids = oracle.Oracle(values, matrix), list(grids_in(text, 0))
        assert len(grids) == min(7, len(values))
        for turn, (title, table) in enumerate(grids):
            assert re.match(rf"Turn {turn + origin}, \w+ needs {values[turn]}:", title)
            for (r, c), entry in table.items():
                moves = game.winning_moves(turn, (r - 1, c - 1))
                signs = ("+" if (r, c) in moves else "") + ("<" if turn == r == c == 0 else "")
                assert entry == f"{bool(moves):d}{signs}"
        cut = f"cut after turn {len(values) - 1 + origin},"
        assert (cut in text) == (len(values) < len(sequence))
        assert re.search(f"The answer, at <: .* so {game.winner()}", text)
        assert f" {len(values) * size} entries here, {2 * size} in its two tables.\n" in text


def test_the_parity_tables_have_the_editorials_names_and_entries(texts, origin):
    for game, text in texts("parity"):
        dp, marked = oracle.editorial(*game, origin)
        _, *grids = grids_in(text, origin)
        names = [re.match(r"(\w+)'s table, dp(\d), of the (\w+)", title) for title, _ in grids]
        assert [name[1] for name in names] == ["Tsovak", "Narek"]
        assert names[0][2] == str(origin)
        for name, (_, table) in zip(names, grids, strict=True):
            digit = int(name[2])
            assert name[3] == ["even", "odd"][digit]
            for cell, entry in table.items():
                signs = "#" if cell in marked and marked[cell] % 2 == digit else ""
                signs += "<" if (digit, *cell) == (origin,) * 3 else ""
                assert entry == str(dp[digit][cell]).replace(str(10**9), "-") + signs
        assert re.search(f"The answer, at <: .* so {oracle.winner(*game)}", text)


def test_the_board_by_turn_and_a_decision_for_each_turn_on_it(texts, origin):
    for game, text in texts("parity"):
        (_, board), *_ = grids_in(text, origin)
        turns = {v: str(p) for p, v in enumerate(oracle.before_first_repeat(game[0]), origin)}
        assert list(board.values()) == [turns.get(value, ".") for value in np.ravel(game[1])]
        assert decisions_in(text, game, origin) == [at for at in board if board[at] != "."][::-1]


def test_a_larger_game_gets_the_decisions_that_lead_to_the_answer(texts, origin):
    games = [planted_game(seed, 40, 40) for seed in range(40)] + [diagonal_game(150)]
    traced = [(game, text) for game, text in texts("parity", games) if "lead to the" in text]
    assert len(traced) > 10
    for game, text in traced:
        cells = decisions_in(text, game, origin)
        assert 1 <= len(cells) <= 20
        assert np.all(np.diff(cells, axis=0) < 0)
        outcome = "marked" if oracle.winner(*game) == "T" else "not marked"
        assert re.search(rf"holds turn {origin}\. .*: {outcome}\.\n\nTsovak's table", text)


def test_it_says_when_marks_and_winning_moves_differ(texts, origin):
    kinds = set()
    for (sequence, matrix), text in texts("parity"):
        game, values = oracle.Oracle(sequence, matrix), oracle.before_first_repeat(sequence)
        _, marked = oracle.editorial(sequence, matrix, 0)
        differing = [
            (turn, cell)
            for turn in range(min(len(values), *np.shape(matrix)))
            for cell in game.legal_moves(turn)
            if (cell in marked) != (cell in game.winning_moves(turn))
        ]
        caveat = " ".join(text.partition("Marked does not mean winning.")[2].split())
        assert bool(caveat) == bool(differing)
        if differing:
            turn, cell = differing[0]
            named = [(int(r) - origin, int(c) - origin) for r, c in re.findall(CELL, caveat)]
            assert named.pop(0) == cell
            assert ("is marked, yet" in caveat) == (cell in marked)
            if cell in marked:
                assert named.pop(0) in game.winning_moves(turn + 1, cell)
            assert [move in game.winning_moves() for move in named] == [True] * len(named)
            assert bool(named) == (game.winner() == "T")
            kinds.add((cell in marked, game.winner()))
    assert len(kinds) >= 3


@pytest.mark.parametrize("table", ["layers", "parity"])
def test_a_star_is_only_ever_a_winning_move(table):
    text = explain(analyze(*MARKED_BUT_LOSING), table=table)
    assert "*" not in text.partition("The opening's")[2]
    assert text.startswith(explain(analyze(*MARKED_BUT_LOSING)))


@pytest.mark.parametrize("table", ["layers", "parity"])
@pytest.mark.parametrize(
    "game",
    [([], [[1]]), ([1], [[], []]), ([-1, 300, 44], np.array([[44, 255], [255, 44]], np.uint8))],
)
def test_odd_games(game, table):
    assert re.search("no tables to show|so Narek wins", explain(analyze(*game), table=table))


def test_an_unknown_table():
    with pytest.raises(ValueError, match="table must be one of layers, parity, not 'dp'"):
        explain(analyze([1], [[1]]), table="dp")


@pytest.mark.parametrize("table", ["layers", "parity"])
def test_json_is_what_the_json_module_would_write(command, table):
    long_and_thin = np.arange(40), RNG.integers(0, 40, (3, 9))  # Its layers come in several lots.
    games = [*GAMES, long_and_thin, ([1], np.ones((400, 400), int))]
    out = command("explain", "--json", f"--table={table}", text=text_of(*games)).out
    for game, line in zip(games, out.splitlines(), strict=True):
        facts = json.loads(line)
        assert line == json.dumps(facts)
        assert facts["winning_moves"] == (analyze(*game).winning_moves() + 1).tolist()
        if table == "layers":
            assert facts[table] == layer_table(*game).tolist()
        elif np.size(game[1]) < 100:
            dp, _ = oracle.editorial(*game, origin=1)
            rows = [oracle.rows_of(each, np.shape(game[1]), 1) for each in dp]
            expected = json.dumps({"T": rows[1], "N": rows[0]}).replace(str(10**9), "null")
            assert json.dumps(facts[table]) == expected


def test_json_is_never_held_whole():
    position = analyze(*diagonal_game(200))
    tracemalloc.start()
    size = sum(map(len, json_line(1, position, Editorial(position, "layers"))))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < size / 20


@pytest.mark.parametrize("table", ["layers", "parity"])
def test_turns_that_no_game_reaches_take_little_memory(table):
    position = analyze(np.arange(10**6), [[0, 5], [999_999, 1]])
    explain(analyze([1], [[1]]), table=table)  # The imports are not to be counted.
    tracemalloc.start()
    assert "so Narek wins" in explain(position, table=table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * position.sequence.nbytes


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
    assert len(plain.splitlines()) < 150
    assert max(map(len, plain.splitlines())) <= 80
    assert plain.count("showing rows 60-75") == 4
    assert "The answer, outside the window" in plain
    colour = PLAIN | {"FORCE_COLOR": "1", "TERM": "xterm"}
    coloured = command("explain", f"--table={name}", text=text, env=colour).out
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == plain


def test_too_many_layers_are_wrong_usage_for_json_alone(command):
    text = text_of(([1], [[1]]), diagonal_game(1025))
    done = command("explain", "--table=layers", "--json", text=text)
    assert (done.returncode, done.out) == (2, "")
    assert "case 2: 1,025 layers of 1025 x 1025 are more than 2^30 entries" in done.err
    assert "and 1,022 more layers" in command("explain", "--table=layers", text=text).out
