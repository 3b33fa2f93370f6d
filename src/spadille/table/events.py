"""What can happen at a table. The stored list of these is the truth, so their shapes never change."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar

from spadille.game.fields import Json

_CLASSES: dict[str, type["Event"]] = {}


@dataclass(frozen=True)
class Event:
    kind: ClassVar[str]
    """The name under which it is stored."""
    at: float
    seat: int

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind, _CLASSES[kind] = kind, cls

    @property
    def data(self) -> Json:
        """Its own fields, as they are stored. An optional one that is None is left out."""
        values = ((field, getattr(self, field.name)) for field in fields(self)[2:])
        return {field.name: value for field, value in values if not (value is None and field.default is None)}


def stored_event(kind: str, at: float, seat: int, data: Json) -> Event:
    return _CLASSES[kind](at, seat, **data)


@dataclass(frozen=True)
class Open(Event, kind="open"):
    settings: Json
    cut: Sequence[Sequence[str]]
    secret: str
    follows: Sequence[Any] | None
    """For a rematch: the last table, and the opponent."""


@dataclass(frozen=True)
class Sit(Event, kind="sit"):
    """A player or a bot takes a seat, or a host changes their name."""

    name: str
    player: str | None = None
    bot: str | None = None
    newcomer: bool | None = None


class Strangers(Event, kind="strangers"):
    """The site has brought these two together, so each knows the other only by a public name."""


@dataclass(frozen=True)
class Value(Event, kind="value"):
    """A seat's random value, which goes into the next shuffle."""

    value: str


@dataclass(frozen=True)
class Deal(Event, kind="deal"):
    stock: str
    secret: str
    """For the hand after this one."""
    preset: bool | None = None
    """The stock was not shuffled from the secret, so the hand has no proof."""


@dataclass(frozen=True)
class Setup(Event, kind="setup"):
    """A retried hand, up to the decision."""

    stock: str
    actions: str


@dataclass(frozen=True)
class Restore(Event, kind="restore"):
    """The match so far, from a player's file."""

    record: Json
    retried_after: int | None = None
    """For a retry, how many moves its first hand began with."""


@dataclass(frozen=True)
class Given(Event, kind="given"):
    """The table plays a shared deal: these stocks and no more, against a bot with this seed."""

    deal: str
    day: int | None
    """For a daily deal, counted from 1 January 1970."""
    stocks: Sequence[str]
    seed: int
    target: str
    """The key of the record that this try is compared with."""

    @property
    def title(self) -> str:
        return "Try my deal" if self.day is None else "Daily deal"


@dataclass(frozen=True)
class Move(Event, kind="move"):
    action: str


@dataclass(frozen=True)
class Expiry(Move, kind="expiry"):
    """The clock's move for the seat."""


@dataclass(frozen=True)
class DrawAhead(Event, kind="draw_ahead"):
    """A keep or refusal out of turn. It is not a `Move`, because it is still secret."""

    action: str


@dataclass(frozen=True)
class Undo(Event, kind="undo"):
    kept: int
    """How many of the hand's moves stand."""


@dataclass(frozen=True)
class DrawRest(Event, kind="draw_rest"):
    """The seat leaves its draws to the table, or takes them up again. The opponent is not told."""

    on: bool


@dataclass(frozen=True)
class Finish(Event, kind="finish"):
    """The rest of a hand, whose score is no longer in doubt."""

    actions: str


@dataclass(frozen=True)
class Pick(Event, kind="pick"):
    """A bid that is not yet confirmed. The clock makes it if time runs out."""

    action: str


@dataclass(frozen=True)
class Mark(Event, kind="mark"):
    """A counting question is marked. The clock stays stopped while the player reads why."""

    topic: str
    right: bool


@dataclass(frozen=True)
class Answer(Event, kind="answer"):
    """The end of a counting question."""

    topic: str
    right: bool | None
    """None if it was skipped, or is marked already."""


class Take(Event, kind="take"):
    """The seat takes a device that both players share."""


class Concede(Event, kind="concede"):
    """The seat gives up the hand."""


class Resign(Event, kind="resign"):
    """The seat gives up the match."""


class Forfeit(Event, kind="forfeit"):
    """The seat loses the match, which the opponent has claimed, or by running out of days."""


class CallOff(Event, kind="call_off"):
    """The seat ends the match with no result."""


class NoShow(CallOff, kind="no_show"):
    """The seat's opponent never made a first move."""


class Wish(Event, kind="wish"):
    """The seat asks to pause, or to play on."""


class Decline(Event, kind="decline"):
    """A wish is refused, or taken back."""


@dataclass(frozen=True)
class Leave(Event, kind="leave"):
    """The seat has no page open any more."""

    dropped: bool
    """No server saw it close, so a server may be to blame."""


class Arrive(Event, kind="arrive"):
    """A seat that had left has a page open again."""


class Waited(Event, kind="claimable"):
    """A player has waited long enough to end the match."""


class Remind(Event, kind="remind"):
    """The seat is told that its clock in days is running out."""


class Hint(Event, kind="hint"):
    """From an older release, which noted only a seat's first hint of the match, and not its move."""


@dataclass(frozen=True)
class Advice(Event, kind="advice"):
    """A hint."""

    move: int
    """The number, in the hand, of the move that it is for."""


class Hold(Event, kind="hold"):
    """The clock stops while the coach works."""


class Release(Event, kind="release"):
    """The coach has answered."""


@dataclass(frozen=True)
class Outage(Event, kind="outage"):
    seconds: float
    """How long no server ran. It is negative if the system clock was set back."""


@dataclass(frozen=True)
class OfferRematch(Event, kind="rematch"):
    table: str | None
    """None if the offer was taken back, has lapsed or has been played out."""


class AcceptRematch(Event, kind="rematch_accepted"):
    """The offered match has begun."""


class DeclineRematch(Event, kind="rematch_declined"):
    """The seat turns the offer down."""
