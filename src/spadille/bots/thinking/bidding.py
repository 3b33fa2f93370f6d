"""The worth of each bid: the hand is played out under it, against the bids that the opponent may make."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
from numpy.random import Generator

from spadille.bots.bot import bid_range
from spadille.bots.thinking.belief import facts_of, likely_worlds, payoffs_of
from spadille.bots.thinking.equity import POINTS_WEIGHT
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
    aims = {bid: _payoffs(view, int(bid), their_bids[:1], weights)[their_bids[0], BOT] for bid in view.legal}
    played_as = {bid: _undominated(bid, aims) if heard else bid for bid in aims}

    def simulate(bid: Action, part: slice) -> tuple[Floats, Masks]:
        """The chance of the match and the tricks taken, by world."""
        theirs, mine = their_bids[part], int(played_as[bid])
        payoffs = _payoffs(view, mine, theirs, weights)
        tricks = tricks_after_bid(facts, worlds[part], mine, theirs, payoffs, weights.policy)
        return aims[bid][tricks] if heard else payoffs[theirs, BOT, tricks], tricks

    def trial(bids: Sequence[Action], part: slice) -> Floats:
        return np.stack([simulate(bid, part)[0] for bid in bids], axis=1)

    def outcomes(bid: Action) -> list[Outcome]:
        chances, tricks = simulate(bid, slice(None))
        return list(map(Outcome, repeat(1 / samples), chances.tolist(), their_bids.tolist(), tricks.tolist()))

    return Evaluation(compare(view.legal, samples, trial, np.ptp(list(aims.values()))), outcomes)


def _undominated(bid: Action, aims: dict[Action, Floats]) -> Action:
    """The best bid that pays as much as this one on any number of tricks, and more on some. Else this one.

    This one borrows its play-outs, so that a slip of the policy's cannot make it look the better.
    """
    gains = {other: aims[other] - aims[bid] for other in aims}
    better = [other for other, gain in gains.items() if -gain.min() <= POINTS_WEIGHT < gain.max()]
    return max(better, key=lambda other: gains[other].sum(), default=bid)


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
