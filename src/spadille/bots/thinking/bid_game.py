"""The bidding of one hand as a small game between kinds of hand, solved for the score.

Each seat knows its own kind. The second also hears the first bid, and reads what it can from it. The solution
says how players bid at this score, and what each kind of hand is worth.
"""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from spadille.bots.thinking.equity import ROUGH, UNCOMPILED, Method, Situation, chances_by_bids, race_chances
from spadille.bots.thinking.inputs import KIND_COUNTS
from spadille.bots.thinking.kinds import habitual_bids, trick_chances
from spadille.bots.thinking.weights import Weights, softmax
from spadille.bots.thinking.worths import Evaluation, Outcome, Worth
from spadille.game.actions import BLIND, PASS, Action
from spadille.game.hand import RACE, legal_bids
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.system.arrays import Floats, Masks

_SLOPPINESS = 0.05
"""How loosely others bid. A bid that gives up this share of the stakes is made e times less often."""
_ROUNDS = 4

_BLIND_NOISE = 0.01


class BidGame(NamedTuple):
    """Seats are in the order of play. A race to seven is a game in which both must bid seven."""

    chances: Floats
    """The first seat's chance of the match, by its bid, the second bid and its tricks."""
    stakes: float
    """The standard deviation of that chance over hands."""
    meetings: Floats
    """How often each pair of kinds meets."""
    first_bids: Floats
    """How often players make each first bid, by kind."""
    second_bids: Floats
    """The same for the second bid, by the first bid and kind."""
    first_worths: Floats
    """The first seat's chance of the match against those players, by kind and bid."""
    second_worths: Floats
    """The second seat's, by the first bid, kind and bid."""

    def values(self) -> Floats:
        """Each seat's chance of the match with each kind of hand, if it makes its best bid."""
        heard = self.first_bids.T @ self.meetings / self.meetings.sum(axis=0)
        return np.array([_best_bids(self.first_worths), (heard * _best_bids(self.second_worths)).sum(axis=0)])


def _best_bids(worths: Floats) -> Floats:
    """A hand drawn for nil is worth its nil, or else only as much as the weakest kind."""
    best, nils = worths.max(axis=-1), slice(len(KIND_COUNTS), None)
    best[..., nils] = np.maximum(worths[..., nils, 0], best[..., :1])
    return np.asarray(best)


def pick_bids(chances: Floats, luck: Floats) -> Masks:
    """A bid from each row of chances, by a number from 0 to 1 for each."""
    edges = chances.cumsum(axis=-1)
    return np.asarray((edges > luck[:, None] * edges[..., -1:]).argmax(axis=-1))


def game_of(view: View, weights: Weights) -> BidGame:
    return _cached_game(Situation.of(view), view.seat == view.first, weights)


def values_of(view: View, weights: Weights) -> Floats:
    """The seat's chance of the match with each kind of hand."""
    return _cached_values(Situation.of(view), view.seat == view.first, weights)


def their_bid_chances(view: View, weights: Weights) -> Floats:
    """The chance of the bid that the opponent made, for each kind of hand."""
    mine, theirs = view.bids[view.seat], view.bids[view.opponent]
    return _cached_chances(Situation.of(view), view.seat == view.first, weights, mine, theirs)


# Every move of a hand asks for these two, so a server must be able to keep them for all its tables.
@lru_cache(maxsize=8192)
def _cached_values(situation: Situation, first: bool, weights: Weights) -> Floats:
    return _cached_game(situation, first, weights).values()[int(not first), :]


@lru_cache(maxsize=8192)
def _cached_chances(situation: Situation, first: bool, weights: Weights, mine: int, theirs: int) -> Floats:
    game = _cached_game(situation, first, weights)
    return (game.second_bids[mine] if first else game.first_bids)[:, theirs].copy()


@lru_cache(maxsize=128)
def _cached_game(situation: Situation, first: bool, weights: Weights) -> BidGame:
    # A new match must not wait for the compiler.
    return solve(situation, first, weights, ROUGH if any(situation.scores) else UNCOMPILED)


