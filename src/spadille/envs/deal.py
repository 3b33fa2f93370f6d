"""A hand whose stock is dealt card by card, as chance events; and imagining a stock that fits a view."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from spadille.game.actions import BLIND, KEEP, PASS, Action
from spadille.game.cards import Card
from spadille.game.errors import IllegalError
from spadille.game.fields import OTHER
from spadille.game.hand import Hand, may_bid_blind
from spadille.game.match import Match
from spadille.game.stock import Stock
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


def imagine_stock(view: View, drawn: Sequence[Card], random: Random) -> Stock:
    """Any of the stocks that fit, each as likely as the next. `drawn` is the seat's cards in order."""
    # The play shows nothing but voids, and a spade led before they are broken shows three.
    theirs = view.played_by(view.opponent)
    theirs += random.sample(view.outstanding, len(view.draws[view.opponent]) - len(theirs))
    rest = [card for card in view.unseen if card not in theirs]
    random.shuffle(theirs)
    random.shuffle(rest)

    known: dict[int, Card | None] = {}
    discards = iter(view.discards)
    for seat, cards in ((view.seat, drawn), (view.opponent, theirs)):
        for turn, (choice, card) in enumerate(zip(view.draws[seat], cards, strict=True)):
            top = 4 * turn + 2 * (seat ^ view.first)
            taken, thrown = (top, top + 1) if choice == KEEP else (top + 1, top)
            known[taken] = card
            if seat == view.seat and (choice != KEEP or view.rules.see_discard):
                known[thrown] = next(discards, None)
    known[2 * sum(map(len, view.draws))] = view.offer
    return tuple([known.get(place) or rest.pop() for place in range(len(view.rules.deck.cards))])


def actions_so_far(view: View) -> list[Action]:
    """Both seats' actions in the order made. All of them are public."""
    first, second = view.first, OTHER[view.first]
    choices = [choice for turn in zip_longest(view.draws[first], view.draws[second]) for choice in turn]
    bidders = [seat for seat in (first, second) if view.bids[seat] is not None and seat != view.blind]
    bids = [str(view.bids[seat]) for seat in bidders]
    return [*filter(None, [blind_choice(view), *choices]), *bids, *view.plays]


def blind_choice(view: View) -> Action | None:
    """What the seat that is far behind chose, if it had the choice and has made it."""
    if view.phase == "blind" or may_bid_blind(view.rules, view.scores) is None:
        return None
    return PASS if view.blind is None else BLIND
