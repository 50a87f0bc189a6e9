"""The inputs that `suite` and `stress` share. bench/ tries them on slow solutions and mutants."""

import hashlib
import io
from collections import Counter
from itertools import product

import numpy as np
import oracle
import pytest
from helpers import RIGHT, TOP, games_named, swept, text_of

from subtangle import analyze, solve, validate
from subtangle._limits import LIMITS
from subtangle._stress.request import Request
from subtangle._testdata import antidiagonals, colliding, painting, staircases
from subtangle._testdata.budget import Budget
from subtangle._testdata.dice import Dice
from subtangle._testdata.families import SLOW_TO_SEARCH, SLOW_WITH_FEW_VALUES, SLOW_WITHOUT_THE_CUT
from subtangle._testdata.plan import fixed_batches, seeded_batches
from subtangle._testdata.suite import suite_batches


@pytest.mark.parametrize("limits", ["easy", *swept("hard")])
@pytest.mark.parametrize("max_size", [9, *swept(2, 3, 5, 7, 8, 12, 33, 130)])
def test_every_input_is_valid_and_new(limits, max_size):
    bounds, texts = LIMITS[limits], []
    for batch in [*fixed_batches(bounds, max_size), *seeded_batches(bounds, max_size, max_size)]:
        games = batch.games()
        texts.append(text_of(*games))
        validate(io.BytesIO(texts[-1]), limits=limits)
        assert max(max(len(a), *b.shape) for a, b in games) <= max_size
        assert batch.games() == games
    assert len(set(texts)) == len(texts)


@pytest.mark.parametrize("limits", LIMITS)
def test_the_aimed_staircases_fit_a_board_of_any_size(limits):
    for side in range(staircases.LEAST_SIDE, 200, 3):
        for _, make in staircases.inputs(LIMITS[limits], side):
            validate(io.BytesIO(text_of(*make(Dice(side)))), limits=limits)


@pytest.mark.parametrize("limits", ["easy", *swept("hard")])
def test_stress_runs_every_input_of_the_suite(limits):
    def digest_of(games):
        digest = hashlib.sha256()
        for sequence, matrix in games:
            digest.update(repr((len(sequence), matrix.shape)).encode())
            digest.update(np.ascontiguousarray(sequence, np.int32))
            digest.update(np.ascontiguousarray(matrix, np.int32))
        return digest.digest()

    def digests(batches):
        return [digest_of(batch.games()) for batch in batches]

    request = Request([], [], LIMITS[limits], 5, None, None, None, True)
    run = digests(batch for _, batch in request.batches())
    assert set(digests(suite_batches(LIMITS[limits], 5))) < set(run)
    assert len(set(run)) == len(run)


@pytest.mark.parametrize("limits", LIMITS)
def test_the_guide_gives_each_input_the_purpose_that_a_report_does(limits):
    page = (TOP / "docs" / "building-tests.md").read_text("utf-8")
    rows = [line for line in page.splitlines() if line.startswith("| `")]
    for batch in seeded_batches(LIMITS[limits], 1):
        first_word = batch.name.partition("-")[0]
        assert any(f"`{first_word}" in row and batch.purpose in row for row in rows), batch.name


def test_rounds_past_the_usual_number_get_new_games():
    request = Request([], [], LIMITS["easy"], 1, 3, None, None, True)
    rounds = len(list(request.batches())) + 30
    batches = request._replace(rounds=rounds).batches()
    assert len({text_of(*batch.games()) for _, batch in batches}) == rounds


def test_an_easy_suite_has_at_most_85_inputs_at_any_seed():
    fixed = list(fixed_batches(LIMITS["easy"]))
    assert max(len([*fixed, *seeded_batches(LIMITS["easy"], seed)]) for seed in range(100)) <= 85


def test_the_one_game_of_size_1_is_tried_once(stress):
    assert stress(RIGHT, "--max-size=1", "--rounds=50").out.startswith("Passed 1 round ")


@pytest.mark.parametrize("seed", [0, 1, *swept(*range(2, 10))])
def test_the_large_easy_games_are_balanced(seed):
    games = [game for games in games_named("", "easy", seed) for game in games]
    winners = [solve(*game) for game in games if game.matrix.size >= 10_000]
    assert 0.3 <= winners.count("T") / len(winners) <= 0.7


SLOW_GAMES = SLOW_TO_SEARCH + SLOW_WITHOUT_THE_CUT + SLOW_WITH_FEW_VALUES
PAINTERS = [(game.name, game.painter) for game in SLOW_GAMES] + [("forks", antidiagonals.forks)]


