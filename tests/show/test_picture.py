"""`plot` and `explain --plot`."""

import io
import re

import numpy as np
import oracle
import pytest
from helpers import SAMPLE_TEXT, diagonal_game, planted_game

from subtangle import analyze, plot
from subtangle._show.editorial import Editorial
from subtangle._show.frame import outline_of
from subtangle._show.picture import draw_figure


@pytest.fixture
def figure():
    return pytest.importorskip("matplotlib.figure", reason="needs the plot extra").Figure()


@pytest.fixture
def pyplot(figure):
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    yield pyplot
    pyplot.close("all")


def test_without_matplotlib(command, tmp_path):
    (tmp_path / "matplotlib.py").write_text("raise ImportError")
    done = command(
        "explain", "--case", 1, "--plot", "game.png", text=SAMPLE_TEXT, env={"PYTHONPATH": "."}
    )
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


def test_plot_makes_its_own_figure(pyplot):
    assert plot(analyze([1], [[1]])).get_title() == "Tsovak to move; Tsovak wins"


@pytest.mark.parametrize(
    ("shape", "printed"), [((25, 14), True), ((3, 40), True), ((99, 99), False)]
)
def test_values_are_printed_where_they_fit(figure, shape, printed):
    figure.set_size_inches(9, 9)
    ax = plot(analyze([3, 4], np.full(shape, 7)), figure.add_subplot())
    assert numbers_in(ax) == dict.fromkeys(np.ndindex(shape) if printed else (), "7")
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


def numbers_in(ax):
    """What is printed in each cell, read back from the outlines."""
    from matplotlib.collections import PathCollection

    known = {outline_of(text).vertices.tobytes(): text for text in "-·0123456789"}
    return {
        (row, column): known[outline.vertices.tobytes()]
        for each in ax.findobj(PathCollection)
        for (column, row), outline in zip(each.get_offsets(), each.get_paths(), strict=True)
    }


def corners_in(ax):
    return {(row, column) for line in ax.lines for column, row in line.get_xydata().tolist()}


@pytest.mark.parametrize("seed", range(6))
def test_the_panels_of_the_layers(pyplot, seed):
    sequence, matrix = planted_game(seed, 6, 6)
    values = oracle.before_first_repeat(sequence)
    game, board = oracle.Oracle(values, matrix), plot(analyze(sequence, matrix), table="layers")
    assert numbers_in(board) == {
        cell: str(values.index(value)) if value in values else "·"
        for cell, value in np.ndenumerate(matrix)
    }
    first, *panels = board.figure.axes
    assert (first, len(panels)) == (board, min(7, len(values)))
    for turn, ax in enumerate(panels):
        wins = {
            (r, c) for r, c in np.ndindex(matrix.shape) if game.winning_moves(turn, (r - 1, c - 1))
        }
        assert numbers_in(ax) == {cell: str(int(cell in wins)) for cell in np.ndindex(matrix.shape)}
        assert corners_in(ax) == {(r, c) for r, c in wins if not {(r + 1, c), (r, c + 1)} & wins}
        stairs = ax.patches[0].get_path()
        assert {
            (r, c) for r, c in np.ndindex(matrix.shape) if stairs.contains_point((c, r))
        } == wins
    assert f"so {game.winner()}" in panels[0].texts[-1].get_text()


@pytest.mark.parametrize("seed", range(6))
def test_the_panels_of_the_two_tables(pyplot, seed):
    game = planted_game(seed, 6, 6)
    (dp, marked), cells = oracle.editorial(*game, origin=0), list(np.ndindex(game[1].shape))
    _, *panels = plot(analyze(*game), table="parity").figure.axes
    for digit, (ax, table) in enumerate(zip(panels, dp, strict=True)):
        assert f"{['Tsovak', 'Narek'][digit]}'s table, dp{digit}" in ax.get_title()
        assert numbers_in(ax) == {at: str(table[at]).replace(str(10**9), "-") for at in cells}
        corners = {(r, c) for r, c in cells if table[r, c] < min(table[r + 1, c], table[r, c + 1])}
        assert corners_in(ax) == corners <= set(marked)
    assert f"so {oracle.winner(*game)}" in panels[0].texts[-1].get_text()


@pytest.mark.parametrize("table", ["layers", "parity"])
@pytest.mark.parametrize("shape", [(0, 0), (1, 1), (3, 401), (401, 3), (200, 200)])
def test_the_tables_of_any_board_draw_inside_the_figure(pyplot, shape, table):
    matrix = np.add.outer(np.arange(shape[0]), np.arange(shape[1])) // 2
    figure = plot(analyze(range(300), matrix), table=table).figure
    figure.draw_without_rendering()
    assert sum(len(ax.texts) + len(ax.patches) for ax in figure.axes) < 1000
    if matrix.size:
        assert all(figure.bbox_inches.contains(*at) for at in figure.get_tightbbox().corners())


