"""What each event does to a table."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import Any

from spadille.game.actions import CHOICES
from spadille.game.fields import OTHER, with_seat
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.stock import Cut, FairDeal
from spadille.table import events as e
from spadille.table.assists import Assists, played_out
from spadille.table.clock import EXPIRIES_TO_PAUSE, SETTLE_IN, SHOW_DRAW, SHOW_SCORE, SHOW_TRICK, Clock
from spadille.table.settings import Settings
from spadille.table.table import Device, MissedMove, Previous, Rematch, Table

Changes = dict[str, Any]
"""New values for some of a table's fields."""

_SECRET = e.DrawAhead, e.DrawRest, e.Advice


def table_from(table_id: str, events: Iterable[e.Event]) -> Table:
    opening, *rest = events
    assert isinstance(opening, e.Open)
    follows, at = Previous(*opening.follows) if opening.follows else None, opening.at
    settings, cut = Settings.from_json(opening.settings), Cut(tuple((a, b) for a, b in opening.cut))
    record, deal = Record(settings.new_match(cut.winner), ("", "")), FairDeal(opening.secret, (None, None))
    return reduce(apply_event, rest, Table(table_id, settings, cut, follows, record, deal, at, at, at))


def apply_event(before: Table, event: e.Event) -> Table:
    """Raises if the rules of the game forbid it."""
    table = before
    if table.takes_attendance and not isinstance(event, e.Outage) and _kept_waiting(table, event.at):
        # A page may be open with nobody at it, so both must move before play counts as going on.
        clock = replace(table.clock, moved=frozenset()).set_running(False, event.at)
        table = replace(table, clock=clock, attendance=replace(table.attendance, in_play=False))
    changes = _changes(table, event)
    clock, turn = changes.get("clock", table.clock), changes.get("record", table.record).match.turn
    attendance = table.attendance.after(event, clock)
    clock = clock.set_running(clock.ready and attendance.lets_clock_run(turn), event.at)
    changes |= {"clock": clock, "attendance": attendance}
    if isinstance(event, _SECRET) and (clock, attendance) == (before.clock, before.attendance):
        changes["secrets"] = with_seat(table.secrets, event.seat, table.secrets[event.seat] + 1)
    return replace(table, **changes, event_count=table.event_count + 1, changed_at=event.at)


def _kept_waiting(table: Table, now: float) -> bool:
    """Whether a wait has run its full time, and is still going on. A claim outlasts its wait."""
    return any(way and way.at <= now and (table.attendance.missing or not way.wins) for way in table.waits)


def _changes(table: Table, event: e.Event) -> Changes:
    seat, at, clock = event.seat, event.at, table.clock
    match event:
        case e.Move() if table.unhurried and event.action in CHOICES:
            return _drawn(table, event)
        case e.DrawAhead():
            ahead = table.ahead.adding(seat, event.action).drawn(seat, table.position)
            return {"ahead": ahead, "played": True}
        case e.Move():
            return _moved(table, event)
        case e.Undo():
            return _undone(table, event)
        case e.DrawRest():
            return {"assists": table.assists.delegating(seat, table.draws_left(seat), event.on)}
        case e.Finish():
            return _finished(table, event)
        case e.Sit():
            return _seated(table, event)
        case e.Strangers():
            return {"strangers": True}
        case e.Value():
            values = with_seat(table.next_deal.values, seat, event.value)
            return {"next_deal": replace(table.next_deal, values=values)}
        case e.Deal():
            proof = {} if event.preset else {len(table.match.results) + 1: table.next_deal}
            deals = {**table.record.deals, **proof}
            dealt = _next_position(
                table, replace(table.record, deals=deals), table.match.deal(event.stock), clock, at
            )
            next_deal = FairDeal(event.secret, (None, None))
            dealt["ahead"] = replace(table.ahead, choices=())
            dealt["assists"] = Assists()
            dealt["device"] = table.device._replace(holder=None)
            return dealt | {"next_deal": next_deal, "promised_at": at, "picks": (None, None)}
        case e.Setup():
            match = reduce(Match.apply, event.actions.split(), table.match.deal(event.stock))
            retry = {"prearranged": True, "assists": Assists(start=len(event.actions.split()))}
            return _next_position(table, table.record, match, clock, at) | retry
        case e.Restore():
            return _restored(table, event)
        case e.Given():
            return {"given": event, "prearranged": True}
        case e.Take():
            return {"device": Device(seat, table.device.handovers + 1)}
        case e.Pick():
            return {"picks": with_seat(table.picks, seat, event.action)}
        case e.Mark():
            return {"marked_right": event.right}
        case e.Answer():
            clock = clock.for_next_move(at, SETTLE_IN)
            return {"answered": table.position, "marked_right": None, "clock": clock}
        case e.Concede() | e.Resign() | e.Forfeit() if table.settings.rated and not table.begun:
            return _changes(table, e.CallOff(at, seat))
        case e.Concede():
            return _next_position(table, table.record, table.match.concede(seat), clock, at)
        case e.Resign():
            return _next_position(table, table.record, table.match.resign(seat), clock, at)
        case e.Forfeit():
            return _next_position(table, table.record, table.match.forfeit(seat), clock, at)
        case e.CallOff():
            return _next_position(table, table.record, table.match, clock, at) | {"called_off": event}
        case e.Wish():
            return {"clock": clock.wish(seat, table.people, at)}
        case e.Decline():
            return {"clock": replace(clock, wishes=frozenset())}
        case e.Leave() | e.Arrive() | e.Waited():
            return {}
        case e.Hint():
            return {"hinted": table.hinted | {seat}}
        case e.Advice():
            return {"assists": table.assists.hinted(seat, event.move)}
        case e.Remind():
            return {"reminded_at": at}
        case e.Hold() | e.Release():
            return {"clock": replace(clock, holds=clock.holds + (1 if isinstance(event, e.Hold) else -1))}
        case e.Outage():
            return _after_outage(table, event.seconds)
        case e.OfferRematch():
            return {"rematch": Rematch(event.table, seat) if event.table else None}
        case e.AcceptRematch() if table.rematch:
            return {"rematch": table.rematch._replace(state="accepted")}
        case e.DeclineRematch() if table.rematch:
            return {"rematch": table.rematch._replace(state="declined")}
    raise ValueError(f"A table cannot take the event {event.kind!r}.")


