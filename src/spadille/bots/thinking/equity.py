"""Match equity: a seat's chance of winning the match, for each way that this hand can end."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import cycle
from math import comb
from typing import NamedTuple

import numpy as np

from spadille.bots.bot import bag_price, bid_range, net_points
from spadille.bots.thinking.continuations import MatchTerms, uncompiled_chances
from spadille.bots.thinking.inputs import CONTINUATIONS, FOR_MATCH, GREEDY
from spadille.bots.thinking.style import USUAL_GREED, greed, odds_of_replies
from spadille.bots.thinking.weights import Weights
from spadille.game.fields import Pair, by_seat
from spadille.game.hand import RACE
from spadille.game.rules import Rules
from spadille.game.scoring import Tally, match_winner, tally
from spadille.game.tricks import TRICKS
from spadille.game.view import EarlierHand, View
from spadille.system.arrays import Floats, Singles

_NEVER = 1e9
POINTS_WEIGHT = 0.002
"""The weight of points beside the chance of the match, so that a decided match is still played well."""
_FAR_AHEAD, _SAFE = 300, 0.99
"""With this lead and this chance of the match, the bot plays only to reach the target."""
_TOTALS = range(TRICKS + 1)
_SPLITS = [(tricks, TRICKS - tricks) for tricks in _TOTALS]


class Situation(NamedTuple):
    """How a match stands during a hand. Pairs have the player first."""

    rules: Rules
    hand_number: int
    scores: Pair[int]
    bags: Pair[int]
    blind: Pair[bool] = (False, False)
    reply_odds: float = 1.0
    """What the opponent's replies in earlier hands multiply the odds of their greed by."""
    typed: bool = True
    """Whether the earlier hands are unknown, so that only the bags tell how they were played."""

    @classmethod
    def of(cls, view: View) -> "Situation":
        scores, bags = (by_seat(view.seat, *pair) for pair in (view.scores, view.bags))
        blind = view.blind == view.seat, view.blind == view.opponent
        reply_odds = odds_of_replies(view.earlier, view.opponent, view.rules.deck)
        return cls(view.rules, view.hand_number, scores, bags, blind, reply_odds, not view.earlier)

    @classmethod
    def so_far(cls, view: View) -> "Situation":
        """With this hand's replies too. If they counted only at its end, the chance would jump there."""
        start, hand = cls.of(view), EarlierHand(view.first, view.bids, view.plays)
        odds = odds_of_replies((hand,), view.opponent, view.rules.deck)
        return start._replace(reply_odds=start.reply_odds * odds)

    def greed(self, weights: Weights) -> float:
        """The chance that the opponent is greedy."""
        bag_limit = self.rules.bag_limit if self.rules.bidding and self.rules.bags_hurt else 0
        return greed(self.bags, bag_limit, self.typed * (self.hand_number - 1), self.reply_odds, weights)


class Method(NamedTuple):
    """A way to run scores through the continuations."""

    chances: Callable[[Singles, MatchTerms, Singles], Floats]
    size: int
    """How many continuations it uses."""


def compiled_chances(standings: Singles, terms: MatchTerms, continuations: Singles) -> Floats:
    # Imported late: a first draw must not wait for the compiler.
    from spadille.bots.thinking.kernels.continuations import match_chances

    return match_chances(standings, terms, continuations)


