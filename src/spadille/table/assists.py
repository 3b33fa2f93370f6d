"""Help for a player: which kinds a table allows, undo, and the moves that are made for them.

The record marks each move that help has touched, and the grade leaves those out.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from spadille.bots.roster import get_bot
from spadille.game.actions import Action
from spadille.game.errors import IllegalError
from spadille.game.finish import card_that_takes_the_rest, reason_to_finish
from spadille.game.hand import DRAW_TURNS, Hand
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.table.settings import Settings


class Allowed(NamedTuple):
    hints: bool = False
    undo: bool = False
    coach: bool = False
    """Warnings before a blunder, and the review of a hand before the match ends."""
    draw_rest: bool = False


def allowed_help(settings: Settings, *, against_bot: bool, compared: bool) -> Allowed:
    """The one place that decides. A result that is `compared` with others must be the player's own work."""
    if compared:
        return Allowed()
    return Allowed(hints=against_bot or settings.hints, undo=against_bot, coach=against_bot, draw_rest=True)


Moves = frozenset[tuple[int, int]]
"""Seats, each with the number of a move in the hand."""


@dataclass(frozen=True, slots=True)
class Assists:
    """The help given in the hand in play. It names moves that may be still to come."""

    touched: Moves = frozenset()
    """Hinted at, or taken back."""
    delegated: Moves = frozenset()
    """Draws that a player has left to the table."""
    start: int = 0
    """How many moves the hand began with. A retry cannot be undone beyond them."""

    def hinted(self, seat: int, move: int) -> "Assists":
        return replace(self, touched=self.touched | {(seat, move)})

    def delegating(self, seat: int, draws: Iterable[int], on: bool) -> "Assists":
        moves = {(seat, move) for move in draws}
        return replace(self, delegated=self.delegated | moves if on else self.delegated - moves)

    def marking(self, record: Record) -> Record:
        """The record, with the marks for the move that is about to be made."""
        if not (hand := record.match.hand):
            return record
        move = len(hand.actions) + 1
        if (hand.turn, move) in self.delegated:
            return record.marked("automatic", move)
        return record.marked("helped", move) if (hand.turn, move) in self.touched else record

    def last_decision(self, record: Record, seat: int) -> int | None:
        """How many moves came before it. A forced card is no decision, and a delegated draw is only one."""
        match, found = record.match, None
        if not match.hand or match.over:
            return None
        automatic = record.automatic.get(len(match.results) + 1, ())
        for made, hand in enumerate(before_each_move(match, len(match.results) + 1)):
            goes_on = made + 1 in automatic and made - 1 in automatic
            if hand.turn == seat and made >= self.start and len(hand.legal) > 1 and not goes_on:
                found = made
        return found

    def undoing(self, record: Record, seat: int, kept: int) -> tuple["Assists", Record]:
        """Keep only the first moves of the hand. The player has seen how the others went."""
        seen = {(seat, move) for move in range(kept + 1, len(record.match.hands[-1].actions) + 1)}
        return replace(self, touched=self.touched | seen, delegated=frozenset()), record.rewound(kept)


def before_each_move(match: Match, number: int) -> Iterator[Hand]:
    played = match.hands[number - 1]
    hand = Hand.new(match.rules, played.first, played.stock, match.standing_after(number - 1).scores)
    for action in played.actions:
        yield hand
        hand = hand.apply(action)


def all_helped(record: Record, seat: int) -> Record:
    """With a mark on every move that the seat has made."""
    helped = {}
    for number in range(1, len(record.match.hands) + 1):
        own = (
            move for move, hand in enumerate(before_each_move(record.match, number), 1) if hand.turn == seat
        )
        if moves := {*own, *record.helped.get(number, ())}:
            helped[number] = tuple(sorted(moves))
    return replace(record, helped=helped)


def draws_left(match: Match, seat: int, ahead: int = 0) -> range:
    """The numbers of the moves that will be the seat's next draws, after so many that it made out of turn."""
    hand = match.hand
    if not hand or match.phase != "draw":
        return range(0)
    made = len(hand.choices(seat)) + (0 if seat == hand.turn else ahead)
    return range(hand.first_draw + 1 + (seat ^ hand.first), hand.first_draw + 1 + DRAW_TURNS, 2)[made:]


def rest_of_hand(match: Match) -> list[Action]:
    """Both seats' cards to the end of a hand that the seat to play may finish."""
    seat, reason = match.turn, reason_to_finish(match.view())
    if not reason:
        raise IllegalError("This hand can still go more than one way, so play on.")
    book, cards = get_bot("book"), []
    while match.hand:
        view = match.view()
        cards.append(
            card_that_takes_the_rest(view) if reason == "yours" and view.seat == seat else book(view)
        )
        match = match.apply(cards[-1])
    return cards


def played_out(record: Record, cards: Iterable[Action]) -> Record:
    """Neither player chose these cards."""
    for card in cards:
        move = len(record.match.hands[-1].actions) + 1
        record = replace(record.marked("automatic", move), match=record.match.apply(card))
    return record
