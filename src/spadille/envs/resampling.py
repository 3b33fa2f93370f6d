"""Imagining a whole hand, hidden cards and all, that fits what one seat knows."""

from collections.abc import Sequence
from itertools import zip_longest
from random import Random

from spadille.game.actions import BLIND, KEEP, PASS, Action
from spadille.game.cards import Card
from spadille.game.fields import OTHER
from spadille.game.hand import may_bid_blind
from spadille.game.stock import Stock
from spadille.game.view import View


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
