"""Match equity: a seat's chance of winning the match, for each way that this hand can end."""

from functools import cache, lru_cache
from math import comb, hypot

import numpy as np

from spadille.bots.thinking.learned import learned
from spadille.game.fields import Pair, by_seat
from spadille.game.hand import RACE
from spadille.game.rules import Rules
from spadille.game.scoring import match_winner, tally
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.search.features import Singles
from spadille.search.futures import Terms, first_seat_chances
from spadille.search.solver import Floats

_FUTURES, _HORIZON = 1024, 10
_NEVER = 1e9
_PRIDE = 0.002
"""The share of the worth that goes by points alone, so that a decided match is still played properly."""


def chances_by_tricks(view: View, bids: Pair[int | None]) -> Floats:
    """The seat's chance of the match if it ends this hand, so bid, on 0 to 13 tricks."""
    if bids[0] is None or bids[1] is None:
        mine, theirs = (view.rules.hands_to_win - view.scores[seat] for seat in (view.seat, view.opponent))
        return np.where(np.arange(TRICKS + 1) < RACE, _race(mine, theirs - 1), _race(mine - 1, theirs))
    chances = _duel(view.rules, view.first, view.hand_number, view.scores, view.bags, (bids[0], bids[1]))
    return 1 - chances[::-1] if view.seat else chances.copy()


def _race(mine: int, theirs: int) -> float:
    """The chance of winning `mine` even hands before losing `theirs`."""
    hands = mine + theirs - 1
    if min(mine, theirs) <= 0:
        return float(mine <= 0)
    return sum(comb(hands, won) for won in range(mine, hands + 1)) / (1 << hands)


@lru_cache(maxsize=1024)
def _duel(
    rules: Rules, first: int, hand_number: int, scores: Pair[int], bags: Pair[int], bids: Pair[int]
) -> Floats:
    """Seat 0's chances, by its tricks."""
    standings, winners, gains = [], [], []
    for tricks in range(TRICKS + 1):
        taken = tricks, TRICKS - tricks
        a, b = (tally(rules, bids[seat], taken[seat], bags[seat]) for seat in (0, 1))
        now = scores[0] + a.points, scores[1] + b.points
        standings.append(sum(by_seat(1 - first, (now[0], a.bags), (now[1], b.bags)), ()))
        winners.append(match_winner(rules, now, hand_number, taken))
        gains.append((a.points - b.points) / hypot(a.points - b.points, 300))
    terms = Terms(
        float(rules.target),
        float(rules.floor or -_NEVER),
        max(1, rules.hand_limit - hand_number),
        float(rules.bag_limit or _NEVER),
        float(rules.bag_penalty if rules.bag_limit else 0),
    )
    chances = first_seat_chances(np.array(standings, np.float32), terms, _futures())
    chances = chances if first else 1 - chances
    settled = [
        chance if winner is None else 1 - winner for chance, winner in zip(chances, winners, strict=True)
    ]
    return np.asarray((1 - _PRIDE) * np.array(settled) + _PRIDE * (1 + np.array(gains)) / 2)


@cache
def _futures() -> Singles:
    """Running totals over hands drawn from self-play. Being first is worth too little to count."""
    hands = learned("hands")[: _HORIZON * _FUTURES].reshape(_HORIZON, _FUTURES, 3).astype(np.int64)
    bids, tricks = hands[..., :2], np.stack([hands[..., 2], TRICKS - hands[..., 2]], axis=-1)
    bags = np.maximum(0, tricks - bids)
    points = np.where(tricks >= bids, 10 * bids, -10 * bids) + bags
    parts = np.stack([points[..., 0], bags[..., 0], points[..., 1], bags[..., 1]], axis=1)
    # Each future is also run with the seats changed over, so that luck favours neither.
    both = np.concatenate([parts, np.roll(parts, 2, axis=1)], axis=2)
    return np.ascontiguousarray(both.cumsum(axis=0), np.float32)
