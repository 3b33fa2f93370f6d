"""What the opponent may hold, given everything in a view."""

from math import comb

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.bid_game import their_bid_chances
from spadille.bots.thinking.equity import Situation, aims_by_tricks, chances_by_tricks
from spadille.bots.thinking.inputs import FOR_MATCH, FOR_NIL, FOR_TRICKS, GREEDY
from spadille.bots.thinking.kernels.features import describe_hands
from spadille.bots.thinking.kernels.position import NO_BID
from spadille.bots.thinking.kernels.sampling import sample_draws
from spadille.bots.thinking.kernels.worlds import (
    HAND,
    STYLE,
    UNSEEN,
    Facts,
    card_likelihoods,
    facts_of,
    played_mask,
    plays_of,
)
from spadille.bots.thinking.kinds import count_hands, kinds_of
from spadille.bots.thinking.weights import Weights
from spadille.game.fields import Pair
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.solver.masks import PLACES, bit_layout
from spadille.system.arrays import Floats, Masks

_RANDOM_DRAW = 0.01
"""The share of opponents who keep and refuse at random."""
_FALSE_BID = 0.03
"""The share of bids that say nothing of the hand."""
_RANDOM_NIL, _RANDOM_NIL_BEHIND, _FAR_BEHIND = 0.2, 0.9, 300
"""The share of nils that are bid on an ordinary hand: when level or ahead, and when this far behind."""


def payoffs_of(view: View, bids: Pair[int | None], weights: Weights) -> Floats:
    """A row for each style of opponent, then the bot's."""
    for_match = 1 - chances_by_tricks(view, bids, weights)[::-1]
    # When a nil is bid, even a greedy opponent plays for the match.
    greedy = for_match if 0 in bids else np.arange(TRICKS + 1.0)
    return np.array([for_match, greedy, aims_by_tricks(view, bids, weights)])


def likely_worlds(view: View, count: int, rng: Generator, weights: Weights) -> Masks:
    """Worlds drawn by their chance, in no order. The draw must be over."""
    facts = facts_of(view)
    judged = 2 * count if played_mask(view, view.opponent) else count
    # A blind bid says nothing of the hand.
    if facts.their_bid == NO_BID or view.blind == view.opponent:
        worlds = _draws(view, facts, judged, rng, weights)
    else:
        worlds = _draws(view, facts, 2 * judged, rng, weights)
        fits = their_bid_chances(view, weights)[their_kinds(facts, worlds, weights)]
        fits = (1 - _FALSE_BID) * fits + _FALSE_BID / (TRICKS + 1)
        random_nil = _random_nil_share(view)
        worlds = _resample(worlds, (1 - random_nil) * fits + random_nil, judged, rng)
    worlds[:, STYLE] = np.where(rng.random(judged) < Situation.of(view).greed(weights), GREEDY, FOR_MATCH)
    if judged == count:
        return worlds
    # Late in a hand few worlds are left, and each is drawn many times.
    distinct, rows = np.unique(worlds, axis=0, return_inverse=True)
    fits = card_likelihoods(
        facts, distinct, plays_of(view), payoffs_of(view, view.bids, weights), weights.aligned_policy
    )
    return _resample(worlds, fits[rows.ravel()], count, rng)


def their_kinds(facts: Facts, worlds: Masks, weights: Weights) -> Masks:
    """The kind of hand that the opponent would see in each world."""
    hands, unseen = worlds[:, HAND].copy(), worlds[:, UNSEEN].copy()
    inputs, _ = describe_hands(hands, unseen, np.full(len(worlds), facts.me.keeps, np.int64))
    return kinds_of(*count_hands(inputs, weights.counts))


def _random_nil_share(view: View) -> float:
    """The chance that the opponent has bid nil after an ordinary draw, without regard to the hand."""
    if view.bids[view.opponent] != 0:
        return 0.0
    if view.blind == view.opponent:
        # They knew of the nil all through the draw.
        return _RANDOM_DRAW
    behind = view.scores[view.seat] - view.scores[view.opponent]
    return float(np.interp(behind, (0, _FAR_BEHIND), (_RANDOM_NIL, _RANDOM_NIL_BEHIND)))


def _draws(view: View, facts: Facts, count: int, rng: Generator, weights: Weights) -> Masks:
    """Worlds that fit the cards seen, the voids shown, and the opponent's keeps and refusals."""
    unseen, held = facts.me.unseen, played_mask(view, view.opponent)
    cards = np.array([place for place in range(PLACES) if unseen >> place & 1])
    deck = view.rules.deck
    lacked = bit_layout(deck).mask_of(set(view.unseen).difference(view.outstanding))

    def deal(keep_chance: Floats, deals: int) -> tuple[float, Masks]:
        out = np.zeros((deals, 2), np.int64)
        uniforms = rng.random((deals, len(cards)))
        return sample_draws(cards, held, lacked, facts.their_keeps, keep_chance, uniforms, out), out

    coin, by_plan = np.full(PLACES, 0.5), weights.keep_chances(deck)
    by_prior, draws = deal(by_plan[FOR_NIL if facts.their_bid == 0 else FOR_TRICKS], count)
    if random_nil := _random_nil_share(view):
        for_tricks, ordinary = deal(by_plan[FOR_TRICKS], count)
        by_prior = (1 - random_nil) * by_prior + random_nil * for_tricks
        draws = np.where(rng.random((count, 1)) < random_nil * for_tricks / by_prior, ordinary, draws)
    # A coin seldom keeps none or all. The factors make every number of keeps as likely as the next.
    at_random = _RANDOM_DRAW * deal(coin, 0)[0] * 2**TRICKS / (TRICKS + 1) / comb(TRICKS, facts.their_keeps)
    if random_draws := rng.binomial(count, at_random / (at_random + (1 - _RANDOM_DRAW) * by_prior)):
        draws[rng.choice(count, random_draws, replace=False)] = deal(coin, random_draws)[1]
    hands, refused = draws.T
    saw_all_the_rest = view.rules.see_discard and len(cards) == 2 * TRICKS
    seen = np.full(count, unseen) if saw_all_the_rest else hands | refused
    return np.stack([hands, bit_layout(deck).all_cards & ~seen, np.zeros(count, np.int64)], axis=1)


def _resample(worlds: Masks, fits: Floats, count: int, rng: Generator) -> Masks:
    """Systematic resampling, which repeats worlds less than independent draws would."""
    edges = fits.cumsum()
    chosen = edges[:-1].searchsorted((np.arange(count) + rng.random()) * edges[-1] / count)
    return worlds.take(rng.permutation(chosen), axis=0)
