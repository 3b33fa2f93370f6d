"""The worth of each bid: the hand is played out under it, against the bids that the opponent may make."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.belief import facts_of, likely_worlds, payoffs_of
from spadille.bots.thinking.learned import learned
from spadille.bots.thinking.trials import Worth, compare
from spadille.game.actions import Action
from spadille.game.fields import by_seat
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.search.habits import SPREAD, usual_bid, whole_bid
from spadille.search.position import NO_BID
from spadille.search.rollouts import tricks_after_bid
from spadille.search.sampling import Masks
from spadille.search.solver import Floats
from spadille.search.worlds import THINKER, their_counts


def bid_worths(view: View, samples: int, rng: Generator) -> dict[Action, Worth]:
    facts, worlds = facts_of(view), likely_worlds(view, samples, rng)
    counted, luck = their_counts(facts, worlds, learned("counts")), SPREAD * rng.standard_normal(samples)

    def their_bids(bid: int, part: slice) -> Masks:
        if facts.their_bid != NO_BID:
            return np.full(len(worlds[part]), facts.their_bid)
        return np.array(
            [
                whole_bid(usual_bid(c, bid) + x)
                for c, x in zip(counted[part].tolist(), luck[part].tolist(), strict=True)
            ]
        )

    def chances(bid: int, part: slice) -> Floats:
        replies, payoffs = their_bids(bid, part), np.zeros((TRICKS + 1, THINKER + 1, TRICKS + 1))
        for reply in set(replies.tolist()):
            payoffs[reply] = payoffs_of(view, by_seat(view.seat, bid, reply))
        tricks = tricks_after_bid(facts, worlds[part], bid, replies, payoffs, learned("instinct"))
        return np.asarray(payoffs[replies, THINKER, tricks])

    def trial(bids: Sequence[Action], part: slice) -> Floats:
        return np.stack([chances(int(bid), part) for bid in bids], axis=1)

    return compare(view.legal, samples, trial)
