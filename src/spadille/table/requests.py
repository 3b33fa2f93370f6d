"""What a player may ask of a table. A request becomes an event, or is refused and changes nothing."""

from collections.abc import Mapping

from spadille.game.actions import CHOICES, parse_action
from spadille.game.errors import IllegalError
from spadille.game.fields import OTHER, as_object, as_seat, as_text, as_whole, field, list_of, one_of
from spadille.game.stock import as_hex
from spadille.table import events as e
from spadille.table.table import Table
from spadille.table.unhurried import asked_since, early_drawer, may_look, next_holder, position_for

_KINDS = one_of(
    *("move", "pick", "mark", "answer", "value", "concede", "resign"),
    *("pause", "resume", "decline", "claim", "call_off", "take"),
)


class StaleError(IllegalError):
    """A repeat, or an answer to a position that has passed."""


def grant(player: str | None, message: object, table: Table, now: float) -> e.Event:
    request = as_object(message)
    kind, seat = field(request, "type", _KINDS), table.seat_of(player)
    if seat is None:
        raise IllegalError("You are watching this table. Only its players can act.")
    if table.status == "over":
        raise StaleError("The match is over.")
    if table.status == "inviting" and kind != "value":
        raise IllegalError("The match has not begun.")
    if table.one_device and kind not in ("value", "take") and not may_look(table):
        raise StaleError("The device is being passed on.")

    match kind:
        case "take":
            return _take(field(request, "holder", as_seat), table, now)
        case "move":
            return _move(request, table, seat, now)
        case "value":
            value, seat = field(request, "value", as_hex), table.browser_of(seat)
            if field(request, "hand", as_whole) != table.hands_dealt + 1 or table.next_deal.values[seat]:
                raise StaleError("That deal is already settled.")
            return e.Value(now, seat, value)
        case "pick":
            action = field(request, "action", parse_action)
            bidding = table.match.phase == "bid" and field(request, "hand", as_whole) == table.hands_dealt
            if not (bidding and table.settings.clock) or action == table.picks[seat]:
                raise StaleError("That pick changes nothing.")
            return e.Pick(now, seat, action)
        case "mark" | "answer":
            return _answer(request, table, now, ends=kind == "answer")
        case "concede":
            if field(request, "hand", as_whole) != len(table.match.results) + 1:
                raise StaleError("That hand is already over.")
            return e.Concede(now, seat)
        case "resign":
            return e.Resign(now, seat)
        case "claim" | "call_off":
            _check_wait(table, seat, now, claims=kind == "claim")
            return e.Forfeit(now, OTHER[seat]) if kind == "claim" else e.CallOff(now, seat)
        case "decline":
            if table.clock.paused or not table.clock.wishes:
                raise StaleError("Nobody is asking to pause.")
            return e.Decline(now, seat)
        case _:
            _check_wish(table, seat, resumes=kind == "resume")
            return e.Wish(now, seat)


def _move(request: Mapping[str, object], table: Table, seat: int, now: float) -> e.Event:
    action = field(request, "action", parse_action)
    if not asked_since(table, seat) <= field(request, "position", as_whole) <= position_for(table, seat):
        raise StaleError("That move came too late: the position has changed.")
    if table.clock.paused:
        raise IllegalError("The table is paused.")
    if action in CHOICES and seat == early_drawer(table):
        return e.DrawAhead(now, seat, action)
    if seat != table.turn:
        raise IllegalError("It is not your turn.")
    if table.question:
        raise IllegalError("Answer the question first, or skip it.")
    return e.Move(now, seat, action)


def _take(seat: int, table: Table, now: float) -> e.Event:
    if not table.one_device:
        raise IllegalError("Each player at this table has a device of their own.")
    if seat != next_holder(table) or seat == table.device.holder:
        raise StaleError("The device is not waiting for that player.")
    return e.Take(now, seat)


def _answer(request: Mapping[str, object], table: Table, now: float, ends: bool) -> e.Event:
    picked = field(request, "picked", list_of(as_text), None)
    if field(request, "position", as_whole) != table.position or not (question := table.question):
        raise StaleError("That question has passed.")
    # Only the first answer counts.
    right = None if picked is None or table.marked_right is not None else set(picked) == question.answer
    if ends:
        return e.Answer(now, 0, question.topic, right)
    if right is None:
        raise StaleError("There is no new answer to mark.")
    return e.Mark(now, 0, question.topic, right)


def _check_wait(table: Table, seat: int, now: float, claims: bool) -> None:
    if table.settings.days:
        raise IllegalError("This match ends by itself if your opponent runs out of time.")
    way = table.ways_out[seat]
    if table.attendance.walked_out == seat and not way:
        raise IllegalError("You left play first, so only your opponent can end the match this way.")
    if not way or now < way.at:
        wait = "two minutes" if table.settings.clock and table.attendance.walked_out != seat else "a week"
        raise IllegalError(f"You can end the match only once your opponent has kept you waiting {wait}.")
    if claims and not way.wins:
        raise IllegalError("Your opponent did not walk out of play, so the match can only be called off.")


def _check_wish(table: Table, seat: int, resumes: bool) -> None:
    if table.settings.days:
        raise IllegalError("A clock in days cannot be paused.")
    if not table.settings.clock:
        raise IllegalError("This table has no clock to pause.")
    if table.clock.paused != resumes or seat in table.clock.wishes:
        raise StaleError("That has been asked already.")
    if table.clock.absent == OTHER[seat]:
        raise IllegalError("The table waits for your opponent to come back.")
