"""Hands that are drawn and bid by habit: drills for the policy, and continuations for match equity.

A drill is played for random stakes and bag costs, which stand for all scores and house rules.
"""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from spadille.bots.thinking.equity import score_table
from spadille.bots.thinking.inputs import CONTINUATIONS_SHAPE, FOR_MATCH, GREEDY
from spadille.bots.thinking.kernels.position import NO_BID
from spadille.bots.thinking.kinds import count_hands
from spadille.game.hand import RACE
from spadille.game.rules import Rules
from spadille.game.tricks import TRICKS
from spadille.lab.training.lines import Deals, play_best
from spadille.lab.training.stocks import HABITS, Flags, any_decks, by_habit, drawn, shuffled
from spadille.system.arrays import Floats, Masks, Singles

_CONTRACTS = score_table(Rules.of("duel"), lambda hand: hand.contract)
_OVERTRICKS = score_table(Rules.of("duel"), lambda hand: hand.overtricks)
_TOTALS = np.arange(TRICKS + 1)
GREED = 25.0 * _TOTALS
"""A greedy player's payoffs, in points."""
_BAG_COST = 8
"""What a bag costs, in points, over a match."""
_RACES, _NILS = 0.08, 0.08

_CAUTION, _SPREAD, _FEEDING = 0.8, 0.28, 0.7
"""In tricks: how far under the count a bid is, how it varies, and how much lower it is against greed."""


def drills(count: int, rng: Generator) -> Deals:
    """Payoffs are in hundreds of points."""
    stocks, kind = shuffled(any_decks(count, rng), rng), rng.random(count)
    racing, nil = kind < _RACES, (kind > 1 - _NILS)[:, None] & (rng.integers(2, size=(count, 1)) == (0, 1))
    kept = by_habit(stocks, nil, rng)
    # Looking at the second card makes hands that are fit for nil common enough to train on.
    peeks = nil[..., None] & (rng.random(kept.shape) < 0.6)
    kept = np.where(peeks, HABITS[1, stocks.offers] > HABITS[1, stocks.seconds], kept)
    hands = drawn(stocks, kept, rng.random(count) < 0.92)
    bids = np.where(nil, 0, _bids(hands.inputs()[1], nil[:, ::-1].astype(int), rng))
    payoffs = _payoffs(bids, rng)
    greedy = (rng.integers(3, size=(count, 1)) == (0, 1)) & ~nil.any(axis=1, keepdims=True)
    payoffs[greedy] = GREED
    bids[racing], payoffs[racing] = NO_BID, 200.0 * (_TOTALS >= RACE)
    return Deals.alone(hands, bids, racing | (rng.random(count) < 0.1), payoffs / 100)


def for_points(bids: Masks, greedy: Flags) -> Floats:
    """The payoffs in the middle of an ordinary Duel. A greedy seat takes every trick, unless a nil is bid."""
    points = (_CONTRACTS - _BAG_COST * _OVERTRICKS)[bids]
    payoffs = points - points[:, ::-1, ::-1]
    payoffs[greedy & bids.all(axis=1, keepdims=True)] = GREED
    return np.asarray(payoffs / 100)


def _bids(counts: Floats, against_nil: Masks, rng: Generator) -> Masks:
    # Bids lean low, as good ones do. One deal in ten has a wider spread, like bids made to the score.
    spread = np.where(rng.random((len(counts), 1)) < 0.1, 2.1, 0.6)
    bids = counts - 1.4 + 2 * against_nil + spread * rng.standard_normal(counts.shape)
    return np.asarray(bids.round().clip(1, TRICKS), np.int64)


def _payoffs(bids: Masks, rng: Generator) -> Floats:
    def uniform(shape: tuple[int, ...] = (*bids.shape, 1)) -> Floats:
        return rng.random(shape)

    bags, deals = _OVERTRICKS[bids], (len(bids), 1)
    bag_cost = np.where(uniform() < 0.85, 14 * uniform() - 1, -1)
    to_penalty = np.where(uniform() < 0.25, 1 + np.floor(5 * uniform()), np.inf)
    points = np.exp(0.6 * rng.standard_normal((*bids.shape, 1))) * _CONTRACTS[bids]
    points -= bag_cost * np.minimum(bags, to_penalty) + 100 * uniform() * (bags >= to_penalty)
    leads = points[:, 0] - points[:, 1, ::-1]
    # Near the end of a match the payoff flattens on both sides of some lead, which tanh imitates.
    near = (bids[:, :1] + rng.integers(-1, 4, deals)).clip(0, TRICKS)
    leads -= np.take_along_axis(leads, near, axis=1) + 20 * rng.standard_normal(deals)
    reach = np.where(uniform(deals) < 0.35, 20 + 80 * uniform(deals), 1000)
    firsts = np.maximum(70, reach) * np.tanh(leads / reach)
    return np.stack([firsts, -firsts[:, ::-1]], axis=1)


def sample_continuations(policy: Singles, counts: Singles, rng: Generator) -> NDArray[np.int8]:
    """The hands that match equity averages over: those of a good player against each style.

    By style, hand and continuation: the player's bid, the opponent's bid, and the player's tricks.
    """
    hands = np.zeros(CONTINUATIONS_SHAPE, np.int8)
    for style, part in ((GREEDY, hands[GREEDY]), (FOR_MATCH, hands[FOR_MATCH, :, ::2])):
        part[:] = _play(part.size // 3, style == GREEDY, policy, counts, rng).reshape(part.shape)
    # Between equals each is followed by its mirror image, so that a level match is exactly even.
    mine, theirs, tricks = np.moveaxis(hands[FOR_MATCH, :, ::2], -1, 0)
    hands[FOR_MATCH, :, 1::2] = np.stack([theirs, mine, TRICKS - tricks], axis=-1)
    return hands


def _play(count: int, against_greed: bool, policy: Singles, counts: Singles, rng: Generator) -> np.ndarray:
    seat, deals = rng.integers(2, size=count), np.arange(count)
    is_player, stocks = seat[:, None] == (0, 1), shuffled(np.zeros(count, np.int64), rng)
    hands = drawn(stocks, by_habit(stocks, np.zeros(is_player.shape, bool), rng), np.ones(count, bool))
    bids = count_hands(hands.inputs()[0], counts)[0] + rng.normal(-_CAUTION, _SPREAD, is_player.shape)
    # A low bid leaves a greedy opponent more bags to collect.
    bids = (bids - _FEEDING * (is_player & against_greed)).round().clip(1, TRICKS).astype(np.int64)
    payoffs = for_points(bids, ~is_player & against_greed)
    firsts = play_best(Deals.alone(hands, bids, np.zeros(count, bool), payoffs), (policy, policy))
    return np.stack(
        [bids[deals, seat], bids[deals, 1 - seat], np.where(seat, TRICKS - firsts, firsts)], axis=1
    )
