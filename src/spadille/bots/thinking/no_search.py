"""Moves made without any search."""

from spadille.bots.bot import bid_for
from spadille.bots.thinking.belief import facts_of, payoffs_of, plays_of
from spadille.bots.thinking.kernels.priors import usual_bid
from spadille.bots.thinking.kernels.rollouts import card_by_policy, my_count
from spadille.bots.thinking.kernels.worlds import THINKER
from spadille.bots.thinking.learned import learned
from spadille.game.actions import Action
from spadille.game.view import View
from spadille.solver.masks import CARDS

_EXTRA_CAUTION = 0.4


def counted_bid(view: View) -> Action:
    facts = facts_of(view)
    usual = usual_bid(my_count(facts, learned("counts")), facts.their_bid)
    return bid_for(view.rules, usual - _EXTRA_CAUTION + 0.5)


def policy_card(view: View) -> Action:
    payoff = payoffs_of(view, view.bids)[THINKER]
    return CARDS[card_by_policy(facts_of(view), plays_of(view), payoff, learned("instinct"))]
