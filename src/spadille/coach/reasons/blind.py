"""The reason for bidding blind, or for passing: the stake, and how often the blind bid is made."""

from collections.abc import Sequence
from dataclasses import replace

from spadille.bots.thinking.trials import Outcome
from spadille.coach.reasons.bid import ending
from spadille.coach.reasons.claims import BlindFails, BlindStake, Makes, Reason
from spadille.coach.reasons.stakes import share
from spadille.game.actions import BLIND, Action
from spadille.game.scoring import made, stake
from spadille.game.view import View


def blind_reason(view: View, action: Action, outcomes: Sequence[Outcome]) -> Reason:
    """`outcomes` are those of the blind bid, whichever is advised."""
    bid = view.rules.blind
    assert bid is not None
    stakes = BlindStake(
        bid, stake(view.rules, bid, blind=True), view.scores[view.opponent] - view.scores[view.seat]
    )
    if action != BLIND:
        return stakes, BlindFails(share(outcomes, lambda one: not made(bid, one.tricks)))
    makes = Makes(bid, share(outcomes, lambda one: made(bid, one.tricks)))
    return stakes, makes, *ending(replace(view, blind=view.seat), bid, outcomes)
