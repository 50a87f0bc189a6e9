"""The `choice` family, against the oracle."""

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st

from subtangle import generate
from subtangle._limits import LIMITS
from subtangle._testdata.choices import Staircase, game_of, with_losing_steps
from subtangle._testdata.dice import Dice


def choices_in(game, turn):
    """For each position of that turn that play can reach, its legal moves and its winning ones."""
    rules, lasts = oracle.Oracle(*game), {(-1, -1)}
    for earlier in range(turn):
        lasts = {move for last in lasts for move in rules.legal_moves(earlier, last)}
    return [(rules.legal_moves(turn, last), rules.winning_moves(turn, last)) for last in lasts]


@st.composite
def staircases(draw):
    turn, steps = draw(st.integers(0, 4)), draw(st.integers(2, 30))
    winners = draw(st.sets(st.integers(0, steps - 1), min_size=1, max_size=steps if turn else 1))
    return Staircase(turn, steps, sorted(winners), draw(st.booleans()))


@given(staircases(), st.integers(1, 9), st.integers(1, 9), st.integers())
def test_exactly_one_move_wins_and_every_winner_is_needed(staircase, down, across, seed):
    turn, steps, winners, _ = staircase
    shape = turn + steps + down, turn + steps + across
    game = game_of(staircase, LIMITS["easy"], shape, Dice(seed))
    cells, choices = oracle.Oracle(*game).legal_moves(turn), choices_in(game, turn)
    assert oracle.winner(*game) == "TN"[turn % 2]
    assert {len(winning) for _, winning in choices} == {1}
    assert {cells.index(move) for _, [move] in choices} == set(winners)
    assert len(cells) == steps


@pytest.mark.parametrize(("turn", "reach"), [(4, 0), (4, 3), (7, 2)])
def test_added_steps_lose_and_leave_the_rest_of_the_game_alone(turn, reach):
    game = game_of(Staircase(turn, 6, [1, 4]), LIMITS["hard"], (16, 16), Dice(1))
    larger = with_losing_steps(game, turn - 4, reach)
    [(legal, winning)] = choices_in(larger, turn - 4)
    assert (len(legal), winning) == (2 * reach + 1, [legal[reach]])
    before, after = (
        sorted((len(legal), len(winning)) for legal, winning in choices_in(each, turn) if legal)
        for each in (game, larger)
    )
    assert (after, oracle.winner(*larger)) == (before, oracle.winner(*game))


def test_with_no_value_left_for_blank_cells_the_steps_on_the_edges_win():
    game = game_of(Staircase(5, 7, [0, 6]), LIMITS["easy"], (12, 12), Dice(1))
    assert sorted((len(legal), *winning) for legal, winning in choices_in(game, 5)) == [
        (6, (5, 11)),
        (6, (11, 5)),
    ]


@pytest.mark.parametrize("limits", LIMITS)
def test_the_family_varies_its_turn_its_winners_place_its_shape_and_its_replies(limits):
    turns, places, is_straight, has_few_replies = set(), set(), set(), set()
    for seed in range(20):
        for game in generate(seed=seed, limits=limits, family="choice", max_size=30):
            rules = oracle.Oracle(*game)
            for turn in range(len(game.sequence)):
                for legal, winning in choices_in(game, turn):
                    if len(legal) >= 9 and len(winning) == 1:
                        turns.add(turn)
                        places.add(legal.index(*winning) * 5 // len(legal))
                        is_straight.add(len({row + column for row, column in legal}) == 1)
                        has_few_replies.add(len(rules.legal_moves(turn + 1)) <= 4)
    assert turns >= set(range(5))
    assert (places, is_straight, has_few_replies) == (set(range(5)), {True, False}, {True, False})
