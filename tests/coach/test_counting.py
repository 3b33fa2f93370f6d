from dataclasses import replace
from itertools import islice, product
from random import Random

import pytest
from hypothesis import given

from spadille import Rules, SpadilleError
from spadille.coach.quiz import _ASKERS, TOPICS, question_for
from spadille.coach.score_pad import MAX_LINES, score_lines
from tests.support.helpers import after, any_rules, drawn, random_match, random_positions, seeds


def test_each_question_has_the_answer_that_the_player_could_work_out():
    match = after(drawn("T98.K432.KQJT9.2", "765432.QJT965..A"), "5 5 9D 2S 5H 2H AC 2C QH KH")
    view = replace(match.view(0), discards=("AD", "KS", "3C"))
    questions = [question_for(view, str(key)) for key in range(60)]
    assert {question.topic for question in questions} == set(TOPICS)
    assert {(question.topic, *sorted(question.answer)) for question in questions} == {
        ("discards", "AD", "KS"),
        ("high", "yes"),
        ("spades", "8"),
        ("voids", "D"),
    }
    assert {
        (one.topic, *(one.labels[one.options.index(key)] for key in sorted(one.answer))) for one in questions
    } == {
        ("discards", "A♦", "K♠"),
        ("high", "Yes"),
        ("spades", "8"),
        ("voids", "Diamonds"),
    }


@pytest.mark.parametrize("rules", ["duel", "honeymoon"])
def test_a_question_is_the_same_whether_or_not_the_lead_has_been_seen(rules):
    views = [
        match.view()
        for seed in range(4)
        for match in islice(random_positions(rules, seed), 54)
        if match.legal
    ]
    views = [view for view in views if view.led]
    assert any(view.led[1] == "S" for view in views)
    for view, key in product(views, "abcd"):
        before = replace(view, plays=view.plays[:-1])
        question = question_for(view, key)
        assert question.topic != "spades" or view.led[1] != "S"
        assert question in [ask(before, Random(key)) for ask in _ASKERS]


def test_a_question_asks_what_was_seen_where_a_void_makes_a_card_as_good_as_high():
    view = after(drawn("T98.5432.KQJT9.2", "765432.QJT976..A"), "5 5 9D 2S 6H 2H").view(0)
    questions = [question_for(replace(view, discards=()), str(key)) for key in range(20)]
    assert {(one.text, *one.answer) for one in questions if one.topic == "high"} == {
        ("Have you seen all the diamonds above your king go?", "no")
    }


def test_questions_count_the_jokers_and_the_promoted_deuce_as_spades():
    match = drawn("BA3.K543.QJ2.543", "456.QJT9.987.AKQ", {"deck": "joker-deuce-deuce"})
    view = replace(after(match, "5 5").view(0), hand=("2D", "AS", "3S"), discards=("BJ", "KH"))
    questions = {one.topic: one for one in (question_for(view, str(key)) for key in range(20))}
    assert {topic: (one.text, *sorted(one.answer), one.explanation) for topic, one in questions.items()} == {
        "discards": (
            "Which of these did you see yourself throw away?",
            *("BJ", "KH"),
            "You saw the big joker and K♥ thrown away.",
        ),
        "high": (
            "Have you seen all the spades above your 2 of diamonds go?",
            "no",
            "You have not seen the little joker.",
        ),
        "spades": (
            "How many spades have you not seen? There are 16, with the big joker, the little joker and 2♦.",
            "12",
            "You hold 3, saw 1 thrown away and 0 played. That leaves 12 spades.",
        ),
    }
    assert questions["discards"].labels[:4] == ("Big joker", "Little joker", "2♦", "2♠")


def test_voids_are_not_asked_for_when_counting_proves_one_that_the_play_has_not_shown():
    view = after(drawn("T98.K432.KQJT9.2", "765432.QJT965..A"), "5 5 9D 2S 5H 2H AC 2C QH KH").view(0)
    view = replace(view, discards=tuple(rank + "C" for rank in "3456789TJQK"))
    assert {question_for(view, str(key)).topic for key in range(40)} == set(TOPICS) - {"voids"}


@given(any_rules, seeds)
def test_the_pad_scores_a_match_exactly_as_the_game_does(rules, seed):
    match = random_match(rules, seed)
    lines = [
        {"bids": one.hand.bids, "tricks": one.hand.tricks, "blind": one.hand.blind, "winner": one.points[1]}
        for one in match.results
    ]
    rows = score_lines(rules, lines)
    assert [row.standing for row in rows] == [result.standing for result in match.results]
    assert [row.winner for row in rows] == [None] * (len(rows) - 1) + [match.winner]


def test_a_blind_bid_is_an_ordinary_one_while_an_earlier_line_leaves_its_player_too_close():
    def after_a_penalty_of(points, blind=6):
        lines = [{"seat": 0, "points": -points}, {"bids": [6, 4], "tricks": [8, 5], "blind": 0}]
        penalty, hand = score_lines(Rules.of(blind=blind), lines)
        return penalty.may_bid_blind, hand.blind, hand.points[0], hand.remark

    ordinary = " This one is scored as an ordinary bid."
    assert after_a_penalty_of(100) == (0, 0, 122, "")
    too_close = "A blind bid needs a player to be 100 behind, but they stood at -99 to 0."
    assert after_a_penalty_of(99) == (None, None, 62, too_close + ordinary)
    assert after_a_penalty_of(100, blind=7) == (0, None, 62, "These rules have no blind 6." + ordinary)


def test_a_penalty_after_the_last_hand_can_reopen_the_match():
    hand = {"bids": [10, 1], "tricks": [10, 3]}
    rows = score_lines(Rules.of(target=100), [hand, {"seat": 0, "points": -30}, hand, hand])
    assert [(row.standing.scores[0], row.winner, row.counts) for row in rows] == [
        (100, 0, True),
        (70, None, True),
        (170, 0, True),
        (170, 0, False),
    ]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ({"bids": [6, 6], "tricks": [7, 7]}, "Line 1: A hand has 13 tricks, but 7 and 7 make 14."),
        ({"bids": [6, 6], "tricks": [7, 7], "draft": True}, "^A hand has 13 tricks"),
        ({"bids": [14, 6], "tricks": [7, 6]}, "a number from 0 to 13"),
        ({"bids": [0, 6], "tricks": [7, 6]}, "no nil"),
        ({"bids": [6, 3], "tricks": [7, 6]}, "The lowest bid is 4"),
        (
            {"bids": [6, 6], "tricks": [7, 6], "blind": 1, "draft": True},
            "100 behind, but they stood at 0 to 0",
        ),
        ({"bids": [6, 6], "tricks": [7, 6], "blind": 2}, "a seat"),
        ({"seat": 0, "points": None}, "a whole number"),
    ],
)
def test_the_pad_refuses_an_impossible_line_with_the_reason(line, reason):
    with pytest.raises(SpadilleError, match=reason):
        score_lines(Rules.of(nil=0, min_bid=4, blind=6), [line])


def test_a_pad_has_a_limit_on_its_lines():
    lines = [{"seat": 0, "points": 0}] * MAX_LINES
    assert len(score_lines(Rules.of(), lines)) == MAX_LINES
    with pytest.raises(SpadilleError, match="at most 1,100 lines"):
        score_lines(Rules.of(), [*lines, lines[0]])
