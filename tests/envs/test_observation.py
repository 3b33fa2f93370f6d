from dataclasses import replace
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings

from spadille import Match
from spadille.envs import ACTIONS, LAYOUT, action_mask, encode
from spadille.envs.text import describe
from tests.helpers import after, drawn, random_positions, released_rules, seeds


def marked(view, part):
    return np.flatnonzero(encode(view)[LAYOUT[part]]).tolist()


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


def test_the_offer_is_shown_only_to_the_seat_that_has_it():
    match = Match.new(seed=3, first=0).deal()
    assert [marked(match.view(seat), "offer") for seat in (0, 1)] == [[ACTIONS.index(match.hand.offer)], []]


@settings(max_examples=15)
@given(released_rules, seeds)
def test_nothing_shown_depends_on_a_hidden_card(rules, seed):
    random = Random(seed)
    live = [match for match in random_positions(replace(rules, hand_limit=1), seed) if match.hand]
    for match in random.sample(live, 4):
        seat = random.randrange(2)
        view, stock = match.view(seat), list(match.hand.stock)
        # Unseen cards change places, but for those of a shown void, so every move stays legal.
        places = [stock.index(card) for card in view.unseen if card[1] not in view.voids(1 - seat)]
        for place, card in zip(places, random.sample([stock[p] for p in places], len(places)), strict=True):
            stock[place] = card
        before = replace(match, hand=None)
        other = after(before.deal(stock), " ".join(match.hand.actions)).view(seat)
        assert tuple(stock) != match.hand.stock
        assert (encode(other) == encode(view)).all()
        assert (action_mask(other) == action_mask(view)).all()
        assert describe(other) == describe(view)
