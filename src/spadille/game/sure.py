"""What is certain in a view: the moves that win whatever happens, and those that lose whatever happens.

To win is to win a Duel with this hand, or in Honeymoon to take the hand.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from spadille.game.actions import Action
from spadille.game.fields import Pair, by_seat
from spadille.game.hand import RACE, legal_bids
from spadille.game.lines import Lines, possible_totals
from spadille.game.scoring import match_winner
from spadille.game.tricks import TRICKS
from spadille.game.view import View

TOTALS = range(TRICKS + 1)

MOST_STEPS = 200
"""A few milliseconds of search."""


def winner_on(view: View, bids: Pair[int | None], total: int) -> int | None:
    """Who wins, if anyone, when the seat ends this hand on `total` tricks."""
    taken = by_seat(view.seat, total, TRICKS - total)
    if bids[0] is None or bids[1] is None:
        return int(taken[1] >= RACE)
    first, second = (
        view.scores[seat] + view.tally(seat, bid, taken[seat]).points
        for seat, bid in enumerate((bids[0], bids[1]))
    )
    return match_winner(view.rules, (first, second), view.hand_number, taken)


def totals_won_by(view: View, seat: int) -> list[int]:
    """In the play, the totals of the view's own tricks on which `seat` wins."""
    return [total for total in TOTALS if winner_on(view, view.bids, total) == seat]


def sure_actions(view: View) -> tuple[Action, ...]:
    """The legal moves after which the seat can force a win, whatever the opponent holds and does.

    With up to seven cards in the play, these are all of them. Otherwise, those that a count of trumps proves.
    """
    if view.phase != "play":
        return tuple(action for action in view.legal if any(map(all, _ends(view, action, view.seat))))
    if not (winning := totals_won_by(view, view.seat)):
        return ()
    lines = Lines(view)
    return tuple(card for card in view.legal if lines.reach(winning, card))


def hopeless_actions(view: View) -> tuple[Action, ...]:
    """The legal moves after which the opponent wins, whatever they hold and however both play."""
    if view.phase != "play":
        return tuple(action for action in view.legal if all(map(all, _ends(view, action, view.opponent))))
    if not (losing := totals_won_by(view, view.opponent)):
        return ()
    lines, others = Lines(view, helped=True), set(TOTALS).difference(losing)
    return tuple(card for card in view.legal if not lines.reach(others, card))


def totals_after(view: View, action: Action) -> range:
    """Before the play, bounds on the seat's total of tricks after a move."""
    # The phase is kept, since the card that a last refusal brings is still unknown.
    return possible_totals(replace(view.after(action), phase=view.phase))


def _ends(view: View, action: Action, seat: int) -> Iterator[Iterator[bool]]:
    """For each bid left to the mover, whether `seat` wins in each way that the hand can then end."""
    after, totals = view.after(action), totals_after(view, action)
    for mine in _open_bids(after, view.seat):
        yield (
            winner_on(after, by_seat(view.seat, mine, theirs), total) == seat
            for theirs in _open_bids(after, view.opponent)
            for total in totals
        )


def _open_bids(view: View, seat: int) -> Sequence[int | None]:
    if view.rules.bidding and view.bids[seat] is None:
        return [int(bid) for bid in legal_bids(view.rules)]
    return [view.bids[seat]]


def is_lost(view: View) -> bool:
    """True only if this seat cannot reach seven tricks, whatever the opponent holds and however both play.

    So conceding costs nothing, even against an opponent who might blunder. The search is cut short after a
    few milliseconds' work, and then the answer is False.
    """
    if view.rules.bidding or view.phase != "play":
        return False
    return not Lines(view, helped=True, steps=MOST_STEPS).reach(range(RACE, TRICKS + 1))
