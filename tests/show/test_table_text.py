"""`subtangle explain --table`, and `explain(table=...)`."""

import json
import re
import tracemalloc

import numpy as np
import oracle
import pytest
from helpers import diagonal_game, planted_game, planted_games, text_of
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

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


def one_line(text):
    return " ".join(text.split())


def cells_in(text, origin):
    return [(int(r) - origin, int(c) - origin) for r, c in re.findall(CELL, text)]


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
        sizes = re.findall(r"takes (\d+) entries here. E2's two tables take (\d+),", one_line(text))
        assert sizes == [(str(len(values) * size), str(2 * size))] * (len(values) > 2)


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


@pytest.mark.parametrize(("cells", "shown"), [(150, 150), (151, 1)])
def test_up_to_150_decisions_are_all_shown(cells, shown):
    assert explain(analyze([1], [[1] * cells]), table="parity").count("holds turn") == shown


def test_a_larger_game_gets_the_decisions_that_lead_to_the_answer(texts, origin):
    games = [planted_game(seed, 40, 40) for seed in range(80)] + [diagonal_game(151)]
    traced = [(game, text) for game, text in texts("parity", games) if "lead to the" in text]
    assert len(traced) > 10
    for game, text in traced:
        cells = decisions_in(text, game, origin)
        assert 1 <= len(cells) <= 20
        assert np.all(np.diff(cells, axis=0) < 0)
        outcome = "marked" if oracle.winner(*game) == "T" else "not marked"
        assert re.search(rf"holds turn {origin}\. .*: {outcome}\.\n\nTsovak's table", text)


def reachable(game, turns):
    """Each turn with each cell that some legal play takes on it, in order."""
    cells = {(-1, -1)}
    for turn in range(turns):
        cells = {move for last in cells for move in game.legal_moves(turn, last)}
        yield from ((turn, cell) for cell in sorted(cells))


def check_the_note_on_marks(sequence, matrix, text, origin):
    """Returns the kind of the note, if there is one."""
    values, (_, marked) = (
        oracle.before_first_repeat(sequence),
        oracle.editorial(sequence, matrix, 0),
    )
    game, cut_game = oracle.Oracle(sequence, matrix), oracle.Oracle(values, matrix)
    differing = [
        (turn, cell)
        for turn, cell in reachable(game, len(values))
        if (cell in marked) != (cell in game.winning_moves(turn))
    ]
    note = one_line(text.rpartition("The answer, ")[2].partition("\n\n")[2])
    assert bool(note) == bool(differing)
    if not differing:
        return None
    (turn, cell), named = differing[0], cells_in(note, origin)
    assert named.pop(0) == cell
    if cell in marked:
        claim = rf"Marked does not mean winning\. {CELL} is marked, .* {turn + origin} loses to "
        assert named.pop(0) in game.winning_moves(turn + 1, cell)
    else:
        claim = rf"Unmarked does not mean losing\. {CELL} is not marked, .* {turn + origin} wins\."
    assert re.match(claim, note)
    wins_when_cut = cell in cut_game.winning_moves(turn)
    only_the_cut = wins_when_cut == (cell in marked)
    would = re.findall(r"Only the cut .*? would (\w+)", note)
    assert would == ["win" if wins_when_cut else "lose"] * only_the_cut
    if game.winner() == "T":
        assert named == [max(at for at in marked if marked[at] == 0)]
        assert named[0] in game.winning_moves()
    else:
        assert named == []
        assert 0 not in marked.values()
        for opening in game.legal_moves():
            lowest = max(at for at in game.legal_moves(1, opening) if at in marked)
            assert lowest in game.winning_moves(1, opening)
    return cell in marked, only_the_cut, game.winner()


def test_it_says_when_a_move_that_can_be_made_differs_from_its_mark(texts, origin):
    games = [*GAMES, ([1, 1], [[1, 1], [1, 1]])]
    games += [(RNG.permutation(4) + 1, RNG.integers(1, 5, (6, 6))) for _ in range(40)]
    kinds = {check_the_note_on_marks(*game, text, origin) for game, text in texts("parity", games)}
    assert [len(set(each)) for each in zip(*kinds - {None}, strict=True)] == [2, 2, 2]


