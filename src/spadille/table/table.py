"""A table, as an immutable value. `changes.py` says what each event does to it."""

from dataclasses import dataclass
from functools import cached_property, reduce
from random import Random
from typing import Literal, NamedTuple

from spadille.coach.quiz import Question, question_for
from spadille.game.fields import OTHER, Pair
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.stock import Cut, FairDeal
from spadille.table import events as e
from spadille.table.ahead import Ahead
from spadille.table.assists import Allowed, Assists, all_helped, allowed_help, draws_left
from spadille.table.attendance import LONGEST_WAIT, Attendance, WayOut
from spadille.table.clock import Clock
from spadille.table.settings import ABANDONED_DAYS, DAY, Settings

Status = Literal["inviting", "playing", "over"]

# What friends without names are called.
HOST, GUEST = "Host", "Guest"
FORMER = "former-"
"""Begins the id of a player who is not on this host: they have left it, or the match came from a file."""
FIRST_MOVE = 45.0
"""The seconds that each of two players who have just been paired has to show that they are there."""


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
        way, end = self.waits[seat], self.abandoned_at
        if not way or way.wins or end is None or not self.begun:
            return way
        return WayOut(end, wins=True) if self.waits_for == OTHER[seat] else None

    @cached_property
    def waits(self) -> Pair[WayOut | None]:
        """The ways out as an unrated match has them."""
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
