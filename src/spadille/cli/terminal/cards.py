"""Cards as the terminal writes them. Letters alone tell them apart, since there may be no colour."""

from collections.abc import Iterable

from rich.text import Text

from spadille.game.cards import BIG_JOKER, LITTLE_JOKER, SUITS, Card, Deck, show

TRUMP_MARK = "*"
_JOKER_LABELS = {BIG_JOKER: "BIG-JOKER", LITTLE_JOKER: "little-joker"}


def label(card: Card, deck: Deck) -> str:
    """As in "10♦", "BIG-JOKER", or "2♦*" for a deuce that is a top trump. Each can be typed as it stands."""
    return _JOKER_LABELS.get(card) or show(card) + (TRUMP_MARK if card in deck.promoted else "")


def labels(cards: Iterable[Card], deck: Deck) -> str:
    return " ".join(label(card, deck) for card in deck.sort(cards))


def top_trumps(deck: Deck) -> str:
    return f"{labels(deck.promoted, deck)}, then A♠"


def by_suits(deck: Deck, cards: Iterable[Card], faint: Iterable[Card] = ()) -> Text:
    """Sorted cards, with a gap between suits."""
    held, dimmed = list(cards), set(faint)
    suits = [deck.in_suit(held, suit) for suit in SUITS]
    groups = [[Text(label(card, deck), "dim" if card in dimmed else "") for card in suit] for suit in suits]
    return Text("   ").join(Text(" ").join(group) for group in groups if group) or Text("no cards yet", "dim")