def legend_of(board):
    legend = board.get_legend()
    return legend.get_title().get_text(), [text.get_text() for text in legend.get_texts()]


@pytest.mark.parametrize("table", ["layers", "parity"])
def test_after_a_move_the_tables_are_said_to_be_the_openings(pyplot, table):
    opening = analyze([1, 2], [[1, 1, 3, 2], [4, 2, 5, 1]])
    before, after = (plot(position, table=table) for position in (opening, opening.play(0, 0)))
    assert after.get_title().endswith("Narek wins")
    answer = after.figure.axes[1].texts[-1].get_text()
    assert re.fullmatch(r"the opening's answer: \d, so Tsovak wins", answer)
    assert ["of the opening" in legend_of(board)[0] for board in (before, after)] == [False, True]


@pytest.mark.parametrize(("shape", "block"), [((150, 150), None), ((151, 600), "2 x 4")])
def test_a_picture_says_what_it_summarises(pyplot, shape, block):
    matrix = np.zeros(shape, int)
    matrix[0, :10] = matrix[90, 90] = 1
    board = plot(analyze([1], matrix))
    note, labels = legend_of(board)
    assert note == (
        f"Each block of {block} cells has the colour of its earliest turn." if block else ""
    )
    [moves] = [line for line in board.lines if "winning" in line.get_label()]
    assert f"11 winning moves, {len(moves.get_xdata())} drawn" in labels


def test_corners_that_are_left_out_are_said_to_be(pyplot):
    for side, left_out in (20, False), (200, True):
        board = plot(analyze([1], np.eye(side, dtype=int)[::-1]), table="parity")
        assert (len(corners_in(board.figure.axes[1])) < side) == left_out
        assert any("some left out" in label for label in legend_of(board)[1]) == left_out


@pytest.mark.parametrize("kept", [2, 40])
def test_the_cut_is_marked_on_the_sequence(pyplot, kept):
    for rest, cuts in ([1, 99], [kept - 0.5]), ([98, 99], []):
        board = plot(analyze([*range(kept), *rest], [[0, 1], [1, 1]]), table="parity")
        lines = [line for line in board.child_axes[0].lines if len(line.get_xdata()) == 2]
        assert [line.get_xdata()[0] for line in lines] == cuts
        assert any("the cut" in label for label in legend_of(board)[1]) == bool(cuts)


UNUSUAL = {
    "image.origin": "lower",
    "text.usetex": True,
    "axes.grid": True,
    "figure.constrained_layout.use": True,
    "figure.subplot.left": 0.4,
    "font.size": 16,
    "font.family": "serif",
    "axes.titlesize": 30,
    "xtick.labelsize": 30,
    "lines.linewidth": 9,
    "markers.fillstyle": "none",
    "patch.force_edgecolor": True,
}


def test_the_command_draws_the_same_whatever_the_settings(command, tmp_path, figure):
    def picture(**env):
        arguments = "--case=2", "--table=parity", "--plot=game.png"
        assert command("explain", *arguments, text=SAMPLE_TEXT, env=env).returncode == 0
        return (tmp_path / "game.png").read_bytes()

    usual = picture()
    settings = UNUSUAL | {"axes.facecolor": "black", "font.size": 30, "savefig.bbox": "tight"}
    (tmp_path / "matplotlibrc").write_text("".join(f"{k}: {v}\n" for k, v in settings.items()))
    assert picture(MPLBACKEND="module://matplotlib_inline.backend_inline") == usual


@pytest.mark.parametrize("table", [None, "layers", "parity"])
def test_the_library_follows_a_style_but_keeps_its_boards(pyplot, table):
    def drawn():
        """The colour of the page, and the pixels inside each board and the sequence."""
        board = plot(analyze([1, 2, 1], [[1, 1, 3, 2], [4, 2, 5, 1]]), table=table)
        board.figure.canvas.draw()
        pixels = np.array(board.figure.canvas.buffer_rgba())[::-1]
        boxes = [ax.bbox.padded(-3).extents for ax in board.figure.axes + board.child_axes]
        insides = [pixels[y0:y1, x0:x1].tobytes() for x0, y0, x1, y1 in np.array(boxes, int)]
        return pixels[0, 0, :3].tolist(), insides

    _, usual = drawn()
    with pyplot.style.context(["dark_background", UNUSUAL]):
        assert drawn() == ([0, 0, 0], usual)


