"""Counting questions. Each is made from a view, so its answer follows from what the player saw."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from spadille.game.cards import JACK, JOKERS, QUEEN, SPADES, STANDARD_DECK, SUIT_NAMES, rank_name, show
from spadille.game.view import View
from spadille.game.wording import count, listed, name_in_suit, said_all

YES, NO = "yes", "no"

TOPICS = {
    "discards": "High cards thrown away",
    "high": "Whether a card is high",
    "spades": "Spades unaccounted for",
    "voids": "The opponent’s voids",
}


@dataclass(frozen=True, slots=True)
class Question:
    topic: str
    text: str
    options: tuple[str, ...]
    """Keys: cards, suits, numbers, or `YES` and `NO`. An answer is made of these."""
    labels: tuple[str, ...]
    """What the player reads for each option."""
    answer: frozenset[str]
    explanation: str
    several: bool = False
    """Whether any number of the options may be right, none included."""


def question_for(view: View, key: str) -> Question:
    """A question that suits the position. The same key gives the same one."""
    # A card that has only just been led may not have been seen, so no question may depend on it.
    before = replace(view, plays=view.plays[:-1]) if view.led else view
    asked = [(ask(view, Random(key)), ask(before, Random(key))) for ask in _ASKERS]
    return Random(f"{key}:topic").choice([now for now, then in asked if now and now == then])


def _discards(view: View, _: Random) -> Question:
    deck = view.rules.deck
    high = [card for card in deck.cards if deck.rank_of[card] >= QUEEN]
    options = tuple(sorted(high, key=lambda card: -deck.rank_of[card]))
    dead = [card for card in high if card in view.discards]
    seen = f"You saw {said_all(dead, deck)} thrown away." if dead else "You saw none of them thrown away."
    text = "Which of these did you see yourself throw away?"
    labels = tuple(rank_name(card).capitalize() if card in JOKERS else show(card) for card in options)
    return Question("discards", text, options, labels, frozenset(dead), seen, several=True)


def _high(view: View, rng: Random) -> Question | None:
    deck = view.rules.deck
    honours = [card for card in view.hand if deck.rank_of[card] >= JACK and deck.higher(card, deck.cards)]
    if not (honours := [card for card in honours if card == deck.in_suit(view.hand, deck.suit_of[card])[0]]):
        return None
    card = rng.choice(honours)
    above = deck.higher(card, view.unseen)
    why = (
        f"You have not seen {said_all(above, deck)}."
        if above
        else "Each one has been played, or you threw it away."
    )
    # "Is it high?" would be unclear, since a card also wins once the opponent is out of its suit.
    text = f"Have you seen all the {SUIT_NAMES[deck.suit_of[card]]} above your {name_in_suit(card, deck)} go?"
    return Question("high", text, (YES, NO), ("Yes", "No"), frozenset([NO if above else YES]), why)


def _spades(view: View, _: Random) -> Question:
    deck = view.rules.deck
    held, dead, played, out = (
        len(deck.in_suit(cards, SPADES)) for cards in (view.hand, view.discards, view.plays, view.unseen)
    )
    why = f"You hold {held}, saw {dead} thrown away and {played} played. That leaves {count(out, 'spade')}."
    spades = deck.in_suit(deck.cards, SPADES)
    options, text = tuple(map(str, range(len(spades) + 1))), "How many spades have you not seen?"
    if extra := [card for card in spades if STANDARD_DECK.suit_of.get(card) != SPADES]:
        text += f" There are {len(spades)}, with {said_all(extra, deck)}."
    return Question("spades", text, options, options, frozenset([str(out)]), why)


def _voids(view: View, _: Random) -> Question | None:
    deck, shown = view.rules.deck, view.voids(view.opponent)
    # Counting alone can prove a void that the play has not shown, and then either answer is fair.
    if len(view.plays) < 8 or not all(
        suit in shown or deck.in_suit(view.unseen, suit) for suit in SUIT_NAMES
    ):
        return None
    voids = [name for suit, name in SUIT_NAMES.items() if suit in shown]
    why = (
        f"The play has shown them out of {listed(voids)}." if voids else "They have followed suit every time."
    )
    labels = tuple(name.title() for name in SUIT_NAMES.values())
    text = "Which suits has the play shown your opponent to be out of?"
    return Question("voids", text, tuple(SUIT_NAMES), labels, frozenset(shown), why, several=True)


_ASKERS: tuple[Callable[[View, Random], Question | None], ...] = (_discards, _high, _spades, _voids)
