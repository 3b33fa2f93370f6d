"""The worth of a blind bid and of passing, before any card is seen. It needs no compiler."""

from dataclasses import replace

import numpy as np

from spadille.bots.thinking.equity import Situation, chances_by_bids
from spadille.bots.thinking.trials import Evaluation, Outcome, Worth
from spadille.bots.thinking.weights import Weights
from spadille.game.actions import BLIND, PASS, Action
from spadille.game.hand import legal_bids
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.system.arrays import Floats

_TOTALS, _COUNTS = np.arange(TRICKS + 1.0), np.arange(2, 11.5, 0.5)
# Standard deviations in tricks: of a hand's count, and of its real tricks about that count.
_HANDS_VARY, _PLAY_VARIES = 1.3, 1.1
_NIL_TRICKS, _NIL_VARIES = 2.0, 1.5
_NOISE = 0.01


def evaluate_blind(view: View, weights: Weights) -> Evaluation:
    outcomes = {action: _outcomes(view, action, weights) for action in (BLIND, PASS)}
    chances = {action: sum(one.weight * one.chance for one in ends) for action, ends in outcomes.items()}
    worths = {action: Worth(min(1.0, chance), _NOISE) for action, chance in chances.items()}
    return Evaluation(worths, outcomes.__getitem__)


def _outcomes(view: View, action: Action, weights: Weights) -> list[Outcome]:
    """For a hand of each count, both make their best bids. The opponent has the last word."""
    chances = chances_by_bids(
        Situation.of(replace(view, blind=view.seat if action == BLIND else None)), weights
    )
    theirs = [int(bid) for bid in legal_bids(view.rules) if int(bid)]
    mine = [view.rules.blind or 0] if action == BLIND else theirs
    outcomes = []
    for count, share in zip(_COUNTS, _bell(TRICKS / 2, _COUNTS, _HANDS_VARY), strict=True):
        middle, spread = (_NIL_TRICKS, _NIL_VARIES) if mine == [0] else (count, _PLAY_VARIES)
        tricks = _bell(middle, _TOTALS, spread)
        worths = chances[mine][:, theirs] @ tricks
        best = worths.min(axis=1).argmax()
        bid, reply = mine[best], theirs[worths[best].argmin()]
        outcomes += [
            Outcome(float(share * chance), float(chances[bid, reply, taken]), reply, taken)
            for taken, chance in enumerate(tricks)
        ]
    return outcomes


def _bell(middle: float, points: Floats, spread: float) -> Floats:
    heights = np.exp(-0.5 * ((points - middle) / spread) ** 2)
    return np.asarray(heights / heights.sum())
