"""Moves made without any search."""

from spadille.bots.thinking.belief import facts_of, payoffs_of, plays_of
from spadille.bots.thinking.learned import learned
from spadille.game.actions import Action
from spadille.game.cards import DECK
from spadille.game.view import View
from spadille.search.habits import usual_bid, whole_bid
from spadille.search.rollouts import card_by_instinct, my_count
from spadille.search.worlds import THINKER

_EXTRA_CAUTION = 0.4


def counted_bid(view: View) -> Action:
    facts = facts_of(view)
    return str(whole_bid(usual_bid(my_count(facts, learned("counts")), facts.their_bid) - _EXTRA_CAUTION))


def instinctive_card(view: View) -> Action:
    payoff = payoffs_of(view, view.bids)[THINKER]
    return DECK[card_by_instinct(facts_of(view), plays_of(view), payoff, learned("instinct"))]
