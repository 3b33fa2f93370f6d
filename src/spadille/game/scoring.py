"""What a hand is worth, and when a match is won."""

from dataclasses import dataclass

from spadille.game.fields import Pair
from spadille.game.rules import Rules


@dataclass(frozen=True, slots=True)
class Tally:
    """One seat's arithmetic for one hand."""

    contract: int
    """Won or lost by the bid. In a Honeymoon match, 1 for the hand."""
    overtricks: int = 0
    """Each is a point and a bag."""
    penalty: int = 0
    """Points lost to bags."""
    bags: int = 0
    """Bags carried to the next hand."""

    @property
    def points(self) -> int:
        return self.contract + self.overtricks - self.penalty


def made(bid: int, tricks: int) -> bool:
    return tricks >= bid if bid else tricks == 0


def stake(rules: Rules, bid: int, blind: bool = False) -> int:
    """What a bid wins if it is made."""
    single = 200 if rules.ten_for_200 and bid >= 10 else 10 * bid if bid else rules.nil
    return 2 * single if blind else single


def tally(rules: Rules, bid: int, tricks: int, bags: int, blind: bool = False) -> Tally:
    """Score a bid, for a seat that began the hand with `bags`."""
    contract = stake(rules, bid, blind)
    if not made(bid, tricks):
        contract = -contract if rules.set_penalty or blind or not bid else 0
    overtricks = max(0, tricks - bid) if bid or rules.nil_bags else 0
    penalties, bags = (
        divmod(bags + overtricks, rules.bag_limit) if rules.bag_limit else (0, bags + overtricks)
    )
    return Tally(contract, overtricks, penalties * rules.bag_penalty, bags)


def match_winner(rules: Rules, scores: Pair[int], hands_played: int, last_tricks: Pair[int]) -> int | None:
    """The seat that has won, or None if another hand is due."""
    ahead = int(scores[1] > scores[0])
    if not rules.bidding:
        return ahead if scores[ahead] >= rules.hands_to_win else None
    at_limit = hands_played >= rules.hand_limit
    if scores[0] == scores[1]:
        return int(last_tricks[1] > last_tricks[0]) if at_limit else None
    at_floor = rules.floor is not None and min(scores) <= rules.floor
    return ahead if at_limit or at_floor or max(scores) >= rules.target else None
