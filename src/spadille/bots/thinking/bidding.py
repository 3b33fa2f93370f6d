"""The worth of each bid: the hand is played out under it, against the bids that the opponent may make."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
from numpy.random import Generator

from spadille.bots.bot import bid_range
from spadille.bots.thinking.belief import facts_of, likely_worlds, payoffs_of
from spadille.bots.thinking.kernels.position import NO_BID
from spadille.bots.thinking.kernels.priors import usual_bid, whole_bid
from spadille.bots.thinking.kernels.rollouts import tricks_after_bid
from spadille.bots.thinking.kernels.worlds import BOT, Facts, their_counts
from spadille.bots.thinking.trials import Evaluation, Outcome, compare
from spadille.bots.thinking.weights import Weights
from spadille.game.actions import Action
from spadille.game.fields import by_seat
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.system.arrays import Floats, Masks

_REPLY_SPREAD = 0.4


def evaluate_bids(view: View, samples: int, rng: Generator, weights: Weights) -> Evaluation:
    facts, worlds = facts_of(view), likely_worlds(view, samples, rng, weights)
    heard = facts.their_bid != NO_BID
    their_bids = np.full(samples, facts.their_bid) if heard else _replies(view, facts, worlds, rng, weights)

    def simulate(bid: Action, part: slice) -> tuple[Floats, Masks]:
        """The chance of the match and the tricks taken, by world."""
        theirs = their_bids[part]
        payoffs = _payoffs(view, int(bid), theirs, weights)
        tricks = tricks_after_bid(facts, worlds[part], int(bid), theirs, payoffs, weights.policy)
        return payoffs[theirs, BOT, tricks], tricks

    def trial(bids: Sequence[Action], part: slice) -> Floats:
        return np.stack([simulate(bid, part)[0] for bid in bids], axis=1)

    def outcomes(bid: Action) -> list[Outcome]:
        chances, tricks = simulate(bid, slice(None))
        return list(map(Outcome, repeat(1 / samples), chances.tolist(), their_bids.tolist(), tricks.tolist()))

    every_bid = [_payoffs(view, int(bid), their_bids[:1], weights) for bid in view.legal]
    stakes = np.ptp([payoffs[their_bids[0], BOT] for payoffs in every_bid])
    return Evaluation(compare(view.legal, samples, trial, stakes), outcomes)


def _payoffs(view: View, bid: int, their_bids: Masks, weights: Weights) -> Floats:
    """A set for each bid of the opponent's. Only those that they make are worked out."""
    payoffs = np.zeros((TRICKS + 1, BOT + 1, TRICKS + 1))
    for theirs in set(their_bids.tolist()):
        payoffs[theirs] = payoffs_of(view, by_seat(view.seat, bid, theirs), weights)
    return payoffs


def _replies(view: View, facts: Facts, worlds: Masks, rng: Generator, weights: Weights) -> Masks:
    """The opponent's bid in each world. It ignores the bot's bid, or the bot would bid to fool them."""
    counts = their_counts(facts, worlds, weights.counts) + _REPLY_SPREAD * rng.standard_normal(len(worlds))
    allowed = bid_range(view.rules)
    return np.array([whole_bid(usual_bid(count, NO_BID), allowed) for count in counts.tolist()])
