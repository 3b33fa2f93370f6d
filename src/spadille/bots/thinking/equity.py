"""Match equity: a seat's chance of winning the match, for each way that this hand can end."""

from functools import lru_cache
from math import comb, hypot

import numpy as np

from spadille.bots.bot import bag_price, bid_range
from spadille.bots.thinking.kernels.continuations import MatchTerms, match_chances
from spadille.bots.thinking.scores import score_table
from spadille.bots.thinking.weights import Weights
from spadille.game.fields import Pair, by_seat
from spadille.game.hand import RACE
from spadille.game.rules import Rules
from spadille.game.scoring import match_winner, tally
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.system.arrays import Floats, Singles

_NEVER = 1e9
_POINTS_WEIGHT = 0.002
"""The weight of points beside the chance of the match, so that a decided match is still played well."""
_FAR_AHEAD, _SAFE = 300, 0.99
"""With this lead and this chance of the match, the bot plays only to reach the target."""


def chances_by_tricks(view: View, bids: Pair[int | None], weights: Weights) -> Floats:
    """The seat's chance of the match after taking 0 to 13 tricks in this hand, with these bids."""
    scores, bags = (by_seat(view.seat, *pair) for pair in (view.scores, view.bags))
    my_bid, their_bid = by_seat(view.seat, *bids)
    if my_bid is not None and their_bid is not None:
        return _duel(view.rules, weights, view.hand_number, scores, bags, (my_bid, their_bid)).copy()
    mine, theirs = (view.rules.hands_to_win - score for score in scores)
    return np.where(np.arange(TRICKS + 1) < RACE, _race(mine, theirs - 1), _race(mine - 1, theirs))


def aims_by_tricks(view: View, bids: Pair[int | None], weights: Weights) -> Floats:
    """The payoffs that the seat plays for: its chance of the match or, when far ahead, its own progress."""
    scores, bags = (by_seat(view.seat, *pair) for pair in (view.scores, view.bags))
    mine, theirs = by_seat(view.seat, *bids)
    if mine is None or theirs is None or not _is_safe(view.rules, weights, view.hand_number, scores, bags):
        return chances_by_tricks(view, bids, weights)
    return _duel(view.rules, weights, view.hand_number, scores, bags, (mine, theirs), alone=True).copy()


def _is_safe(rules: Rules, weights: Weights, hand_number: int, scores: Pair[int], bags: Pair[int]) -> bool:
    if scores[0] - scores[1] < _FAR_AHEAD:
        return False
    standing = np.array([(scores[0], bags[0], scores[1], bags[1])], np.float32)
    terms = _terms(rules, weights)._replace(hands=max(1, rules.hand_limit - hand_number + 1))
    return bool(match_chances(standing, terms, _continuations(rules, weights))[0] >= _SAFE)


def _race(mine: int, theirs: int) -> float:
    """The chance of winning `mine` even hands before losing `theirs`."""
    hands = mine + theirs - 1
    if min(mine, theirs) <= 0:
        return float(mine <= 0)
    return sum(comb(hands, won) for won in range(mine, hands + 1)) / (1 << hands)


@lru_cache(maxsize=1024)
def _duel(
    rules: Rules,
    weights: Weights,
    hand_number: int,
    scores: Pair[int],
    bags: Pair[int],
    bids: Pair[int],
    alone: bool = False,
) -> Floats:
    """Pairs have the player first. With `alone`, the opponent's points count only if they end the match."""
    standings, winners, by_points = [], [], np.zeros(TRICKS + 1)
    for tricks in range(TRICKS + 1):
        taken = tricks, TRICKS - tricks
        mine, theirs = (tally(rules, bids[side], taken[side], bags[side]) for side in (0, 1))
        now, gain = (scores[0] + mine.points, scores[1] + theirs.points), mine.points - theirs.points
        winners.append(match_winner(rules, now, hand_number, taken))
        if alone:
            standings.append((now[0], mine.bags, scores[1], bags[1]))
            # Each bag is charged as it comes, or only the tenth would seem to matter.
            gain = mine.points - (mine.bags - bags[0]) * bag_price(rules)
        else:
            standings.append((now[0], mine.bags, now[1], theirs.bags))
        # Once the match is won, only making the bid counts: extra points would reward needless risks.
        by_points[tricks] = (
            1 - (mine.contract < 0) / 100 if winners[-1] == 0 else (1 + gain / hypot(gain, 300)) / 2
        )
    terms = _terms(rules, weights)._replace(hands=max(1, rules.hand_limit - hand_number))
    chances = match_chances(np.array(standings, np.float32), terms, _continuations(rules, weights))
    for tricks, winner in enumerate(winners):
        if winner is not None:
            chances[tricks] = 1 - winner
    return (1 - _POINTS_WEIGHT) * chances + _POINTS_WEIGHT * by_points


@lru_cache(maxsize=64)
def _terms(rules: Rules, weights: Weights) -> MatchTerms:
    """The continuations favour the player, who is careful with bags. A handicap makes a level match even."""
    limit, penalty = (rules.bag_limit, rules.bag_penalty) if rules.bag_limit else (_NEVER, 0)
    terms = MatchTerms(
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
        ahead = match_chances(level, terms, _continuations(rules, weights))[0] > 0.5
        low, high = (terms.handicap, high) if ahead else (low, terms.handicap)
    return terms


@lru_cache(maxsize=16)
def _continuations(rules: Rules, weights: Weights) -> Singles:
    """Running totals over hands of self-play, scored by these rules. Who is first is ignored."""
    # The kernel charges the bag penalties, which depend on the bags that a player starts with.
    points = score_table(rules, lambda hand: hand.points + hand.penalty)
    hands, bags = weights.continuations, score_table(rules, lambda hand: hand.overtricks)
    bids, parts = hands[..., :2].clip(*bid_range(rules)), []
    for bid, tricks in ((bids[..., 0], hands[..., 2]), (bids[..., 1], TRICKS - hands[..., 2])):
        parts += [points[bid, tricks], bags[bid, tricks]]
    return np.ascontiguousarray(np.stack(parts, axis=1).cumsum(axis=0), np.float32)
