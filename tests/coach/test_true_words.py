"""A reason or a habit is given only where its words are true."""

from random import Random

import pytest

from spadille import Rules
from spadille.bots.thinking.worths import Outcome
from spadille.coach.advice import advise, reason_for
from spadille.coach.progress.habits import habit_of
from spadille.coach.reasons import claims
from spadille.coach.reasons.stakes import is_proved
from spadille.coach.reasons.wording import worded
from spadille.coach.typed_position import typed_view
from tests.support.helpers import random_match

DUEL = Rules.of()


def said(view, action, *totals):
    outcomes = [Outcome(1 / len(totals), 0.5, 5, total, True) for total in totals]
    return worded(reason_for(view, action, dict.fromkeys(view.legal, outcomes)), view.rules.deck)


def test_a_contract_is_called_sure_only_if_it_is_proved():
    view = typed_view(DUEL, hand="AKQJT.432.432.32", bids="?,5")
    assert said(view, "4", 5, 6).startswith(
        "You are sure to take at least 4 tricks. A bid of 5 is sure to be made, but"
    )
    assert said(view, "6", 6, 7).startswith("You take at least 6 tricks more than 99% of the time.")
    sure, likely = (typed_view(DUEL, hand="AKQJT.432.432.32", bids=f"{bid},5") for bid in (5, 6))
    assert "of the 13 tricks left, and can get there whatever they hold." in advise(sure).reason
    assert "and get there more than 99% of the time." in said(likely, "2C", 6, 7)


def test_a_sure_contract_that_the_play_outs_give_up_keeps_its_sampled_chance():
    view = typed_view(DUEL, hand="AKQJT.432.432.32", bids="5,5")
    assert "and get there about 50% of the time." in said(view, "2C", 4, 5)


def test_what_no_line_reaches_is_not_given_a_chance():
    view = typed_view(DUEL, hand="AKQJT.432.432.32", bids="5,nil", scores="0,250")
    assert is_proved(view, range(5), [Outcome(1, 0, 0, 5, True)], "2C")
    assert worded((claims.Needs(2, 3, 0, True), claims.MatchNeeds(False, (3,), 3, 0, True)), DUEL.deck) == (
        "You need 2 of the 3 tricks left, but cannot get there. "
        "To stay in the match you would have to take every trick left, and you cannot."
    )


@pytest.mark.parametrize("seed", range(4))
def test_what_is_proved_out_of_reach_never_happens(seed):
    end = random_match({"hand_limit": 1}, seed)
    match, dice = end.rewound(1), Random(seed)
    for action in end.hands[0].actions:
        view = match.view()
        if view.phase == "play" and dice.random() < 0.5:
            total = end.view(view.seat).tricks[view.seat]
            assert not is_proved(view, [total], [Outcome(1, 0, 5, total + 1, True)], action)
        match = match.apply(action)


def test_a_bid_that_is_meant_to_fail_says_that_a_miss_is_free():
    for set_penalty in (True, False):
        view = typed_view(Rules.of(set_penalty=set_penalty), hand="5432.432.432.432", bids="?,5")
        assert ("loses no points" in said(view, "7", 2, 3)) != set_penalty


@pytest.mark.parametrize(
    ("card", "bid", "words"),
    [("8D", 13, "no better than your lowest"), ("TD", 13, "keep a lower one"), ("TD", 2, "you can spare")],
)
def test_a_card_is_shed_only_if_it_beats_more_than_the_lowest_and_no_trick_is_wanted(card, bid, words):
    view = typed_view(DUEL, hand="5432.43.T87.432", bids=f"{bid},5", plays="AH 2H AD", second=True)
    assert words in said(view, card, 2)


BROKEN = {"bids": "5,5", "plays": "AH 2S 2C 3C"}


@pytest.mark.parametrize(
    ("position", "action", "best", "habit"),
    [
        ({"hand": ".32..", "offer": "KH"}, "refuse", "keep", "refusing_honours"),
        ({"hand": ".32..", "offer": "KH"}, "keep", "refuse", None),
        ({"hand": ".5432..", "offer": "KH"}, "keep", "refuse", "keeping_honours"),
        ({"hand": ".5432..", "offer": "KH"}, "refuse", "keep", None),
        ({"hand": ".32..", "offer": "QH"}, "refuse", "keep", None),
        ({"hand": "AK543..5432.54", **BROKEN}, "3D", "AS", "not_leading_trumps"),
        ({"hand": "43..8765432.54", **BROKEN}, "3D", "3S", None),
        ({"hand": "43..8765432.54", **BROKEN}, "3S", "3D", "leading_trumps"),
        ({"hand": "432.K43.5432.432", "bids": "5,5"}, "KH", "2D", "leading_honours"),
        ({"hand": "432.KQ3.5432.432", "bids": "5,5"}, "KH", "2D", None),
        ({"hand": "432.A43.5432.432", "bids": "5,5", "bags": "9,0"}, "AH", "2D", "bags_near_the_limit"),
        ({"hand": "432.A43.5432.432", "bids": "5,nil", "bags": "9,0"}, "AH", "2D", None),
    ],
)
def test_a_habit_is_named_only_if_its_advice_would_have_helped(position, action, best, habit):
    assert habit_of(typed_view(DUEL, **position), action, best) == habit


def test_the_race_is_never_a_place_to_strip_their_trumps():
    view = typed_view(Rules.of("honeymoon"), hand="AKQ543.43.43.543")
    assert (habit_of(view, "3D", "AS"), habit_of(view, "AS", "3D")) == (None, "leading_trumps")


MUST_WIN = {"hand": "QJT632.AKT9875..", "scores": "298,219", "bags": "8,9", "bids": "6,0", "plays": "2H"}


@pytest.mark.parametrize(
    ("position", "card", "words"),
    [
        (MUST_WIN, "KH", "take at most 11 of the 12 tricks left and so break their nil"),
        (MUST_WIN, "KH", "so get rid of the king of hearts and keep your lower cards"),
        (MUST_WIN, "5H", "so spend the 5 of hearts on it"),
        (
            {"hand": "AKQJT64.A9..A", "bids": "10,0", "plays": "6D KD KC 4C 5H AD"},
            "9H",
            "breaks their nil only if they hold nothing but spades",
        ),
    ],
)
def test_a_card_against_a_nil_is_explained_by_that_nil(position, card, words):
    assert words in said(typed_view(DUEL, **position, second=True), card, 12, 13)


def test_a_reply_counts_the_tricks_after_its_own():
    view = typed_view(DUEL, hand="AK432.A32.432.32", bids="5,5", plays="KH", second=True)
    assert "You need 4 of the 12 tricks after this one" in advise(view).reason


def test_a_draw_whose_worth_comes_from_a_nil_says_so_though_bags_count_too():
    position = {"hand": "2.A6.7.T53", "offer": "2D", "discards": "KQ8.7.5.Q7", "their_draw": "3"}
    view = typed_view(DUEL, **position, scores="224,281", bags="4,1", second=True)
    assert advise(view).reason.startswith("Draw with nil in mind")
