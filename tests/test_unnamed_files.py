"""Each public function that takes a file, on one that its caller does not keep in a variable.

The calls stand outside of any `assert`, because pytest keeps each value that it meets inside one.
"""

import gzip
import inspect
from pathlib import Path

import pytest
from helpers import SAMPLE_TEXT, SAMPLES

import subtangle
from subtangle import InputError, read_games, solve_file, validate, write_games

# Python warns when it closes such a file itself.
pytestmark = pytest.mark.filterwarnings("ignore::ResourceWarning")

GAMES = [(sequence, matrix) for sequence, matrix, _ in SAMPLES[:3]]


@pytest.fixture(params=[open, Path.open, gzip.open], ids=["open", "Path.open", "gzip.open"])
def opener(request):
    return request.param


@pytest.fixture(params=["t", "b"], ids=["text", "binary"])
def mode(request):
    return request.param


@pytest.fixture
def source_of(tmp_path, opener, mode):
    def source(text):
        with opener(tmp_path / "input", "wb") as file:
            file.write(text)
        return opener(tmp_path / "input", "r" + mode)

    return source


def test_these_are_all_the_functions_that_take_a_file():
    functions = [getattr(subtangle, name) for name in subtangle.__all__ if name.islower()]
    found = {f for f in functions if {"source", "target"} & set(inspect.signature(f).parameters)}
    assert found == {read_games, solve_file, validate, write_games}


def test_solve_file(source_of):
    winners = solve_file(source_of(SAMPLE_TEXT))
    assert winners == ["N", "T", "N"]


def test_read_games(source_of):
    games = read_games(source_of(SAMPLE_TEXT))
    assert list(games) == GAMES


def test_validate(source_of):
    validate(source_of(SAMPLE_TEXT))
    with pytest.raises(InputError, match=r"line 1: .* a carriage return"):
        validate(source_of(SAMPLE_TEXT.replace(b"\n", b"\r\n")))


def test_write_games(tmp_path, opener, mode):
    write_games(GAMES, opener(tmp_path / "output", "w" + mode))
    with opener(tmp_path / "output", "rb") as file:
        assert file.read() == SAMPLE_TEXT
