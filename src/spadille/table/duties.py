"""What a table needs done without being asked, and when. It follows from the table, so a crash loses none.

Each `_event` function gives the event to add, or None if the table no longer needs it.
"""

from random import Random
from typing import Literal, NamedTuple

from spadille.bots.roster import get_bot
from spadille.game.actions import PASS, Action
from spadille.game.fields import OTHER
from spadille.game.view import View
from spadille.table.clock import GRACE
from spadille.table.events import (
    Advice,
    Arrive,
    CallOff,
    Concede,
    Deal,
    DrawAhead,
    Event,
    Expiry,
    Forfeit,
    Hold,
    Leave,
    Move,
    NoShow,
    Outage,
    Release,
    Remind,
    Waited,
    Wish,
)
from spadille.table.opening import DealSource
from spadille.table.table import Table
from spadille.table.unhurried import (
    OUTAGE_IN_DAYS,
    asked_since,
    at_last_trick,
    early_drawer,
    notice,
    out_of_time_event,
    runs_out_at,
    view_for,
)

INVITATION_DAYS = 7
VALUE_WAIT = 8.0
"""How long after its promise a deal waits for a browser's value."""
LAST_CARD_WAIT = 5.0
"""How long a player who is there has to play their own last card."""
DRAW_PACE = (1.0, 2.5)
"""A draw that is made for a player takes about as long as their own, so a friend cannot tell."""
OUTAGE = 1.5
"""A longer time with no sign of a server is given back to the players."""


class Duty(NamedTuple):
    at: float
    kind: Literal[
        "lapse",
        "deal",
        "bot",
        "draw",
        "expiry",
        "waited",
        "remind",
        "out_of_time",
        "last_card",
        "abandoned",
        "no_show",
    ]


def next_duty(table: Table) -> Duty | None:
    if table.status == "over":
        return None
    if table.status == "inviting":
        return Duty(table.promised_at + INVITATION_DAYS * 86_400, "lapse")
    if table.no_show_at:
        return Duty(table.no_show_at, "no_show")
    ways = table.ways_out if table.settings.clock else ()
    duties = [Duty(way.at, "waited") for way in ways if way and way.at > table.changed_at]
    if duty := _duty_of_play(table):
        duties.append(duty)
    if table.abandoned_at:
        duties.append(Duty(table.abandoned_at, "abandoned"))
    return min(duties, default=None)


def _duty_of_play(table: Table) -> Duty | None:
    if table.clock.paused:
        return None
    if table.turn is None:
        ready = table.given or all(table.next_deal.values[table.browser_of(s)] for s in table.people)
        return Duty(table.moved_at if ready else table.promised_at + VALUE_WAIT, "deal")
    if (seat := _delegating_seat(table)) is not None:
        watched = seat == table.turn and not (table.bot or table.one_device)
        pause = Random(f"{table.next_deal.secret}:{table.position}").uniform(*DRAW_PACE) if watched else 0
        return Duty(table.moved_at + pause, "draw")
    if not table.players[table.turn]:
        return Duty(table.moved_at, "bot")
    if table.unhurried and at_last_trick(table.match):
        return Duty(table.moved_at + (0 if table.one_device else LAST_CARD_WAIT), "last_card")
    if (days := table.settings.days) and (end := runs_out_at(table)):
        return Duty(end - notice(days), "remind") if table.reminded_at is None else Duty(end, "out_of_time")
    return None if table.deadline is None else Duty(table.deadline + GRACE, "expiry")


def _delegating_seat(table: Table) -> int | None:
    """The seat for which the table should draw now. With a clock, one that is away is timed as usual."""
    if not table.assists.delegated:
        return None
    seats = (seat for seat in (early_drawer(table), table.turn) if seat is not None)
    return next((seat for seat in seats if table.draws_for(seat) and seat not in table.attendance.away), None)


