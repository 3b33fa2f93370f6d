"""Plain minimax over the rules in `game/`, with no cuts: what the solver is checked against."""

from functools import cache

from spadille.game.cards import SPADES
from spadille.game.tricks import beats, playable


def card_values(mine, theirs, led, broken, deck, payoff):
    """The mover's payoff for each legal card. `payoff` is by the mover's tricks from here on."""

    @cache
    def value(hands, mover, led, broken, taken):
        if not hands[mover]:
            return payoff[taken]
        return (min if mover else max)(choices(hands, mover, led, broken, taken).values())

    def choices(hands, mover, led, broken, taken):
        values = {}
        for card in playable(hands[mover], led, broken, deck):
            rest = tuple(tuple(held for held in hand if held != card) for hand in hands)
            if led is None:
                values[card] = value(rest, 1 - mover, card, broken, taken)
            else:
                winner = mover if beats(card, led, deck) else 1 - mover
                now = broken or SPADES in (deck.suit_of[card], deck.suit_of[led])
                values[card] = value(rest, winner, None, now, taken + (winner == 0))
        return values

    return choices((tuple(mine), tuple(theirs)), 0, led, broken, 0)
