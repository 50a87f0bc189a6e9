"""`subtangle explain`, and the picture."""

import io
import json
import re

import numpy as np
import pytest
from helpers import SAMPLE_TEXT, diagonal_game, planted_game, text_of
from oracle import Oracle

from subtangle import analyze, plot
from subtangle._show.words import explanation

PLAIN = {"COLUMNS": "80", "FORCE_COLOR": "", "NO_COLOR": ""}


def words_for(game, *moves, width=80):
    positions = [analyze(*game)]
    for move in moves:
        positions.append(positions[-1].play(*move))
    return "\n".join(text.plain for text in explanation("Case 1", positions, width))


@pytest.fixture
def figure():
    return pytest.importorskip("matplotlib.figure", reason="needs the plot extra").Figure()


def test_the_three_endings(command):
    out = command("explain", text=SAMPLE_TEXT, env=PLAIN).out
    assert re.findall(r"Case \d: (\w+) wins", out) == ["Narek", "Tsovak", "Narek"]
    assert re.findall(r".* cannot move: .*", out) == [
        "Tsovak cannot move: the sequence has run out.",
        "Narek cannot move: no 2 is left below and right of (1, 2).",
        "Tsovak cannot move: there is no 1 on the board.",
    ]


def test_each_move_is_judged():
    words = words_for(([1, 1, 1], np.ones((4, 4), int)), (0, 0), (1, 1), (2, 2))
    assert re.findall(r"at \(\d, \d\): (.*)", words) == [
        "throws the win away; (1, 4) wins.",
        "throws the win away; (2, 4) wins.",
        "keeps the win.",
    ]
    assert "at (1, 1): already lost." in words_for(diagonal_game(2), (0, 0))


def test_refutations_are_cut_short():
    words = words_for(([1, 2], [[1] * 10 + [0], [0] * 10 + [2]]))
    assert "10 legal moves and no winning one:\n  (1, 1) is refuted by (2, 11)" in words
    assert "(1, 6) is refuted by (2, 11)\n  ... and 4 more" in words


@pytest.mark.parametrize("seed", range(40))
def test_the_marks_on_the_board(seed):
    game = planted_game(seed, 7, 7)
    rows = re.findall(r"^\d \|(.*)", words_for(game, width=200), re.MULTILINE)
    cells = {(r, c): cell for r, row in enumerate(rows) for c, cell in enumerate(row.split())}
    assert [int(re.match(r"\d+", cell)[0]) for cell in cells.values()] == game[1].ravel().tolist()
    assert [at for at, cell in cells.items() if "*" in cell] == Oracle(*game).winning_moves()
    assert [at for at, cell in cells.items() if "[" in cell] == analyze(*game).best_line()


def test_colour_and_encoding_change_nothing(command):
    def run(**env):
        return command("explain", text=SAMPLE_TEXT, env=PLAIN | {"TERM": "xterm"} | env).out

    plain, coloured = run(), run(FORCE_COLOR="1")
    assert plain.isascii()
    assert "\x1b" not in plain
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == plain
    assert run(NO_COLOR="1") == run(PYTHONIOENCODING="ascii", LC_ALL="C") == plain


def large_games():
    sequence, chain = diagonal_game(1500)
    yield sequence, chain
    yield sequence - 2 * 10**9, chain - 2 * 10**9
    yield [1] * 1500, np.ones((1500, 1500), np.int32)
    yield sequence[:1480], np.vstack([np.ones((20, 1500), int), np.roll(chain[1:1480], 19, 1)])
    yield [1], np.pad([[1]], ((1499, 0), (1499, 0)))


@pytest.mark.parametrize("game", list(large_games()))
def test_a_large_game_is_summarised(command, game):
    lines = command("explain", text=text_of(game), env=PLAIN).out.splitlines()
    assert len(lines) <= 60
    assert max(map(len, lines)) <= 80
    assert sum("[T1]" in line for line in lines) == 2  # on the board, and in its key


