"""Moves made without any search."""

from spadille.bots.bot import bid_for
from spadille.bots.thinking.belief import facts_of, payoffs_of, plays_of
from spadille.bots.thinking.kernels.priors import usual_bid
from spadille.bots.thinking.kernels.rollouts import card_by_policy, my_count
from spadille.bots.thinking.kernels.worlds import BOT
from spadille.bots.thinking.weights import Weights
from spadille.game.actions import Action
from spadille.game.view import View
from spadille.solver.masks import bit_layout

_EXTRA_CAUTION = 0.4


def counted_bid(view: View, weights: Weights) -> Action:
    facts = facts_of(view)
    usual = usual_bid(my_count(facts, weights.counts), facts.their_bid)
    return bid_for(view.rules, usual - _EXTRA_CAUTION + 0.5)


def policy_card(view: View, weights: Weights) -> Action:
    payoff = payoffs_of(view, view.bids, weights)[BOT]
    place = card_by_policy(facts_of(view), plays_of(view), payoff, weights.policy)
    return bit_layout(view.rules.deck).cards[place]
