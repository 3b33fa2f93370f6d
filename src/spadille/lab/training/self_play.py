"""Whole hands of self-play, under a mix of house rules and scores, played for the chance of the match."""

from typing import Any, NamedTuple

import jax
import numpy as np
import optax
from numpy.random import Generator, default_rng

from spadille.bots.thinking.bid_game import solve
from spadille.bots.thinking.draw import plan_worths
from spadille.bots.thinking.equity import ROUGH, Situation
from spadille.bots.thinking.kernels.position import NO_BID
from spadille.bots.thinking.kinds import count_hands, describe_contracts, kinds_of
from spadille.bots.thinking.weights import Weights, run_net
from spadille.game.cards import Deck
from spadille.game.hand import may_bid_blind
from spadille.game.rules import Rules
from spadille.game.tricks import TRICKS
from spadille.lab.training.drills import GREED
from spadille.lab.training.lines import Deals, play_best
from spadille.lab.training.population import HEAD_TO_HEAD, Mix
from spadille.lab.training.stocks import Flags, Stocks, any_decks, by_habit, draw_by, drawn, shuffled
from spadille.system.arrays import Floats, Masks, Singles

_VARIANTS: dict[str, tuple[Any, ...]] = {
    "target": (200, 500),
    "nil": (50, 200),
    "nil_bags": (False,),
    "bag_limit": (0, 5),
    "break_spades": (False,),
    "see_discard": (False,),
    "min_bid": (4,),
    "ten_for_200": (True,),
    "set_penalty": (False,),
}
_VARIANT_SHARE, _BLIND_SHARE, _RACE_SHARE = 0.1, 0.2, 0.06

_WILD_NILS = 0.08
"""The share of wild bids that are nil."""
_STAKES = 0.5
"""Each hand's payoffs are scaled to this standard deviation, which is about that of a drill."""

_SITUATIONS, _HANDS_IN_EACH = 200, 500


def any_situation(rng: Generator) -> Situation:
    """Of the first seat. The blind choice is left to chance, so that both of its answers are learned."""
    deck = list(Deck)[any_decks(1, rng)[0]]
    if rng.random() < _RACE_SHARE:
        return Situation(Rules.of("honeymoon", deck=deck), 1, (0, 0), (0, 0))
    keys = {
        key: values[rng.integers(len(values))]
        for key, values in _VARIANTS.items()
        if rng.random() < _VARIANT_SHARE
    }
    blind = (0, 0, 6, 7)[rng.integers(4)] if rng.random() < _BLIND_SHARE else None
    rules = Rules.of(keys, deck=deck, blind=blind)
    leader = int(rules.target * rng.random())
    trailer = leader - int(abs(rng.normal(0, 100))) - (0 if blind is None else 100)
    scores = (leader, trailer) if rng.random() < 0.5 else (trailer, leader)
    first_bags, second_bags = rng.integers(max(1, rules.bag_limit), size=2).tolist()
    behind = may_bid_blind(rules, scores) if rng.random() < 0.7 else None
    return Situation(rules, 1, scores, (first_bags, second_bags), (behind == 0, behind == 1))


class Situations(NamedTuple):
    """Situations and their bidding games, a row for each."""

    decks: Masks
    see_discard: Flags
    broken: Flags
    racing: Flags
    blind_nils: Flags
    values: Floats
    first_bids: Floats
    second_bids: Floats
    chances: Floats
    stakes: Floats


class Hands(NamedTuple):
    """Hands that are ready to play, and how they came about."""

    deals: Deals
    at: Masks
    """Each hand's row of the situations."""
    stocks: Stocks
    kept: Flags
    kinds: Masks
    bids: Masks
    """As the bidding game has them."""
    chances: Floats
    """The first seat's chance of the match, by its tricks."""


def new_situations(count: int, weights: Weights, rng: Generator) -> Situations:
    rows = []
    for _ in range(count):
        situation = any_situation(rng)
        rules, game = situation.rules, solve(situation, True, weights, ROUGH)
        blind_nils = [blind and rules.blind == 0 for blind in situation.blind]
        house = list(Deck).index(rules.deck), rules.see_discard, not rules.break_spades, not rules.bidding
        bidding = game.values(), game.first_bids, game.second_bids, game.chances, game.stakes
        rows.append((*house, blind_nils, *bidding))
    return Situations(*map(np.array, zip(*rows, strict=True)))


