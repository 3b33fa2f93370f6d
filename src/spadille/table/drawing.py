"""The draw in one sitting. The shuffle fixes each seat's pairs of cards, so neither need wait for the other.

A choice made out of turn is kept apart from the match until its turn comes. Others are told only of the
match, so they learn nothing that strict turns would hide, not even that a choice was made.
"""

from collections.abc import Sequence
from dataclasses import replace

from spadille.game.actions import CHOICES, KEEP, Action
from spadille.game.fields import OTHER, with_seat
from spadille.game.match import Match
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.table.table import Table


def has_draws_left(match: Match, ahead: Sequence[Action]) -> bool:
    """Whether the seat that is not to move may draw again. It may not begin before a blind choice is made."""
    hand = match.hand
    if not hand or match.phase != "draw":
        return False
    return len(hand.choices(OTHER[hand.turn])) + len(ahead) < TRICKS


def view_ahead(match: Match, seat: int, ahead: Sequence[Action]) -> View:
    """A seat's view, with its own draws out of turn and its next offer."""
    view, hand = match.view(seat), match.hand
    if not hand or match.phase != "draw" or seat == hand.turn:
        return view
    # Any choice can stand in for the opponent's, since it does not change this seat's cards.
    for choice in ahead:
        hand = hand.apply(KEEP).apply(choice)
    more = has_draws_left(match, ahead)
    return replace(
        view,
        hand=hand.held[seat],
        discards=hand.discards[seat],
        offer=hand.apply(KEEP).offer if more else None,
        draws=with_seat(view.draws, seat, hand.choices(seat)),
        legal=CHOICES if more else (),
    )


def at_last_trick(match: Match) -> bool:
    """The last trick plays itself. An earlier forced card does not, or the opponent would learn from that."""
    return bool(match.hand and sum(match.hand.tricks) == TRICKS - 1)


def early_drawer(table: Table) -> int | None:
    """The seat that may draw now, though it is not its turn."""
    if table.turn is None or not table.unhurried:
        return None
    return OTHER[table.turn] if has_draws_left(table.match, table.ahead.choices) else None


def view_for(table: Table, seat: int) -> View:
    """All that a seat may know at a table."""
    if table.turn is None or not table.unhurried:
        return table.match.view(seat)
    return view_ahead(table.match, seat, table.ahead.choices)


def position_for(table: Table, seat: int | None) -> int:
    """The number that the seat's page has for the position: the table's, plus the seat's secret draws."""
    return table.position if seat is None else table.position + table.ahead.extra[seat]


def asked_since(table: Table, seat: int | None) -> int:
    """The first position at which the seat had its present decision. The other's draws do not change it."""
    position, hand = position_for(table, seat), table.match.hand
    if seat is None or not (hand and table.unhurried and hand.phase == "draw"):
        return position
    early = 0 if seat == table.turn else len(table.ahead.choices)
    return max(table.ahead.drew_at[seat], position - early - len(hand.drawn))


def secret_drawer(before: Table, table: Table) -> str | None:
    """The player who drew out of turn, if that is all that has happened."""
    drew = len(table.ahead.choices) - len(before.ahead.choices) == table.event_count - before.event_count
    return table.players[OTHER[table.turn]] if drew and table.turn is not None else None
