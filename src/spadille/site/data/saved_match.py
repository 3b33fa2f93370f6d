"""One match in a player's file: its record, and the few facts of its table that a record lacks.

Like a view, it is built by naming what may be known. Restoring makes a few new events of it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from spadille.bots.roster import BOTS
from spadille.coach.quiz import TOPICS
from spadille.game.actions import CHOICES, Action
from spadille.game.cards import STANDARD_DECK, Card
from spadille.game.errors import IllegalError, at, printable
from spadille.game.fields import (
    OTHER,
    Json,
    Pair,
    as_flag,
    as_object,
    as_seat,
    as_text,
    between,
    field,
    list_of,
    one_of,
    optional,
    pair_of,
    unexpected,
)
from spadille.game.notation import distinct_cards
from spadille.game.record import Record
from spadille.game.stock import Cut, parse_stock
from spadille.site.data.values import as_time, each
from spadille.table import events as e
from spadille.table.assists import before_each_move
from spadille.table.changes import table_from
from spadille.table.opening import original_id
from spadille.table.settings import DAYS, MAX_NAME, Settings
from spadille.table.shared_deal import daily_id
from spadille.table.table import FORMER

_IN_THE_RECORD = ("rules", "head_start", "head_bags")


class Counted(NamedTuple):
    """The mark of a counting question."""

    at: float
    topic: str
    right: bool


class Deal(NamedTuple):
    """The cards of a daily deal or a shared hand."""

    id: str
    day: int | None
    stocks: tuple[str, ...]
    seed: int
    target_key: str
    target: Record | None = None


@dataclass(frozen=True, slots=True)
class SavedMatch:
    id: str
    at: float
    """When it ended, or else when a person last moved."""
    seats: tuple[int, ...]
    """The player's. Two people on one device have both."""
    record: Record
    settings: Settings
    cut: Pair[Card]
    elsewhere: bool = False
    """It is in play on a server, and cannot go on without its opponent or its secret cards."""
    hinted: tuple[int, ...] = ()
    """The seats that took hints on moves which the record does not mark."""
    newcomer: bool = False
    called_off: int | None = None
    retried_after: int | None = None
    """For a retry, how many moves of the first hand were given."""
    deal: Deal | None = None
    answers: tuple[Counted, ...] = ()
    drawn_ahead: tuple[Action, ...] = ()

    @classmethod
    def of(cls, table_id: str, events: Sequence[e.Event], player: str, *, whole: bool) -> "SavedMatch":
        """Unless it is `whole`, it has only what the player has been shown. A deal has no target yet."""
        table = table_from(table_id, events)
        over, given = table.status == "over", table.given
        seats = tuple(seat for seat in (0, 1) if table.players[seat] == player)
        record = table.record if whole else table.record.public()
        needs_server = given or table.people != set(seats) or (table.prearranged and not record.match.hands)
        needs_server = needs_server or table.settings.rated  # or it would be rated twice, with two results
        deal = None
        if given and (whole or over):
            deal = Deal(given.deal, given.day, tuple(given.stocks), given.seed if whole else 0, given.target)
        elif given:  # all its cards are secret until it is played out
            record = Record(table.settings.new_match(record.match.first), record.players, record.bots)
        moves = (one.at for one in events if one.kind == e.Move.kind and table.players[one.seat])
        marks = (one for one in events if isinstance(one, e.Mark | e.Answer) and one.seat in seats)
        return cls(
            original_id(table_id),
            table.moved_at if over else max(moves, default=events[0].at),
            seats,
            record,
            table.settings,
            table.cut.rounds[-1],
            elsewhere=bool(needs_server and not (over or whole)),
            hinted=tuple(seat for seat in seats if seat in table.hinted),
            newcomer=bool(table.newcomers) and not over,
            called_off=table.called_off.seat if table.called_off else None,
            retried_after=_retried_after(events),
            deal=deal,
            answers=tuple(Counted(one.at, one.topic, one.right) for one in marks if one.right is not None),
            drawn_ahead=table.ahead.choices if whole and table.turn is not None else (),
        )

    @property
    def over(self) -> bool:
        match = self.record.match
        out_of_cards = self.deal is not None and len(match.results) == len(self.deal.stocks)
        return match.over or self.called_off is not None or out_of_cards

    @property
    def line(self) -> list[object]:
        """What the player has done, in order. A copy that has only gone further begins with the same.

        A deal, and the moves of a bot or the clock, are left out: opening a match is enough to make those.
        """
        match, line = self.record.match, list[object]()
        for number, hand in enumerate(match.hands, 1):
            by_the_clock = self.record.timeouts.get(number, ())
            for move, before in enumerate(before_each_move(match, number), 1):
                if before.turn in self.seats and move not in by_the_clock:
                    line.append((hand.stock, move, hand.actions[move - 1]))
            if number <= len(match.results):
                line.append(hand.stock)
        return [*line, "over"] if self.over else line

    def to_json(self) -> Json:
        settings = {key: value for key, value in self.settings.to_json().items() if key not in _IN_THE_RECORD}
        deal = self.deal and self.deal._asdict() | {"target": self.deal.target and self.deal.target.to_json()}
        optional_keys = {
            "elsewhere": self.elsewhere or None,
            "hinted": self.hinted or None,
            "newcomer": self.newcomer or None,
            "called_off": self.called_off,
            "retried_after": self.retried_after,
            "deal": deal,
            "answers": [one._asdict() for one in self.answers] or None,
            "drawn_ahead": self.drawn_ahead or None,
        }
        data = {"id": self.id, "at": self.at, "seats": self.seats, "cut": self.cut, "settings": settings}
        present = {key: value for key, value in optional_keys.items() if value is not None}
        return data | present | {"record": self.record.to_json()}

    @classmethod
    def from_json(cls, value: object) -> "SavedMatch":
        data = as_object(value)
        record = field(data, "record", Record.from_json)
        saved = cls(
            field(data, "id", _as_id),
            field(data, "at", as_time),
            field(data, "seats", list_of(as_seat)),
            record,
            field(data, "settings", lambda settings: _as_settings(settings, record)),
            field(data, "cut", _as_cut),
            elsewhere=field(data, "elsewhere", as_flag, False),
            hinted=field(data, "hinted", list_of(as_seat), ()),
            newcomer=field(data, "newcomer", as_flag, False),
            called_off=field(data, "called_off", as_seat, None),
            retried_after=field(data, "retried_after", between(0, 100), None),
            deal=field(data, "deal", lambda deal: _as_deal(deal, record), None),
            answers=field(data, "answers", each("answer", _as_counted), ()),
            drawn_ahead=field(data, "drawn_ahead", list_of(one_of(*CHOICES)), ()),
        )
        saved._check()
        return saved

    def _check(self) -> None:
        match, (first_bot, bot) = self.record.match, self.record.bots
        if self.seats not in ([(0,)] if bot else [(0,), (1,), (0, 1)]):
            raise IllegalError('"seats" are not those of a player of this match.')
        if first_bot or bot not in (None, *BOTS):
            raise IllegalError("Its bot is not one of ours, or is in the first seat.")
        if Cut((self.cut,)).winner != match.first:
            raise IllegalError('"cut" was not won by the seat that began.')
        if not (bot or len(self.seats) == 2 or self.over or self.elsewhere):
            raise IllegalError("This match against a person has no end.")
        if self.drawn_ahead and (bot or match.phase != "draw"):
            raise IllegalError('"drawn_ahead" needs two people in the draw.')
        if (self.deal or self.retried_after is not None) and not bot:
            raise IllegalError("A retry or a shared deal needs a bot.")

    def events(self, player: str, secret: str) -> Iterator[e.Event]:
        """Those of a table at which `player` has this match. `secret` is for its next deal."""
        when, record = self.at, self.record
        names = printable(record.players[0][:MAX_NAME]), printable(record.players[1][:MAX_NAME])
        yield e.Open(when, 0, self.settings.to_json(), [self.cut], secret, None)
        for seat, bot in enumerate(record.bots):
            person = None if bot else player if seat in self.seats else FORMER + self.id
            yield e.Sit(when, seat, names[seat], person, bot, self.newcomer and not bot)
        yield from (e.Answer(one.at, 0, one.topic, one.right) for one in self.answers)
        yield from (e.Hint(when, seat) for seat in self.hinted)
        plain = replace(record, match=replace(record.match, seed=None), players=names, extras={})
        yield e.Restore(when, 0, plain.to_json(), self.retried_after)
        if deal := self.deal:
            yield e.Given(when, 0, deal.id, deal.day, deal.stocks, deal.seed, deal.target_key)
        yield from (e.DrawAhead(when, OTHER[record.match.turn or 0], choice) for choice in self.drawn_ahead)
        if self.called_off is not None:
            yield e.CallOff(when, self.called_off)


