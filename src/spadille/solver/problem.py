"""An open-hand problem as people and programs write it, and the check that it could really arise."""

from dataclasses import dataclass
from math import isfinite
from typing import Literal, Self

from spadille.game.cards import STANDARD_DECK, Card, Deck, show
from spadille.game.errors import IllegalError, MalformedError, quote
from spadille.game.fields import as_flag, as_list, as_object, field, one_of, unexpected
from spadille.game.notation import distinct_cards, parse_card, parse_cards
from spadille.game.rules import as_deck
from spadille.game.tricks import TRICKS, playable

Goal = Literal["most", "fewest"] | tuple[float, ...]


@dataclass(frozen=True)
class Problem:
    mine: tuple[Card, ...]
    theirs: tuple[Card, ...]
    led: Card | None = None
    """A card that the opponent has led and no longer holds."""
    broken: bool = True
    goal: Goal = "most"
    """Or the mover's payoffs, by their tricks from here on."""
    deck: Deck = STANDARD_DECK

    def __post_init__(self) -> None:
        self._check_cards()
        self._check_sizes()
        if self.led and self.led not in playable((*self.theirs, self.led), None, self.broken, self.deck):
            raise IllegalError(
                f"{show(self.led)} cannot have been led: spades are not broken, "
                "and the opponent holds another suit."
            )

    def _check_cards(self) -> None:
        self.deck.check(filter(None, (*self.mine, *self.theirs, self.led)))
        if shared := set(self.mine) & set(self.theirs):
            raise IllegalError(f"Both hands hold {self.deck.show_all(shared)}.")
        if self.led and self.led in self.mine + self.theirs:
            raise IllegalError(f"{show(self.led)} has been led, so it cannot still be in a hand.")

    def _check_sizes(self) -> None:
        cards = len(self.mine)
        if cards > TRICKS:
            raise IllegalError(f"A hand has at most {TRICKS} cards, but the mover's has {cards}.")
        if len(self.theirs) != cards - bool(self.led):
            rule = "Having led, the opponent must hold one card fewer" if self.led else "They must be equal"
            raise IllegalError(f"The hands have {cards} and {len(self.theirs)} cards. {rule}.")
        if not isinstance(self.goal, str) and len(self.goal) != cards + 1:
            raise MalformedError(
                f"The goal needs a payoff for each count of tricks from 0 to {cards}: "
                f"that is {cards + 1}, not {len(self.goal)}."
            )

    @classmethod
    def from_json(cls, value: object) -> Self:
        data = as_object(value)
        mine, theirs = field(data, "hands", _as_hands)
        return cls(
            mine,
            theirs,
            field(data, "led", parse_card, None),
            field(data, "broken", as_flag, True),
            field(data, "goal", as_goal, "most"),
            field(data, "deck", as_deck, STANDARD_DECK),
        )


def _as_hands(value: object) -> list[tuple[Card, ...]]:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise unexpected("two hands, the mover's and then the opponent's", value)
    return [parse_cards(hand) if isinstance(hand, str) else distinct_cards(as_list(hand)) for hand in value]


def as_goal(value: object) -> Goal:
    if isinstance(value, list | tuple):
        return tuple(map(_as_payoff, value))
    try:
        goal: Goal = one_of("most", "fewest")(value)
    except MalformedError:
        raise unexpected('"most", "fewest" or a list of payoffs', value) from None
    return goal


def _as_payoff(value: object) -> float:
    if (isinstance(value, float) and isfinite(value)) or (
        isinstance(value, int) and not isinstance(value, bool)
    ):
        return value
    raise MalformedError(f"A payoff must be a finite number, not {quote(value)}.")