@pytest.mark.parametrize(("name", "painter"), PAINTERS)
@pytest.mark.parametrize("limits", LIMITS)
def test_a_painted_game_has_the_winner_that_was_asked_for(name, painter, limits):
    for side, winner in product(range(painting.LEAST_SIDE, 16), "TN"):
        for cells in (side * painting.LEAST_SIDE, side * side):
            budget = Budget(LIMITS[limits], side, side, cells, winner, full=True)
            game = painting.painted_game(painter, Dice(side), budget)
            validate(io.BytesIO(text_of(game)), limits=limits)
            assert oracle.winner(*game) == winner


@pytest.mark.parametrize("limits", LIMITS)
def test_the_limits_on_a_whole_input_are_reached(limits):
    [many], [_, largest] = (games_named(name, limits, 1) for name in ("many", "largest"))
    assert len(many) == LIMITS[limits].cases
    assert {solve(*game) for game in many} == {solve(*game) for game in largest} == {"T", "N"}
    assert sum(matrix.size for _, matrix in largest) > 0.99 * LIMITS[limits].total_cells
    [wanted], matrix = largest[1]
    assert {*matrix.flat} == {*range(1, LIMITS[limits].top_value(*matrix.shape) + 1)} - {wanted}


def counts_of(games):
    """Each count that an array may be sized for, with its name: of the input, and of each case."""
    yield "t", len(games)
    yield "the sum of l", sum(len(sequence) for sequence, _ in games)
    for sequence, matrix in games:
        is_opening = matrix == sequence[0]
        yield "l", len(sequence)
        yield "n", matrix.shape[0]
        yield "m", matrix.shape[1]
        yield "openings in a row", is_opening.sum(axis=1).max()
        yield "openings in a column", is_opening.sum(axis=0).max()
        yield "cells", matrix.size
        yield "openings", is_opening.sum()
        yield "cells with a value of the sequence", np.isin(matrix, sequence).sum()
        yield "the greatest value of the board", matrix.max()
        yield "the greatest value of the sequence", sequence.max()
        yield "different values in the sequence", len(set(sequence.tolist()))
        cut = oracle.before_first_repeat(sequence)
        yield "moves of the best line", len(analyze(cut, matrix).best_line())


@pytest.mark.parametrize(
    ("limits", "side", "cells", "value", "turns"),
    [("easy", 300, 90_000, 7, 7), ("hard", 1500, 2_250_000, 2_250_000, 1500)],
    ids=LIMITS,
)
def test_each_count_reaches_its_limit_exactly(limits, side, cells, value, turns):
    """An array that is one place too short fails on nothing less."""
    built_for_this = ("many", f"extreme-{side}", "largest", "full-board")
    reached = Counter()
    for games in games_named(built_for_this, limits, seed=1):
        for name, count in counts_of(games):
            reached[name] = max(reached[name], count)
    sides = "t", "the sum of l", "l", "n", "m", "openings in a row", "openings in a column"
    assert reached == {
        **dict.fromkeys(sides, side),
        **dict.fromkeys(["cells", "openings", "cells with a value of the sequence"], cells),
        "the greatest value of the board": value,
        "the greatest value of the sequence": value,
        "different values in the sequence": turns,
        "moves of the best line": turns,
    }


@pytest.mark.parametrize("seed", range(3))
def test_colliding_values_share_the_bucket_of_nearly_every_cell(seed):
    inputs = games_named("colliding", "hard", seed)
    for buckets, [(sequence, matrix)] in zip(colliding.BUCKET_COUNTS, inputs, strict=True):
        keys = set(sequence.tolist())
        bucket, crowd = Counter(key % buckets for key in keys).most_common(1)[0]
        assert buckets / 2 < len(keys) <= buckets
        assert crowd > 900
        assert np.mean(matrix % buckets == bucket) > 0.99


@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("seed", range(3))
def test_a_length_in_eight_bits_is_caught(limits, seed):
    games = [game for games in games_named("long", limits, seed) for game in games]
    assert any(solve(a[: len(a) % 256], b) != solve(a, b) for a, b in games)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("cleared", [5, 305, 1498])
def test_a_table_of_turns_that_is_cleared_in_part_is_caught(seed, cleared):
    def changes_a_winner(games):
        stale = {}
        for sequence, matrix in games:
            # A value that is still in the table passes for a repeat, and cuts the sequence.
            cut = next((k for k, value in enumerate(sequence) if value in stale), len(sequence))
            if solve(sequence[:cut], matrix) != solve(sequence, matrix):
                return True
            stale = set(sequence[cleared:].tolist())
        return False

    assert any(map(changes_a_winner, games_named("stale-entry", "hard", seed)))
