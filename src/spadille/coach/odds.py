"""The card tracker's chances: what the opponent may hold."""

import numpy as np
from numpy.random import default_rng

from spadille.bots.thinking.belief import likely_worlds
from spadille.bots.thinking.inputs import FOR_NIL, FOR_TRICKS
from spadille.bots.thinking.kernels.worlds import HAND
from spadille.bots.thinking.weights import shipped_weights
from spadille.game.actions import KEEP
from spadille.game.cards import Card
from spadille.game.view import View
from spadille.solver.masks import bit_layout

_WORLDS = 400


def chances_held(view: View) -> dict[Card, float]:
    """For each unseen card, the chance that the opponent holds it now."""
    if view.phase in ("blind", "draw"):
        return _chances_in_the_draw(view)
    hands = likely_worlds(view, _WORLDS, default_rng(0), shipped_weights())[:, HAND]
    place = bit_layout(view.rules.deck).place
    return {card: float((hands >> place[card] & 1).mean()) for card in view.unseen}


def _chances_in_the_draw(view: View) -> dict[Card, float]:
    """Share the unseen cards among the places that they can be, so that each place gets its due number."""
    unseen, choices = view.unseen, view.draws[view.opponent]
    kept = choices.count(KEEP)
    refused = len(choices) - kept
    deck, plan = view.rules.deck, FOR_NIL if view.bids[view.opponent] == 0 else FOR_TRICKS
    keep = shipped_weights().keep_chances(deck)[plan, [bit_layout(deck).place[card] for card in unseen]]
    anything = np.ones(len(unseen))
    # Kept; taken after a refusal; refused; and everything else.
    shares = np.stack([keep, anything, 1 - keep, anything], axis=1)
    due = np.array([kept, refused, refused, len(unseen) - kept - 2 * refused])
    for _ in range(60):
        shares *= due / np.maximum(shares.sum(axis=0), 1e-12)
        shares /= shares.sum(axis=1, keepdims=True)
    return dict(zip(unseen, shares[:, :2].sum(axis=1).tolist(), strict=True))
