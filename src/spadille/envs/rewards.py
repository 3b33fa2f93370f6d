"""What an episode is worth to a seat. What one gains, the other loses."""

from spadille.game.fields import OTHER
from spadille.game.hand import legal_bids, may_bid_blind
from spadille.game.match import Result, Standing
from spadille.game.rules import Rules
from spadille.game.scoring import tally
from spadille.game.tricks import TRICKS


def margin(result: Result, seat: int) -> float:
    """The seat's points for a hand, less the opponent's. In Honeymoon, that is 1 or -1."""
    return float(result.points[seat] - result.points[OTHER[seat]])


def widest_margin(rules: Rules, start: Standing) -> float:
    """The most by which either seat can outscore the other in a hand that begins at this standing."""
    if not rules.bidding:
        return 1.0

    def points(seat: int, tricks: int) -> list[int]:
        bids = [(int(bid), False) for bid in legal_bids(rules)]
        if rules.blind is not None and seat == may_bid_blind(rules, start.scores):
            bids.append((rules.blind, True))
        return [tally(rules, bid, tricks, start.bags[seat], blind).points for bid, blind in bids]

    splits = [(seat, tricks) for seat in (0, 1) for tricks in range(TRICKS + 1)]
    return float(max(max(points(seat, won)) - min(points(OTHER[seat], TRICKS - won)) for seat, won in splits))
