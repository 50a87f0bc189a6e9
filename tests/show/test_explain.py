"""`subtangle explain` and `explain`."""

import json
import re
import sys
import tracemalloc

import numpy as np
import pytest
from helpers import SAMPLE_TEXT, diagonal_game, planted_game, text_of
from oracle import Oracle

from subtangle import analyze, explain
from subtangle._show.explanation import Explanation

PLAIN = {"COLUMNS": "80", "FORCE_COLOR": "", "NO_COLOR": ""}


def words_for(game, *moves, width=80):
    position = analyze(*game)
    for move in moves:
        position = position.play(*move)
    return "\n".join(text.plain for text in Explanation(position, width, origin=1).lines("Case 1"))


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


@pytest.mark.skipif(sys.platform == "win32", reason="on Windows, Rich writes no colours to a pipe")
def test_colours_fall_on_the_moves(command):
    env = PLAIN | {"TERM": "xterm", "FORCE_COLOR": "1"}
    out = command("explain", text=text_of(([1, 22], [[1, 333], [4, 22]])), env=env).out
    board = out.partition("-+-")[2].partition("\n[T1]")[0]
    assert re.findall(r"\x1b\[([\d;]+)m(.*?)\x1b\[0m", board) == [
        ("1;34", "1[T1]"),
        ("1;33", "22[N2]"),
    ]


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


def test_the_headline_says_whether_the_game_is_over():
    game = diagonal_game(2)
    assert "Narek wins with best play from here, 1 move into the game." in words_for(game, (0, 0))
    assert "Narek has won: the game is over after 2 moves." in words_for(game, (0, 0), (1, 1))


@pytest.mark.parametrize("moves", [1, 4, 14])
def test_a_board_that_can_fit_is_shown_whole(moves):
    matrix = np.full((25, 14), 350)
    matrix[range(25 - moves, 25), range(14 - moves, 14)] = range(101, 101 + moves)
    lines = words_for((range(101, 101 + moves), matrix)).splitlines()
    assert lines[2] == "Board: 25 x 14"
    assert [len(line.partition("|")[2].split()) for line in lines[5:30]] == [14] * 25
    assert f"{'NT'[moves % 2]}{moves}" in lines[29]
    assert max(map(len, lines)) <= 80


def test_the_library_gives_the_commands_text_counting_from_0(command, monkeypatch):
    game = [1, 2], [[1, 1, 3, 2], [4, 2, 5, 1]]
    out = command("explain", "--move=1,1", text=text_of(game), env=PLAIN).out
    for pattern in (r"(?<=[TN(])\d", r"(?<=, )\d(?=\))", r"(?m)^\d(?= \|)", r"(?<=turn )\d"):
        out = re.sub(pattern, lambda digit: str(int(digit[0]) - 1), out)
    out = re.sub(r"(?m)^  \|.*", lambda line: line[0].translate(str.maketrans("1234", "0123")), out)
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "20")
    assert f"Case 1: {explain(analyze(*game).play(0, 0))}\n" == out


@pytest.mark.parametrize(
    "game", [([], []), ([1], [[], []]), ([], [[1]]), ([2**64 - 1] * 9, [[2**64 - 1] * 9] * 9)]
)
def test_the_library_explains_any_game(game):
    text = explain(analyze(*game))
    assert "cannot move" in text
    assert max(map(len, text.splitlines())) <= 80


def test_the_library_wants_a_position():
    with pytest.raises(TypeError, match=r"must come from analyze\(\), not be a list"):
        explain([1])


@pytest.mark.parametrize("shape", [(1, 3 * 10**6), (3 * 10**6, 1)])
def test_moves_are_counted_without_listing_them(shape):
    position = analyze([1], np.ones(shape, np.int32))
    tracemalloc.start()
    text = explain(position)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "3,000,000 legal moves and 3,000,000 winning moves" in text
    assert peak < position.matrix.nbytes / 2


def test_no_columns_mean_the_usual_width(command):
    narrow, usual = (command("explain", text=SAMPLE_TEXT, env={"COLUMNS": n}) for n in ("0", "80"))
    assert (narrow.returncode, narrow.out) == (0, usual.out)
