from itertools import permutations

import pytest

from spadille.game.cards import SUITS, Deck
from spadille.game.tricks import beats
from spadille.solver.masks import PLACE, SUIT_MASKS, bit_layout
from spadille.solver.tricks import suit_of, wins


@pytest.mark.parametrize("deck", Deck)
def test_places_follow_suit_and_win_tricks_as_the_cards_do(deck):
    layout = bit_layout(deck)
    assert layout.cards_of(layout.all_cards) == list(deck.cards)
    for card, place in layout.place.items():
        suit = deck.in_suit(deck.cards, deck.suit_of[card])
        assert suit_of(place) & layout.all_cards == layout.mask_of(suit)
        assert SUIT_MASKS[SUITS.index(deck.suit_of[card])] >> place & 1
    for reply, led in permutations(deck.cards, 2):
        assert wins(layout.place[reply], layout.place[led]) == beats(reply, led, deck)


@pytest.mark.parametrize("deck", Deck)
def test_the_top_of_each_suit_has_one_place_in_every_deck(deck):
    tops = [deck.in_suit(deck.cards, suit)[0] for suit in SUITS]
    assert [bit_layout(deck).place[card] for card in tops] == [PLACE["A" + suit] for suit in SUITS]
