"""The game asks the rules' deck about every card, so another deck needs no other change."""

from dataclasses import asdict

import pytest

from spadille import Rules
from spadille.game.cards import RANKS, STANDARD_DECK, SUITS, Deck
from spadille.game.tricks import beats, objection, tricks_won
from spadille.game.view_reader import legal_in
from tests.helpers import random_positions

WILD = Deck(promoted=["2S", "2D", "LJ", "BJ"], left_out=["2H", "2C"])


class DeucesHigh(Rules):
    deck = Deck(promoted=["2C", "2H", "2S", "2D"])


def test_the_standard_deck_keeps_the_order_that_numbers_the_cards():
    assert STANDARD_DECK.cards == tuple(rank + suit for suit in "SHDC" for rank in RANKS)
    assert [STANDARD_DECK.rank_of[card] for card in ("2C", "TH", "AS")] == [2, 10, 14]


def test_promoted_cards_are_the_top_spades():
    assert [len(WILD.in_suit(WILD.cards, suit)) for suit in SUITS] == [16, 12, 12, 12]
    assert WILD.sort(["AD", "AS", "2S", "BJ", "2D", "LJ"]) == ["BJ", "LJ", "2D", "2S", "AS", "AD"]
    assert WILD.higher("2S", ["AS", "2D", "AD"]) == ["2D"]
    assert beats("2D", "AD", WILD)
    assert not beats("AS", "2D", WILD)
    assert objection("AD", ("AD", "3S"), "2D", True, WILD) == "You must follow spades: you hold 3♠."


@pytest.mark.parametrize("seed", range(5))
def test_a_hand_and_its_views_agree_on_another_deck(seed):
    rules = DeucesHigh(**asdict(Rules.of(hand_limit=1)))
    suit_of = rules.deck.suit_of
    for match in random_positions(rules, seed):
        if hand := match.hand:
            view = match.view()
            assert (legal_in(view), view.broken) == (hand.legal, hand.broken)
            assert tricks_won(view.history) == hand.tricks
            for seat in (0, 1):
                assert view.voids(seat).isdisjoint(suit_of[card] for card in hand.held[seat])