def _retried_after(events: Sequence[e.Event]) -> int | None:
    for event in events:
        if isinstance(event, e.Setup):
            return len(event.actions.split())
        if isinstance(event, e.Restore):
            return event.retried_after
    return None


def _as_id(value: object) -> str:
    if not re.fullmatch(r"[a-z0-9-]{1,40}", text := as_text(value)):
        raise unexpected("an id of small letters and digits", value)
    return text


def _as_cut(value: object) -> Pair[Card]:
    first, second = distinct_cards(pair_of(as_text)(value))
    STANDARD_DECK.check((first, second))
    return first, second


def _as_settings(value: object, record: Record) -> Settings:
    data, match = as_object(value), record.match
    days = field(data, "days", between(1, max(DAYS)), None)
    from_record = dict(zip(_IN_THE_RECORD, (match.rules, match.start.scores, match.start.bags), strict=True))
    return replace(Settings.from_json({**data, **from_record}), days=days)


def _as_counted(value: object) -> Counted:
    data = as_object(value)
    return Counted(
        field(data, "at", as_time), field(data, "topic", one_of(*TOPICS)), field(data, "right", as_flag)
    )


def _as_deal(value: object, record: Record) -> Deal:
    data, hands, deck = as_object(value), record.match.hands, record.match.rules.deck
    stocks = field(data, "stocks", each("stock", lambda text: parse_stock(as_text(text), deck)))
    day = field(data, "day", optional(between(1, 10**6)))
    with at('"stocks"'):
        if not stocks or stocks[: len(hands)] != tuple(hand.stock for hand in hands):
            raise IllegalError("They are not the cards of this match.")
    return Deal(
        field(data, "id", _as_id) if day is None else daily_id(day),
        day,
        tuple(map(" ".join, stocks)),
        field(data, "seed", between(0, 2**64)),
        printable(field(data, "target_key", as_text)),
        field(data, "target", Record.from_json, None),
    )
