"""Cards and moves as they are named inside a sentence."""

from collections.abc import Iterable

from spadille.game.actions import Action, show_action
from spadille.game.cards import JOKERS, SUIT_NAMES, Card, Deck, card_name, rank_name
from spadille.game.wording import listed


def said(action: Action) -> str:
    """As in "K♥" or "nil", but "the big joker"."""
    return card_name(action) if action in JOKERS else show_action(action)


def said_all(cards: Iterable[Card], deck: Deck) -> str:
    return listed([said(card) for card in deck.sort(cards)])


def name_in_suit(card: Card, deck: Deck) -> str:
    """A card whose suit is understood: "king". A promoted deuce needs its whole name."""
    deuce = card in deck.promoted and card not in JOKERS
    return rank_name(card) + (f" of {SUIT_NAMES[card[1]]}" if deuce else "")
