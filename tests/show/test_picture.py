"""`plot` and `explain --plot`."""

import io

import numpy as np
import pytest
from helpers import SAMPLE_TEXT, diagonal_game

from subtangle import analyze, plot


@pytest.fixture
def figure():
    return pytest.importorskip("matplotlib.figure", reason="needs the plot extra").Figure()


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
        "1 losing move": [[1, 1]],
    }
    assert {text.get_text() for text in ax.get_legend().get_texts()} == {*marks, "still open"}
    assert ax.patches[0].get_bbox().bounds == (0.5, 0.5, 3, 2)


@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (2, 1500), (1500, 2), (600, 600)])
def test_any_board_draws_with_few_marks(figure, shape):
    ax = plot(analyze([1], np.ones(shape, int)), figure.add_subplot())
    figure.savefig(io.BytesIO())
    assert sum(len(line.get_xdata()) for line in ax.lines) < 2000


def test_plot_makes_its_own_figure(figure):
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    assert plot(analyze([1], [[1]])).get_title() == "Tsovak to move; Tsovak wins"
    pyplot.close("all")


@pytest.mark.parametrize(
    ("shape", "printed"), [((25, 14), True), ((3, 40), True), ((99, 99), False)]
)
def test_values_are_printed_where_they_fit(figure, shape, printed):
    figure.set_size_inches(9, 9)
    ax = plot(analyze([3, 4], np.full(shape, 7)), figure.add_subplot())
    assert [text.get_text() for text in ax.texts] == ["7"] * shape[0] * shape[1] * printed
    [strip] = ax.child_axes
    assert [text.get_text() for text in strip.texts] == ["3", "4"]


def test_a_lone_cell_of_a_large_board_has_the_colour_of_its_turn(figure):
    sequence, chain = diagonal_game(3)
    matrix = np.zeros((1500, 1500), int)
    matrix[7::700, 7::700] = chain
    ax = plot(analyze(sequence, matrix), figure.add_subplot())
    pixels, key = (np.asarray(each.images[0].get_array()) for each in (ax, *ax.child_axes))
    assert np.array_equal(pixels[(pixels != 1).any(axis=2)], key[0])
    assert len(np.unique(key[0], axis=0)) == 3
