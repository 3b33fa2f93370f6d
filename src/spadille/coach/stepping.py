"""Stepping on and back from a position. The user chooses what the stock and the opponent would."""

from dataclasses import dataclass, replace
from typing import Literal

from spadille.game.actions import BLIND_CHOICES, CHOICES, KEEP, Action, parse_action, show_action
from spadille.game.errors import IllegalError
from spadille.game.hand import bid_objection, legal_bids
from spadille.game.tricks import objection
from spadille.game.view import View
from spadille.game.view_reader import read_view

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
        if view.over:
            return "nothing"
        if self.choice:
            return "second"
        if not view.open_actions:
            return "theirs"
        return "offer" if view.phase == "draw" and not view.offer else "move"

    @property
    def options(self) -> tuple[str, ...]:
        """What may come next. One of the opponent's cards may yet prove to be a contradiction."""
        view, awaited = self.view, self.awaited
        if awaited == "theirs":
            choices = {"blind": BLIND_CHOICES, "draw": CHOICES, "bid": legal_bids(view.rules)}
            return choices.get(view.phase) or view.outstanding
        if awaited in ("offer", "second"):
            return (*view.unseen, UNKNOWN) if self.choice == KEEP else view.unseen
        return view.open_actions if awaited == "move" else ()

    def after(self, text: str) -> "Position":
        """Raises with the contradiction if this cannot come next."""
        step, view, awaited = text if text == UNKNOWN else parse_action(text), self.view, self.awaited
        if step not in self.options:
            raise IllegalError(self._objection(step))
        if awaited == "offer":
            return Position(replace(view, offer=step))
        if self.choice:
            view = view.after(self.choice, second=None if step == UNKNOWN else step)
        elif awaited == "move" and view.offer and (step != KEEP or view.rules.see_discard):
            return Position(view, step)
        else:
            view = view.after(step)
        view = replace(view, legal=())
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
