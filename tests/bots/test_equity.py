from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spadille import Match, Rules
from spadille.bots.thinking.equity import (
    UNCOMPILED,
    Method,
    Situation,
    chances_by_bids,
    chances_by_tricks,
    compiled_chances,
)
from spadille.bots.thinking.style import USUAL_GREED
from spadille.bots.thinking.weights import shipped_weights
from tests.support.helpers import any_rules


def chances(rules="duel", bids=(6, 6), seat=0, **start):
    return chances_by_tricks(Match.new(rules, **start).deal().view(seat), bids, shipped_weights())


@pytest.mark.parametrize("rules", [{}, {"target": 10_000}, {"bag_limit": 0}, {"bag_limit": 3, "target": 500}])
def test_a_level_match_is_about_even(rules):
    assert chances(rules)[6:8].mean() == pytest.approx(0.5, abs=0.04)


@pytest.mark.parametrize("score", [0, 150, 270, 290])
def test_a_level_score_is_even_however_near_the_end(score):
    # Both are set, which costs nothing here.
    level = chances({"set_penalty": False}, (13, 13), scores=(score, score))[6]
    assert level == pytest.approx(0.5, abs=0.002)


def test_an_opponent_who_gathers_bags_is_taken_to_be_greedy():
    def greed(bags, hand_number=3, **rules):
        return Situation(Rules.of(rules), hand_number, (90, 90), bags).greed(shipped_weights())

    assert 0 < greed((3, 1)) < USUAL_GREED < greed((0, 6)) < 1
    assert greed((0, 0), hand_number=1) == greed((0, 6), bag_limit=0) == USUAL_GREED


def test_a_hand_that_ends_the_match_is_all_or_nothing():
    by_tricks = chances(scores=(250, 260))
    assert by_tricks[:8].max() < 0.01
    assert by_tricks[8:].min() > 0.99


def test_the_floor_and_the_hand_limit_end_it_too():
    assert chances({"floor": -50})[5] < 0.01 < chances()[5]
    assert chances({"hand_limit": 1})[7] > 0.99 > chances()[7]


def test_points_help_and_bags_hurt():
    assert chances(scores=(50, 0))[6] > chances()[6] > chances(scores=(0, 50))[6]
    assert chances(bags=(0, 6))[6] > chances()[6] > chances(bags=(6, 0))[6]


def test_a_lead_counts_for_less_in_a_longer_match():
    assert chances({"target": 10_000}, scores=(200, 0))[6] < chances(scores=(200, 0))[6]


def test_either_seat_gets_the_same_answer_in_the_same_place():
    one = chances(bids=(4, 7), scores=(120, 30), bags=(2, 8))
    assert (one == chances(bids=(7, 4), seat=1, scores=(30, 120), bags=(8, 2))).all()


def test_a_blind_bid_doubles_the_stake():
    view = Match.new({"blind": 6}, scores=(190, 290)).deal().apply("blind").view(0)
    blind, seen = (
        chances_by_tricks(one, (6, 8), shipped_weights()) for one in (view, replace(view, blind=None))
    )
    assert blind[6] > 0.99 > seen[6]


def test_a_blind_bid_to_come_helps_the_player_who_is_behind_unless_it_is_hopeless():
    easy, hopeless, none = (
        chances({"blind": blind, "target": 500, "bag_limit": 0}, scores=(0, 200))[6]
        for blind in (5, 13, None)
    )
    assert easy > hopeless == none


@pytest.mark.parametrize(
    "rules",
    [{}, {"blind": 5, "floor": -200, "hand_limit": 4}, {"target": 900}]
    + [{"target": 900, "floor": -100, "hand_limit": hands} for hands in (1, 2, 11, 12)],
)
def test_the_chances_are_the_same_with_and_without_the_compiler(rules):
    situation = Situation(Rules.of(rules), 1, (40, 150), (7, 2))
    one, other = (
        chances_by_bids(situation, shipped_weights(), Method(run, 64))
        for run in (UNCOMPILED.chances, compiled_chances)
    )
    assert one == pytest.approx(other, abs=1e-4)


def test_a_honeymoon_match_is_a_race_of_even_hands():
    assert list(chances("honeymoon", (None, None))[6:8]) == [0.25, 0.75]
    assert list(chances("honeymoon", (None, None), scores=(1, 0))[6:8]) == [0.5, 1]
    assert chances({"scoring": "hands", "best_of": 99}, (None, None))[6:8].mean() == pytest.approx(0.5)


@given(any_rules, st.integers(-100_000, 0), st.integers(-100_000, 0))
def test_making_a_contract_is_always_worth_something(rules, mine, theirs):
    view = Match.new(Rules.of(rules, scoring="points", blind=None)).deal().view(0)
    by_tricks = chances_by_tricks(replace(view, scores=(mine, theirs)), (6, 8), shipped_weights())
    assert np.all((by_tricks >= 0) & (by_tricks <= 1))
    assert by_tricks[6] > by_tricks[5]
