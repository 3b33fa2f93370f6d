"""The continuations that match equity averages over: hands of a good player against each style."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from spadille.bots.thinking.inputs import CONTINUATIONS_SHAPE, FOR_MATCH, GREEDY
from spadille.bots.thinking.kinds import count_hands
from spadille.game.tricks import TRICKS
from spadille.lab.training.drills import for_points
from spadille.lab.training.lines import Deals, play_best
from spadille.lab.training.stocks import by_habit, drawn, shuffled
from spadille.system.arrays import Singles

_CAUTION, _SPREAD, _FEEDING = 0.8, 0.28, 0.7
"""In tricks: how far under the count a bid is, how it varies, and how much lower it is against greed."""


def sample_continuations(policy: Singles, counts: Singles, rng: Generator) -> NDArray[np.int8]:
    """By style, hand and continuation: the player's bid, the opponent's bid, and the player's tricks."""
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
