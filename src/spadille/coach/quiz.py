"""Counting questions. Each is made from a view, so its answer follows from what the player saw."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from spadille.game.cards import (
    ACE,
    DECK,
    JACK,
    QUEEN,
    SPADES,
    SUIT_NAMES,
    card_name,
    higher,
    in_suit,
    rank,
    show,
    show_all,
)
from spadille.game.view import View
from spadille.game.wording import count, listed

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
    answer: frozenset[str]
    explanation: str
    several: bool = False
    """Whether any number of the options may be right, none included."""


def question_for(view: View, key: str) -> Question:
    """A question that suits the position. The same key gives the same one."""
    dice = Random(key)
    return dice.choice([question for ask in _ASKERS if (question := ask(view, dice))])


def _discards(view: View, _: Random) -> Question:
    high = [card for card in DECK if rank(card) >= QUEEN]
    options = sorted(high, key=lambda card: -rank(card))
    dead = [card for card in high if card in view.discards]
    seen = f"You saw {show_all(dead)} thrown away." if dead else "You saw none of them thrown away."
    text = "Which of these did you see yourself throw away?"
    return Question(
        "discards", text, tuple(map(show, options)), frozenset(map(show, dead)), seen, several=True
    )


def _high(view: View, dice: Random) -> Question | None:
    honours = [card for card in view.hand if JACK <= rank(card) < ACE]
    if not (honours := [card for card in honours if card == in_suit(view.hand, card[1])[0]]):
        return None
    card = dice.choice(honours)
    above = higher(card, view.unseen)
    why = (
        f"You have not seen {show_all(above)}."
        if above
        else "Each one has been played, or you threw it away."
    )
    text = f"Is {card_name(card)} now high: have you seen every card above it go?"
    if view.led and view.led[1] == card[1] and rank(view.led) > rank(card):
        return None
    return Question("high", text, ("Yes", "No"), frozenset(["No" if above else "Yes"]), why)


def _spades(view: View, _: Random) -> Question:
    held, dead, played, out = (
        len(in_suit(cards, SPADES)) for cards in (view.hand, view.discards, view.plays, view.unseen)
    )
    why = f"You hold {held}, saw {dead} thrown away and {played} played. That leaves {count(out, 'spade')}."
    options = tuple(map(str, range(14)))
    return Question("spades", "How many spades are unaccounted for?", options, frozenset([str(out)]), why)


def _voids(view: View, _: Random) -> Question | None:
    if len(view.plays) < 8:
        return None
    voids = [name for suit, name in SUIT_NAMES.items() if suit in view.voids(view.opponent)]
    why = (
        f"The play has shown them out of {listed(voids)}." if voids else "They have followed suit every time."
    )
    options = tuple(name.title() for name in SUIT_NAMES.values())
    text = "Which suits has your opponent shown to be out of?"
    return Question("voids", text, options, frozenset(name.title() for name in voids), why, several=True)


_ASKERS: tuple[Callable[[View, Random], Question | None], ...] = (_discards, _high, _spades, _voids)
