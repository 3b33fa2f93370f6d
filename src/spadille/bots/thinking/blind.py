"""The worth of a blind bid and of passing: the bidding game of each, before any card is seen."""

from dataclasses import replace

import numpy as np

from spadille.bots.thinking.bid_game import game_of
from spadille.bots.thinking.kinds import trick_chances
from spadille.bots.thinking.trials import Evaluation, Outcome, Worth
from spadille.bots.thinking.weights import Weights
from spadille.game.actions import BLIND, PASS, Action
from spadille.game.tricks import TRICKS
from spadille.game.view import View

_NOISE = 0.01


def evaluate_blind(view: View, weights: Weights) -> Evaluation:
    outcomes = {action: _outcomes(view, action, weights) for action in (BLIND, PASS)}
    chances = {action: sum(one.weight * one.chance for one in ends) for action, ends in outcomes.items()}
    worths = {action: Worth(min(1.0, chance), _NOISE) for action, chance in chances.items()}
    return Evaluation(worths, outcomes.__getitem__)


def _outcomes(view: View, action: Action, weights: Weights) -> list[Outcome]:
    """The seat makes its best bid with each kind of hand, and the opponent bids as players do."""
    game = game_of(replace(view, blind=view.seat if action == BLIND else None), weights)
    first, only = view.seat == view.first, np.eye(TRICKS + 1)
    first_bids = only[game.first_worths.argmax(axis=-1)] if first else game.first_bids
    second_bids = game.second_bids if first else only[game.second_worths.argmax(axis=-1)]
    met = np.einsum("ka,kl,alb->abkl", first_bids, game.meetings, second_bids)
    shares, chances = np.einsum("abkl,abklt->abt", met, trick_chances(weights)), game.chances
    if not first:
        shares, chances = shares.swapaxes(0, 1)[..., ::-1], 1 - chances.swapaxes(0, 1)[..., ::-1]
    shares = np.where(shares > 1e-7, shares, 0)
    shares /= shares.sum()
    return [
        Outcome(float(shares[mine, theirs, tricks]), float(chances[mine, theirs, tricks]), theirs, tricks)
        for mine, theirs, tricks in np.argwhere(shares).tolist()
    ]