def deal_hands(
    count: int,
    situations: Situations,
    mix: Mix,
    draws: tuple[Singles, Singles],
    counts: Singles,
    rng: Generator,
) -> Hands:
    """`draws` has the networks of the learner and of the rival."""
    at = rng.integers(len(situations.decks), size=count)
    sees, racing = situations.see_discard[at], situations.racing[at, None]
    stocks, values = shuffled(situations.decks[at], rng), situations.values[at].reshape(2 * count, -1)
    rivals = (rng.random((count, 1)) < mix.rivals) & (rng.integers(2, size=(count, 1)) == (0, 1))
    careless = rng.random(2 * count) < mix.careless
    habit = by_habit(stocks, situations.blind_nils[at], rng).reshape(-1, TRICKS)

    def choose(turn: int, inputs: Singles) -> Flags:
        keeps = habit[:, turn].copy()
        for rival, nets in enumerate(draws):
            these = ~careless & (rivals.ravel() == rival)
            keep, refuse = plan_worths(inputs[these], turn, np.array([values[these]] * 2), nets).max(axis=0).T
            keeps[these] = keep > refuse
        return keeps

    kept = draw_by(stocks, sees, choose)[0]
    hands, wild = drawn(stocks, kept, sees), (rng.random((count, 2)) < mix.wild) & ~racing
    kinds = kinds_of(*count_hands(hands.inputs()[0], counts))
    first = _bid(situations.first_bids[at, kinds[:, 0]], wild[:, 0], rng)
    second = _bid(situations.second_bids[at, first, kinds[:, 1]], wild[:, 1], rng)
    bids, chances = np.stack([first, second], axis=1), situations.chances[at, first, second]
    payoffs = np.stack([chances, -chances[:, ::-1]], axis=1) * _STAKES / situations.stakes[at, None, None]
    payoffs[(rng.random(bids.shape) < mix.greedy) & bids.all(axis=1, keepdims=True) & ~racing] = GREED / 100
    deals = Deals(hands, np.where(racing, NO_BID, bids), situations.broken[at], payoffs, rivals)
    return Hands(deals, at, stocks, kept, kinds, bids, chances)


def _bid(chances: Floats, wild: Flags, rng: Generator) -> Masks:
    """A bid from each row of chances. A wild one is then moved at random."""
    edges = chances.cumsum(axis=1)
    bids = (edges > rng.random((len(edges), 1)) * edges[:, -1:]).argmax(axis=1)
    moved = (bids + rng.normal(0, 3, len(bids))).round().clip(1, TRICKS) * (
        rng.random(len(bids)) > _WILD_NILS
    )
    return np.asarray(np.where(wild, moved, bids).astype(np.int64))


def contract_lesson(hands: Hands, tricks: Masks) -> tuple[Singles, Singles, Singles]:
    """`tricks` has the first seat's, by deal and line."""
    results = np.eye(TRICKS + 1, dtype=np.float32)[tricks].mean(axis=1)
    return *describe_contracts(hands.kinds, hands.bids), results


def contract_loss(net: jax.Array, inputs: jax.Array, bell: jax.Array, tricks: jax.Array) -> jax.Array:
    return optax.softmax_cross_entropy(bell + run_net(net, inputs), tricks).sum()  # type: ignore[no-any-return]


def report(exploiter: Weights, frozen: Weights, seed: int) -> str:
    """How much an exploiter gains on the weights that it was trained against."""
    points = 100 * gains(exploiter, frozen, seed)
    margin = 1.96 * points.std(ddof=1) / len(points) ** 0.5
    gain = f"{points.mean():+.3f} ± {margin:.3f}"
    return f"In one hand, the exploiter gains {gain} percentage points of the match."


def gains(exploiter: Weights, frozen: Weights, seed: int, count: int = _SITUATIONS) -> Floats:
    """In each situation, the mean gain in the chance of the match from one hand, with no search.

    Each hand is played twice against the frozen weights: by the exploiter, and by the frozen weights too.
    """

    def gain(number: int) -> float:
        situations, results = new_situations(1, frozen, default_rng([seed, number])), []
        for player in (exploiter, frozen):
            draws, rng = (player.draw, frozen.draw), default_rng([seed, number, 1])
            hands = deal_hands(_HANDS_IN_EACH, situations, HEAD_TO_HEAD, draws, frozen.counts, rng)
            tricks = play_best(hands.deals, (player.policy, frozen.policy))
            firsts = hands.chances[np.arange(len(tricks)), tricks]
            results.append(np.where(hands.deals.rivals[:, 0], 1 - firsts, firsts).mean())
        return float(results[0] - results[1])

    return np.array([gain(number) for number in range(count)])
