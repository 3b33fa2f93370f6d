"""Draws made out of turn, which wait outside the match. unhurried.py says who may make them."""

from dataclasses import dataclass, replace

from spadille.game.actions import Action
from spadille.game.fields import Pair, with_seat


@dataclass(frozen=True, slots=True)
class Ahead:
    """The draws that a seat has made out of turn."""

    choices: tuple[Action, ...] = ()
    """The waiting seat's secret draws. One enters the match after each draw of the other seat."""
    extra: Pair[int] = (0, 0)
    """Each seat's draws that have not entered the match, including any dropped with a conceded hand.

    A seat's page numbers its positions as the table's position plus this, so each draw has its own number.
    """
    drew_at: Pair[int] = (0, 0)
    """The position that each seat's page had after its latest draw."""

    def adding(self, seat: int, choice: Action) -> "Ahead":
        return self._holding(seat, (*self.choices, choice))

    def released(self, seat: int) -> "Ahead":
        return self._holding(seat, self.choices[1:])

    def drawn(self, seat: int, position: int) -> "Ahead":
        return replace(self, drew_at=with_seat(self.drew_at, seat, position + self.extra[seat]))

    def _holding(self, seat: int, choices: tuple[Action, ...]) -> "Ahead":
        extra = self.extra[seat] + len(choices) - len(self.choices)
        return replace(self, choices=choices, extra=with_seat(self.extra, seat, extra))
