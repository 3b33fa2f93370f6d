"""Stepping on and back from a position. The user chooses what the stock and the opponent would."""

from dataclasses import dataclass, replace
from typing import Literal

from spadille.game.actions import BLIND, BLIND_CHOICES, CHOICES, KEEP, Action, parse_action, show_action
from spadille.game.cards import Card
from spadille.game.errors import IllegalError
from spadille.game.fields import by_seat
from spadille.game.hand import RACE, bid_objection, legal_bids
from spadille.game.tricks import TRICKS, objection, tricks_won
from spadille.game.view import View
from spadille.game.view_reader import legal_in, read_view

UNKNOWN = "-"
"""In place of the card that is thrown away after a keep."""

Awaited = Literal["move", "offer", "second", "theirs", "nothing"]


@dataclass(frozen=True, slots=True)
class Position:
    view: View
    """Seat 0's, with `legal` left empty."""
    choice: Action | None = None
    """A keep or a refusal of the offer, whose second card is still to be named."""

    @property
    def awaited(self) -> Awaited:
        view = self.view
        if sum(view.tricks) == TRICKS or (not view.rules.bidding and max(view.tricks) >= RACE):
            return "nothing"
        if self.choice:
            return "second"
        if not legal_in(view):
            return "theirs"
        return "offer" if view.phase == "draw" and not view.offer else "move"

    @property
    def options(self) -> tuple[str, ...]:
        """What may come next. One of the opponent's cards may yet prove to be a contradiction."""
        view, awaited = self.view, self.awaited
        if awaited == "theirs":
            voids, suit_of = view.voids(1), view.rules.deck.suit_of
            choices = {"blind": BLIND_CHOICES, "draw": CHOICES, "bid": legal_bids(view.rules)}
            return choices.get(view.phase) or tuple(c for c in view.unseen if suit_of[c] not in voids)
        if awaited in ("offer", "second"):
            return (*view.unseen, UNKNOWN) if self.choice == KEEP else view.unseen
        return legal_in(view) if awaited == "move" else ()

    def after(self, text: str) -> "Position":
        """Raises with the contradiction if this cannot come next."""
        step, view, awaited = text if text == UNKNOWN else parse_action(text), self.view, self.awaited
        if step not in self.options:
            raise IllegalError(self._objection(step))
        if awaited == "offer":
            return Position(replace(view, offer=step))
        if self.choice:
            return Position(_drawn(view, self.choice, step))
        if awaited == "move" and view.offer:
            unseen = step == KEEP and not view.rules.see_discard
            return Position(_drawn(view, step, UNKNOWN)) if unseen else Position(view, step)
        view = _moved(view, int(awaited == "theirs"), step)
        # Only a card of the opponent's can make a possible position impossible.
        return Position(read_view(view.to_json()) if awaited == "theirs" and view.plays else view)

    def _objection(self, step: str) -> str:
        view, awaited, deck = self.view, self.awaited, self.view.rules.deck
        if awaited == "nothing":
            return "The hand is over."
        reason = None
        if step in deck.suit_of and awaited == "move" and view.phase == "play":
            reason = objection(step, view.hand, view.led, view.broken, deck)
        elif step in deck.suit_of and step not in view.unseen:
            reason = f"{show_action(step)} has been seen already."
        elif step in deck.suit_of and awaited == "theirs" and view.phase == "play":
            reason = f"They cannot hold {show_action(step)}, since they did not follow that suit."
        elif step.isdecimal() and view.phase == "bid":
            reason = bid_objection(view.rules, step)
        return reason or f"{show_action(step)} cannot come next."


def _drawn(view: View, choice: Action, second: Card) -> View:
    assert view.offer
    taken, thrown = (view.offer, second) if choice == KEEP else (second, view.offer)
    discards = view.discards if thrown == UNKNOWN else (*view.discards, thrown)
    return _moved(replace(view, hand=(*view.hand, taken), discards=discards, offer=None), 0, choice)


def _moved(view: View, seat: int, action: Action) -> View:
    if view.phase == "play":
        view = replace(view, hand=tuple(c for c in view.hand if c != action), plays=(*view.plays, action))
    elif view.phase == "draw":
        view = replace(view, draws=by_seat(seat, (*view.draws[seat], action), view.draws[1 - seat]))
    elif view.phase == "bid":
        view = replace(view, bids=by_seat(seat, int(action), view.bids[1 - seat]))
    elif action == BLIND:
        view = replace(view, bids=by_seat(seat, view.rules.blind, None), blind=seat)
    return _brought_up_to_date(view)


def _brought_up_to_date(view: View) -> View:
    if min(map(len, view.draws)) < TRICKS:
        return replace(view, phase="draw")
    bidding = view.rules.bidding and None in view.bids
    return replace(view, phase="bid" if bidding else "play", tricks=tricks_won(view.history))


def before(view: View) -> View | None:
    """One card or one bid earlier. The order of a draw is not known, so that cannot be taken back."""
    if view.plays:
        last = view.plays[-1]
        hand = (*view.hand, last) if view.history[-1].card_of(0) == last else view.hand
        return _brought_up_to_date(replace(view, hand=hand, plays=view.plays[:-1]))
    for seat in (1 - view.first, view.first):
        if view.bids[seat] is not None and seat != view.blind:
            return _brought_up_to_date(replace(view, bids=by_seat(seat, None, view.bids[1 - seat])))
    return None
