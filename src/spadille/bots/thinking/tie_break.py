"""Breaking a tie between equal moves, as a person would."""

from collections.abc import Mapping

from spadille.bots.thinking.trials import Worth
from spadille.game.actions import Action
from spadille.game.hand import RACE
from spadille.game.tricks import TRICKS, beats
from spadille.game.view import View

_ROUNDING = 1e-12


def best_action(view: View, worths: Mapping[Action, Worth]) -> Action:
    """The best action. Of several, the lowest bid or the cheapest card: no trump, then no honour."""
    enough = max(worth.chance for worth in worths.values()) - _ROUNDING
    equals = [action for action, worth in worths.items() if worth.chance >= enough]
    if view.phase == "bid":
        return min(equals, key=lambda bid: int(bid) or TRICKS + 1)
    if view.led and not view.rules.bidding and view.tricks[view.opponent] == RACE - 1:
        # Losing this trick loses the hand, so win it even if every sample was lost anyway.
        equals = [card for card in equals if beats(card, view.led, view.rules.deck)] or equals
    return min(equals, key=lambda card: (view.rules.deck.dearness(card), card))
