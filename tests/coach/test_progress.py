"""The grade, and the habits."""

import json
from dataclasses import asdict
from itertools import pairwise
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spadille import Match, Record, get_bot, play_out
from spadille.bots.roster import BOTS
from spadille.coach.advice import BLUNDER, blunders
from spadille.coach.progress.grade import Losses, grade
from spadille.coach.progress.habits import HABITS, habit_of
from spadille.coach.progress.report import (
    Example,
    Lapses,
    Summary,
    bid_bias,
    bot_grades,
    costliest_habits,
    summarise,
)
from spadille.coach.review import Decision, choices, judge
from spadille.lab.coach_bench import PLANTED
from tests.support.helpers import random_match

NORMAL = NormalDist()
tallies = st.builds(Losses, st.floats(0, 2), st.floats(1, 200))


def decision(chance, loss):
    return Decision(1, 1, 0, "", "keep", "refuse", loss, True, {"refuse": chance, "keep": chance - loss}, "")


def summary(**habits):
    lapses = {
        key: Lapses(len(losses), sum(losses), [Example(loss, 1, 1, key) for loss in losses])
        for key, losses in habits.items()
    }
    return Summary("duel", {}, 0, 0, 0, lapses)


@given(st.floats(-2, 2), st.floats(0.01, 0.1))
def test_the_same_slip_has_the_same_grade_at_any_score(lead, slip):
    def graded(lead):
        before, after = NORMAL.cdf(lead), NORMAL.cdf(lead - slip)
        return grade([Losses.of([decision(before, before - after), *[decision(before, 0)] * 9])]).value

    assert graded(lead) == pytest.approx(graded(0), abs=3)


@given(st.lists(tallies, min_size=2, max_size=9), st.integers(2, 5))
def test_the_grade_does_not_depend_on_the_length_of_the_matches(matches, times):
    found = grade(matches)
    assert 0 <= found.low <= found.value <= found.high <= 100
    assert grade([Losses.total([match] * times) for match in matches]) == pytest.approx(found)


def test_moves_in_a_decided_match_neither_flatter_a_player_nor_earn_a_grade():
    slips, lost = [decision(0.5, 0.02)] * 5, [decision(0, 0)] * 100
    assert grade([Losses.of(slips + lost)]) == grade([Losses.of(slips)])
    assert grade([Losses.of(lost)]) is grade([Losses.of([])]) is None


def test_the_shipped_grades_are_of_every_bot_in_both_forms():
    assert [tuple(bots) for bots in bot_grades().values()] == [BOTS, BOTS]
    grades = [bot["grade"] for bot in bot_grades()["duel"].values()]
    assert all(weak[2] < strong[1] for weak, strong in pairwise(grades))


def test_habits_are_ranked_by_cost_and_one_slip_is_not_a_habit():
    matches = [
        summary(ducking=[0.01], not_ruffing=[0.02, 0.03], rash_nils=[0.5], not_cashing=[0.001] * 2),
        summary(ducking=[0.2], leading_trumps=[0.01] * 2),
    ]
    found = costliest_habits(matches)
    assert [one.key for one in found] == ["ducking", "not_ruffing", "leading_trumps"]
    assert found[0].cost == pytest.approx(0.105)
    assert [(match, example.loss) for match, example in found[0].examples] == [(1, 0.2), (0, 0.01)]


def test_stored_underbids_are_one_habit_whether_they_were_made_first_or_second():
    stored = json.dumps(asdict(summary(underbidding_first=[0.02], underbidding_second=[0.03])))
    [habit] = costliest_habits([Summary.from_json(json.loads(stored))])
    assert (habit.key, habit.times, habit.cost) == ("underbidding", 2, pytest.approx(0.05))
    assert [example.loss for _, example in habit.examples] == [0.03, 0.02]


@pytest.mark.parametrize("rules", ["duel", "honeymoon", {"deck": "jokers", "blind": 6, "min_bid": 4}])
def test_every_pair_of_moves_shows_a_known_habit_or_none(rules):
    record = Record(random_match(rules, 1))
    views = [before.view() for _, before, _ in choices(record, len(record.match.hands))]
    found = {habit_of(view, one, other) for view in views for one in view.legal for other in view.legal}
    assert {None} < found <= {None, *HABITS}


@pytest.mark.parametrize("planted", ["refusing_low_spades", "overbidding"])
def test_a_planted_habit_is_the_costliest(planted):
    """`spadille bench --habits` does this for six habits, over whole matches."""
    match = Match.new({"hand_limit": 2}, seed=4, first=0)
    record = Record(play_out(match, [PLANTED[planted], get_bot("book")]))
    mine = [one for hand in (1, 2) for one in choices(record, hand) if one[1].turn == 0]
    found = summarise(record, [judge(*one) for one in mine], 0)
    assert costliest_habits([found, found])[0].key == planted
    assert Summary.from_json(json.loads(json.dumps(asdict(found)))) == found
    if planted == "overbidding":
        assert bid_bias([found]).value > 0


def test_a_wild_bid_is_a_blunder_and_the_best_is_not():
    match = Match.new("duel", seed=1).deal()
    while match.phase == "draw":
        match = match.apply(get_bot("book")(match.view()))
    found, wild = blunders(match.view()), judge(27, match, "13")
    assert found["13"] == wild.loss
    assert wild.best not in found
    assert min(found.values()) >= BLUNDER