def test_it_says_when_the_cut_changes_what_a_move_is_worth(texts, origin):
    games = [*GAMES, ([1, 2, 1], [[1, 3, 3], [3, 2, 3], [3, 3, 1]]), ([1, 1], [[1, 1], [1, 1]])]
    outcomes = set()
    for (sequence, matrix), text in texts("layers", games):
        values, text = oracle.before_first_repeat(sequence), one_line(text)
        game, cut_game = oracle.Oracle(sequence, matrix), oracle.Oracle(values, matrix)
        assert ("the mover wins the cut game with" in text) == (len(values) < len(sequence))
        expected = [
            (str((r + origin, c + origin)), str(turn + origin), *["wins", "loses"][:: 1 - 2 * wins])
            for turn, (r, c) in reachable(game, len(values))
            if (wins := (r, c) in game.winning_moves(turn))
            != ((r, c) in cut_game.winning_moves(turn))
        ]
        note = r"the cut game\. Taking (.*?) on turn (\d+) (\w+) that game, but (\w+) the real one"
        assert re.findall(note, text) == expected[:1]
        outcomes |= {each[-1] for each in expected[:1]}
    assert outcomes == {"wins", "loses"}


def test_a_move_that_nobody_can_make_is_not_named():
    assert "does not mean" not in explain(analyze([1, 2], [[2, 3], [3, 1]]), table="parity")


small_games = st.tuples(
    st.lists(st.integers(1, 4), min_size=1, max_size=5),
    arrays(int, array_shapes(min_dims=2, max_dims=2, max_side=6), elements=st.integers(1, 4)),
)


@given(small_games | planted_games(7, 7), st.data())
def test_every_move_that_is_named_can_be_replayed(game, data):
    rules, position, last = oracle.Oracle(*game), analyze(*game), (-1, -1)
    while (legal := rules.legal_moves(position.turn, last)) and data.draw(st.booleans()):
        last = data.draw(st.sampled_from(legal))
        position = position.play(*last)
    text, now = explain(position, table="parity"), position.turn
    line = [(-1, -1)]
    for turn, taken, judgement in re.findall(r"(?m)^  [TN](\d+) .* at (\(.*?\))(.*)", text):
        [move], turn = cells_in(taken, 0), int(turn)
        winning = rules.winning_moves(turn, line[-1])
        assert turn == len(line) - 1
        assert move in ((turn >= now and winning) or rules.legal_moves(turn, line[-1]))
        assert ("keeps the win" in judgement) == (turn < now and move in winning)
        assert set(cells_in(judgement, 0)) <= set(winning)
        line.append(move)
    assert not rules.legal_moves(len(line) - 1, line[-1])
    listed = "".join(re.findall(r"winning moves?: (.*?)\.", one_line(text)))
    assert cells_in(listed, 0) == rules.winning_moves(now, last)[:6]
    for refuted in re.findall(r".* is refuted by .*", text):
        move, reply = cells_in(refuted, 0)
        assert move in legal
        assert reply in rules.winning_moves(now + 1, move)
    check_the_note_on_marks(*game, text, origin=0)


@given(small_games | planted_games(7, 7))
@example(([1, 2, 3], [[3, 0], [0, 2]]))
def test_the_reasons_that_are_given_for_the_two_rules(game):
    rules, values = oracle.Oracle(*game), oracle.before_first_repeat(game[0])
    dp, marked = oracle.editorial(*game, origin=0)
    for turn in range(len(values)):
        for r, c in (copies := rules.legal_moves(turn)):
            # The cut: a winning move has a copy that wins too, with no further copy beyond it.
            if (r, c) in rules.winning_moves(turn):
                last = max(at for at in copies if at[0] >= r and at[1] >= c)
                assert last in rules.winning_moves(turn)
                assert not rules.legal_moves(turn, last)
            # p + 3: the opponent has no marked cell of turn p + 1 or earlier beyond the cell.
            his = [q for (i, j), q in marked.items() if i > r and j > c and (q - turn) % 2]
            assert (dp[1 - turn % 2][r + 1, c + 1] >= turn + 3) == all(q > turn + 1 for q in his)
            if any(q < turn for q in his):  # Then a player could have won there before this turn.
                assert any(rules.winning_moves(earlier, (r, c)) for earlier in range(turn))
    text = one_line(explain(analyze(*game), table="parity"))
    assert "a player could then have won there before turn p" in text
    assert ("no copy is left for the repeat" in text) == (len(values) < len(game[0]))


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
    sequence, chain = diagonal_game(151)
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
