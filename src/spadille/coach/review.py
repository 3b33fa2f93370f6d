"""The cost of each decision in a record, judged by what the player could know then."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from spadille.game.actions import Action
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.view import View
from spadille.game.wording import said


@dataclass(frozen=True, slots=True)
class Decision:
    hand: int
    move: int
    seat: int
    situation: str
    action: Action
    best: Action
    loss: float
    """How much of the seat's chance of the match the action gave up."""
    mistake: bool
    """Whether the loss matters, and is beyond sampling noise."""
    worth: dict[Action, float]
    reason: str
    noise: float = 0.0
    """The standard error of the loss. Reviews from version 0.2 have none."""

    @property
    def chance(self) -> float:
        return self.worth[self.best]


@dataclass(frozen=True, slots=True)
class Account:
    """How one seat got from its first chance to its last: start - lost + given + luck = end."""

    start: float
    lost: float
    given: float
    luck: float
    end: float


def choices(record: Record, hand: int) -> Iterator[tuple[int, Match, Action]]:
    """Each move of a hand that a player chose, with its number and the match before it."""
    match = record.match.rewound(hand)
    for move, action in enumerate(record.match.hands[hand - 1].actions, 1):
        if len(match.legal) > 1 and move not in record.unchosen(hand):
            yield move, match, action
        match = match.apply(action)


def judge(move: int, before: Match, action: Action) -> Decision:
    # Imported late: reading a stored review needs no compiled code.
    from spadille.coach.advice import advise

    view = before.view()
    advice = advise(view)
    loss, mistake = advice.cost(action)
    return Decision(
        hand=view.hand_number,
        move=move,
        seat=view.seat,
        situation=_situation(view),
        action=action,
        best=advice.action,
        loss=round(loss, 4),
        mistake=mistake,
        worth=advice.to_json()["worth"],
        reason=advice.reason,
        noise=round(advice.worths[action].noise, 4),
    )


def _situation(view: View) -> str:
    if view.offer:
        return f"offered {said(view.offer)}"
    if view.led:
        return f"on {said(view.led)}"
    return {"blind": "before the draw", "bid": "bidding", "play": "leading"}[view.phase]


def review_hand(record: Record, hand: int) -> list[Decision]:
    return [judge(*choice) for choice in choices(record, hand)]


def account(match: Match, decisions: Sequence[Decision], seat: int) -> Account | None:
    """Skill is what the decisions gave up. Luck is all the rest."""
    if not (mine := [decision for decision in decisions if decision.seat == seat]):
        return None
    lost = sum(decision.loss for decision in mine)
    given = sum(decision.loss for decision in decisions) - lost
    # A match that was not played out ends at its last decision, whoever made it.
    start, last = mine[0].chance, decisions[-1]
    end = last.chance - last.loss if last.seat == seat else 1 - (last.chance - last.loss)
    if match.over and not match.ending:
        end = float(match.winner == seat)
    return Account(start, lost, given, end - start + lost - given, end)


def costliest(decisions: Sequence[Decision], seat: int, most: int = 5) -> list[Decision]:
    mistakes = [decision for decision in decisions if decision.seat == seat and decision.mistake]
    return sorted(mistakes, key=lambda decision: -decision.loss)[:most]
