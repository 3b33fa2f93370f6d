"""What a player may ask of a table. A request becomes an event, or is refused and changes nothing."""

from collections.abc import Mapping

from spadille.game.actions import CHOICES, parse_action
from spadille.game.errors import IllegalError
from spadille.game.fields import OTHER, as_object, as_seat, as_text, as_whole, field, list_of, one_of
from spadille.game.stock import as_hex
from spadille.table import events as e
from spadille.table.assists import rest_of_hand
from spadille.table.table import Table
from spadille.table.unhurried import asked_since, early_drawer, may_look, next_holder, position_for

_KINDS = one_of(
    *("move", "pick", "mark", "answer", "value", "concede", "resign"),
    *("pause", "resume", "decline", "claim", "call_off", "take"),
    *("undo", "finish", "draw_rest", "draw_myself"),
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
        case "undo":
            return _undo(request, table, seat, now)
        case "finish":
            _check_asked(request, table, seat)
            _check_turn(table, seat)
            return e.Finish(now, seat, " ".join(rest_of_hand(table.match)))
        case "draw_rest" | "draw_myself":
            return _draw_rest(request, table, seat, now, on=kind == "draw_rest")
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
    _check_asked(request, table, seat)
    if table.draws_for(seat):
        raise IllegalError("Your cards are being drawn for you.")
    if action in CHOICES and seat == early_drawer(table):
        return e.DrawAhead(now, seat, action)
    _check_turn(table, seat)
    return e.Move(now, seat, action)


def _check_asked(request: Mapping[str, object], table: Table, seat: int) -> None:
    if not asked_since(table, seat) <= field(request, "position", as_whole) <= position_for(table, seat):
        raise StaleError("That move came too late: the position has changed.")
    _check_not_paused(table)


def _check_not_paused(table: Table) -> None:
    if table.clock.paused:
        raise IllegalError("The table is paused.")


def _check_turn(table: Table, seat: int) -> None:
    if seat != table.turn:
        raise IllegalError("It is not your turn.")
    if table.question:
        raise IllegalError("Answer the question first, or skip it.")


def _undo(request: Mapping[str, object], table: Table, seat: int, now: float) -> e.Event:
    if not table.allowed.undo:
        raise IllegalError("Moves cannot be taken back at this table.")
    # The bot may have moved since the tap, and it is still the same decision that the player means.
    if not table.decided <= field(request, "position", as_whole) <= table.position:
        raise StaleError("That undo came too late: the position has changed.")
    _check_not_paused(table)
    if (kept := table.assists.last_decision(table.record, seat)) is None:
        raise IllegalError("You have no move to take back in this hand.")
    return e.Undo(now, seat, kept)


def _draw_rest(request: Mapping[str, object], table: Table, seat: int, now: float, on: bool) -> e.Event:
    if not table.allowed.draw_rest:
        raise IllegalError("At this table, you draw every card yourself.")
    drawing = field(request, "hand", as_whole) == table.hands_dealt and table.draws_left(seat)
    if not drawing or on == table.draws_for(seat):
        raise StaleError("That changes nothing in this draw.")
    _check_not_paused(table)
    return e.DrawRest(now, seat, on)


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