def solve(situation: Situation, first: bool, weights: Weights, method: Method) -> BidGame:
    """Each seat in turn answers the other's bids so far. `first` says whether the situation's player is."""
    rules, blind = situation.rules, situation.blind if first else situation.blind[::-1]
    if rules.bidding:
        chances = chances_by_bids(situation, weights, method)
        open_bids = [[rules.blind or 0] if one else list(map(int, legal_bids(rules))) for one in blind]
    else:
        chances, open_bids = np.broadcast_to(race_chances(situation), (TRICKS + 1,) * 3), [[RACE]] * 2
    chances = chances if first else 1 - chances.swapaxes(0, 1)[..., ::-1]
    allowed = [np.isin(np.arange(TRICKS + 1), bids) for bids in open_bids]
    barred = [np.where(bids, 0, -np.inf) for bids in allowed]
    meetings = weights.meetings[int(any(blind) and rules.blind == 0)]
    meetings = meetings.T if blind[1] else meetings
    # A blind bid tells the second seat nothing.
    usual = habitual_bids(rules)
    habits = [usual[0], usual[[0] * len(usual)] if blind[0] else usual]
    habits = [
        np.broadcast_to(bids, habit.shape) if bids.sum() == 1 else habit
        for habit, bids in zip(habits, allowed, strict=True)
    ]

    # Indices: a and b are the two bids, k and l the two kinds.
    ends = trick_chances(weights).reshape(TRICKS + 1, TRICKS + 1, -1, TRICKS + 1)
    # Centred, since single precision could not tell apart chances that are all close to 1.
    middle = chances.mean()
    results = (ends @ (chances - middle)[..., None].astype(np.float32)).reshape(
        *ends.shape[:2], *meetings.shape
    )
    results = results * meetings
    met = _meetings_by_bids(habits[0], meetings, habits[1]).reshape(*ends.shape[:2], 1, -1)
    happens = (met.astype(np.float32) @ ends)[:, :, 0]
    stakes = 1e-9 + float(np.sqrt((happens * (chances - (happens * chances).sum()) ** 2).sum()))

    by_habit = situation.greed(weights)

    def played(worths: Floats, habit: Floats) -> Floats:
        return by_habit * habit + (1 - by_habit) * softmax(worths / (_SLOPPINESS * stakes))

    first_bids = habits[0]
    for done in range(_ROUNDS + 1):
        bidders = first_bids + 1e-4
        expected = np.einsum("ka,abkl->alb", bidders, results) / (bidders.T @ meetings)[..., None]
        second_worths = 1 - middle - expected + barred[1]
        second_bids = played(second_worths, habits[1])
        expected = np.einsum("alb,abkl->ka", second_bids, results) / meetings.sum(axis=1, keepdims=True)
        first_worths = middle + expected + barred[0]
        if done < _ROUNDS:
            first_bids = first_bids + (played(first_worths, habits[0]) - first_bids) / (done + 1)
    return BidGame(chances, stakes, meetings, first_bids, second_bids, first_worths, second_worths)


def _meetings_by_bids(first_bids: Floats, meetings: Floats, second_bids: Floats) -> Floats:
    """How often each pair of kinds meets with each pair of bids, by the bids and then the kinds."""
    return (first_bids.T[:, :, None] * meetings)[:, None] * second_bids.swapaxes(1, 2)[:, :, None]


def evaluate_blind(view: View, weights: Weights) -> Evaluation:
    """The worth of a blind bid and of passing: the bidding game of each, before any card is seen."""
    outcomes = {action: _blind_outcomes(view, action, weights) for action in (BLIND, PASS)}
    chances = {action: sum(one.weight * one.chance for one in ends) for action, ends in outcomes.items()}
    worths = {
        action: Worth(min(1.0, chance), _BLIND_NOISE, error=_BLIND_NOISE)
        for action, chance in chances.items()
    }
    return Evaluation(worths, outcomes.__getitem__)


def _blind_outcomes(view: View, action: Action, weights: Weights) -> list[Outcome]:
    """The seat makes its best bid with each kind of hand, and the opponent bids as players do."""
    game = game_of(replace(view, blind=view.seat if action == BLIND else None), weights)
    first, only = view.seat == view.first, np.eye(TRICKS + 1)
    first_bids = only[game.first_worths.argmax(axis=-1)] if first else game.first_bids
    second_bids = game.second_bids if first else only[game.second_worths.argmax(axis=-1)]
    met = _meetings_by_bids(first_bids, game.meetings, second_bids)
    shares, chances = np.einsum("abkl,abklt->abt", met, trick_chances(weights)), game.chances
    if not first:
        shares, chances = shares.swapaxes(0, 1)[..., ::-1], 1 - chances.swapaxes(0, 1)[..., ::-1]
    shares = np.where(shares > 1e-7, shares, 0)
    shares /= shares.sum()
    return [
        Outcome(float(shares[mine, theirs, tricks]), float(chances[mine, theirs, tricks]), theirs, tricks)
        for mine, theirs, tricks in np.argwhere(shares).tolist()
    ]
