from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spadille import Match, Rules, SpadilleError, read_view
from spadille.game.cards import STANDARD_DECK
from tests.support.helpers import after, any_rules, drawn, random_match, seeds

VIEW = after(drawn("AK2.A2.AKQJ.5432", "QJ43.K3..AKQJT98"), "6 7 AD 3S AC 2C KH").view()


def test_a_view_has_exactly_the_documented_keys():
    assert VIEW.to_json() | {"discards": len(VIEW.discards)} == {
        "rules": Rules.of("duel").to_json(),
        "seat": 0,
        "first": 0,
        "hand_number": 1,
        "phase": "play",
        "scores": [0, 0],
        "bags": [0, 0],
        "hand": ["AS", "KS", "2S", "AH", "2H", "KD", "QD", "JD", "5C", "4C", "3C"],
        "discards": 13,
        "offer": None,
        "draws": [["keep"] * 13] * 2,
        "bids": [6, 7],
        "plays": ["AD", "3S", "AC", "2C", "KH"],
        "tricks": [0, 2],
        "legal": ["AH", "2H"],
        "blind": None,
        "earlier": [],
    }


def test_a_view_works_out_what_the_play_has_shown():
    assert (VIEW.led, VIEW.broken, VIEW.voids(1), VIEW.voids(0)) == ("KH", True, {"D"}, set())


def test_a_spade_led_before_the_break_shows_a_hand_of_spades():
    view = after(drawn("AKQJT98765432...", ".AKQJT98765432.."), "13 0 AS").view()
    assert view.voids(0) == {"H", "D", "C"}


def test_a_reader_ignores_keys_that_it_does_not_know():
    assert read_view(VIEW.to_json() | {"mood": "calm"}) == VIEW


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"discards": ["AS"]}, "A♠ is there twice"),
        ({"hand": ["AH", "2H"]}, "the hand holds 2"),
        ({"tricks": [1, 1]}, r"give \[0, 2\] tricks"),
        ({"legal": ["AS"]}, '"legal" should be AH 2H'),
        ({"phase": "bid"}, 'show the phase "play"'),
        ({"scores": [900, 0]}, "the match ended before hand 1"),
        ({"hand_number": 51}, "the match ended before hand 51"),
        ({"bags": [10, 0]}, "cannot carry"),
        ({"plays": ["AD", "3S", "AC", "2C", "2D"], "discards": []}, "no diamonds left"),
        ({"plays": ["AD", "3S", "AC", "2D", "KH"], "discards": []}, "must follow clubs"),
        ({"seat": "0"}, '"seat": Expected a seat'),
    ],
)
def test_an_impossible_view_is_refused_with_its_contradiction(change, cause):
    with pytest.raises(SpadilleError, match=cause):
        read_view(VIEW.to_json() | change)


def test_a_view_must_leave_the_opponent_enough_cards():
    # An early spade says that they hold twelve more, and one of those is in this seat's hand.
    view = after(drawn("AKQJT9876543.2..", "2.AKQJT9876543.."), "6 6").view(1).to_json()
    with pytest.raises(SpadilleError, match="holds 12 cards, but only 11 are left"):
        read_view(view | {"plays": ["AS"]})


def test_a_view_has_the_last_five_finished_hands_as_both_seats_saw_them():
    match = random_match({"hand_limit": 7, "target": 10_000}, 1)
    shown = [
        {"first": hand.first, "bids": list(hand.bids), "plays": list(hand.plays)} for hand in match.hands
    ]
    for number, hands in ((1, []), (3, shown[:2]), (7, shown[1:6])):
        for seat in (0, 1):
            assert match.rewound(number).view(seat).to_json()["earlier"] == hands
    # Once a hand is over, the view is still of that hand.
    assert match.view(0).to_json()["earlier"] == shown[1:6]


def test_a_conceded_hand_shows_only_the_cards_that_were_played():
    match = after(drawn("AKQJT98765432...", ".AKQJT98765432..", "honeymoon"), "AS 2H KS").concede(1).deal()
    assert match.view().earlier == ((0, (None, None), ("AS", "2H", "KS")),)
    assert read_view(match.view().to_json()) == match.view()


def test_a_view_without_earlier_hands_reads_as_having_none():
    view = replace(VIEW, hand_number=4)
    assert read_view({key: value for key, value in view.to_json().items() if key != "earlier"}) == view


def test_a_reader_keeps_the_last_five_of_more_earlier_hands():
    hands = [{"first": bid % 2, "bids": [bid, 1], "plays": []} for bid in range(8)]
    view = read_view(VIEW.to_json() | {"hand_number": 9, "earlier": hands})
    assert [hand.bids[0] for hand in view.earlier] == [3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("hands", "cause"),
    [
        ([{"first": 1, "plays": []}] * 3, "more hands than come before hand 3"),
        ([{"first": 1, "plays": ["AH", "2H", "AH"]}], "earlier hand 2: A♥ is there twice"),
        ([{"first": 1, "plays": "AH 2C KH 2H"}], "earlier hand 2: You held hearts, so could not play 2♣"),
        ([{"first": 1, "plays": "BJ"}], "earlier hand 2: .*joker"),
        ([{"first": 1, "plays": list(STANDARD_DECK.cards)}], "52 cards were played"),
        ([{"first": 0, "plays": []}], '"first" should be 1'),
        ([{"plays": []}], '"earlier": "first" is missing'),
        ("AH", '"earlier": Expected a list'),
    ],
)
def test_an_impossible_earlier_hand_is_refused(hands, cause):
    with pytest.raises(SpadilleError, match=cause):
        read_view(VIEW.to_json() | {"hand_number": 3, "earlier": hands})


@settings(max_examples=25)
@given(any_rules, seeds, st.sampled_from([0, 1]))
def test_a_view_steps_through_a_hand_as_the_game_does(rules, seed, seat):
    rng, match = Random(seed), Match.new(rules, seed=seed).deal()
    while match.hand:
        view, hand, action = match.view(seat), match.hand, rng.choice(match.legal)
        second = hand.stock[2 * len(hand.drawn) + 1] if view.offer else None
        match = match.apply(action)
        assert (view.turn, view.open_actions, view.over) == (hand.turn, view.legal, False)
        assert set(hand.held[view.opponent]) <= set(view.outstanding)
        assert view.after(action, second=second) == replace(match.view(seat), offer=None)
    assert match.view(seat).over


def test_a_draw_out_of_turn_is_the_seats_own():
    view = replace(Match.new(first=1).deal().view(0), offer="AS", legal=("keep", "refuse"))
    assert (view.after("keep").hand, view.after("keep").draws) == (("AS",), (("keep",), ()))