def _restored(table: Table, event: e.Restore) -> Changes:
    record, is_retry = Record.from_json(event.record), event.retried_after is not None
    assists = Assists(start=0 if record.match.results else event.retried_after or 0)
    changes = _next_position(table, record, record.match, table.clock, event.at)
    return changes | {"played": True, "prearranged": is_retry, "assists": assists}


def _seated(table: Table, event: e.Sit) -> Changes:
    seat, record = event.seat, table.record
    names = with_seat(record.players, seat, event.name)
    return {
        "record": replace(record, players=names, bots=with_seat(record.bots, seat, event.bot)),
        "players": with_seat(table.players, seat, event.player),
        "newcomers": table.newcomers | {seat} if event.newcomer else table.newcomers,
        "promised_at": event.at,
        "moved_at": event.at,
    }


def _moved(table: Table, event: e.Move) -> Changes:
    seat, at, record, hand = event.seat, event.at, table.assists.marking(table.record), table.match.hand
    match, by_person = table.match.apply(event.action), bool(table.players[seat])
    assert hand
    clock = table.clock.after_move(seat, at, expired=isinstance(event, e.Expiry))
    missed: tuple[MissedMove, ...] = ()
    if isinstance(event, e.Expiry):
        record = record.marked("timeouts", len(hand.actions) + 1)
        missed = (*table.missed[seat], MissedMove(hand.phase, event.action, table.match.view().offer))
    allowance = SHOW_TRICK if hand.led else SHOW_DRAW if by_person and event.action in CHOICES else 0
    return _next_position(table, record, match, clock, at, allowance) | {
        "missed": with_seat(table.missed, seat, missed[-EXPIRIES_TO_PAUSE:]),
        "played": table.played or by_person,
        "decided": table.position + 1 if by_person and _is_a_decision(table, seat) else table.decided,
    }


def _is_a_decision(table: Table, seat: int) -> bool:
    return table.allowed.undo and len(table.match.legal) > 1 and not table.draws_for(seat)


def _undone(table: Table, event: e.Undo) -> Changes:
    assists, record = table.assists.undoing(table.record, event.seat, event.kept)
    clock = table.clock.after_move(event.seat, event.at, expired=False)
    changes = _next_position(table, record, record.match, clock, event.at, SETTLE_IN)
    # Any counting question here was answered before the move was first made.
    changes |= {"answered": changes["position"], "marked_right": None, "decided": changes["position"]}
    return changes | {"assists": assists, "leap": "undo", "picks": (None, None), "missed": ((), ())}


def _finished(table: Table, event: e.Finish) -> Changes:
    record = played_out(table.record, event.actions.split())
    clock = table.clock.after_move(event.seat, event.at, expired=False)
    changes = _next_position(table, record, record.match, clock, event.at)
    return changes | {"leap": "finish", "missed": with_seat(table.missed, event.seat, ())}


def _drawn(table: Table, event: e.Move) -> Changes:
    """A draw in turn, and the other seat's next one if that is made already."""
    changes, ahead, other = _moved(table, event), table.ahead, OTHER[event.seat]
    if ahead.choices:
        changes = _moved(replace(table, **changes), e.Move(event.at, other, ahead.choices[0]))
        ahead = ahead.released(other)
    return changes | {"ahead": ahead.drawn(event.seat, changes["position"])}


def _next_position(
    table: Table, record: Record, match: Match, clock: Clock, now: float, allowance: float = 0.0
) -> Changes:
    clock = clock.for_next_move(now, allowance if match.hand else SHOW_SCORE)
    if table.untimed and match.results:
        # A newcomer may read their first score at leisure: the clock waits for both to move again.
        clock = replace(clock, moved=frozenset())
    record = replace(record, match=match)
    moved = {"position": table.position + 1, "moved_at": now, "reminded_at": None, "leap": None}
    return {"record": record, "clock": clock, **moved}


def _after_outage(table: Table, seconds: float) -> Changes:
    return {
        "clock": table.clock.shifted(seconds),
        "promised_at": table.promised_at + seconds,
        "moved_at": table.moved_at + seconds,
        "reminded_at": table.reminded_at and table.reminded_at + seconds,
    }
