"""The best move in a position, what each alternative is worth, and why."""

from collections.abc import Mapping
from dataclasses import dataclass

from spadille.bots import expert
from spadille.bots.thinking.manners import natural_best
from spadille.bots.thinking.trials import Worth
from spadille.coach.odds import trick_chances
from spadille.coach.prospects import draw_worths
from spadille.coach.reasons import reason_for
from spadille.game.actions import Action
from spadille.game.errors import IllegalError
from spadille.game.fields import Json
from spadille.game.view import View

# A fixed seed gives the same answer to the same view every time.
_SEED = 0


@dataclass(frozen=True, slots=True)
class Advice:
    action: Action
    worths: Mapping[Action, Worth]
    reason: str
    tricks: tuple[float, ...] | None
    """For a bid, the chance of taking 0 to 13 tricks."""

    def to_json(self) -> Json:
        ranked = sorted(self.worths, key=lambda action: (action != self.action, -self.worths[action].chance))
        worth = {action: round(self.worths[action].chance, 4) for action in ranked}
        data: Json = {"action": self.action, "worth": worth, "reason": self.reason}
        return data | ({"tricks": [round(chance, 4) for chance in self.tricks]} if self.tricks else {})


def evaluate(view: View) -> tuple[Action, Mapping[Action, Worth]]:
    """`expert`'s choice, and the worth of every legal action."""
    if not view.legal:
        raise IllegalError(f"Seat {view.seat} has no move to make.")
    if view.offer:
        return expert.choose(view, _SEED), draw_worths(view)
    worths = expert.worths(view, _SEED)
    return natural_best(view, worths), worths


def advise(view: View) -> Advice:
    action, worths = evaluate(view)
    tricks = trick_chances(view, int(action)) if view.phase == "bid" else None
    return Advice(action, worths, reason_for(view, action, tricks), tricks)
