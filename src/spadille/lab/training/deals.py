"""Training deals: drawn and bid as players in general do, and played for random payoffs."""

import numpy as np
from numpy.random import Generator

from spadille.bots.bot import bid_range
from spadille.bots.thinking.kernels.position import NO_BID, PlayerState, Position
from spadille.bots.thinking.kernels.priors import KEEP_CHANCE, SPREAD, count_tricks, usual_bid, whole_bid
from spadille.bots.thinking.scores import score_table
from spadille.game.hand import RACE
from spadille.game.rules import Rules
from spadille.game.tricks import TRICKS
from spadille.solver.masks import ALL_CARDS, NO_CARD, PLACE
from spadille.system.arrays import Floats, Singles
from spadille.system.compiled import kernel

_RULES = Rules.of("duel")
CONTRACTS = score_table(_RULES, lambda hand: hand.contract)
OVERTRICKS = score_table(_RULES, lambda hand: hand.overtricks)
BID_RANGE = bid_range(_RULES)
_DECK = np.array(list(PLACE.values()))


@kernel()
def draw(side: int, stock: np.ndarray, for_nil: bool, rng: Generator) -> PlayerState:
    """One player's draw, from the top of `stock`."""
    hand = seen = keeps = 0
    for turn in range(TRICKS):
        offer, second = stock[2 * turn], stock[2 * turn + 1]
        kept = rng.random() < KEEP_CHANCE[int(for_nil), offer]
        if for_nil and rng.random() < 0.6:
            # Looking at the second card makes hands that are fit for nil common enough to train on.
            kept = KEEP_CHANCE[1, offer] > KEEP_CHANCE[1, second]
        hand |= 1 << (offer if kept else second)
        seen |= 1 << offer | 1 << second
        keeps += kept
    return PlayerState(side, hand, ALL_CARDS & ~seen, 0 if for_nil else NO_BID, 0, keeps)


@kernel()
def shuffled(rng: Generator) -> np.ndarray:
    stock = _DECK.copy()
    for place in range(1, len(stock)):
        other = int(rng.random() * (place + 1))
        stock[place], stock[other] = stock[other], stock[place]
    return stock


@kernel()
def with_bid(
    player: PlayerState, other: PlayerState, counts: Floats, deviations: float, scratch: Singles
) -> PlayerState:
    """The player after a bid that is `deviations` standard deviations from the usual one."""
    if player.bid == 0:
        return player
    heard = other.bid if player.side else NO_BID
    count = count_tricks(player, other.keeps, counts, scratch)
    # A nil leaves tricks to spare.
    bid = whole_bid((count + 1 if heard == 0 else usual_bid(count, heard)) + SPREAD * deviations, BID_RANGE)
    return PlayerState(player.side, player.hand, player.unseen, bid, 0, player.keeps)


@kernel()
def _contract(bid: int, rng: Generator) -> Floats:
    """A bidder's payoff by tricks. Random stakes and bag costs stand for all scores and house rules."""
    scale = np.exp(0.6 * rng.standard_normal())
    bag = 14 * rng.random() - 1 if rng.random() < 0.85 else -1.0
    bags_to_penalty = 1 + int(5 * rng.random()) if rng.random() < 0.25 else 99
    penalty = 100 * rng.random()
    worth = np.empty(TRICKS + 1)
    for tricks in range(TRICKS + 1):
        bags = OVERTRICKS[bid, tricks]
        worth[tricks] = (
            scale * CONTRACTS[bid, tricks]
            - bag * min(bags, bags_to_penalty)
            - penalty * (bags >= bags_to_penalty)
        )
    return worth


@kernel()
def practice_deal(counts: Floats, payoffs: Floats, scratch: Singles, rng: Generator) -> Position:
    """A position before the first lead. Each side's payoffs, by its own tricks, go in `payoffs`."""
    stock, kind = shuffled(rng), rng.random()
    first = draw(0, stock, 0.92 < kind < 0.96, rng)
    second = draw(1, stock[2 * TRICKS :], kind > 0.96, rng)
    if kind < 0.08:
        for tricks in range(TRICKS + 1):
            payoffs[0, tricks] = payoffs[1, tricks] = 200.0 * (tricks >= RACE)
        return Position(first, second, NO_CARD, True)
    # Bids lean low, as good ones do. One deal in ten has a wider spread, like bids made to the score.
    spread = 3.0 if rng.random() < 0.1 else 1.0
    first = with_bid(first, second, counts, spread * rng.standard_normal() - 0.3, scratch)
    second = with_bid(second, first, counts, spread * rng.standard_normal() - 0.3, scratch)
    firsts, seconds = _contract(first.bid, rng), _contract(second.bid, rng)
    # Near the end of a match the payoff flattens on both sides of some lead, which tanh imitates.
    near = min(TRICKS, max(0, first.bid + int(5 * rng.random()) - 1))
    line = firsts[near] - seconds[TRICKS - near] + 20 * rng.standard_normal()
    reach = 20 + 80 * rng.random() if rng.random() < 0.35 else 1000.0
    for tricks in range(TRICKS + 1):
        lead = firsts[tricks] - seconds[TRICKS - tricks] - line
        payoffs[0, tricks] = max(70.0, reach) * np.tanh(lead / reach)
        payoffs[1, TRICKS - tricks] = -payoffs[0, tricks]
    greedy = int(rng.random() * 3) if min(first.bid, second.bid) else 2
    if greedy < 2:
        for tricks in range(TRICKS + 1):
            payoffs[greedy, tricks] = 25.0 * tricks
    return Position(first, second, NO_CARD, rng.random() < 0.1)
