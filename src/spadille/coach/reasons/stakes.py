"""What tricks mean to each seat: for its bid, its bags and the match, by the game's own scoring."""

from collections.abc import Callable, Collection, Iterable, Sequence
from math import fsum
from typing import TYPE_CHECKING

from spadille.coach.reasons.claims import Prize, Sure
from spadille.game.cards import Card
from spadille.game.fields import by_seat
from spadille.game.hand import RACE
from spadille.game.lines import Lines, possible_totals
from spadille.game.sure import TOTALS, totals_won_by, winner_on
from spadille.game.view import View

if TYPE_CHECKING:  # puzzles are worded where there is no NumPy
    from spadille.bots.thinking.worths import Outcome

MUCH_WORSE = 0.1
"""A move that is this far behind the best is measured only roughly, so a person is shown no figure for it."""
WORTH_A_WORD = 0.05
"""An ending of the match that is rarer than this goes unmentioned."""
DOOMED = 0.1
"""A bid that is made less often than this needs some other reason."""


def share(outcomes: Iterable["Outcome"], happened: Callable[["Outcome"], object]) -> float:
    return min(1.0, fsum(outcome.weight for outcome in outcomes if happened(outcome)))


def is_proved(
    view: View, totals: Collection[int], outcomes: Sequence["Outcome"], card: Card | None = None
) -> bool:
    """Whether every outcome ends on these totals and the seat can force that, or none does and none could."""
    reached = {one.tricks in totals for one in outcomes}
    if len(reached) > 1:
        return False
    if card is None:
        return {total in totals for total in possible_totals(view)} == reached
    return {Lines(view, helped=True not in reached).reach(totals, card)} == reached


def runs(numbers: Iterable[int]) -> list[tuple[int, ...]]:
    """Rising numbers, split wherever one is skipped."""
    found: list[tuple[int, ...]] = []
    for number in numbers:
        found.append((*found.pop(), number) if found and found[-1][-1] == number - 1 else (number,))
    return found


def prize(view: View) -> Prize:
    """What this hand can decide."""
    return "match" if view.rules.bidding else "hand"


def need(view: View, seat: int) -> int:
    """The tricks that a seat lacks for its bid, or for a Honeymoon hand."""
    bid = view.bids[seat]
    return (RACE if bid is None else bid) - view.tricks[seat]


def within_reach(view: View, seat: int) -> bool:
    """Whether a seat still lacks tricks, and enough are left."""
    return 0 < need(view, seat) <= view.tricks_left


def clean_nil(view: View, seat: int) -> bool:
    return view.bids[seat] == view.tricks[seat] == 0


def winners(view: View, bid: int, theirs: int) -> list[int | None]:
    """Who has won the match, if anyone, when the seat ends this hand on 0 to 13 tricks."""
    return [winner_on(view, by_seat(view.seat, bid, theirs), total) for total in TOTALS]


def sure_win(view: View) -> Sure:
    """What the seat must take from here, for a position in which it can force a win."""
    left, winning = view.tricks_left, totals_won_by(view, view.seat)
    more = tuple(number for number in range(left + 1) if view.tricks[view.seat] + number in winning)
    return Sure(prize(view), more, left)
