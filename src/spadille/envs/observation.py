"""A view as numbers, for both environments. Trained agents rely on the layout, so it never changes."""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from spadille.envs.actions import NUMBERS
from spadille.game.actions import BIDS, CHOICES
from spadille.game.cards import STANDARD_DECK, SUITS, Card
from spadille.game.tricks import TRICKS, played_by
from spadille.game.view import View

Tensor = NDArray[np.float32]

MOST_TARGETS = 4
"""A score is measured in targets, and clipped to this many either way."""

_PHASES = ("draw", "bid", "play")
_SIZES = {
    "hand": len(STANDARD_DECK.cards),
    "discards": len(STANDARD_DECK.cards),
    "offer": len(STANDARD_DECK.cards),
    "led": len(STANDARD_DECK.cards),
    "played": 2 * len(STANDARD_DECK.cards),
    "draws": 2 * TRICKS * len(CHOICES),
    "bids": 2 * len(BIDS),
    "tricks": 2 * (TRICKS + 1),
    "voids": 2 * len(SUITS),
    "phase": len(_PHASES),
    "first": 1,
    "to_move": 1,
    "broken": 1,
    "scores": 2,
    "bags": 2,
    "hand_number": 1,
}
SIZE = sum(_SIZES.values())
LAYOUT: Mapping[str, slice] = MappingProxyType(
    {
        name: slice(end - size, end)
        for (name, size), end in zip(_SIZES.items(), accumulate(_SIZES.values()), strict=True)
    }
)
"""Where each part lies. A part for both seats has the viewer's half first."""


def encode(view: View) -> Tensor:
    """The observation of a view: one flat array, laid out as `LAYOUT` says."""
    tensor, rules, history = np.zeros(SIZE, np.float32), view.rules, view.history
    part = {name: tensor[place] for name, place in LAYOUT.items()}
    _mark(part["hand"], view.hand)
    _mark(part["discards"], view.discards)
    _mark(part["offer"], [view.offer])
    _mark(part["led"], [view.led])
    for side, seat in enumerate((view.seat, view.opponent)):
        _mark(part["played"].reshape(2, -1)[side], played_by(seat, history))
        for turn, choice in enumerate(view.draws[seat]):
            part["draws"].reshape(2, TRICKS, -1)[side, turn, CHOICES.index(choice)] = 1
        if (bid := view.bids[seat]) is not None:
            part["bids"].reshape(2, -1)[side, bid] = 1
        part["tricks"].reshape(2, -1)[side, view.tricks[seat]] = 1
        for suit in view.voids(seat):
            part["voids"].reshape(2, -1)[side, SUITS.index(suit)] = 1
        targets = view.scores[seat] / (rules.target if rules.bidding else rules.hands_to_win)
        part["scores"][side] = max(-MOST_TARGETS, min(targets, MOST_TARGETS))
        part["bags"][side] = view.bags[seat] / rules.bag_limit if rules.bag_limit else 0
    part["phase"][_PHASES.index(view.phase)] = 1
    part["first"][0] = view.first == view.seat
    part["to_move"][0] = bool(view.legal)
    part["broken"][0] = view.broken
    part["hand_number"][0] = view.hand_number / (rules.hand_limit if rules.bidding else rules.best_of)
    return tensor


def _mark(part: Tensor, cards: Iterable[Card | None]) -> None:
    for card in cards:
        if card:
            part[NUMBERS[card]] = 1
