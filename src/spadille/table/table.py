"""A table, as an immutable value: the fold of its events."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from random import Random
from typing import Literal, NamedTuple

from spadille.coach.quiz import Question, question_for
from spadille.game.actions import CHOICES
from spadille.game.fair_deal import FairDeal
from spadille.game.fields import Pair, by_seat
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.stock import Cut
from spadille.table.clock import SETTLE_IN, SHOW_DRAW, SHOW_SCORE, SHOW_TRICK, Clock
from spadille.table.events import Event
from spadille.table.settings import Settings

Status = Literal["inviting", "playing", "over"]


class Rematch(NamedTuple):
    table: str
    asked_by: int


class Rematching(NamedTuple):
    """The table before a rematch, and the only player who may take the free seat."""

    table: str
    opponent: str | None


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    settings: Settings
    cut: Cut
    follows: Rematching | None
    record: Record
    next_deal: FairDeal
    """Promised a hand ahead, so that a player can add to it whenever they are here."""
    promised_at: float
    changed_at: float
    moved_at: float
    events: int = 1
    position: int = 0
    """Counts deals and moves. A move names the position that it answers."""
    players: Pair[str | None] = (None, None)
    newcomers: frozenset[int] = frozenset()
    clock: Clock = Clock()  # noqa: RUF009 - it is frozen
    claimable: bool = False
    rematch: Rematch | None = None
    retry: bool = False
    """Begun from a position in a review, so it counts in nobody's record."""
    answered: int = 0
    """The last position at which a counting question was answered."""

    @classmethod
    def of(cls, table_id: str, events: Iterable[Event]) -> "Table":
        opening, *rest = events
        data, at = opening.data, opening.at
        follows = Rematching(*data["follows"]) if data["follows"] else None
        settings, cut = Settings.from_json(data["settings"]), Cut(tuple(map(tuple, data["cut"])))
        record, deal = (
            Record(settings.new_match(cut.winner), ("", "")),
            FairDeal(data["secret"], (None, None)),
        )
        return reduce(cls.after, rest, cls(table_id, settings, cut, follows, record, deal, at, at, at))

    @property
    def match(self) -> Match:
        return self.record.match

    @property
    def bot(self) -> str | None:
        return self.record.bots[1]

    @property
    def status(self) -> Status:
        return "over" if self.match.over else "playing" if self.players[1] or self.bot else "inviting"

    @property
    def people(self) -> frozenset[int]:
        return frozenset(seat for seat in (0, 1) if self.players[seat])

    @property
    def guided(self) -> bool:
        """A newcomer's first hand is guided, and has no clock."""
        return bool(self.newcomers) and not self.match.results

    @property
    def hints(self) -> bool:
        return bool(self.bot) or self.settings.hints

    @property
    def hands_dealt(self) -> int:
        return len(self.match.results) + bool(self.match.hand)

    @property
    def question(self) -> Question | None:
        """In practice, a counting question stands before two of the player's cards in each hand."""
        hand = self.match.hand
        if not (
            self.settings.practice and self.bot and hand and hand.phase == "play" and self.match.turn == 0
        ):
            return None
        dice, trick = Random(f"{self.id}:{self.hands_dealt}"), sum(hand.tricks)
        if self.answered == self.position or trick not in (dice.randint(1, 3), dice.randint(5, 8)):
            return None
        return question_for(self.match.view(0), f"{self.id}:{self.position}")

    @property
    def deadline(self) -> float | None:
        """When the person to move runs out of time, if the clock is running."""
        clock, seconds = self.clock, self.settings.clock
        running = (
            len(clock.moved) == 2
            and not (self.guided or clock.paused or self.question)
            and self.match.turn in self.people
        )
        return clock.starts_at + seconds if seconds and running else None

    def seat_of(self, player: str | None) -> int | None:
        return self.players.index(player) if player and player in self.players else None

    def after(self, event: Event) -> "Table":
        """The table after an event. Raises if the rules of the game forbid it."""
        return replace(self._changed_by(event), events=self.events + 1, changed_at=event.at)

    def _changed_by(self, event: Event) -> "Table":
        seat, data, at = event.seat, event.data, event.at
        match event.kind:
            case "sit":
                return self._seated(event)
            case "value":
                values = by_seat(seat, data["value"], self.next_deal.values[1 - seat])
                return replace(self, next_deal=replace(self.next_deal, values=values))
            case "deal":
                deals = {**self.record.deals, len(self.match.results) + 1: self.next_deal}
                table = replace(self, record=replace(self.record, deals=deals), promised_at=at)
                table = replace(table, next_deal=FairDeal(data["secret"], (None, None)))
                return table._at(self.match.deal(data["stock"]), at)
            case "setup":
                match = reduce(Match.apply, data["actions"].split(), self.match.deal(data["stock"]))
                return replace(self, retry=True)._at(match, at)
            case "answer":
                return replace(self, answered=self.position, clock=self.clock.restart(at, SETTLE_IN))
            case "move" | "expiry":
                return self._moved(event)
            case "concede":
                return self._at(self.match.concede(seat), at)
            case "resign":
                return self._at(self.match.resign(seat), at)
            case "forfeit":
                return self._at(self.match.forfeit(seat), at)
            case "wish":
                return replace(self, clock=self.clock.wish(seat, self.people, at), claimable=False)
            case "decline":
                return replace(self, clock=replace(self.clock, wishes=frozenset()))
            case "claimable":
                return replace(self, claimable=True)
            case "outage":
                seconds = data["seconds"]
                return replace(
                    self, clock=self.clock.forgive(seconds), promised_at=self.promised_at + seconds
                )
            case "rematch":
                return replace(self, rematch=Rematch(data["table"], seat) if data["table"] else None)
        raise ValueError(f"A table cannot take the event {event.kind!r}.")

    def _seated(self, event: Event) -> "Table":
        seat, data, record = event.seat, event.data, self.record
        names = by_seat(seat, data["name"], record.players[1 - seat])
        bots = by_seat(seat, data.get("bot"), record.bots[1 - seat])
        return replace(
            self,
            record=replace(record, players=names, bots=bots),
            players=by_seat(seat, data.get("player"), self.players[1 - seat]),
            newcomers=self.newcomers | {seat} if data.get("newcomer") else self.newcomers,
            promised_at=event.at,
        )

    def _moved(self, event: Event) -> "Table":
        action, expired, record = event.data["action"], event.kind == "expiry", self.record
        match, hand = self.match.apply(action), self.match.hand
        assert hand
        if expired:
            number = len(self.match.results) + 1
            marked = (*record.timeouts.get(number, ()), len(hand.actions) + 1)
            record = replace(record, timeouts={**record.timeouts, number: marked})
        table = replace(self, record=record, clock=self.clock.after_move(event.seat, event.at, expired))
        own_draw = action in CHOICES and event.seat in self.people
        return table._at(match, event.at, SHOW_TRICK if hand.led else SHOW_DRAW if own_draw else 0)

    def _at(self, match: Match, now: float, allowance: float = 0.0) -> "Table":
        """The table at the next position of its match."""
        clock = self.clock.restart(now, allowance if match.hand else SHOW_SCORE)
        if self.guided and match.results:
            # A newcomer may read their first score at leisure: the clock waits for both to move again.
            clock = replace(clock, moved=frozenset())
        record = replace(self.record, match=match)
        return replace(self, record=record, clock=clock, position=self.position + 1, moved_at=now)
