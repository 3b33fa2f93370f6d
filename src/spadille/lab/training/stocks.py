"""Many draws at once. An array's first axis is the deal, and its second the seat. Seat 0 is first."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from spadille.bots.thinking.inputs import FOR_TRICKS, OFFER_FEATURES
from spadille.bots.thinking.kernels.features import describe_hands
from spadille.bots.thinking.kernels.futures import describe_offers
from spadille.game.cards import Deck
from spadille.game.tricks import TRICKS
from spadille.solver.masks import bit_layout, by_place
from spadille.system.arrays import Floats, Masks, Singles

Flags = NDArray[np.bool_]

DECK_SHARES = (0.61, 0.13, 0.13, 0.13)
_PLACES = np.array([list(bit_layout(deck).place.values()) for deck in Deck])

HABITS = np.array(
    [
        by_place(
            [0.93, 0.93, 0.94, 0.94, 0.95, 0.95, 0.96, 0.97, 0.98, 0.98, 0.99, 0.99, 0.99],
            [0.02, 0.02, 0.02, 0.02, 0.02, 0.02, 0.02, 0.03, 0.05, 0.12, 0.6, 0.94, 0.98],
        ),
        by_place(
            [0.8, 0.7, 0.5, 0.3, 0.15, 0.1, 0.05, 0.05, 0.05, 0.05, 0.05, 0.05, 0.05],
            [0.95, 0.95, 0.95, 0.95, 0.9, 0.85, 0.75, 0.6, 0.4, 0.25, 0.15, 0.1, 0.1],
        ),
    ]
)
"""A careless player's chance of keeping each card, when drawing for tricks and for nil."""


class Stocks(NamedTuple):
    """By deal, seat and turn."""

    offers: Masks
    seconds: Masks


class Drawn(NamedTuple):
    hands: Masks
    unseen: Masks
    keeps: Masks

    def inputs(self) -> tuple[Singles, Floats]:
        """Each hand's inputs for counting, and its rough count."""
        inputs, rough = describe_hands(self.hands.ravel(), self.unseen.ravel(), self.keeps[:, ::-1].ravel())
        return inputs.reshape(*self.hands.shape, -1), rough.reshape(self.hands.shape)


def shuffled(decks: Masks, rng: Generator) -> Stocks:
    """`decks` holds each deal's deck, by its number in `Deck`."""
    offers, seconds = rng.permuted(_PLACES[decks], axis=1).reshape(-1, 2, 2, TRICKS).swapaxes(0, 1)
    return Stocks(offers, seconds)


def any_decks(count: int, rng: Generator) -> Masks:
    return rng.choice(len(DECK_SHARES), count, p=DECK_SHARES)


def by_habit(stocks: Stocks, for_nil: Flags, rng: Generator) -> Flags:
    """A careless player's keeps. `for_nil` is by deal and seat."""
    return np.asarray(rng.random(stocks.offers.shape) < HABITS[for_nil[..., None].astype(int), stocks.offers])


def usual_keeps(stocks: Stocks) -> Flags:
    """What each seat would see the other keep, if the other drew for tricks."""
    return np.asarray(HABITS[FOR_TRICKS, stocks.offers[:, ::-1]] > 0.5)


def draw_by(
    stocks: Stocks, see_discard: Flags, choose: Callable[[int, Singles], Flags]
) -> tuple[Flags, Singles]:
    """The keeps and the OfferInputs, by deal, seat and turn. `choose(turn, inputs)` gets a row a hand."""
    offers, seconds = (cards.reshape(-1, TRICKS) for cards in stocks)
    theirs, sees = usual_keeps(stocks).reshape(-1, TRICKS), see_discard.repeat(2)
    hands, unseen = (
        np.zeros(len(offers), np.int64),
        ((1 << offers) + (1 << seconds)).reshape(-1, 2 * TRICKS).sum(axis=1).repeat(2),
    )
    kept, inputs = np.zeros(offers.shape, bool), np.zeros((TRICKS, len(offers), OFFER_FEATURES), np.float32)
    for turn in range(TRICKS):
        offer, second = 1 << offers[:, turn], 1 << seconds[:, turn]
        unseen ^= offer
        describe_offers(
            hands, unseen, offers[:, turn].copy(), theirs[:, :turn].sum(axis=1), turn, inputs[turn]
        )
        keep = kept[:, turn] = choose(turn, inputs[turn])
        hands |= np.where(keep, offer, second)
        unseen ^= second * (sees | ~keep)
    return kept.reshape(stocks.offers.shape), inputs.swapaxes(0, 1).reshape(*stocks.offers.shape, -1)


def drawn(stocks: Stocks, kept: Flags, see_discard: Flags) -> Drawn:
    """The hands after these choices. `see_discard` is by deal."""
    offers, seconds = 1 << stocks.offers, 1 << stocks.seconds
    seen = (offers + seconds * (~kept | see_discard[:, None, None])).sum(axis=2)
    deck = (offers + seconds).sum(axis=(1, 2))
    return Drawn(np.where(kept, offers, seconds).sum(axis=2), deck[:, None] - seen, kept.sum(axis=2))
