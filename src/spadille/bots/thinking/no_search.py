"""Moves made without any search."""

from spadille.bots.book import bid_on_count
from spadille.bots.thinking.belief import facts_of, payoffs_of, plays_of
from spadille.bots.thinking.kernels.position import NO_BID
from spadille.bots.thinking.kernels.priors import CAUTION, usual_bid
from spadille.bots.thinking.kernels.rollouts import card_by_policy, my_count
from spadille.bots.thinking.kernels.worlds import BOT
from spadille.bots.thinking.weights import Weights
from spadille.game.actions import Action
from spadille.game.view import View
from spadille.solver.masks import bit_layout


def counted_bid(view: View, weights: Weights) -> Action:
    facts = facts_of(view)
    heard = facts.their_bid if view.blind is None else NO_BID
    return bid_on_count(view, usual_bid(my_count(facts, weights.counts), heard) + CAUTION)


def policy_card(view: View, weights: Weights) -> Action:
    payoff = payoffs_of(view, view.bids, weights)[BOT]
    place = card_by_policy(facts_of(view), plays_of(view), payoff, weights.policy)
    return bit_layout(view.rules.deck).cards[place]
