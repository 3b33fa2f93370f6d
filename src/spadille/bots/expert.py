"""`expert`: plays for the chance of winning the match, over hands that fit all the evidence."""

from typing import TYPE_CHECKING

import numpy as np

from spadille.bots import book
from spadille.bots.bot import dice
from spadille.game.actions import Action
from spadille.game.cards import SPADES, rank
from spadille.game.view import View

if TYPE_CHECKING:
    from spadille.bots.thinking.trials import Worth

SAMPLES = 192


def choose(view: View, seed: int) -> Action:
    if view.offer:
        return book.choose(view, seed)
    worth = worths(view, seed)
    if view.phase == "bid":
        return max(worth, key=lambda bid: worth[bid].chance)
    return max(worth, key=lambda card: (worth[card].chance, card[1] != SPADES, -rank(card)))


def worths(view: View, seed: int, samples: int = SAMPLES) -> "dict[Action, Worth]":
    """The chance of the match after each legal bid or card."""
    # Imported late: the draw must not wait for the compiler.
    from spadille.bots.thinking.bidding import bid_worths
    from spadille.bots.thinking.play import card_worths

    rng = np.random.default_rng(dice(view, seed).getrandbits(64))
    return bid_worths(view, 2 * samples, rng) if view.phase == "bid" else card_worths(view, samples, rng)
