"""The worth of keeping an offer and of refusing it: the mean of the futures that follow each."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from math import hypot, inf

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from spadille.bots.thinking.bid_game import game_of
from spadille.bots.thinking.draw import draw_worths, plan_worths
from spadille.bots.thinking.futures import Futures, played, with_bids
from spadille.bots.thinking.outlook import measured_values
from spadille.bots.thinking.weights import Weights
from spadille.bots.thinking.worths import Evaluation, Outcome, Worth, best_action, mean_chance, optimism
from spadille.game.actions import CHOICES, KEEP, REFUSE, Action
from spadille.game.fields import by_seat, with_seat
from spadille.game.hand import legal_bids
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.system.arrays import Floats, Singles

_ROUGHEST, _FEWEST = 0.02, 192
"""The standard error that is aimed for when no precision is asked, and the fewest futures for a choice."""
_MOST, _MOST_AT_THE_LAST = 1_600, 1_000
"""Futures for a choice, so that a hint takes under half a second. The last offer's give only the gap."""
_FOR_BIDS, _MOST_FOR_BIDS = 6, 100
"""One more future in so many is drawn to choose the bids, up to so many."""
_RARE = 0.07
_DOUBT = 1.5
"""The networks' gap between the choices stands, unless the futures put it this many standard errors out."""

NextBid = Callable[[View, float], Evaluation]
"""Values a position that comes next with this chance."""


def evaluate_offer(
    view: View, most: int, precision: float, rng: Generator, weights: Weights, next_bid: NextBid | None = None
) -> Evaluation:
    """With no precision, `most` limits the futures. With `next_bid`, that values the last keep."""
    values, stakes = measured_values(view, weights), game_of(view, weights).stakes

    def by_each_choice(inputs: Singles, turn: int) -> NDArray[np.bool_]:
        if turn == len(view.hand):
            return np.array([True, False]).repeat(inputs.shape[1])
        keep, refuse = plan_worths(np.concatenate(inputs), turn, values[:, None], weights.draw).max(axis=0).T
        return np.asarray(keep > refuse)

    last = len(view.hand) == TRICKS - 1 and view.rules.bidding and view.bids[view.seat] is None
    most = min(most if precision == inf else _MOST, _MOST_AT_THE_LAST if last else _MOST)
    count = min(most, max(_FEWEST, round((stakes / min(precision, _ROUGHEST)) ** 2)))
    spare = min(_MOST_FOR_BIDS, 1 + count // _FOR_BIDS)
    futures, bids = with_bids(view, by_each_choice, count, spare, rng, weights)
    endings = played(view, futures, bids, weights)
    ends = np.array([*endings, bids]).T.reshape(2, count, -1)

    def outcomes(choice: Action) -> list[Outcome]:
        return _outcomes(view, ends[CHOICES.index(choice)], count)

    results = endings.chances.reshape(2, count)
    gain, noise = _gain(results[0] - results[1], draw_worths(view, values, weights), stakes)
    if next_bid and last:
        kept, keep, error = _last_keep(view, futures.rows(np.arange(count)), ends[0], next_bid)
        worths = _worths(keep, gain, noise, error)
        return Evaluation(worths, lambda choice: kept if choice == KEEP else outcomes(choice))
    better = results[int(gain < 0)]
    keep = float(better.mean()) - optimism(view, outcomes(CHOICES[gain < 0])) + min(0.0, gain)
    error = float(better.std()) / count**0.5
    return Evaluation(_worths(keep, gain, noise, error), outcomes)


def _outcomes(view: View, ends: Floats, count: int) -> list[Outcome]:
    """From rows of an ending and the seat's bid, out of so many futures. Equal rows become one."""
    return [
        Outcome(times / count, chance, int(theirs), int(tricks), bid=int(bid))
        if view.rules.bidding
        else Outcome(times / count, chance, None, int(tricks))
        for (chance, theirs, tricks, bid), times in Counter(map(tuple, ends.tolist())).items()
    ]


def _gain(gains: Floats, foreseen: dict[Action, Worth], stakes: float) -> tuple[float, float]:
    """What keeping gains, and its standard error. The networks have no noise, but know only kinds of hand."""
    # The second term allows for a rare future that has not come up.
    mean, noise = float(gains.mean()), hypot(gains.std() / len(gains) ** 0.5, stakes / len(gains))
    gain = foreseen[KEEP].chance - foreseen[REFUSE].chance
    return min(mean + _DOUBT * noise, max(mean - _DOUBT * noise, gain)), noise


def _worths(keep: float, gain: float, noise: float, error: float) -> dict[Action, Worth]:
    # Both move together into range, so that the better choice stays the better.
    best = min(1.0, max(abs(gain), keep, keep - gain))
    return {
        KEEP: Worth(best + min(0.0, gain), noise, error=error),
        REFUSE: Worth(best - max(0.0, gain), noise, error=error),
    }


def _last_keep(
    view: View, futures: Futures, ends: Floats, next_bid: NextBid
) -> tuple[list[Outcome], float, float]:
    """The hand is known, so each position that may come next is valued just as it then will be.

    Gives the outcomes of their best bids, the keep's worth and its error. A rare one keeps its `ends`.
    """
    assert view.offer
    theirs, waiting = view.draws[view.opponent], view.seat != view.first
    finished = replace(
        view, phase="bid", hand=(*view.hand, view.offer), offer=None, legal=legal_bids(view.rules)
    )
    news = np.stack([futures.their_keeps - theirs.count(KEEP), futures.heard], axis=1)
    outcomes, errors, too_high = [], [], 0.0
    for (more, heard), times in Counter(map(tuple, news.tolist())).items():
        rows, share = ends[(news == (more, heard)).all(axis=1)], times / len(ends)
        these, error = _outcomes(view, rows, len(ends)), float(rows[:, 0].std()) / times**0.5
        if share > _RARE:
            choices = (*theirs, *[KEEP] * more, *[REFUSE] * (TRICKS - len(theirs) - more))
            after = replace(
                finished,
                draws=by_seat(view.seat, (*view.draws[view.seat], KEEP), choices),
                bids=with_seat(view.bids, view.opponent, heard) if waiting else view.bids,
            )
            evaluation = next_bid(after, share)
            bid = best_action(after, evaluation.worths)
            alike = Counter(made := evaluation.outcomes(bid))
            too_high += share * optimism(after, made)
            these = [one._replace(weight=share * n * one.weight, bid=int(bid)) for one, n in alike.items()]
            error = evaluation.worths[bid].error
        outcomes += these
        errors.append(share * error)
    return outcomes, mean_chance(outcomes) - too_high, hypot(*errors)
