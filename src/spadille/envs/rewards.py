"""What an episode is worth to a seat. What one gains, the other loses."""

from spadille.game.fields import Pair
from spadille.game.hand import legal_bids
from spadille.game.match import Result
from spadille.game.rules import Rules
from spadille.game.scoring import tally
from spadille.game.tricks import TRICKS


def margin(result: Result, seat: int) -> float:
    """The seat's points for a hand, less the opponent's. In Honeymoon, that is 1 or -1."""
    return float(result.points[seat] - result.points[1 - seat])


def widest_margin(rules: Rules, bags: Pair[int]) -> float:
    """The most by which either seat can outscore the other in one hand."""
    if not rules.bidding:
        return 1.0

    def points(seat: int, tricks: int) -> list[int]:
        return [tally(rules, int(bid), tricks, bags[seat]).points for bid in legal_bids(rules)]

    splits = [(seat, tricks) for seat in (0, 1) for tricks in range(TRICKS + 1)]
    return float(max(max(points(seat, won)) - min(points(1 - seat, TRICKS - won)) for seat, won in splits))