def test_json_is_complete(command):
    games = [diagonal_game(100), ([1], np.ones((30, 30), int))]
    chain, ones = map(
        json.loads, command("explain", "--json", text=text_of(*games)).out.splitlines()
    )
    assert chain["best_line"] == [[k, k] for k in range(1, 101)]
    assert (ones["case"], len(ones["winning_moves"])) == (2, 900)


def test_json_after_moves(command):
    done = command("explain", "--json", "--case", 2, "--move", "1,1", text=SAMPLE_TEXT)
    assert json.loads(done.out) == {
        "case": 2,
        "turn": 2,
        "to_move": "N",
        "winner": "N",
        "moves": [{"cell": [1, 1], "kept_win": False}],
        "winning_moves": [[2, 2]],
        "best_line": [[2, 2]],
    }


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--move 1,1", "need one case, not 3; choose it with --case"),
        ("--case 4", "there is no case 4: the input has 3 cases"),
        ("--case 0", "expected a whole number from 1, found '0'"),
        ("--case 1 --move 1", "expected a cell like 2,3, found '1'"),
        ("--case 1 --move 0,0", "(0, 0) is off the 2 x 3 board, whose cells count from 1"),
        ("--case 1 --move 1,2", "move 1 is illegal: (1, 2) holds 3, but turn 1 needs 1"),
        ("--case 2 --move 1,1 --move 1,4", "(1, 4) is not strictly below the last move, (1, 1)"),
        ("--case 1 --plot game.txt", "cannot write .txt files"),
        ("in.png --case 1 --plot ./in.png", "is the input"),
    ],
)
def test_wrong_usage(command, tmp_path, arguments, message):
    (tmp_path / "in.png").write_bytes(SAMPLE_TEXT)
    done = command("explain", *arguments.split(), text=SAMPLE_TEXT)
    assert (done.returncode, done.out) == (2, "")
    assert message in done.err
    assert (tmp_path / "in.png").read_bytes() == SAMPLE_TEXT


def test_a_fault_after_the_chosen_case_gives_no_verdict(command):
    done = command("explain", "--case", 1, text=SAMPLE_TEXT + b"9")
    assert (done.returncode, done.out) == (1, "")


def test_without_matplotlib(command, tmp_path):
    (tmp_path / "matplotlib.py").write_text("raise ImportError")
    done = command("explain", "--case", 1, "--plot", "game.png", text=SAMPLE_TEXT)
    assert (done.returncode, done.out) == (2, "")
    assert "pip install matplotlib" in done.err


@pytest.mark.parametrize(("name", "start"), [("game.png", b"\x89PNG"), ("game.SVG", b"<?xml")])
def test_the_command_draws_without_a_display(command, tmp_path, figure, name, start):
    env = {"DISPLAY": "", "MPLBACKEND": "TkAgg"}
    assert (
        command("explain", "--case", 2, "--plot", name, text=SAMPLE_TEXT, env=env).returncode == 0
    )
    assert (tmp_path / name).read_bytes().startswith(start)


def test_what_the_picture_shows(figure):
    matrix = [[1, 0, 0, 0], [0, 2, 0, 0], [0, 0, 3, 2]]
    ax = figure.add_subplot()
    assert plot(analyze([1, 2, 3], matrix).play(0, 0), ax) is ax
    marks = {line.get_label(): line.get_xydata().tolist() for line in ax.lines}
    assert marks == {
        "Tsovak, played": [[0, 0]],
        "Narek, best line": [[3, 2]],
        "1 winning move": [[3, 2]],
    }
    assert {text.get_text() for text in ax.get_legend().get_texts()} == {*marks, "still open"}
    assert ax.patches[0].get_bbox().bounds == (0.5, 0.5, 3, 2)


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (2, 1500), (1500, 2), (600, 600)])
def test_any_board_draws_with_few_marks(figure, shape):
    ax = plot(analyze([1], np.ones(shape, int)), figure.add_subplot())
    figure.savefig(io.BytesIO())
    assert sum(len(line.get_xdata()) for line in ax.lines) < 3000


def test_plot_makes_its_own_figure(figure):
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    assert plot(analyze([1], [[1]])).get_title() == "Tsovak to move; Tsovak wins"
    pyplot.close("all")
