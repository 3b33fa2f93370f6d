"""A table, as an immutable value: the fold of its events."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from random import Random
from typing import Any, Literal, NamedTuple

from spadille.coach.quiz import Question, question_for
from spadille.game.actions import CHOICES
from spadille.game.fields import OTHER, Pair, with_seat
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.stock import Cut, FairDeal
from spadille.table import events as e
from spadille.table.ahead import Ahead
from spadille.table.assists import Allowed, Assists, all_helped, allowed_help, draws_left, played_out
from spadille.table.attendance import LONGEST_WAIT, Attendance, WayOut
from spadille.table.clock import EXPIRIES_TO_PAUSE, SETTLE_IN, SHOW_DRAW, SHOW_SCORE, SHOW_TRICK, Clock
from spadille.table.settings import ABANDONED_DAYS, DAY, Settings

Status = Literal["inviting", "playing", "over"]
Changes = dict[str, Any]
"""New values for some of a table's fields."""

# What friends without names are called.
HOST, GUEST = "Host", "Guest"
FORMER = "former-"
"""Begins the id of a player who is not on this host: they have left it, or the match came from a file."""
FIRST_MOVE = 45.0
"""The seconds that each of two players who have just been paired has to show that they are there."""

_SECRET = e.DrawAhead, e.DrawRest, e.Advice


class Rematch(NamedTuple):
    table: str
    asked_by: int
    state: Literal["offered", "accepted", "declined"] = "offered"


class Previous(NamedTuple):
    """The table before a rematch, and the only player who may take the free seat."""

    table: str
    opponent: str | None


class Device(NamedTuple):
    """The device that two people share."""

    holder: int | None = None
    """None at the start of a hand, since both have been reading the last one's score."""
    handovers: int = 0


class MissedMove(NamedTuple):
    """A move that the clock made for a player."""

    phase: str
    action: str
    offer: str | None


