"""Futures: the rest of a draw, the bids and the play, as they may come after a choice."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from spadille.bots.thinking.belief import hand_kinds, payoffs_of, payoffs_of_contracts, worlds_to_come
from spadille.bots.thinking.bid_game import game_of, pick_bids
from spadille.bots.thinking.inputs import OFFER_FEATURES
from spadille.bots.thinking.kernels.futures import describe_offers, tricks_of_deals
from spadille.bots.thinking.kernels.position import NO_BID
from spadille.bots.thinking.kernels.worlds import BOT, HAND, UNSEEN, facts_of
from spadille.bots.thinking.kinds import COUNTS, NILS
from spadille.bots.thinking.weights import Weights
from spadille.game.actions import KEEP
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.solver.masks import bit_layout
from spadille.system.arrays import Floats, Masks, Singles

LIKENESS = np.exp(-0.5 * ((COUNTS[:, None] - COUNTS) / 0.9) ** 2 - 0.5 * ((NILS[:, None] - NILS) / 0.2) ** 2)
"""From 0 to 1, how much a hand of one kind says about another kind."""
_BIDS_TRIED, _TRUST = 4, 20
"""So many of the bidding game's best bids are played out, and its own word counts as so many play-outs."""

Drawing = Callable[[Singles, int], NDArray[np.bool_]]
"""Whether two players keep their offers, by player and future, from the OfferInputs and the cards held."""


class Futures(NamedTuple):
    """Finished draws, a row for each."""

    hands: Masks
    unseen: Masks
    keeps: Masks
    kinds: Masks
    worlds: Masks
    their_keeps: Masks
    heard: Masks
    """Their bid, if they bid first. Else 0."""
    their_kinds: Masks
    luck: Floats
    """From 0 to 1. It picks their bid from those that their kind makes."""

    def rows(self, which: Masks) -> "Futures":
        return Futures._make(column[which] for column in self)


class Endings(NamedTuple):
    """How each future's hand ended."""

    chances: Floats
    their_bids: Masks
    tricks: Masks


def with_bids(
    view: View, drawing: Drawing, count: int, spare: int, rng: Generator, weights: Weights
) -> tuple[Futures, Masks]:
    """`count` futures for one player and then as many for the other, and the seat's bid in each.

    The bids are chosen in `spare` others. In the same futures, they would be the luckiest.
    """
    futures = _drawn(view, drawing, count + spare, rng, weights)
    rows = np.arange(len(futures.hands)).reshape(2, -1)
    bids = _best_bids(view, futures.rows(rows[:, count:].ravel()), weights)
    futures = futures.rows(rows[:, :count].ravel())
    return futures, bids[futures.heard, futures.kinds]


def _drawn(view: View, drawing: Drawing, count: int, rng: Generator, weights: Weights) -> Futures:
    """`count` rows for one player and then as many for the other, who gets the same cards and opponents."""
    layout, theirs = bit_layout(view.rules.deck), view.draws[view.opponent]
    worlds, their_keeps, stock = (
        np.concatenate([part] * 2) for part in worlds_to_come(view, count, rng, weights)
    )
    luck = np.tile(rng.random(count), 2)
    if view.offer:
        stock = np.insert(stock, 0, layout.place[view.offer], axis=1)
    starts = layout.mask_of(view.hand), layout.mask_of(view.unseen), view.draws[view.seat].count(KEEP)
    hands, unseen, keeps = (np.full(2 * count, start, np.int64) for start in starts)
    for turn in range(TRICKS - len(view.hand)):
        offers, seconds = stock[:, 2 * turn].copy(), stock[:, 2 * turn + 1]
        unseen &= ~(1 << offers)
        # Their keeps to come are taken to be evenly spread.
        turns = min(TRICKS, len(theirs) + turn)
        share = (turns - len(theirs)) / max(1, TRICKS - len(theirs))
        seen = (theirs.count(KEEP) * (1 - share) + their_keeps * share).round().astype(np.int64)
        inputs = np.zeros((2 * count, OFFER_FEATURES), np.float32)
        describe_offers(hands, unseen, offers, seen, turns, inputs)
        keep = drawing(inputs.reshape(2, count, -1), len(view.hand) + turn).ravel()
        hands |= 1 << np.where(keep, offers, seconds)
        unseen &= ~((1 << seconds) * (view.rules.see_discard | ~keep))
        keeps += keep
    kinds = hand_kinds(hands, unseen, their_keeps, weights)
    their_kinds = hand_kinds(worlds[:, HAND], worlds[:, UNSEEN], keeps, weights)
    heard = pick_bids(game_of(view, weights).first_bids[their_kinds], luck) * (view.seat != view.first)
    return Futures(hands, unseen, keeps, kinds, worlds, their_keeps, heard, their_kinds, luck)


def _best_bids(view: View, futures: Futures, weights: Weights) -> Masks:
    """By the bid heard and the kind. The bidding game's worths are corrected by playing these futures out."""
    game = game_of(view, weights)
    worths = game.first_worths[None] if view.seat == view.first else game.second_worths
    foreseen = worths[futures.heard, futures.kinds]
    if (width := min(_BIDS_TRIED, int(np.isfinite(foreseen[0]).sum()))) == 1:
        return np.asarray(worths.argmax(axis=-1))
    rows, bids = np.arange(len(foreseen)).repeat(width), (-foreseen).argsort(axis=1)[:, :width].ravel()
    misses = (played(view, futures.rows(rows), bids, weights).chances - foreseen[rows, bids]).reshape(
        -1, width
    )
    gains, tried = np.zeros((2, *foreseen.shape))
    gains[rows, bids], tried[rows, bids] = (misses - misses[:, :1]).ravel(), 1
    heard = np.arange(len(worths))[:, None, None]
    alike = np.exp(-1.5 * (heard - futures.heard) ** 2) * ((heard == 0) == (futures.heard == 0))
    alike = alike * LIKENESS[:, futures.kinds]
    return np.asarray((worths + alike @ gains / (_TRUST + alike @ tried)).argmax(axis=-1))


def played(view: View, futures: Futures, bids: Masks, weights: Weights) -> Endings:
    """Each future is played out by the policy on both sides, after this bid of the seat's."""
    theirs = futures.heard
    if view.rules.bidding and view.seat == view.first:
        theirs = pick_bids(game_of(view, weights).second_bids[bids, futures.their_kinds], futures.luck)
    holdings = futures.hands, futures.unseen, futures.keeps
    return played_deals(view, holdings, bids, futures.worlds, futures.their_keeps, theirs, weights)


def played_deals(
    view: View,
    holdings: Sequence[Masks | int],
    bids: Masks,
    worlds: Masks,
    their_keeps: Masks | int,
    theirs: Masks,
    weights: Weights,
) -> Endings:
    """A deal for each world. `holdings` are the seat's hand, unseen cards and keeps."""
    if view.rules.bidding:
        payoffs, rows = payoffs_of_contracts(view, bids, theirs, weights)
    else:
        bids = theirs = np.full(len(bids), NO_BID)
        payoffs, rows = payoffs_of(view, view.bids, weights), np.zeros_like(bids)
    deals = np.stack(np.broadcast_arrays(*holdings, bids, their_keeps, theirs, rows), axis=1, dtype=np.int64)
    tricks = tricks_of_deals(facts_of(view), deals, worlds, payoffs, weights.aligned_policy)
    return Endings(payoffs[rows + BOT, tricks], theirs, tricks)