def duty_event(deals: DealSource, table: Table, now: float) -> Event | None:
    """For the duty that is due, unless it is a bot's move or the lapse of an invitation."""
    duty = next_duty(table)
    match duty.kind if duty and duty.at <= now else None:
        case "abandoned":
            return abandonment(table, now)
        case "no_show":
            return NoShow(now, OTHER[table.match.view().seat])
        case "waited":
            return Waited(now, 0)
        case "last_card":
            view = table.match.view()
            return Move(now, view.seat, view.legal[0])
        case "draw" if (seat := _delegating_seat(table)) is not None:
            choice = _clock_move(view_for(table, seat), None, rated=False)
            return Move(now, seat, choice) if seat == table.turn else DrawAhead(now, seat, choice)
        case "remind":
            return Remind(now, table.match.view().seat)
        case "out_of_time":
            return out_of_time_event(table, now)
        case "deal":
            preset = deals.preset(table)
            stock = preset or table.next_deal.stock(table.settings.rules.deck)
            return Deal(now, 0, " ".join(stock), deals.secret(), True if preset else None)
        case "expiry":
            view = table.match.view()
            return Expiry(now, view.seat, _clock_move(view, table.picks[view.seat], table.settings.rated))
    return None


def abandonment(table: Table, now: float) -> Event | None:
    if table.abandoned_at is None or now < table.abandoned_at:
        return None
    return CallOff(now, 0) if table.waits_for is None else Forfeit(now, table.waits_for)


def _clock_move(view: View, picked: Action | None, rated: bool) -> Action:
    if view.phase == "blind":
        return PASS  # the clock never doubles a player's stake
    # In a rated match, running out of time must not be a way to have a better player move.
    return picked if picked and picked in view.legal else get_bot("novice" if rated else "book")(view)


def bot_moves_at(table: Table, pause: float) -> float:
    """Every bid and card takes the same time, so a quick one does not betray a forced card."""
    if table.draws_for(0):
        return table.moved_at
    return table.moved_at + pause * (0.6 if table.match.phase == "draw" else 1)


def bot_event(choice: str, position: int, table: Table, now: float) -> Event | None:
    if table.position != position or table.clock.paused:
        return None
    return Concede(now, 1) if choice == "concede" else Move(now, 1, choice)


def outage_event(table: Table, last_alive: float, now: float) -> Event | None:
    """What gives the table back the time since a server last ran, or follows a clock that was set back."""
    if table.status != "playing":
        return None
    # Time before the table's last event is never counted, so asking twice gives nothing back twice.
    seconds = now - max(last_alive, table.changed_at)
    least = OUTAGE_IN_DAYS if table.settings.days else OUTAGE
    set_back = table.changed_at > now + least
    duty = next_duty(table) if seconds > least else None
    # The app, or a server on a laptop, runs only while its player is there. Staying away must still lose.
    is_charged = duty and not (table.bot and duty.kind == "abandoned")
    return Outage(now, 0, seconds) if set_back or is_charged else None


def attendance_event(
    seat: int | None, connected: bool, table: Table, now: float, dropped: bool = False
) -> Event | None:
    if seat is None or not table.takes_attendance or connected != (seat in table.attendance.away):
        return None
    return Arrive(now, seat) if connected else Leave(now, seat, dropped)


def advice_event(seat: int, position: int, table: Table, now: float) -> Event | None:
    """For a hint at the seat's `position`. One that comes after its move has helped with nothing."""
    draws = table.draws_left(seat)
    if position < asked_since(table, seat) or not (draws or seat == table.turn):
        return None
    move = draws[0] if draws else len(table.match.hands[-1].actions) + 1
    return None if (seat, move) in table.assists.touched else Advice(now, seat, move)


def pause_event(table: Table, now: float) -> Event | None:
    """For a player who leaves their match against a bot to review a hand."""
    timed = table.bot and table.settings.clock and table.status == "playing"
    return Wish(now, 0) if timed and not table.clock.paused else None


def hold_event(position: int, table: Table, now: float) -> Event | None:
    """Between friends the clock runs on, since the other player is waiting too."""
    timed = table.deadline is not None or table.clock.holds
    return Hold(now, 0) if table.bot and timed and table.position == position else None


def release_event(position: int, table: Table, now: float) -> Event | None:
    return Release(now, 0) if table.clock.holds and table.position == position else None