FINE, ROUGH = Method(compiled_chances, CONTINUATIONS), Method(compiled_chances, CONTINUATIONS // 8)
UNCOMPILED = ROUGH._replace(chances=uncompiled_chances)


def chances_by_tricks(view: View, bids: Pair[int | None], weights: Weights) -> Floats:
    """The seat's chance of the match after taking 0 to 13 tricks in this hand, with these bids."""
    return chances_and_aims(Situation.so_far(view), by_seat(view.seat, *bids), weights)[0].copy()


def aims_by_tricks(view: View, bids: Pair[int | None], weights: Weights) -> Floats:
    """The payoffs that the seat plays for: its chance of the match or, when far ahead, its own progress."""
    return chances_and_aims(Situation.so_far(view), by_seat(view.seat, *bids), weights)[1].copy()


@lru_cache(maxsize=2048)
def chances_and_aims(situation: Situation, bids: Pair[int | None], weights: Weights) -> Pair[Floats]:
    mine, theirs = bids
    if mine is None or theirs is None:
        return race_chances(situation), race_chances(situation)
    chances = _duel(situation, weights, [mine], [theirs], FINE)[0, 0, :]
    if _is_safe(situation, weights):
        return chances, _duel(situation, weights, [mine], [theirs], FINE, alone=True)[0, 0, :]
    return chances, chances


def chances_by_bids(situation: Situation, weights: Weights, method: Method) -> Floats:
    """The player's chance of a Duel, by their bid, the opponent's bid and their tricks."""
    return _duel(situation, weights, _TOTALS, _TOTALS, method)


def race_chances(situation: Situation) -> Floats:
    """The player's chance of a Honeymoon match, by their tricks."""
    mine, theirs = (situation.rules.hands_to_win - score for score in situation.scores)
    return np.where(np.arange(TRICKS + 1) < RACE, _race(mine, theirs - 1), _race(mine - 1, theirs))


def _race(mine: int, theirs: int) -> float:
    """The chance of winning `mine` even hands before losing `theirs`."""
    hands = mine + theirs - 1
    if min(mine, theirs) <= 0:
        return float(mine <= 0)
    return sum(comb(hands, won) for won in range(mine, hands + 1)) / (1 << hands)


def _is_safe(situation: Situation, weights: Weights) -> bool:
    _, hand_number, scores, bags, *_ = situation
    if scores[0] - scores[1] < _FAR_AHEAD:
        return False
    standing = np.array([(scores[0], bags[0], scores[1], bags[1])], np.float32)
    return bool(_later(standing, situation, hand_number - 1, weights, FINE)[0] >= _SAFE)


def _duel(
    situation: Situation,
    weights: Weights,
    my_bids: Sequence[int],
    their_bids: Sequence[int],
    method: Method,
    alone: bool = False,
) -> Floats:
    """With `alone`, the opponent's points count only if they end the match."""
    rules, hand_number, scores, bags, blind, *_ = situation
    shape = len(my_bids), len(their_bids), TRICKS + 1
    my_points, my_bags, is_set = _tallies(rules, bags[0], blind[0])[:, my_bids, None]
    their_points, their_bags, _ = _tallies(rules, bags[1], blind[1])[:, None, their_bids, ::-1]
    standings = np.empty((*shape, 4), np.float32)
    for part, values in enumerate((scores[0] + my_points, my_bags, scores[1] + their_points, their_bags)):
        standings[..., part] = values
    rows = standings.reshape(-1, 4)
    ends = zip(rows[:, ::2].astype(int).tolist(), cycle(_SPLITS))
    winners = [match_winner(rules, totals, hand_number, tricks) for totals, tricks in ends]
    gain = my_points - their_points
    if alone:
        rows[:, 2:] = scores[1], bags[1]
        # Each bag is charged as it comes, or only the tenth would seem to matter.
        gain = my_points - (my_bags - bags[0]) * bag_price(rules)
    won, going = (np.array([winner == side for winner in winners]).reshape(shape) for side in (0, None))
    chances = won.astype(np.float64)
    chances[going] = _later(standings[going], situation, hand_number, weights, method)
    # Once the match is won, only making the bid counts: extra points would reward needless risks.
    by_points = np.where(won, 1 - is_set / 100, (1 + gain / np.hypot(gain, 300)) / 2)
    return np.asarray((1 - POINTS_WEIGHT) * chances + POINTS_WEIGHT * by_points)


@lru_cache(maxsize=256)
def _tallies(rules: Rules, bags: int, blind: bool) -> Floats:
    """A side's points, its bags, and whether it is set, each by bid and its own tricks."""
    hands = [tally(rules, bid, tricks, bags, blind) for bid in _TOTALS for tricks in _TOTALS]
    parts = np.array([(hand.points, hand.bags, hand.contract <= 0) for hand in hands], np.float64)
    return parts.T.reshape(3, TRICKS + 1, TRICKS + 1)


def _later(standings: Singles, situation: Situation, played: int, weights: Weights, method: Method) -> Floats:
    """The chance of a match that goes on from each standing, after so many hands."""
    rules = situation.rules
    limit, penalty = (rules.bag_limit, rules.bag_penalty) if rules.bag_limit else (_NEVER, 0)
    floor, hands = float(rules.floor or -_NEVER), max(1, rules.hand_limit - played)
    terms = MatchTerms(float(rules.target), floor, hands, float(limit), float(penalty))
    # An opponent of the usual greed counts as an equal, so that a new match is worth one half.
    greedy = max(0.0, situation.greed(weights) - USUAL_GREED) / (1 - USUAL_GREED)
    return method.chances(standings, terms, _continuations(rules, weights, method.size, greedy))


@lru_cache(maxsize=64)
def _continuations(rules: Rules, weights: Weights, count: int, greedy: float) -> Singles:
    """Hands of self-play, scored by these rules. A share of them are against a greedy opponent."""
    # Bag penalties are charged later, since they depend on the bags that a player starts with.
    points = score_table(rules, lambda hand: hand.points + hand.penalty)
    bags, stored = score_table(rules, lambda hand: hand.overtricks), weights.continuations[:, :, :count]
    hands = np.where(np.arange(count)[:, None] < greedy * count, stored[GREEDY], stored[FOR_MATCH])
    bids, totals, blinds = hands[..., :2].clip(*bid_range(rules)), [], []
    for bid, tricks in ((bids[..., 0], hands[..., 2]), (bids[..., 1], TRICKS - hands[..., 2])):
        totals += [points[bid, tricks].cumsum(axis=0), bags[bid, tricks].cumsum(axis=0)]
        blinds.append(_blind_gains(rules, tricks, (points - bag_price(rules) * bags)[bid, tricks]))
    return np.ascontiguousarray(np.stack([*totals, *blinds], axis=1), np.float32)


def _blind_gains(rules: Rules, tricks: np.ndarray, usual: Floats) -> Floats:
    """What a blind bid adds to each hand. One that loses on average is taken never to be made."""
    if not rules.blind:
        return np.zeros_like(usual)
    hands = (tally(rules, rules.blind, taken, 0, blind=True) for taken in _TOTALS)
    net = np.array([net_points(rules, hand) for hand in hands])
    gains = net[tricks] - usual
    return np.asarray(gains * (gains.mean() > 0))


def score_table(rules: Rules, part: Callable[[Tally], float]) -> Floats:
    """One part of a hand's tally, by bid and tricks taken, for a seat that began with no bags."""
    counts = range(TRICKS + 1)
    return np.array([[part(tally(rules, bid, tricks, 0)) for tricks in counts] for bid in counts], np.float64)
