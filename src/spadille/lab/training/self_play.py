"""Whole hands of self-play, drawn, bid and played for the chance of the match by a mix of players."""

from typing import NamedTuple

import jax
import numpy as np
import optax
from numpy.random import Generator

from spadille.bots.thinking.bid_game import solve
from spadille.bots.thinking.draw import plan_worths
from spadille.bots.thinking.equity import ROUGH, Method, compiled_chances
from spadille.bots.thinking.kernels.position import NO_BID
from spadille.bots.thinking.kinds import count_hands, describe_contracts, kinds_of
from spadille.bots.thinking.small_net import run_net
from spadille.bots.thinking.weights import Weights
from spadille.game.cards import Deck
from spadille.game.tricks import TRICKS
from spadille.lab.training.drills import GREED
from spadille.lab.training.lines import Deals
from spadille.lab.training.population import Mix
from spadille.lab.training.situations import any_situation
from spadille.lab.training.stocks import Flags, Stocks, by_habit, draw_by, drawn, shuffled
from spadille.system.arrays import Floats, Masks, Singles

_WILD_NILS = 0.08
"""The share of wild bids that are nil."""
_STAKES = 0.5
"""Each hand's payoffs are scaled to this standard deviation, which is about that of a drill."""


class Tables(NamedTuple):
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
    """Each hand's row of the tables."""
    stocks: Stocks
    kept: Flags
    kinds: Masks
    bids: Masks
    """As the bidding game has them."""
    chances: Floats
    """The first seat's chance of the match, by its tricks."""


def set_tables(count: int, weights: Weights, rng: Generator) -> Tables:
    rows = []
    for _ in range(count):
        situation = any_situation(rng)
        rules, game = situation.rules, solve(situation, True, weights, Method(compiled_chances, ROUGH.size))
        blind_nils = [blind and rules.blind == 0 for blind in situation.blind]
        house = list(Deck).index(rules.deck), rules.see_discard, not rules.break_spades, not rules.bidding
        bidding = game.values(), game.first_bids, game.second_bids, game.chances, game.stakes
        rows.append((*house, blind_nils, *bidding))
    return Tables(*map(np.array, zip(*rows, strict=True)))


def deal_hands(
    count: int, tables: Tables, mix: Mix, draws: tuple[Singles, Singles], counts: Singles, rng: Generator
) -> Hands:
    """`draws` has the networks of the learner and of the rival."""
    at = rng.integers(len(tables.decks), size=count)
    sees, racing = tables.see_discard[at], tables.racing[at, None]
    stocks, values = shuffled(tables.decks[at], rng), tables.values[at].reshape(2 * count, -1)
    rivals = (rng.random((count, 1)) < mix.rivals) & (rng.integers(2, size=(count, 1)) == (0, 1))
    careless = rng.random(2 * count) < mix.careless
    habit = by_habit(stocks, tables.blind_nils[at], rng).reshape(-1, TRICKS)

    def choose(turn: int, inputs: Singles) -> Flags:
        keeps = habit[:, turn].copy()
        for rival, nets in enumerate(draws):
            these = ~careless & (rivals.ravel() == rival)
            keep, refuse = plan_worths(inputs[these], turn, values[these], nets).max(axis=0).T
            keeps[these] = keep > refuse
        return keeps

    kept = draw_by(stocks, sees, choose)[0]
    hands, wild = drawn(stocks, kept, sees), (rng.random((count, 2)) < mix.wild) & ~racing
    kinds = kinds_of(*count_hands(hands.inputs()[0], counts))
    first = _bid(tables.first_bids[at, kinds[:, 0]], wild[:, 0], rng)
    second = _bid(tables.second_bids[at, first, kinds[:, 1]], wild[:, 1], rng)
    bids, chances = np.stack([first, second], axis=1), tables.chances[at, first, second]
    payoffs = np.stack([chances, -chances[:, ::-1]], axis=1) * _STAKES / tables.stakes[at, None, None]
    payoffs[(rng.random(bids.shape) < mix.greedy) & bids.all(axis=1, keepdims=True) & ~racing] = GREED / 100
    deals = Deals(hands, np.where(racing, NO_BID, bids), tables.broken[at], payoffs, rivals)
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
