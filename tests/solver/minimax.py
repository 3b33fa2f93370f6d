"""Plain minimax over the rules in `game/`, with no cuts: what the solver is checked against."""

from functools import cache

from spadille.game.cards import SPADES
from spadille.game.tricks import beats, playable


def card_values(mine, theirs, led, broken, deck, payoff):
    """The mover's payoff for each legal card. `payoff` is by the mover's tricks from here on."""

    @cache
    def moves(hand, led, broken):
        """Each legal card, with the hand that it leaves, whether it beats the lead, and the new `broken`."""
        return [
            (
                card,
                hand - {card},
                led is not None and beats(card, led, deck),
                broken or SPADES in (deck.suit_of[card], deck.suit_of.get(led)),
            )
            for card in playable(tuple(hand), led, broken, deck)
        ]

    @cache
    def value(leader, follower, my_lead, broken, taken):
        if not leader:
            return payoff[taken]
        return (max if my_lead else min)(leads(leader, follower, my_lead, broken, taken).values())

    def leads(leader, follower, my_lead, broken, taken):
        best_reply = min if my_lead else max
        return {
            card: best_reply(replies(follower, rest, not my_lead, card, broken, taken).values())
            for card, rest, _, _ in moves(leader, None, broken)
        }

    def replies(follower, leader, my_reply, led, broken, taken):
        return {
            card: value(rest, leader, my_reply, now, taken + my_reply)
            if wins
            else value(leader, rest, not my_reply, now, taken + (not my_reply))
            for card, rest, wins, now in moves(follower, led, broken)
        }

    hands = frozenset(mine), frozenset(theirs)
    return replies(*hands, True, led, broken, 0) if led else leads(*hands, True, broken, 0)