@pytest.mark.parametrize("table", [None, "layers", "parity"])
def test_a_style_changes_nothing_but_the_colours_around_the_board(pyplot, table):
    def drawn():
        board = plot(analyze([1, 2, 1], [[1, 1, 3, 2], [4, 2, 5, 1]]), table=table)
        board.figure.canvas.draw()
        return bytes(board.figure.canvas.buffer_rgba()), board.title.get_color()

    with pyplot.style.context("dark_background"):
        usual = drawn()
        with pyplot.style.context(UNUSUAL):
            assert (drawn(), pyplot.rcParams["font.size"]) == (usual, 16)
    assert usual[1] == "white"


def test_axes_that_were_made_in_another_style(pyplot):
    with pyplot.style.context(UNUSUAL | {"figure.subplot.left": 0.1, "axes.facecolor": "black"}):
        ax = plot(analyze([1], np.ones((20, 20), int)), pyplot.figure(figsize=(9, 9)).add_subplot())
        ax.figure.draw_without_rendering()
    words = [*ax.get_xticklabels(), ax.xaxis.label, ax.get_legend(), ax.title, *ax.child_axes]
    boxes = [each.get_window_extent() for each in words]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * len(boxes)
    assert (ax.get_facecolor(), ax.get_xgridlines()[0].get_visible()) == ((1, 1, 1, 1), False)


@pytest.mark.parametrize("table", [None, "parity"])
def test_counting_from_1_moves_the_numbers_with_the_marks(figure, table):
    position = analyze([1, 2], [[1, 3], [4, 2]]).play(0, 0)
    board = draw_figure(figure, position, table and Editorial(position, table), origin=1)
    numbers = "1··2" if table else "1342"
    assert numbers_in(board) == dict(zip([(1, 1), (1, 2), (2, 1), (2, 2)], numbers, strict=True))
    assert corners_in(board) == {(1, 1), (2, 2)}
    assert (board.get_xlim(), board.get_ylim()) == ((0.5, 2.5), (2.5, 0.5))
    assert list(board.images[0].get_extent()) == [0.5, 2.5, 2.5, 0.5]
    tags = {text.get_text(): text.xy for text in board.texts if text.xycoords == "data"}
    assert tags == {"T1": (1, 1), "N2": (2, 2)}


def test_counting_from_1_moves_the_labels_with_the_steps(figure):
    position = analyze(*diagonal_game(60))
    draw_figure(figure, position, Editorial(position, "parity"), origin=1)
    # Narek wins, and the cell of turn k lies in row k and column k.
    labels = {int(text.get_text()): tuple(text.xy) for text in figure.axes[2].texts}
    assert len(labels) > 5
    assert labels == {turn: (turn, turn) for turn in labels}


@pytest.mark.parametrize("table", ["layers", "parity"])
@pytest.mark.parametrize("last", [1, 4])
def test_the_tables_of_a_cut_game_are_said_to_be(pyplot, table, last):
    board = plot(analyze([1, 2, last], [[1, 3, 3], [3, 2, 3], [3, 3, 1]]), table=table)
    assert ("those of the cut game" in legend_of(board)[0]) == (last == 1)


@pytest.mark.parametrize(
    ("table", "side"), [(None, 200), ("layers", 200), ("layers", 6), ("parity", 6)]
)
def test_a_long_legend_is_inside_the_figure(pyplot, table, side):
    sequence, matrix = diagonal_game(side)
    matrix[2, 5] = 3
    position = analyze([*sequence[:4], 1, 5], matrix).play(0, 0).play(1, 1)
    board = plot(position, table=table)
    board.figure.draw_without_rendering()
    assert all(
        board.figure.bbox.contains(*at) for at in board.get_legend().get_tightbbox().corners()
    )


def test_the_command_draws_the_tables_counting_from_1(command, tmp_path, figure):
    arguments = "--case=2", "--table=parity", "--plot=game.svg"
    assert command("explain", *arguments, text=SAMPLE_TEXT).returncode == 0
    assert "Tsovak's table, dp1" in (tmp_path / "game.svg").read_text("utf-8")


def test_a_table_needs_its_own_figure(figure):
    with pytest.raises(ValueError, match="leave out ax"):
        plot(analyze([1], [[1]]), figure.add_subplot(), table="layers")
    with pytest.raises(ValueError, match="one of layers, parity, not 'dp'"):
        plot(analyze([1], [[1]]), table="dp")
