"""What tricks mean to each seat: for its bid, its bags and the match. All of it is exact."""

from spadille.game.fields import by_seat
from spadille.game.hand import RACE
from spadille.game.scoring import Tally, match_winner, tally
from spadille.game.tricks import TRICKS
from spadille.game.view import View


def need(view: View, seat: int) -> int:
    """The tricks that a seat lacks for its bid, or for a Honeymoon hand."""
    bid = view.bids[seat]
    return (RACE if bid is None else bid) - view.tricks[seat]


def tricks_left(view: View) -> int:
    return TRICKS - sum(view.tricks)


def within_reach(view: View, seat: int) -> bool:
    """Whether a seat still lacks tricks, and enough are left."""
    return 0 < need(view, seat) <= tricks_left(view)


def clean_nil(view: View, seat: int) -> bool:
    return view.bids[seat] == view.tricks[seat] == 0


def tally_on(view: View, seat: int, bid: int, tricks: int) -> Tally:
    return tally(view.rules, bid, tricks, view.bags[seat])


def score_on(view: View, seat: int, bid: int, tricks: int) -> int:
    return view.scores[seat] + tally_on(view, seat, bid, tricks).points


def winners(view: View, bid: int, theirs: int) -> list[int | None]:
    """Who has won the match, if anyone, when the seat ends this hand on 0 to 13 tricks."""

    def winner(tricks: int) -> int | None:
        scores = (
            score_on(view, view.seat, bid, tricks),
            score_on(view, view.opponent, theirs, TRICKS - tricks),
        )
        taken = by_seat(view.seat, tricks, TRICKS - tricks)
        return match_winner(view.rules, by_seat(view.seat, *scores), view.hand_number, taken)

    return [winner(tricks) for tricks in range(TRICKS + 1)]


def winners_from_here(view: View) -> list[int | None]:
    """The same, by the further tricks that the seat takes. In Honeymoon the hand is all that is at stake."""
    mine, theirs = by_seat(view.seat, *view.bids)
    if mine is None or theirs is None:
        return [None] * (tricks_left(view) + 1)
    return winners(view, mine, theirs)[view.tricks[view.seat] :][: tricks_left(view) + 1]
