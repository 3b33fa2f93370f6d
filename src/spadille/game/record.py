"""The record of a match, and its JSON form. Reading one replays every move."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal, get_args

from spadille.game.errors import IllegalError, MalformedError, SpadilleError, at, quote
from spadille.game.fields import (
    Json,
    Pair,
    as_list,
    as_object,
    as_seat,
    as_text,
    as_whole,
    between,
    field,
    list_of,
    one_of,
    optional,
    pair_of,
    unexpected,
)
from spadille.game.hand import Hand
from spadille.game.match import Match, Standing
from spadille.game.notation import words
from spadille.game.rules import Rules
from spadille.game.stock import FairDeal, parse_stock

FORMAT = "spadille/1"
_KEYS = {"format", "rules", "players", "bots", "seed", "first", "start", "hands", "end"}
TERMINAL_PLAYER = "You"
"""The name under which the terminal stores its player."""
_NAMELESS = ("Seat 0", "Seat 1")

Mark = Literal["timeouts", "helped", "automatic"]
"""A key of a hand that lists some of its moves by number."""
_MARKS: tuple[Mark, ...] = get_args(Mark)


@dataclass(frozen=True, slots=True)
class Record:
    """A match, who played it, and what its table noted."""

    match: Match
    players: Pair[str] = _NAMELESS
    bots: Pair[str | None] = (None, None)
    timeouts: Mapping[int, tuple[int, ...]] = dataclasses.field(default_factory=dict)
    """By hand number, the numbers of the moves that the clock made."""
    helped: Mapping[int, tuple[int, ...]] = dataclasses.field(default_factory=dict)
    """Likewise, those made after a hint, or made again after an undo."""
    automatic: Mapping[int, tuple[int, ...]] = dataclasses.field(default_factory=dict)
    """Likewise, those that the table made to finish a draw or a hand."""
    deals: Mapping[int, FairDeal] = dataclasses.field(default_factory=dict)
    """By hand number, the proof of a fair deal."""
    extras: Mapping[str, Any] = dataclasses.field(default_factory=dict)
    """Keys that somebody else added, kept so that saving again loses none."""

    @property
    def own_seat(self) -> int | None:
        """In a match played at the terminal, the seat of the person who played it."""
        return self.players.index(TERMINAL_PLAYER) if TERMINAL_PLAYER in self.players else None

    def unchosen(self, hand: int) -> tuple[int, ...]:
        """The numbers of the moves in a hand that were made for a player."""
        return (*self.timeouts.get(hand, ()), *self.automatic.get(hand, ()))

    def marked(self, mark: Mark, move: int) -> "Record":
        """With a mark on a move of the hand in play."""
        hands, number = getattr(self, mark), len(self.match.results) + 1
        changes: Json = {mark: {**hands, number: (*hands.get(number, ()), move)}}
        return replace(self, **changes)

    def rewound(self, moves: int) -> "Record":
        """With only the first moves of the hand in play, and their marks."""
        number = len(self.match.results) + 1
        changes: Json = {}
        for mark in _MARKS:
            hands = dict(getattr(self, mark))
            kept = tuple(move for move in hands.pop(number, ()) if move <= moves)
            changes[mark] = hands | {number: kept} if kept else hands
        return replace(self, match=self.match.rewound(number, moves), **changes)

    def to_json(self) -> Json:
        match = self.match
        data: Json = {"format": FORMAT, "rules": match.rules.to_json(), "players": list(self.players)}
        if any(self.bots):
            data["bots"] = list(self.bots)
        if match.seed is not None:
            data["seed"] = match.seed
        data["first"] = match.first
        if match.start != Standing():
            data["start"] = {"scores": list(match.start.scores), "bags": list(match.start.bags)}
        data["hands"] = [self._hand_json(number, hand) for number, hand in enumerate(match.hands, 1)]
        if match.ending:
            data["end"] = {"by": match.ending.by, "seat": match.ending.seat}
        return data | {key: value for key, value in self.extras.items() if key not in _KEYS}

    def _hand_json(self, number: int, hand: Hand) -> Json:
        data: Json = {"stock": " ".join(hand.stock), "actions": " ".join(hand.actions)}
        if hand.conceded is not None:
            data["conceded"] = hand.conceded
        for mark in _MARKS:
            if moves := getattr(self, mark).get(number):
                data[mark] = list(moves)
        if number in self.deals:
            data["deal"] = self.deals[number].to_json()
        return data

    @classmethod
    def from_json(cls, value: object) -> "Record":
        """Check a record move by move. An error names the hand, the move and the cause."""
        with not_a_record():
            data = as_object(value)
            name = field(data, "format", _as_format)
        if name != FORMAT:
            raise MalformedError(
                f"{quote(name)} is newer than this version reads ({FORMAT}). Upgrade spadille."
            )
        start: Mapping[str, Any] = field(data, "start", as_object, {})
        match = Match.new(
            field(data, "rules", Rules.of),
            seed=field(data, "seed", as_whole, None),
            first=field(data, "first", as_seat),
            scores=start.get("scores", (0, 0)),
            bags=start.get("bags", (0, 0)),
        )
        marks: dict[Mark, dict[int, tuple[int, ...]]] = {mark: {} for mark in _MARKS}
        deals = {}
        for number, entry in enumerate(field(data, "hands", as_list), 1):
            match, hand = _replay(match, number, entry)
            with at(f"hand {number}"):
                for mark in _MARKS:
                    if moves := field(entry, mark, list_of(between(1, len(hand.actions))), ()):
                        marks[mark][number] = moves
                if deal := field(entry, "deal", FairDeal.from_json, None):
                    if deal.stock(match.rules.deck) != hand.stock:
                        raise IllegalError("The stock is not the one that its fair deal gives.")
                    deals[number] = deal
        return cls(
            field(data, "end", lambda end: _give_up(match, as_object(end)), match),
            field(data, "players", pair_of(as_text), _NAMELESS),
            field(data, "bots", pair_of(optional(as_text)), (None, None)),
            marks["timeouts"],
            marks["helped"],
            marks["automatic"],
            deals,
            {key: value for key, value in data.items() if key not in _KEYS},
        )

    def public(self) -> "Record":
        """The record without the hand in progress or the seed: safe to show while the match goes on."""
        match = self.match
        return replace(self, match=replace(match, seed=None, hand=match.hand if match.over else None))

    def sheet(self) -> Json:
        """The score sheet, as `spadille replay --json` prints it."""
        match = self.match
        hands = [
            {
                "bids": list(result.hand.bids),
                "tricks": list(result.hand.tricks),
                "points": list(result.points),
                "blind": result.hand.blind,
            }
            for result in match.results
        ]
        return {
            "hands": hands,
            "scores": list(match.scores),
            "bags": list(match.bags),
            "winner": match.winner,
        }


@contextmanager
def not_a_record() -> Iterator[None]:
    """For errors that show a file to be of another kind: say so first, and then give the cause."""
    try:
        yield
    except MalformedError as error:
        raise MalformedError(f"This is not a Spadille record, the saved file of a match. {error}") from None


def _as_format(value: object) -> str:
    name = as_text(value).strip().lower()
    if not re.fullmatch(r"spadille/[1-9]\d*", name):
        raise unexpected(quote(FORMAT), value)
    return name


def _replay(match: Match, number: int, entry: object) -> tuple[Match, Hand]:
    with at(f"hand {number}"):
        data = as_object(entry)
        deck = match.rules.deck
        match = match.deal(field(data, "stock", lambda text: parse_stock(as_text(text), deck)))
        actions = field(data, "actions", as_text)
    for move, action in enumerate(words(actions), 1):
        try:
            match = match.apply(action)
        except SpadilleError:
            # Naming the place of every move would take longer than making it.
            with at(f"hand {number}, move {move} ({quote(action)})"):
                raise
    with at(f"hand {number}"):
        match = field(data, "conceded", lambda seat: match.concede(as_seat(seat)), match)
    return match, match.hand or match.results[-1].hand


def _give_up(match: Match, end: Mapping[str, Any]) -> Match:
    seat = field(end, "seat", as_seat)
    return (
        match.resign(seat)
        if field(end, "by", one_of("resign", "forfeit")) == "resign"
        else match.forfeit(seat)
    )
