"""Made-up hands to practise on: drawn and bid by common habits, and played for all kinds of stakes."""

import numpy as np
from numpy.random import Generator

from spadille.search.arrays import Floats, Singles
from spadille.search.compiled import kernel
from spadille.search.habits import KEEP_CHANCE, SPREAD, count_tricks, usual_bid, whole_bid
from spadille.search.masks import NO_CARD
from spadille.search.position import ALL_CARDS, NO_BID, Player, Position


@kernel()
def draw(side: int, stock: np.ndarray, for_nil: bool, rng: Generator) -> Player:
    """Thirteen turns on 26 cards."""
    hand = seen = keeps = 0
    for turn in range(13):
        offer, second = stock[2 * turn], stock[2 * turn + 1]
        kept = rng.random() < KEEP_CHANCE[int(for_nil), offer]
        if for_nil and rng.random() < 0.6:
            # A hand fit for nil is too rare to practise on without a peek at the second card.
            kept = KEEP_CHANCE[1, offer] > KEEP_CHANCE[1, second]
        hand |= 1 << (offer if kept else second)
        seen |= 1 << offer | 1 << second
        keeps += kept
    return Player(side, hand, ALL_CARDS & ~seen, 0 if for_nil else NO_BID, 0, keeps)


@kernel()
def shuffled(rng: Generator) -> np.ndarray:
    stock = np.arange(52)
    for place in range(1, 52):
        other = int(rng.random() * (place + 1))
        stock[place], stock[other] = stock[other], stock[place]
    return stock


@kernel()
def with_bid(player: Player, other: Player, counts: Floats, luck: float, pad: Singles) -> Player:
    """The player after a bid that is `luck` standard deviations from the usual one."""
    if player.bid == 0:
        return player
    heard = other.bid if player.side else NO_BID
    count = count_tricks(player, other.keeps, counts, pad)
    # A nil leaves tricks to spare.
    bid = whole_bid((count + 1 if heard == 0 else usual_bid(count, heard)) + SPREAD * luck)
    return Player(player.side, player.hand, player.unseen, bid, 0, player.keeps)


@kernel()
def _contract(bid: int, rng: Generator) -> Floats:
    """What each number of tricks is worth to a bidder, at some score and under some house rules."""
    stake = (10.0 * bid if bid else 100.0) * np.exp(0.6 * rng.standard_normal())
    bag = 14 * rng.random() - 1 if rng.random() < 0.85 else -1.0
    fatal = 1 + int(5 * rng.random()) if rng.random() < 0.25 else 99
    penalty = 100 * rng.random()
    worth = np.empty(14)
    for tricks in range(14):
        bags = max(0, tricks - bid)
        made = tricks >= bid if bid else tricks == 0
        worth[tricks] = (stake if made else -stake) - bag * min(bags, fatal) - penalty * (bags >= fatal)
    return worth


@kernel()
def practice_deal(counts: Floats, payoffs: Floats, pad: Singles, rng: Generator) -> Position:
    """A position before the first lead. Each side's payoffs, by its own tricks, go in `payoffs`."""
    stock, kind = shuffled(rng), rng.random()
    first = draw(0, stock[:26], 0.92 < kind < 0.96, rng)
    second = draw(1, stock[26:], kind > 0.96, rng)
    if kind < 0.08:
        for tricks in range(14):
            payoffs[0, tricks] = payoffs[1, tricks] = 200.0 * (tricks >= 7)
        return Position(first, second, NO_CARD, True)
    # Bids lean low, as good ones do, and now and then are wild, as the score sometimes demands.
    wildness = 3.0 if rng.random() < 0.1 else 1.0
    first = with_bid(first, second, counts, wildness * rng.standard_normal() - 0.3, pad)
    second = with_bid(second, first, counts, wildness * rng.standard_normal() - 0.3, pad)
    firsts, seconds = _contract(first.bid, rng), _contract(second.bid, rng)
    # Near the end of a match, the first few points either side of some line are all that count.
    near = min(13, max(0, first.bid + int(5 * rng.random()) - 1))
    line = firsts[near] - seconds[13 - near] + 20 * rng.standard_normal()
    reach = 20 + 80 * rng.random() if rng.random() < 0.35 else 1000.0
    for tricks in range(14):
        lead = firsts[tricks] - seconds[13 - tricks] - line
        payoffs[0, tricks] = max(70.0, reach) * np.tanh(lead / reach)
        payoffs[1, 13 - tricks] = -payoffs[0, tricks]
    greedy = int(rng.random() * 3) if min(first.bid, second.bid) else 2
    if greedy < 2:
        for tricks in range(14):
            payoffs[greedy, tricks] = 25.0 * tricks
    return Position(first, second, NO_CARD, rng.random() < 0.1)
