"""What a player may ask of a table. A request becomes an event, or is refused and changes nothing."""

from spadille.game.actions import parse_action
from spadille.game.errors import IllegalError
from spadille.game.fair_deal import as_hex
from spadille.game.fields import as_object, as_text, as_whole, field, list_of, one_of
from spadille.table.events import Event
from spadille.table.table import Table

_TYPES = one_of("move", "answer", "value", "concede", "resign", "pause", "resume", "decline", "claim")


class StaleError(IllegalError):
    """A repeat, or an answer to a position that has passed."""


def grant(player: str | None, message: object, table: Table, now: float) -> Event:
    request = as_object(message)
    kind, seat = field(request, "type", _TYPES), table.seat_of(player)
    if seat is None:
        raise IllegalError("You are watching this table. Only its players can act.")
    if table.status == "over":
        raise StaleError("The match is over.")
    hand_number, clock = len(table.match.results) + 1, table.clock

    if kind == "value":
        value = field(request, "value", as_hex)
        if field(request, "hand", as_whole) != table.hands_dealt + 1 or table.next_deal.values[seat]:
            raise StaleError("That deal is already settled.")
        return Event("value", now, seat, {"value": value})
    if table.status == "inviting":
        raise IllegalError("The match has not begun.")

    match kind:
        case "move":
            action = field(request, "action", parse_action)
            if field(request, "position", as_whole) != table.position:
                raise StaleError("That move came too late: the position has changed.")
            if clock.paused:
                raise IllegalError("The table is paused.")
            if seat != table.match.turn:
                raise IllegalError("It is not your turn.")
            if table.question:
                raise IllegalError("Answer the question first, or skip it.")
            return Event("move", now, seat, {"action": action})
        case "answer":
            picked = field(request, "picked", list_of(as_text), None)
            if field(request, "position", as_whole) != table.position or not (question := table.question):
                raise StaleError("That question has passed.")
            right = None if picked is None else set(picked) == question.answer
            return Event("answer", now, seat, {"topic": question.topic, "right": right})
        case "concede":
            if field(request, "hand", as_whole) != hand_number:
                raise StaleError("That hand is already over.")
            return Event("concede", now, seat)
        case "resign":
            return Event("resign", now, seat)
        case "claim":
            if not table.claimable or clock.absent != 1 - seat:
                raise IllegalError(
                    "You can claim the match only once your opponent has been away two minutes."
                )
            return Event("forfeit", now, 1 - seat)
        case "decline":
            if not clock.wishes:
                raise StaleError("Nobody is asking.")
            return Event("decline", now, seat)
        case _:
            if not table.settings.clock:
                raise IllegalError("This table has no clock to pause.")
            if clock.paused != (kind == "resume") or seat in clock.wishes:
                raise StaleError("That has been asked already.")
            if clock.absent == 1 - seat:
                raise IllegalError("The table waits for your opponent to come back.")
            return Event("wish", now, seat)
