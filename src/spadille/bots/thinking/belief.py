"""What the opponent may hold, given everything in a view."""

from functools import lru_cache
from itertools import product
from math import comb, factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.bid_game import their_bid_chances
from spadille.bots.thinking.equity import Situation, chances_and_aims
from spadille.bots.thinking.inputs import FOR_MATCH, FOR_NIL, FOR_TRICKS, GREEDY
from spadille.bots.thinking.kernels.features import describe_hands
from spadille.bots.thinking.kernels.position import NO_BID
from spadille.bots.thinking.kernels.sampling import sample_draws
from spadille.bots.thinking.kernels.worlds import (
    BOT,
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
from spadille.game.actions import KEEP
from spadille.game.fields import Pair, by_seat
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.solver.masks import PLACES, SUIT_PLACES, bit_layout
from spadille.system.arrays import Floats, Masks

_RANDOM_DRAW = 0.01
"""The share of opponents who keep and refuse at random."""
_NIL_DRAW = 0.04
"""The share of the others who draw for a nil. They keep far more cards, which gives them away."""
_CAREFUL, _CAREFULLY = 0.85, 2
"""The share of draws for tricks with few slips, and their place among the ways to draw."""
_SKILL = 0.6
"""What each trick adds to the log odds of a hand, in a careful draw by a player who is not greedy.

Such a player keeps cards that go together, which the chances of single cards leave out.
"""
_SIDE_TRICKS = np.interp(np.arange(SUIT_PLACES), (6, 9, 12), (0, 0.15, 0.9))
_CARD_TRICKS = np.r_[np.linspace(0.6, 1.4, SUIT_PLACES), np.tile(_SIDE_TRICKS, 3)]
"""By place, about what a card adds to a count."""
_USUAL_KEEPS = 0.42
_FALSE_BID = 0.03
"""The share of bids that say nothing of the hand."""
_RANDOM_NIL, _RANDOM_NIL_BEHIND, _FAR_BEHIND = 0.2, 0.9, 300
"""The share of nils that are bid on an ordinary hand: when level or ahead, and when this far behind."""


def payoffs_of(view: View, bids: Pair[int | None], weights: Weights) -> Floats:
    """A row for each style of opponent, then the bot's."""
    return _payoffs(Situation.so_far(view), by_seat(view.seat, *bids), weights).copy()


def payoffs_of_contracts(view: View, bids: Masks, theirs: Masks, weights: Weights) -> tuple[Floats, Masks]:
    """The rows of `payoffs_of` for many pairs of bids, and where those of each pair start."""
    contracts, which = np.unique(bids * (TRICKS + 1) + theirs, return_inverse=True)
    situation = Situation.so_far(view)
    payoffs = [_payoffs(situation, divmod(one, TRICKS + 1), weights) for one in contracts.tolist()]
    return np.concatenate(payoffs), which * (BOT + 1)


@lru_cache(maxsize=2048)
def _payoffs(situation: Situation, bids: Pair[int | None], weights: Weights) -> Floats:
    chances, aims = chances_and_aims(situation, bids, weights)
    for_match = 1 - chances[::-1]
    # When a nil is bid, even a greedy opponent plays for the match.
    return np.array([for_match, for_match if 0 in bids else np.arange(TRICKS + 1.0), aims])


def likely_worlds(view: View, count: int, rng: Generator, weights: Weights) -> Masks:
    """Worlds drawn by their chance, in no order. The draw must be over."""
    facts = facts_of(view)
    judged = 2 * count if played_mask(view, view.opponent) else count
    draws = _draws(view, 2 * judged, rng, weights)
    fits = draws.odds
    # A blind bid says nothing of the hand.
    if facts.their_bid != NO_BID and view.blind != view.opponent:
        by_bid = (1 - _FALSE_BID) * their_bid_chances(view, weights)[draws.kinds] + _FALSE_BID / (TRICKS + 1)
        random_nil = _random_nil_share(view)
        fits = fits * ((1 - random_nil) * by_bid + random_nil)
    worlds = _resample(draws.worlds, fits, judged, rng)
    worlds[:, STYLE] = _styles(view, judged, rng, weights)
    if judged == count:
        return worlds
    # Late in a hand few worlds are left, and each is drawn many times.
    worlds = worlds[np.lexsort(worlds.T)]
    new = np.r_[True, (worlds[1:] != worlds[:-1]).any(axis=1)]
    fits = card_likelihoods(
        facts, worlds[new], plays_of(view), payoffs_of(view, view.bids, weights), weights.aligned_policy
    )
    return _resample(worlds, fits[new.cumsum() - 1], count, rng)


def worlds_to_come(view: View, count: int, rng: Generator, weights: Weights) -> tuple[Masks, Masks, Masks]:
    """During the draw: worlds at its end, their keeps in each, and the cards that are left for the seat."""
    draws = _draws(view, count + count // 2, rng, weights)
    rows = _resample(np.arange(len(draws.odds)), draws.odds, count, rng)
    worlds = draws.worlds[rows]
    worlds[:, STYLE] = _styles(view, count, rng, weights)
    return worlds, draws.keeps[rows], draws.stock[rows]


def _styles(view: View, count: int, rng: Generator, weights: Weights) -> Masks:
    return np.where(rng.random(count) < Situation.of(view).greed(weights), GREEDY, FOR_MATCH)


def their_kinds(facts: Facts, worlds: Masks, weights: Weights) -> Masks:
    """The kind of hand that the opponent would see in each world."""
    return hand_kinds(
        worlds[:, HAND], worlds[:, UNSEEN], np.full(len(worlds), facts.me.keeps, np.int64), weights
    )


def hand_kinds(hands: Masks, unseen: Masks, others_keeps: Masks, weights: Weights) -> Masks:
    return kinds_of(*_counted(hands, unseen, others_keeps, weights))


def _counted(hands: Masks, unseen: Masks, others_keeps: Masks, weights: Weights) -> tuple[Floats, Floats]:
    inputs, _ = describe_hands(hands.copy(), unseen.copy(), others_keeps)
    return count_hands(inputs, weights.counts)


def _random_nil_share(view: View) -> float:
    """The chance that the opponent has bid nil after an ordinary draw, without regard to the hand."""
    if view.bids[view.opponent] != 0:
        return 0.0
    if view.blind == view.opponent:
        # They knew of the nil all through the draw.
        return _RANDOM_DRAW
    behind = view.scores[view.seat] - view.scores[view.opponent]
    return float(np.interp(behind, (0, _FAR_BEHIND), (_RANDOM_NIL, _RANDOM_NIL_BEHIND)))


def _ways_to_draw(view: View, weights: Weights) -> list[tuple[float, Floats]]:
    """By each plan, carefully and at random: the share of opponents, and their chance of each keep."""
    if view.bids[view.opponent] == 0:
        for_nil = 1 - _random_nil_share(view)
    else:
        for_nil = _NIL_DRAW * bool(view.rules.bidding and view.rules.nil and view.blind != view.opponent)
    by_plan, planned = weights.keep_chances(view.rules.deck), 1 - _RANDOM_DRAW
    loose, for_tricks = by_plan[FOR_TRICKS], planned * (1 - for_nil)
    # A careful player's odds of a keep are those of self-play, squared.
    return [
        (for_tricks * (1 - _CAREFUL), loose),
        (planned * for_nil, by_plan[FOR_NIL]),
        (for_tricks * _CAREFUL, loose**2 / (loose**2 + (1 - loose) ** 2)),
        (_RANDOM_DRAW, np.full(PLACES, 0.5)),
    ]


class _Deals:
    """Their whole draws that fit the cards seen, the voids shown, and their keeps and refusals so far."""

    def __init__(self, view: View, weights: Weights) -> None:
        layout, choices = bit_layout(view.rules.deck), view.draws[view.opponent]
        self._held = played_mask(view, view.opponent)
        self._lacked = layout.mask_of(set(view.unseen).difference(view.outstanding))
        self.unseen = layout.mask_of(view.unseen) | self._held
        self.cards = np.array([place for place in range(PLACES) if self.unseen >> place & 1], np.int64)
        shares, self._keep_chances = zip(*_ways_to_draw(view, weights), strict=True)
        kept, to_come = choices.count(KEEP), TRICKS - len(choices)
        self.odds = np.zeros((len(shares), TRICKS + 1))
        """By the way that they draw, and their keeps in all."""
        for way, keeps in product(np.flatnonzero(shares).tolist(), range(kept, kept + to_come + 1)):
            # A deal's weight does not count the orders in which its cards, and the choices to come, can fall.
            places = keeps, TRICKS - keeps, TRICKS - keeps, len(self.cards) - 2 * TRICKS + keeps
            orders = prod(map(factorial, places)) * comb(to_come, keeps - kept)
            self.odds[way, keeps] = shares[way] * self.deal(way, keeps, np.zeros((0, 0)))[0] * orders
        # A coin seldom keeps none or all. This makes every number of keeps as likely as the next.
        self.odds[-1] *= [2**TRICKS / (TRICKS + 1) / comb(TRICKS, keeps) for keeps in range(TRICKS + 1)]

    def deal(self, way: int, keeps: int, uniforms: Floats) -> tuple[float, Masks]:
        """The weight of all such draws, and a hand and its refused offers for each row of `uniforms`."""
        out, chances = np.zeros((len(uniforms), 2), np.int64), self._keep_chances[way]
        return sample_draws(self.cards, self._held, self._lacked, keeps, chances, uniforms, out), out


def chance_of_nil_draw(view: View, weights: Weights) -> float:
    """That the opponent draws for a nil, going by their keeps."""
    choices, place = view.draws[view.opponent], bit_layout(view.rules.deck).place
    kept, cards, odds = choices.count(KEEP), [place[card] for card in view.unseen], []
    for share, chances in _ways_to_draw(view, weights):
        keep = chances[cards].mean()
        odds.append(share * keep**kept * (1 - keep) ** (len(choices) - kept))
    return float(odds[FOR_NIL] / sum(odds))


class _Draws(NamedTuple):
    worlds: Masks
    keeps: Masks
    stock: Masks
    """The cards that they did not touch, in a random order."""
    kinds: Masks
    odds: Floats
    """How much each row counts."""


def _draws(view: View, count: int, rng: Generator, weights: Weights) -> _Draws:
    deals, draws = _Deals(view, weights), np.zeros((count, 2), np.int64)
    cases, cards = _resample(np.arange(deals.odds.size), deals.odds.ravel(), count, rng), deals.cards
    uniforms = rng.random((count, len(cards)))
    for case in set(cases.tolist()):
        way, keeps = divmod(case, TRICKS + 1)
        draws[cases == case] = deals.deal(way, keeps, uniforms[cases == case])[1]
    hands, refused = draws.T
    seen, stock = hands | refused, np.zeros((count, 0), np.int64)
    if len(cards) > 2 * TRICKS:
        order = (rng.random((count, len(cards))) + (seen[:, None] >> cards & 1)).argsort(axis=1)
        stock = cards[order[:, : len(cards) - 2 * TRICKS]]
    if view.rules.see_discard:
        seen = deals.unseen - (1 << stock).sum(axis=1)
    worlds = np.stack(
        [hands, bit_layout(view.rules.deck).all_cards & ~seen, np.zeros(count, np.int64)], axis=1
    )
    mine = view.draws[view.seat]
    my_keeps = mine.count(KEEP) + round(_USUAL_KEEPS * (TRICKS - len(mine)))
    counts, nils = _counted(hands, worlds[:, UNSEEN], np.full(count, my_keeps, np.int64), weights)
    skill = _SKILL * (1 - Situation.of(view).greed(weights)) * (cases // (TRICKS + 1) == _CAREFULLY)
    odds = np.exp(skill * _beyond_luck(counts, _CARD_TRICKS[stock].sum(axis=1)))
    # That changes which hands they hold, and not how often they draw in each way.
    odds *= np.bincount(cases)[cases] / np.bincount(cases, odds)[cases]
    return _Draws(worlds, cases % (TRICKS + 1), stock, kinds_of(counts, nils), odds)


def _beyond_luck(counts: Floats, missed: Floats) -> Floats:
    """What is left of their counts once the cards that never came to them are allowed for."""
    missed = missed - missed.mean()
    return np.asarray(counts - missed * (counts * missed).sum() / (1e-9 + (missed**2).sum()))


def _resample(worlds: Masks, fits: Floats, count: int, rng: Generator) -> Masks:
    """Systematic resampling, which repeats worlds less than independent draws would."""
    edges = fits.cumsum()
    chosen = edges[:-1].searchsorted((np.arange(count) + rng.random()) * edges[-1] / count)
    return worlds.take(rng.permutation(chosen), axis=0)
