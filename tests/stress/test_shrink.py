"""Finding and shrinking the failures of the catalogue of wrong solutions."""

import io
import re
import shutil

import numpy as np
import pytest
from helpers import TOP, swept_rows, text_of, works
from wrong.catalogue import (
    CAN_BE_LUCKY,
    CATALOGUE,
    COMPILER,
    compile_solutions,
    is_built_for_a_purpose,
    pruning_names,
    survivors,
)

from subtangle import Game, generate, read_games, solve, validate
from subtangle._limits import LIMITS
from subtangle._stress.building import Build
from subtangle._stress.diagnosis import Symptoms
from subtangle._stress.edits import count_numbers
from subtangle._stress.harness import open_harness
from subtangle._stress.judge import Judge, Verdict, write_input
from subtangle._stress.program import Allowance, Program
from subtangle._stress.shrink import Shrinker
from subtangle._testdata.suite import suite_batches, write_suite

pytestmark = pytest.mark.xdist_group("hard suite")

QUICK = [name for name, mistake in CATALOGUE.items() if mistake.numbers <= 100]


@pytest.fixture(scope="module")
def solutions(tmp_path_factory):
    if not (works(COMPILER) if COMPILER == "g++" else shutil.which(COMPILER)):
        pytest.skip("needs a C++ compiler")
    return compile_solutions(tmp_path_factory.mktemp("wrong"))


@pytest.fixture(scope="module")
def fails(solutions):
    def run(name, games):
        given, program = write_input(games, harness.folder / "in"), Program([solutions, name], {})
        judge = Judge(harness.supervisor, Build(program), Symptoms())
        return judge.run(given, Allowance(60, 2**30)).verdict != Verdict.PASSED

    with open_harness() as harness:
        yield run


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_recorded_inputs_are_valid_and_fail(fails, name):
    text = text_of(*CATALOGUE[name].smallest)
    validate(io.BytesIO(text))
    games = list(read_games(io.BytesIO(text)))
    assert fails(name, games)
    assert not fails("right", games)


@pytest.mark.parametrize("name", QUICK)
@pytest.mark.exhaustive
def test_the_catalogue_is_caught_and_shrunk(stress, solutions, fails, hard_suite, tmp_path, name):
    assert stress([solutions, name], "--save=found.txt").returncode == 1
    validate(tmp_path / "found.txt")
    found = list(read_games(tmp_path / "found.txt"))
    assert fails(name, found)
    assert count_numbers(found) <= 2 * CATALOGUE[name].numbers
    assert len(found) == len(CATALOGUE[name].smallest)
    inputs = [x for x in sorted(hard_suite.glob("*.in")) if is_built_for_a_purpose(x.stem[3:])]
    assert survivors(solutions, [name], inputs) == []


@pytest.mark.parametrize(("limits", "seed"), [("easy", 1), *swept_rows(("easy", 2), ("hard", 1))])
def test_a_solution_that_tries_only_some_moves_is_rejected(solutions, tmp_path, limits, seed):
    batches = [
        each
        for each in suite_batches(LIMITS[limits], seed)
        if each.name.startswith(("choice", "own-replies")) and is_built_for_a_purpose(each.name)
    ]
    write_suite(tmp_path, batches, "oj", lambda *_: None)
    keep_all = [f"keeps-1500-first-of-{scope}-from-0" for scope in ("value", "position", "winners")]
    names = [name for name in pruning_names(limits) if name not in CAN_BE_LUCKY]
    assert survivors(solutions, keep_all + names, sorted(tmp_path.glob("*.in"))) == keep_all


def test_the_manual_names_the_solutions_that_can_be_lucky():
    page = (TOP / "docs" / "strength.md").read_text("utf-8")
    named = re.findall(r"(\d+)\s+moves\s+from\s+turn\s+(\d+)", page)
    assert [f"keeps-{x}-shuffled-of-position-from-{turn}" for x, turn in named] == CAN_BE_LUCKY


@pytest.mark.parametrize("limits", LIMITS)
@pytest.mark.parametrize("seed", range(5))
def test_every_candidate_is_valid(limits, seed):
    def attempt(games):
        validate(io.BytesIO(text_of(*games)), limits=limits)
        return [] if any(solve(a[:3], b) != solve(a, b) for a, b in games) else None

    start = generate(seed=seed, limits=limits, family="chain", max_size=14)
    shrinker = Shrinker(start, attempt(start), attempt, LIMITS[limits])
    assert not shrinker.shrink(seconds=-1)
    assert shrinker.shrink(seconds=600)
    assert count_numbers(shrinker.best) == 24  # a chain of four moves


@pytest.mark.parametrize("seed", range(5))
def test_values_that_collide_are_isolated_in_few_runs(seed):
    """Until they are, the limit on values keeps the board large, and so each run slow."""
    rng, modulus, large_runs = np.random.default_rng(seed), 1009, []
    sequence = rng.choice(range(200, modulus), 100, replace=False).astype(np.int32)
    matrix = rng.choice(sequence[1:], (100, 100))
    matrix[-1, -1] = sequence[0] + 6 * modulus

    def attempt(games):
        large_runs.append(count_numbers(games) > 2 * modulus)
        fails = any(solve(a % modulus, b % modulus) != solve(a, b) for a, b in games)
        return [] if fails else None

    shrinker = Shrinker([Game(sequence, matrix)], [], attempt, LIMITS["hard"])
    assert shrinker.shrink(seconds=600)
    assert count_numbers(shrinker.best) < 1.1 * modulus
    assert sum(large_runs) < 120  # About 200 if each halving starts over.