@dataclass(frozen=True)
class Table:
    id: str
    settings: Settings
    cut: Cut
    follows: Previous | None
    record: Record
    next_deal: FairDeal
    """Promised a hand ahead, so that a player can add to it whenever they are here."""
    promised_at: float
    changed_at: float
    moved_at: float
    event_count: int = 1
    position: int = 0
    """Counts deals, moves and undos, so it never repeats. A move names the position that it answers."""
    players: Pair[str | None] = (None, None)
    newcomers: frozenset[int] = frozenset()
    clock: Clock = Clock()  # noqa: RUF009 - it is frozen
    attendance: Attendance = Attendance()  # noqa: RUF009
    ahead: Ahead = Ahead()  # noqa: RUF009
    device: Device = Device()  # noqa: RUF009
    picks: Pair[str | None] = (None, None)
    """The bid that each seat has picked in this hand, but not confirmed."""
    missed: Pair[tuple[MissedMove, ...]] = ((), ())
    """The clock's latest moves for each seat, since that seat last moved."""
    played: bool = False
    """Whether a person has made a move."""
    strangers: bool = False
    """The players were paired by the site, here or at an earlier table that this one follows."""
    called_off: e.CallOff | None = None
    rematch: Rematch | None = None
    prearranged: bool = False
    """It is a retry from a review, or a daily or shared deal, so it counts in nobody's record."""
    given: e.Given | None = None
    hinted: frozenset[int] = frozenset()
    """The seats that took hints under an older release, on moves that are not known."""
    assists: Assists = Assists()  # noqa: RUF009
    decided: int = 0
    """The position after a person's latest decision or undo. An undo that names an earlier one is late."""
    leap: Literal["undo", "finish"] | None = None
    """What led to this position, if it was not one move or a deal."""
    secrets: Pair[int] = (0, 0)
    """How many events each seat has had that nobody else may learn of."""
    answered: int = 0
    """The last position at which a counting question was answered."""
    marked_right: bool | None = None
    """Whether the present counting question was answered rightly. None until it is marked."""
    reminded_at: float | None = None
    """When the seat to move was told that its days are running out."""

    def __hash__(self) -> int:
        return hash((self.id, self.event_count))

    @classmethod
    def of(cls, table_id: str, events: Iterable[e.Event]) -> "Table":
        opening, *rest = events
        assert isinstance(opening, e.Open)
        follows, at = Previous(*opening.follows) if opening.follows else None, opening.at
        settings, cut = Settings.from_json(opening.settings), Cut(tuple((a, b) for a, b in opening.cut))
        record, deal = (
            Record(settings.new_match(cut.winner), ("", "")),
            FairDeal(opening.secret, (None, None)),
        )
        return reduce(cls.after, rest, cls(table_id, settings, cut, follows, record, deal, at, at, at))

    @property
    def match(self) -> Match:
        return self.record.match

    @property
    def bot(self) -> str | None:
        return self.record.bots[1]

    @cached_property
    def status(self) -> Status:
        out_of_cards = self.given and len(self.match.results) == len(self.given.stocks)
        if self.called_off or self.match.over or out_of_cards:
            return "over"
        return "playing" if self.players[1] or self.bot else "inviting"

    @cached_property
    def turn(self) -> int | None:
        return None if self.called_off else self.match.turn

    @property
    def people(self) -> frozenset[int]:
        return frozenset(seat for seat in (0, 1) if self.players[seat])

    @property
    def has_former_player(self) -> bool:
        return any(player and player.startswith(FORMER) for player in self.players)

    @property
    def host_name(self) -> str | None:
        """None if the host gave none."""
        return None if self.record.players[0] in (HOST, GUEST) else self.record.players[0]

    @property
    def takes_attendance(self) -> bool:
        """Who is here matters only between friends with a clock."""
        return bool(self.settings.clock and self.players[1]) and self.status == "playing"

    @property
    def one_device(self) -> bool:
        """Two people share one browser, and so one player has both seats."""
        return self.players[0] is not None and self.players[0] == self.players[1]

    @property
    def paired(self) -> bool:
        """Both players asked for any opponent, and got this table."""
        return self.strangers and not self.follows

    @property
    def unhurried(self) -> bool:
        """Between two people, with no clock or one in days."""
        return not (self.settings.clock or self.bot)

    @property
    def untimed(self) -> bool:
        """A newcomer's first hand has no clock, unless the match is rated."""
        return bool(self.newcomers) and not (self.match.results or self.settings.rated)

    @cached_property
    def begun(self) -> bool:
        """Whether both seats have drawn a card."""
        return all(any(hand.choices(seat) for hand in self.match.hands) for seat in (0, 1))

    @property
    def allowed(self) -> Allowed:
        compared = bool(self.given) or self.settings.rated
        return allowed_help(self.settings, against_bot=bool(self.bot), compared=compared)

    @property
    def hints(self) -> bool:
        return self.allowed.hints

    @property
    def coached(self) -> bool:
        return self.allowed.coach

    def was_helped(self, seat: int) -> bool:
        """Whether any of the seat's moves may have had help, so that none can be graded."""
        return seat in self.hinted or (seat == 0 and self.coached and self.settings.warnings)

    @property
    def record_to_review(self) -> Record:
        """It marks every move of a seat that `was_helped`, so that a review gives that seat no grade."""
        return reduce(all_helped, filter(self.was_helped, (0, 1)), self.record.public())

    def draws_left(self, seat: int) -> range:
        return range(0) if self.called_off else draws_left(self.match, seat, len(self.ahead.choices))

    def draws_for(self, seat: int) -> bool:
        """Whether the seat has left its next draw to the table."""
        delegated = self.assists.delegated
        return bool(delegated) and any((seat, move) in delegated for move in self.draws_left(seat))

    @property
    def hands_dealt(self) -> int:
        return len(self.match.results) + bool(self.match.hand)

    @cached_property
    def question(self) -> Question | None:
        """In practice, a counting question stands before two of the player's cards in each hand."""
        hand = self.match.hand
        if not (self.settings.practice and self.bot and hand and hand.phase == "play" and self.turn == 0):
            return None
        if self.record.timeouts.get(self.hands_dealt):
            return None  # the player may not have seen the cards that went while the clock moved for them
        rng, trick = Random(f"{self.id}:{self.hands_dealt}"), sum(hand.tricks)
        if self.answered == self.position or trick not in (rng.randint(1, 3), rng.randint(5, 8)):
            return None
        return question_for(self.match.view(0), f"{self.id}:{self.position}")

    @cached_property
    def deadline(self) -> float | None:
        """When the person to move runs out of time, if the clock is running."""
        seconds, turn = self.settings.clock, self.turn
        if not (seconds and self.clock.running) or turn is None or not self.players[turn]:
            return None
        return None if self.untimed or self.question else self.clock.starts_at + seconds

    @cached_property
    def ways_out(self) -> Pair[WayOut | None]:
        """From when each seat may end the match if nothing changes, or None if it is not kept waiting."""
        return self._rated_way_out(0), self._rated_way_out(1)

    @property
    def abandoned_at(self) -> float | None:
        """When a rated match ends by itself, so that leaving it open saves no rating."""
        if not self.settings.rated or self.settings.days or self.status != "playing":
            return None
        return max(self.moved_at, 0 if self.bot else self.clock.asked_at) + ABANDONED_DAYS * DAY

    @property
    def no_show_at(self) -> float | None:
        """When the match is called off, unless the seat to move makes its first move."""
        is_new = self.paired and self.settings.clock and self.turn is not None and not self.begun
        return self.moved_at + FIRST_MOVE if is_new else None

    @property
    def waits_for(self) -> int | None:
        """The seat that holds the match up. None in an agreed pause that nobody has asked to end."""
        if self.bot:
            return 0
        if self.attendance.claim_at is not None:
            return self.attendance.walked_out
        if self.clock.paused and self.clock.absent is None:
            return next((OTHER[seat] for seat in self.clock.wishes), None)
        return self.turn if self.clock.absent is None else self.clock.absent

    def _rated_way_out(self, seat: int) -> WayOut | None:
        """Whoever is losing could force a call-off, so a rated match that has begun has none."""
        if self.no_show_at:
            return None if seat == self.turn else WayOut(self.no_show_at, wins=False)
        way, end = self._waits[seat], self.abandoned_at
        if not way or way.wins or end is None or not self.begun:
            return way
        return WayOut(end, wins=True) if self.waits_for == OTHER[seat] else None

    @cached_property
    def _waits(self) -> Pair[WayOut | None]:
        return self._way_out(0), self._way_out(1)

    def _way_out(self, seat: int) -> WayOut | None:
        if self.status != "playing" or self.bot or self.one_device or self.settings.days:
            return None
        clock, their_turn = self.clock, self.turn == OTHER[seat]
        if not self.settings.clock:
            return WayOut(self.moved_at + LONGEST_WAIT, wins=False) if their_turn else None
        unanswered = seat in clock.wishes if clock.paused else their_turn and self.deadline is None
        return self.attendance.way_out(seat, max(self.moved_at, clock.asked_at) if unanswered else None)

    def seat_of(self, player: str | None) -> int | None:
        if not player or player not in self.players:
            return None
        return (self.device.holder or 0) if self.one_device else self.players.index(player)

    def browser_of(self, seat: int) -> int:
        """The seat under which this seat's browser adds to a shuffle."""
        return 0 if self.one_device else seat

    def after(self, event: e.Event) -> "Table":
        """The table after an event. Raises if the rules of the game forbid it."""
        table = self
        if self.takes_attendance and not isinstance(event, e.Outage) and self._kept_waiting(event.at):
            # A page may be open with nobody at it, so both must move before play counts as going on.
            clock = replace(self.clock, moved=frozenset()).set_running(False, event.at)
            table = replace(self, clock=clock, attendance=replace(self.attendance, in_play=False))
        changes = table._changes(event)
        clock, turn = changes.get("clock", table.clock), changes.get("record", table.record).match.turn
        attendance = table.attendance.after(event, clock)
        clock = clock.set_running(clock.ready and attendance.lets_clock_run(turn), event.at)
        changes |= {"clock": clock, "attendance": attendance}
        if isinstance(event, _SECRET) and (clock, attendance) == (self.clock, self.attendance):
            changes["secrets"] = with_seat(self.secrets, event.seat, self.secrets[event.seat] + 1)
        return replace(table, **changes, event_count=self.event_count + 1, changed_at=event.at)

    def _kept_waiting(self, now: float) -> bool:
        """Whether a wait has run its full time, and is still going on. A claim outlasts its wait."""
        return any(way and way.at <= now and (self.attendance.missing or not way.wins) for way in self._waits)

    def _changes(self, event: e.Event) -> Changes:
        seat, at, clock = event.seat, event.at, self.clock
        match event:
            case e.Move() if self.unhurried and event.action in CHOICES:
                return self._drawn(event)
            case e.DrawAhead():
                ahead = self.ahead.adding(seat, event.action).drawn(seat, self.position)
                return {"ahead": ahead, "played": True}
            case e.Move():
                return self._moved(event)
            case e.Undo():
                return self._undone(event)
            case e.DrawRest():
                return {"assists": self.assists.delegating(seat, self.draws_left(seat), event.on)}
            case e.Finish():
                return self._finished(event)
            case e.Sit():
                return self._seated(event)
            case e.Strangers():
                return {"strangers": True}
            case e.Value():
                values = with_seat(self.next_deal.values, seat, event.value)
                return {"next_deal": replace(self.next_deal, values=values)}
            case e.Deal():
                proof = {} if event.preset else {len(self.match.results) + 1: self.next_deal}
                deals = {**self.record.deals, **proof}
                dealt = self._next_position(
                    replace(self.record, deals=deals), self.match.deal(event.stock), clock, at
                )
                next_deal = FairDeal(event.secret, (None, None))
                dealt["ahead"] = replace(self.ahead, choices=())
                dealt["assists"] = Assists()
                dealt["device"] = self.device._replace(holder=None)
                return dealt | {"next_deal": next_deal, "promised_at": at, "picks": (None, None)}
            case e.Setup():
                match = reduce(Match.apply, event.actions.split(), self.match.deal(event.stock))
                retry = {"prearranged": True, "assists": Assists(start=len(event.actions.split()))}
                return self._next_position(self.record, match, clock, at) | retry
            case e.Restore():
                return self._restored(event)
            case e.Given():
                return {"given": event, "prearranged": True}
            case e.Take():
                return {"device": Device(seat, self.device.handovers + 1)}
            case e.Pick():
                return {"picks": with_seat(self.picks, seat, event.action)}
            case e.Mark():
                return {"marked_right": event.right}
            case e.Answer():
                clock = clock.for_next_move(at, SETTLE_IN)
                return {"answered": self.position, "marked_right": None, "clock": clock}
            case e.Concede() | e.Resign() | e.Forfeit() if self.settings.rated and not self.begun:
                return self._changes(e.CallOff(at, seat))
            case e.Concede():
                return self._next_position(self.record, self.match.concede(seat), clock, at)
            case e.Resign():
                return self._next_position(self.record, self.match.resign(seat), clock, at)
            case e.Forfeit():
                return self._next_position(self.record, self.match.forfeit(seat), clock, at)
            case e.CallOff():
                return self._next_position(self.record, self.match, clock, at) | {"called_off": event}
            case e.Wish():
                return {"clock": clock.wish(seat, self.people, at)}
            case e.Decline():
                return {"clock": replace(clock, wishes=frozenset())}
            case e.Leave() | e.Arrive() | e.Waited():
                return {}
            case e.Hint():
                return {"hinted": self.hinted | {seat}}
            case e.Advice():
                return {"assists": self.assists.hinted(seat, event.move)}
            case e.Remind():
                return {"reminded_at": at}
            case e.Hold() | e.Release():
                return {"clock": replace(clock, holds=clock.holds + (1 if isinstance(event, e.Hold) else -1))}
            case e.Outage():
                return self._after_outage(event.seconds)
            case e.OfferRematch():
                return {"rematch": Rematch(event.table, seat) if event.table else None}
            case e.AcceptRematch() if self.rematch:
                return {"rematch": self.rematch._replace(state="accepted")}
            case e.DeclineRematch() if self.rematch:
                return {"rematch": self.rematch._replace(state="declined")}
        raise ValueError(f"A table cannot take the event {event.kind!r}.")

    def _restored(self, event: e.Restore) -> Changes:
        record, is_retry = Record.from_json(event.record), event.retried_after is not None
        assists = Assists(start=0 if record.match.results else event.retried_after or 0)
        changes = self._next_position(record, record.match, self.clock, event.at)
        return changes | {"played": True, "prearranged": is_retry, "assists": assists}

    def _seated(self, event: e.Sit) -> Changes:
        seat, record = event.seat, self.record
        names = with_seat(record.players, seat, event.name)
        return {
            "record": replace(record, players=names, bots=with_seat(record.bots, seat, event.bot)),
            "players": with_seat(self.players, seat, event.player),
            "newcomers": self.newcomers | {seat} if event.newcomer else self.newcomers,
            "promised_at": event.at,
            "moved_at": event.at,
        }

    def _moved(self, event: e.Move) -> Changes:
        seat, at, record, hand = event.seat, event.at, self.assists.marking(self.record), self.match.hand
        match, by_person = self.match.apply(event.action), bool(self.players[seat])
        assert hand
        clock = self.clock.after_move(seat, at, expired=isinstance(event, e.Expiry))
        missed: tuple[MissedMove, ...] = ()
        if isinstance(event, e.Expiry):
            record = record.marked("timeouts", len(hand.actions) + 1)
            missed = (*self.missed[seat], MissedMove(hand.phase, event.action, self.match.view().offer))
        allowance = SHOW_TRICK if hand.led else SHOW_DRAW if by_person and event.action in CHOICES else 0
        return self._next_position(record, match, clock, at, allowance) | {
            "missed": with_seat(self.missed, seat, missed[-EXPIRIES_TO_PAUSE:]),
            "played": self.played or by_person,
            "decided": self.position + 1 if by_person and self._is_a_decision(seat) else self.decided,
        }

    def _is_a_decision(self, seat: int) -> bool:
        return self.allowed.undo and len(self.match.legal) > 1 and not self.draws_for(seat)

    def _undone(self, event: e.Undo) -> Changes:
        assists, record = self.assists.undoing(self.record, event.seat, event.kept)
        clock = self.clock.after_move(event.seat, event.at, expired=False)
        changes = self._next_position(record, record.match, clock, event.at, SETTLE_IN)
        # Any counting question here was answered before the move was first made.
        changes |= {"answered": changes["position"], "marked_right": None, "decided": changes["position"]}
        return changes | {"assists": assists, "leap": "undo", "picks": (None, None), "missed": ((), ())}

    def _finished(self, event: e.Finish) -> Changes:
        record = played_out(self.record, event.actions.split())
        clock = self.clock.after_move(event.seat, event.at, expired=False)
        changes = self._next_position(record, record.match, clock, event.at)
        return changes | {"leap": "finish", "missed": with_seat(self.missed, event.seat, ())}

    def _drawn(self, event: e.Move) -> Changes:
        """A draw in turn, and the other seat's next one if that is made already."""
        changes, ahead, other = self._moved(event), self.ahead, OTHER[event.seat]
        if ahead.choices:
            changes = replace(self, **changes)._moved(e.Move(event.at, other, ahead.choices[0]))
            ahead = ahead.released(other)
        return changes | {"ahead": ahead.drawn(event.seat, changes["position"])}

    def _next_position(
        self, record: Record, match: Match, clock: Clock, now: float, allowance: float = 0.0
    ) -> Changes:
        clock = clock.for_next_move(now, allowance if match.hand else SHOW_SCORE)
        if self.untimed and match.results:
            # A newcomer may read their first score at leisure: the clock waits for both to move again.
            clock = replace(clock, moved=frozenset())
        record = replace(record, match=match)
        moved = {"position": self.position + 1, "moved_at": now, "reminded_at": None, "leap": None}
        return {"record": record, "clock": clock, **moved}

    def _after_outage(self, seconds: float) -> Changes:
        return {
            "clock": self.clock.shifted(seconds),
            "promised_at": self.promised_at + seconds,
            "moved_at": self.moved_at + seconds,
            "reminded_at": self.reminded_at and self.reminded_at + seconds,
        }
