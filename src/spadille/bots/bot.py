"""What a bot is, where its randomness comes from, and how two of them play a match."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from random import Random

from spadille.game.actions import NIL, Action
from spadille.game.fields import Pair
from spadille.game.hand import legal_bids
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.scoring import Tally
from spadille.game.sure import winner_on
from spadille.game.view import View

Bot = Callable[[View], Action]


def seeded_rng(view: View, seed: int) -> Random:
    """Randomness that follows from the seed and the position alone.

    A bot therefore needs no memory, a resumed match goes on as it would have, and the shuffle is not used.
    """
    position = (view.seat, view.hand_number, view.hand, view.discards, view.offer, view.bids, view.plays)
    return Random(sha256(f"bot:{seed}:{position}".encode()).digest())


def bid_range(rules: Rules) -> tuple[int, int]:
    """The lowest and the highest legal bid, nil aside."""
    bids = [bid for bid in legal_bids(rules) if bid != NIL]
    return int(bids[0]), int(bids[-1])


def bid_for(rules: Rules, tricks: float) -> Action:
    """The whole number at or below `tricks`, or the legal bid nearest to that. It is never nil."""
    lowest, highest = bid_range(rules)
    return str(min(highest, max(lowest, int(tricks))))


def bag_price(rules: Rules) -> int:
    """One bag's share of the penalty."""
    return rules.bag_penalty // rules.bag_limit if rules.bag_limit else 0


def net_points(rules: Rules, hand: Tally) -> int:
    """A hand's points, if each bag costs its share of the penalty as it comes."""
    return hand.points + hand.penalty - bag_price(rules) * hand.overtricks


def match_result(view: View, bids: Pair[int | None], total: int) -> int:
    """1 if the seat wins when it ends this hand on `total` tricks, -1 if it loses, and otherwise 0."""
    return {view.seat: 1, view.opponent: -1, None: 0}[winner_on(view, bids, total)]


def is_quiet_start(view: View) -> bool:
    """Whether a match has no score yet, and is too long for this hand or its bags to decide it."""
    rules = view.rules
    long = min(rules.target, -(rules.floor or -rules.target)) >= 200 and rules.hand_limit > 2
    few_bags = rules.bags_hurt and rules.bag_limit < 7
    return not any((*view.scores, *view.bags)) and (not rules.bidding or (long and not few_bags))


def play_out(match: Match, bots: Sequence[Bot]) -> Match:
    """Let two bots, in seat order, play a match to its end."""
    while not match.over:
        seat = match.turn
        match = match.deal() if seat is None else match.apply(bots[seat](match.view(seat)))
    return match
