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
from spadille.search.arrays import Floats, Singles
from spadille.search.futures import Terms, match_chances

_NEVER = 1e9
_PRIDE = 0.002
"""The share of the worth that goes by points alone, so that a decided match is still played properly."""
_FAR_AHEAD, _SAFE = 300, 0.99
"""A lead that no one hand can undo, and a chance of the match that is not worth adding to."""


def chances_by_tricks(view: View, bids: Pair[int | None]) -> Floats:
    """The seat's chance of the match if it ends this hand, so bid, on 0 to 13 tricks."""
    scores, bags = (by_seat(view.seat, *pair) for pair in (view.scores, view.bags))
    my_bid, their_bid = by_seat(view.seat, *bids)
    if my_bid is not None and their_bid is not None:
        return _duel(view.rules, view.hand_number, scores, bags, (my_bid, their_bid)).copy()
    mine, theirs = (view.rules.hands_to_win - score for score in scores)
    return np.where(np.arange(TRICKS + 1) < RACE, _race(mine, theirs - 1), _race(mine - 1, theirs))


def aims_by_tricks(view: View, bids: Pair[int | None]) -> Floats:
    """What the seat plays for. That is its chance, until it is so far ahead that it need only go out."""
    scores, bags = (by_seat(view.seat, *pair) for pair in (view.scores, view.bags))
    mine, theirs = by_seat(view.seat, *bids)
    if mine is None or theirs is None or not _is_safe(view.rules, view.hand_number, scores, bags):
        return chances_by_tricks(view, bids)
    return _duel(view.rules, view.hand_number, scores, bags, (mine, theirs), alone=True).copy()


def _is_safe(rules: Rules, hand_number: int, scores: Pair[int], bags: Pair[int]) -> bool:
    if scores[0] - scores[1] < _FAR_AHEAD:
        return False
    standing = np.array([(scores[0], bags[0], scores[1], bags[1])], np.float32)
    terms = _terms(rules)._replace(hands=max(1, rules.hand_limit - hand_number + 1))
    return bool(match_chances(standing, terms, _futures())[0] >= _SAFE)


def _race(mine: int, theirs: int) -> float:
    """The chance of winning `mine` even hands before losing `theirs`."""
    hands = mine + theirs - 1
    if min(mine, theirs) <= 0:
        return float(mine <= 0)
    return sum(comb(hands, won) for won in range(mine, hands + 1)) / (1 << hands)


@lru_cache(maxsize=1024)
def _duel(
    rules: Rules, hand_number: int, scores: Pair[int], bags: Pair[int], bids: Pair[int], alone: bool = False
) -> Floats:
    """Each pair has the player first. Playing `alone`, the opponent's points count only if they end it."""
    standings, winners, pride = [], [], np.zeros(TRICKS + 1)
    for tricks in range(TRICKS + 1):
        taken = tricks, TRICKS - tricks
        mine, theirs = (tally(rules, bids[side], taken[side], bags[side]) for side in (0, 1))
        now, gain = (scores[0] + mine.points, scores[1] + theirs.points), mine.points - theirs.points
        winners.append(match_winner(rules, now, hand_number, taken))
        if alone:
            standings.append((now[0], mine.bags, scores[1], bags[1]))
            # Each bag is charged as it comes, or only the tenth would seem to matter.
            gain = mine.points - (mine.bags - bags[0]) * _bag_price(rules)
        else:
            standings.append((now[0], mine.bags, now[1], theirs.bags))
        # A winner is content to make the bid. More points would tempt them into a needless risk.
        pride[tricks] = (
            1 - (mine.contract < 0) / 100 if winners[-1] == 0 else (1 + gain / hypot(gain, 300)) / 2
        )
    terms = _terms(rules)._replace(hands=max(1, rules.hand_limit - hand_number))
    chances = match_chances(np.array(standings, np.float32), terms, _futures())
    for tricks, winner in enumerate(winners):
        if winner is not None:
            chances[tricks] = 1 - winner
    return (1 - _PRIDE) * chances + _PRIDE * pride


def _bag_price(rules: Rules) -> int:
    return rules.bag_penalty // rules.bag_limit if rules.bag_limit else 0


@lru_cache(maxsize=64)
def _terms(rules: Rules) -> Terms:
    """The futures favour the player, who is careful with bags. A handicap makes a level match even."""
    limit, penalty = (rules.bag_limit, rules.bag_penalty) if rules.bag_limit else (_NEVER, 0)
    terms = Terms(
        float(rules.target),
        float(rules.floor or -_NEVER),
        rules.hand_limit,
        float(limit),
        float(penalty),
        0.0,
    )
    level, low, high = np.zeros((1, 4), np.float32), -100.0, 3_000.0
    while high - low > 0.05:
        terms = terms._replace(handicap=(low + high) / 2)
        ahead = match_chances(level, terms, _futures())[0] > 0.5
        low, high = (terms.handicap, high) if ahead else (low, terms.handicap)
    return terms


@cache
def _futures() -> Singles:
    """Running totals over hands of self-play. Being first is worth too little to count."""
    hands = learned("hands").astype(np.int64)
    bids, tricks = hands[..., :2], np.stack([hands[..., 2], TRICKS - hands[..., 2]], axis=-1)
    bags = np.maximum(0, tricks - bids)
    points = np.where(tricks >= bids, 10 * bids, -10 * bids) + bags
    parts = np.stack([points[..., 0], bags[..., 0], points[..., 1], bags[..., 1]], axis=1)
    return np.ascontiguousarray(parts.cumsum(axis=0), np.float32)
