from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

from spadille import Match
from spadille.envs import ACTIONS, LAYOUT, action_mask, actions_for, encode, layout_for
from spadille.envs.encoding import describe
from tests.support.helpers import FAMILY, after, any_rules, drawn, random_positions, seeds, stock_for


def marked(view, part):
    return np.flatnonzero(encode(view)[layout_for(view.rules)[part]]).tolist()


def test_the_numbers_of_actions_never_change():
    assert len(ACTIONS) == 68
    numbered = {0: "2S", 12: "AS", 13: "2H", 26: "2D", 51: "AC", 52: "keep", 53: "refuse", 54: "0", 67: "13"}
    assert {number: ACTIONS[number] for number in numbered} == numbered


def test_each_part_says_what_the_docs_say_from_the_viewers_side():
    match = drawn("AKQJT98765432...", ".AKQJT98765432..", scores=(150, -30), bags=(2, 5))
    view = after(match, "13 0 AS 2H KS").view(1)
    expected = {
        "hand": list(range(14, 26)),
        "discards": sorted(map(ACTIONS.index, view.discards)),
        "offer": [],
        "led": [11],
        "played": [13, 52 + 11, 52 + 12],
        "draws": list(range(0, 52, 2)),
        "bids": [0, 14 + 13],
        "tricks": [0, 14 + 1],
        "voids": [0, 5, 6, 7],
        "phase": [2],
        "first": [],
        "to_move": [0],
        "broken": [0],
    }
    assert {part: marked(view, part) for part in expected} == expected
    assert encode(view)[LAYOUT["scores"].start :] == pytest.approx([-0.1, 0.5, 0.5, 0.2, 1 / 50])
    assert [ACTIONS[number] for number in np.flatnonzero(action_mask(view))] == sorted(
        view.legal, key=ACTIONS.index
    )


@pytest.mark.parametrize("key", FAMILY)
def test_each_later_rule_adds_to_the_actions_and_the_layout_and_moves_nothing(key):
    rules = {key: FAMILY[key]}
    assert actions_for(rules) == (*ACTIONS, "LJ", "BJ", "blind", "pass")
    assert layout_for(rules).items() > LAYOUT.items()
    view = Match.new(rules).deal().view()
    assert (len(action_mask(view)), len(encode(view))) == (72, 483)


def test_rules_that_honeymoon_does_not_use_add_nothing():
    rules = FAMILY | {"scoring": "hands", "deck": "standard"}
    assert (actions_for(rules), layout_for(rules)) == (ACTIONS, LAYOUT)


def test_the_added_parts_say_what_the_docs_say():
    start = Match.new(FAMILY, first=0, scores=(0, 100))
    opened = start.deal(stock_for("LAKQJT987654..2.", "B.AKQJT9876543..", start.rules.deck))
    choosing = {"phase": [], "blind_phase": [0], "may_bid_blind": [0], "bid_blind": [], "to_move": [0]}
    assert {part: marked(opened.view(), part) for part in choosing} == choosing
    assert np.flatnonzero(action_mask(opened.view())).tolist() == [70, 71]
    assert marked(after(opened, "pass").view(0), "jokers") == [2 * 2]

    view = after(opened, "blind " + "keep " * 26 + "4 LJ").view(1)
    expected = {
        "hand": list(range(14, 26)),
        "led": [],
        # The big joker is in the hand. The little one is led, and so the opponent has played it.
        "jokers": [1, 2 * 3, 2 * 5],
        "bids": [4, 14 + 6],
        "voids": [5, 6, 7],
        "blind_phase": [],
        "may_bid_blind": [1],
        "bid_blind": [1],
        "deck": [3],
        "min_bid": [3],
        "ten_for_200": [0],
        "set_penalty": [],
        "blind": [6],
    }
    assert {part: marked(view, part) for part in expected} == expected


def test_the_text_tells_the_deck_and_the_blind_choice():
    opened = Match.new(FAMILY, first=0, scores=(100, 0)).deal()
    waiting, passed, blind = (describe(after(opened, move).view(0)) for move in ("", "pass", "blind"))
    assert "Deck: joker-deuce-deuce" in waiting
    assert waiting.endswith("Draws: - / -")
    assert "Seat 1 chose: pass" in passed
    assert "Seat 1 chose: blind" in blind
    assert blind.endswith("Bids: - / 6")


def test_the_offer_is_shown_only_to_the_seat_that_has_it():
    match = Match.new(seed=3, first=0).deal()
    assert [marked(match.view(seat), "offer") for seat in (0, 1)] == [[ACTIONS.index(match.hand.offer)], []]


@settings(max_examples=15)
@given(any_rules, seeds)
def test_nothing_shown_depends_on_a_hidden_card(rules, seed):
    random = Random(seed)
    rules, scores = replace(rules, hand_limit=1, floor=None), (-100 * rules.bidding, 0)
    live = [match for match in random_positions(rules, seed, scores=scores) if match.hand]
    for match in random.sample(live, 4):
        seat = random.randrange(2)
        view, stock = match.view(seat), list(match.hand.stock)
        # Unseen cards change places, but for those of a shown void, so every move stays legal.
        places = [stock.index(card) for card in view.unseen if view.suit_of(card) not in view.voids(1 - seat)]
        for place, card in zip(places, random.sample([stock[p] for p in places], len(places)), strict=True):
            stock[place] = card
        before = replace(match, hand=None)
        other = after(before.deal(stock), " ".join(match.hand.actions)).view(seat)
        assert tuple(stock) != match.hand.stock
        assert (encode(other) == encode(view)).all()
        assert (action_mask(other) == action_mask(view)).all()
        assert describe(other) == describe(view)
