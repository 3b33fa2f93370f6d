"""Choosing a move from the worths: what is proved comes first, and a tie is broken as a person would."""

from collections.abc import Callable, Mapping, Sequence

from spadille.bots.thinking.trials import ROUNDING, Worth
from spadille.game.actions import Action
from spadille.game.cards import Card
from spadille.game.hand import RACE
from spadille.game.tricks import TRICKS, beats
from spadille.game.view import View

_PROOFS = {True: 1, None: 0, False: -1}


def best_action(view: View, worths: Mapping[Action, Worth]) -> Action:
    """A sure win if there is one, and a sure loss only if all are. Then by worth, and then by floor."""
    equals = _best_by(lambda action: _PROOFS[worths[action].wins], list(worths))
    equals = _best_by(lambda action: worths[action].chance, equals)
    equals = _best_by(lambda action: worths[action].floor, equals)
    if view.phase == "play":
        return _natural_card(view, equals)
    return min(equals, key=lambda bid: int(bid) or TRICKS + 1) if view.phase == "bid" else equals[-1]


def _best_by(value: Callable[[Action], float], actions: Sequence[Action]) -> list[Action]:
    enough = max(map(value, actions)) - ROUNDING
    return [action for action in actions if value(action) >= enough]


def _natural_card(view: View, cards: Sequence[Card]) -> Card:
    """The cheapest card: no trump, then no honour. But a seat that wants no more tricks sheds its dangers."""
    deck, led = view.rules.deck, view.led
    winners = [card for card in cards if led and beats(card, led, deck)]
    if _avoids_tricks(view) and len(winners) < len(cards):
        possible = view.outstanding

        def under(card: Card) -> int:
            return len(deck.in_suit(possible, deck.suit_of[card])) - len(deck.higher(card, possible))

        def beatable(card: Card) -> tuple[bool, int]:
            return bool(deck.higher(card, possible)), -under(card)

        losers = sorted(card for card in cards if card not in winners)
        return max(losers, key=lambda card: (under(card) if led else beatable(card), deck.dearness(card)))
    if not view.rules.bidding and view.tricks[view.opponent] == RACE - 1:
        # Losing this trick loses the hand, so win it even if the hand is lost anyway.
        cards = winners or cards
    return min(cards, key=lambda card: (deck.dearness(card), card))


def _avoids_tricks(view: View) -> bool:
    """Whether the seat has a living nil, or its bid is made and any more would only be bags."""
    mine, theirs = view.bids[view.seat], view.bids[view.opponent]
    if mine is None or theirs is None:
        return False
    taken, they_lack = view.tricks[view.seat], theirs - view.tricks[view.opponent]
    could_set = 0 < they_lack <= view.tricks_left
    return mine == taken == 0 or (taken >= mine and view.rules.bags_hurt and not could_set)
