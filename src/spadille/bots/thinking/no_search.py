"""Moves made without any search."""

import numpy as np

from spadille.bots.book import bid_on_count
from spadille.bots.bot import match_result, net_points
from spadille.bots.thinking.kernels.features import describe_hands
from spadille.bots.thinking.kernels.worlds import card_by_policy, facts_of, plays_of
from spadille.bots.thinking.kinds import count_hands
from spadille.bots.thinking.weights import Weights
from spadille.game.actions import Action
from spadille.game.hand import RACE
from spadille.game.scoring import tally
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.solver.masks import bit_layout

_MATCH = 300
"""What winning the match is worth, in points."""


def counted_bid(view: View, weights: Weights) -> Action:
    facts = facts_of(view)
    inputs, _ = describe_hands(*np.array([[facts.me.hand], [facts.me.unseen], [facts.their_keeps]], np.int64))
    [count], _ = count_hands(inputs, weights.counts)
    return bid_on_count(view, float(count))


def policy_card(view: View, weights: Weights) -> Action:
    payoff = np.array([_margin(view, tricks) for tricks in range(TRICKS + 1)], np.float64)
    place = card_by_policy(facts_of(view), plays_of(view), payoff, weights.policy)
    return bit_layout(view.rules.deck).cards[place]


def _margin(view: View, tricks: int) -> float:
    """The hand's points less the opponent's, if the seat takes so many tricks. A bag costs its share."""

    def points(seat: int, taken: int) -> float:
        if (bid := view.bids[seat]) is None:
            return taken >= RACE
        return net_points(view.rules, tally(view.rules, bid, taken, 0, view.blind == seat))

    margin = points(view.seat, tricks) - points(view.opponent, TRICKS - tricks)
    return margin + _MATCH * match_result(view, view.bids, tricks)
