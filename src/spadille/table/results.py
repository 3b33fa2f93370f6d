"""What a match adds to a rivalry."""

from collections.abc import Iterable
from typing import NamedTuple

from spadille.game.fields import Pair
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.scoring import made, tally


class Side(NamedTuple):
    """One player's share of a result, or of many."""

    wins: int = 0
    score: int = 0
    made: int = 0
    sets: int = 0
    bags: int = 0
    """Every bag taken, including those that a penalty has since cleared."""


def side(rules: Rules, won: bool, score: int, hands: Iterable[tuple[int, int]]) -> Side:
    """`hands` holds the player's bid and tricks in each hand that had bids."""
    hands = list(hands)
    bids_made = sum(made(bid, tricks) for bid, tricks in hands)
    bags = sum(tally(rules, bid, tricks, 0).overtricks for bid, tricks in hands)
    return Side(int(won), score, bids_made, len(hands) - bids_made, bags)


def sides_of(match: Match) -> Pair[Side]:
    def of(seat: int) -> Side:
        hands = [(result.hand.bids[seat], result.hand.tricks[seat]) for result in match.results]
        with_bids = [(bid, tricks) for bid, tricks in hands if bid is not None]
        return side(match.rules, match.winner == seat, match.scores[seat], with_bids)

    return of(0), of(1)
