"""The best move in a position, what each alternative is worth, and why."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import fsum, hypot
from statistics import fmean

from spadille.bots import expert
from spadille.bots.thinking.manners import natural_best
from spadille.bots.thinking.trials import Worth
from spadille.coach.prospects import draw_worths
from spadille.coach.reasons import reason_for
from spadille.game.actions import Action
from spadille.game.errors import IllegalError
from spadille.game.fields import Json
from spadille.game.tricks import TRICKS
from spadille.game.view import View

# A fixed seed gives the same answer to the same view every time.
_SEED = 0
# A gap above a trifle, and under so many standard errors, is measured again.
_TRIFLE, _SURE, _LOOKS = 0.01, 4, 4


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
    best = natural_best(view, worths)
    return best, worths | _second_look(view, best, worths)


def _second_look(view: View, best: Action, worths: Mapping[Action, Worth]) -> dict[Action, Worth]:
    """`expert` stops measuring a move once it is behind. A coach must also know by how much."""
    gaps = {action: worths[best].chance - worth.chance for action, worth in worths.items()}
    if not (
        unsure := [action for action, gap in gaps.items() if _TRIFLE < gap < _SURE * worths[action].noise]
    ):
        return {}
    narrowed = replace(view, legal=(best, *unsure))
    looks = [worths, *(expert.worths(narrowed, _SEED + look) for look in range(1, _LOOKS))]
    pooled = {}
    for action in unsure:
        gap = max(0.0, fmean(look[best].chance - look[action].chance for look in looks))
        noise = hypot(*(max(look[best].noise, look[action].noise) for look in looks)) / _LOOKS
        pooled[action] = Worth(max(0.0, worths[best].chance - gap), noise)
    return pooled


def advise(view: View) -> Advice:
    action, worths = evaluate(view)
    tricks = None
    if view.phase == "bid":
        outcomes = expert.evaluate(view, _SEED).outcomes(action)
        tricks = tuple(fsum(one.weight for one in outcomes if one.tricks == n) for n in range(TRICKS + 1))
    return Advice(action, worths, reason_for(view, action, tricks), tricks)
