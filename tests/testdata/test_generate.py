"""`generate` and `suite`."""

import hashlib
import io
import re

import numpy as np
import oracle
import pytest
from helpers import SAMPLE_TEXT, swept, text_of

from subtangle import analyze, generate, read_games, solve, validate
from subtangle._testdata.families import FAMILIES
from subtangle._testdata.plan import Batch
from subtangle._testdata.suite import write_suite

LIMITS = ["easy", "hard"]


@pytest.mark.parametrize("limits", ["easy", *swept("hard")])
@pytest.mark.parametrize("family", [None, *FAMILIES])
def test_every_file_is_valid(family, limits):
    for seed, (cases, max_size) in enumerate([(None, None), (300, 9), (1, 1), (7, 2), (3, 60)]):
        games = generate(seed=seed, limits=limits, family=family, cases=cases, max_size=max_size)
        validate(io.BytesIO(text_of(*games)), limits=limits)
        assert cases in (None, len(games))
        for sequence, matrix in games:
            assert max(len(sequence), *matrix.shape) <= (max_size or 1500)
            assert all(a.dtype == np.int32 and a.flags.owndata for a in (sequence, matrix))


@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("max_size", [4, None])
def test_the_winners_are_balanced(limits, max_size):
    for seed in range(5):
        winners = [solve(*game) for game in generate(seed=seed, limits=limits, max_size=max_size)]
        assert 0.35 <= winners.count("T") / len(winners) <= 0.65


@pytest.mark.parametrize("family", ["chain", "repeats", "dense", "near-miss", "extreme"])
def test_games_are_deep(family):
    games = generate(seed=0, family=family, cases=50, max_size=30)
    short_sighted = [solve(a[:depth], b) != solve(a, b) for a, b in games for depth in (5, 6)]
    assert sum(short_sighted) >= 25


def test_the_families_reach_the_limits():
    largest = generate(seed=0, family="largest")
    assert [matrix.size for _, matrix in largest] == [1500 * 1500, 750_000]
    assert len(analyze(*largest[0]).best_line()) >= 1498
    assert len(generate(seed=0, family="many")) == 1500
    assert all(min(matrix.shape) <= 3 for _, matrix in generate(seed=0, family="thin"))
    assert all(a.max() == b.size for a, b in generate(seed=0, family="extreme"))


@pytest.mark.parametrize("max_size", [2, 3, 30, 31])
@pytest.mark.parametrize("seed", range(3))
def test_a_largest_board_repeats_a_value_only_for_a_turn_that_is_not_played(seed, max_size):
    for sequence, matrix in generate(seed=seed, family="largest", max_size=max_size):
        not_played = set(sequence.tolist()) - set(matrix.flat)
        assert not_played <= {sequence[-1]}
        assert matrix.size - len(set(matrix.flat)) == len(not_played)


def test_the_bytes_for_a_seed():
    games = [
        g for f in (None, *FAMILIES) for g in generate(seed=7, family=f, cases=20, max_size=30)
    ]
    assert hashlib.sha256(text_of(*games)).hexdigest()[:16] == "d7edc3a3cead4d8b"


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"limits": "E1"}, ValueError, "limits must be one of easy, hard"),
        ({"family": "deep"}, ValueError, "family must be one of chain, "),
        ({"cases": 301, "limits": "easy"}, ValueError, "cases must be 1 to 300"),
        ({"max_size": 0}, ValueError, "max_size must be at least 1"),
        ({"seed": None}, TypeError, "seed must be an integer, not NoneType"),
    ],
)
def test_refusals(options, error, message):
    with pytest.raises(error, match=message):
        generate(**{"seed": 1} | options)


def test_a_fresh_seed_is_printed_and_repeats(command, tmp_path):
    first, second = (command("generate", "--max-size", 5) for _ in range(2))
    assert first.stdout != second.stdout
    seed = int(re.fullmatch(r"subtangle: seed (\d+)\n", first.err)[1])
    (tmp_path / "old.txt").write_text("old")
    assert command("generate", "--max-size", 5, "--seed", seed, "-o", "old.txt").err == ""
    assert (tmp_path / "old.txt").read_bytes() == first.stdout
    assert first.stdout == text_of(*generate(seed=seed, max_size=5))


def test_the_command_knows_every_family(command):
    listed = "".join(command("generate", "--help").out.split())
    assert all(name in listed for name in FAMILIES)
    assert command("generate", "--family", "deep").returncode == 2


def test_a_suite_in_the_icpc_layout(command, tmp_path):
    assert command("suite", "new/p", "--limits=easy", "--layout=icpc").returncode == 0
    data = tmp_path / "new" / "p" / "data"
    assert sorted(p.name for p in (data / "sample").iterdir()) == [
        "01-samples.ans",
        "01-samples.in",
    ]
    inputs = list(data.glob("*/*.in"))
    assert len(inputs) <= 85
    for path in inputs:
        validate(path, limits="easy")
        answers = path.with_suffix(".ans").read_text().split()
        for game, answer in zip(read_games(path), answers, strict=True):
            small = game.matrix.size <= 100
            assert answer == (oracle.winner(*game) if small else solve(*game, method="layers"))


@pytest.mark.xdist_group("hard suite")
@pytest.mark.exhaustive
def test_a_suite_in_the_oj_layout(hard_suite):
    files = sorted(hard_suite.iterdir())
    assert [path.suffix for path in files] == [".in", ".out"] * (len(files) // 2)
    assert len(files) <= 160
    assert sum(path.stat().st_size for path in files) <= 245 * 10**6
    assert files[0].read_bytes() == SAMPLE_TEXT
    for path in files[::2]:
        validate(path)


def test_a_suite_leaves_a_used_folder_alone(command, tmp_path):
    (tmp_path / "notes").write_text("mine")
    done = command("suite", ".")
    assert done.returncode == 1
    assert "the folder is not empty" in done.err
    assert [path.name for path in tmp_path.iterdir()] == ["notes"]


def test_an_interrupted_suite_is_taken_back(tmp_path):
    def interrupt():
        raise KeyboardInterrupt

    batches = [Batch("samples", generate(seed=1, max_size=3).copy), Batch("next", interrupt)]
    with pytest.raises(KeyboardInterrupt):
        write_suite(tmp_path / "new", batches, "icpc", print)
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("limits", [*swept("easy"), "hard"])
@pytest.mark.parametrize("family", [None, *FAMILIES])
def test_full_games_are_valid_and_use_their_share(family, limits):
    for seed, (cases, max_size) in enumerate([(1, None), (3, 40), (30, 9), (300, 3)]):
        options = {"limits": limits, "family": family, "cases": cases, "max_size": max_size}
        games = generate(seed=seed, full=True, **options)
        validate(io.BytesIO(text_of(*games)), limits=limits)
        side = max_size or {"easy": 300, "hard": 1500}[limits]
        for sequence, matrix in games:
            assert max(matrix.shape) == side
            assert family in (None, "many", "thin") or matrix.shape == (side, side)
            assert cases > 3 or len(sequence) == side


def test_the_command_passes_full_on(command):
    done = command("generate", "--full", "--family=dense", "--seed=1", "--max-size=50")
    assert done.stdout == text_of(*generate(seed=1, family="dense", max_size=50, full=True))


@pytest.mark.parametrize("family", FAMILIES)
def test_large_easy_games_are_balanced(family):
    options = {"limits": "easy", "family": family, "cases": 1, "full": True}
    winners = [solve(*generate(seed=seed, **options)[0]) for seed in range(40)]
    assert 12 <= winners.count("T") <= 28
