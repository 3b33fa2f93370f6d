"""Two people with no clock in seconds: the draw in one sitting, one shared device, and a clock in days.

The shuffle fixes each seat's pairs of cards, so neither need wait for the other to draw. A choice made out of
turn is kept apart from the match until its turn comes, and nobody else learns even that it was made.

On one device, one player has both seats, and acts for whoever holds it.
"""

from collections.abc import Sequence
from dataclasses import replace

from spadille.game.actions import CHOICES, KEEP, Action
from spadille.game.errors import MalformedError
from spadille.game.fields import OTHER, Json, Pair, with_seat
from spadille.game.match import Match
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.table.events import CallOff, Event, Forfeit
from spadille.table.settings import DAY, clean_name, name_or
from spadille.table.table import Table

NAMELESS = ("Player 1", "Player 2")

OUTAGE_IN_DAYS = 60.0
"""A shorter time with no server is not worth an event at every such table."""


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


def secret_keeper(before: Table, table: Table) -> str | None:
    """The only player who may learn of what has happened, such as a draw out of turn. None if all may."""
    events = table.event_count - before.event_count
    seats = (seat for seat in (0, 1) if table.secrets[seat] - before.secrets[seat] == events)
    return next((table.players[seat] for seat in seats), None)


def two_names(first: str, second: str) -> Pair[str]:
    """The cover says whose turn it is, so the names must tell the players apart."""
    a, b = name_or(clean_name(first), NAMELESS[0]), name_or(clean_name(second), NAMELESS[1])
    if a.casefold() == b.casefold():
        raise MalformedError("The two players need different names.")
    return a, b


def next_holder(table: Table) -> int | None:
    """Who should have the device now. Nobody needs it between hands, or for the last trick."""
    if table.turn is None or at_last_trick(table.match):
        return None
    holder = table.device.holder
    return holder if holder is not None and holder == early_drawer(table) else table.turn


def may_look(table: Table) -> bool:
    """Whether the holder's cards may be sent: only from when they take the device until their turn ends."""
    holder, wanted, hand = table.device.holder, next_holder(table), table.match.hand
    if holder is None or wanted is None or not hand:
        return False
    # The last draw ends a turn, but the player has yet to see what it brought.
    return holder == wanted or hand.phase == "draw" or hand.actions[-1] in CHOICES


def device_json(table: Table) -> Json:
    return table.device._asdict() | {"next": next_holder(table)}


def notice(days: int) -> float:
    """How long before the end the reminder comes. Even the shortest is longer than a night's sleep."""
    return min(DAY, days * DAY / 2)


def runs_out_at(table: Table) -> float | None:
    """For a clock in days. A reminder that comes late puts the end back, so the notice is never short."""
    days = table.settings.days
    if not days or table.turn is None:
        return None
    at = table.moved_at + days * DAY
    return at if table.reminded_at is None else max(at, table.reminded_at + notice(days))


def has_begun(table: Table, seat: int) -> bool:
    """A player who has not drawn a card may not know of the match, so cannot lose it on time."""
    match = table.match
    return bool(match.results or (match.hand and match.hand.choices(seat)))


def out_of_time_event(table: Table, now: float) -> Event:
    assert table.turn is not None
    return Forfeit(now, table.turn) if has_begun(table, table.turn) else CallOff(now, OTHER[table.turn])
