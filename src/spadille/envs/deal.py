"""One hand whose stock is dealt only as the draw needs it, so that each card can be a chance event."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from spadille.game.actions import Action
from spadille.game.cards import Card
from spadille.game.errors import IllegalError
from spadille.game.hand import Hand
from spadille.game.match import Match
from spadille.game.view import View


class Deal(NamedTuple):
    """Both cards of a turn of the draw are dealt before its choice, and none before a blind choice."""

    match: Match
    """Beyond `dealt`, its stock only holds places, and nobody sees them."""
    dealt: tuple[Card, ...] = ()

    def __deepcopy__(self, memo: object) -> "Deal":
        # OpenSpiel clones a state by copying it deeply, which an immutable value can skip.
        return self

    @property
    def hand(self) -> Hand:
        return self.match.hand or self.match.results[0].hand

    @property
    def over(self) -> bool:
        return self.match.hand is None

    @property
    def needs_card(self) -> bool:
        hand = self.hand
        return hand.phase == "draw" and len(self.dealt) < 2 * len(hand.drawn) + 2

    @property
    def undealt(self) -> list[Card]:
        dealt = set(self.dealt)
        return [card for card in self.match.rules.deck.cards if card not in dealt]

    def apply(self, action: Action) -> "Deal":
        """Deal this card if one is needed, or else make this move."""
        if not self.needs_card:
            return Deal(self.match.apply(action), self.dealt)
        match, hand, place = self.match, self.hand, len(self.dealt)
        if action not in hand.stock[place:]:
            raise IllegalError(f"A card must be dealt, and {action} is not in the stock.")
        stock, found = list(hand.stock), hand.stock.index(action, place)
        stock[place], stock[found] = action, stock[place]
        hand = hand._replace(stock=tuple(stock))
        return Deal(Match(match.rules, match.first, match.start, None, hand=hand), (*self.dealt, action))

    def steps(self, cards: Sequence[Card], moves: Sequence[Action]) -> Iterator[Action]:
        """The first cards of a stock and the first moves of this hand, in the order that they come."""
        opening = self.hand.first_draw
        for number, move in enumerate([*moves, None]):
            if (turn := number - opening) >= 0:
                yield from cards[2 * turn : 2 * turn + 2]
            if move:
                yield move

    def view(self, seat: int) -> View:
        view = self.match.view(seat)
        return replace(view, offer=None, legal=()) if self.needs_card else view

    def drawn(self, seat: int) -> tuple[Card, ...]:
        """A seat's cards in the order drawn. It is all that a view forgets, as the cards are played."""
        return tuple([draw.taken for draw in self.hand.draws(seat)])
