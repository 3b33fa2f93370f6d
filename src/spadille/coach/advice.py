"""The best move in a position, what each alternative is worth, and why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum, sqrt

import numpy as np

from spadille.bots import expert
from spadille.bots.thinking.equity import chances_by_tricks
from spadille.bots.thinking.weights import shipped_weights
from spadille.bots.thinking.worths import (
    Evaluation,
    Outcome,
    Worth,
    best_action,
    lowered,
    mean_chance,
    optimism,
)
from spadille.coach.reasons.bid import bid_reason, blind_reason, next_bid
from spadille.coach.reasons.claims import Forced, HardlyMatters, Reason, TrumpsWin
from spadille.coach.reasons.draw import draw_reason
from spadille.coach.reasons.play import card_reason
from spadille.coach.reasons.stakes import DOOMED, prize, share
from spadille.coach.reasons.wording import loss_in_words, worded
from spadille.game.actions import BLIND, NIL, Action
from spadille.game.errors import IllegalError
from spadille.game.fields import Json
from spadille.game.lines import possible_totals
from spadille.game.sure import sure_actions, totals_after
from spadille.game.tricks import TRICKS
from spadille.game.view import View

PRECISION = 0.01
"""The standard error that is sought for each move that is not much worse than the best."""
_TRIFLE = 0.003
"""In a level match, moves that are this close hardly differ. Sampling noise may double it."""
_LEAST_MISTAKE, _BEYOND_NOISE = 0.01, 3
"""A mistake gives up at least this much of the match, and over so many standard errors."""
DOUBT = 0.001
"""A chance that is not proved stays this far from 0 and 1, so that it is never shown as either."""

Outcomes = Mapping[Action, Sequence[Outcome]]

BLUNDER = 0.03
"""A mistake that gives up this much of the chance of the match."""


@dataclass(frozen=True, slots=True)
class Advice:
    action: Action
    worths: Mapping[Action, Worth]
    claims: Reason
    reason: str
    """The claims in English."""
    outcomes: Outcomes
    """Of each move that the claims speak of. Its worth is their mean."""
    tricks: tuple[float, ...] | None
    """For a bid, the chance of taking 0 to 13 tricks after making it."""

    def cost(self, action: Action) -> tuple[float, bool]:
        """How much of the match an action gives up, and whether that is a mistake."""
        worth = self.worths[action]
        loss = max(0.0, self.worths[self.action].chance - worth.chance)
        return loss, _is_mistake(loss, worth.noise)

    def verdict(self, action: Action, was: Action) -> str:
        """On a move that is tried again, in place of the one that `was` made."""
        (loss, mistake), (before, was_mistake) = self.cost(action), self.cost(was)
        if action == was:
            change = "The same move as before"
        elif not (mistake or was_mistake):
            change = "About as good as before"
        elif mistake and was_mistake and abs(loss - before) < max(_LEAST_MISTAKE, min(loss, before) / 2):
            change = "No better than before"
        else:
            change = "Better than before" if loss < before else "Worse than before"
        if mistake:
            return f"{change}. It cuts your chance to win by {loss_in_words(loss)}."
        return f"{change}. It’s {'the coach’s choice' if action == self.action else 'no mistake'}."

    def to_json(self) -> Json:
        ranked = sorted(self.worths, key=lambda action: (action != self.action, -self.worths[action].chance))
        worth = {action: round(self.worths[action].chance, 4) for action in ranked}
        data: Json = {"action": self.action, "worth": worth, "reason": self.reason}
        return data | ({"tricks": [round(chance, 4) for chance in self.tricks]} if self.tricks else {})


def _is_mistake(loss: float, noise: float) -> bool:
    return loss >= _LEAST_MISTAKE and loss > _BEYOND_NOISE * noise


def advise(view: View, seed: int = 0) -> Advice:
    """The coach's one answer to a position. Another `seed` is a second opinion, from other samples."""
    if not view.legal:
        raise IllegalError(f"Seat {view.seat} has no move to make.")
    view = _in_order(view)
    evaluation = expert.evaluate(view, seed, precision=PRECISION)
    if view.phase in ("blind", "draw"):
        best, worths = best_action(view, evaluation.worths), evaluation.worths
        outcomes: Outcomes = {action: evaluation.outcomes(action) for action in view.legal}
    else:
        best, worths, outcomes = _measure(view, evaluation)
    worths = _settled(view, worths)
    tricks = _spread(view, outcomes[best]) if view.phase == "bid" else None
    claims = reason_for(view, best, outcomes)
    if _hardly_matters(worths):
        claims = HardlyMatters(), *claims
    return Advice(best, worths, claims, worded(claims, view.rules.deck, bool(view.led)), outcomes, tricks)


def _in_order(view: View) -> View:
    """The order in which the cards were drawn or typed must not change the answer."""
    sort = view.rules.deck.sort
    legal = tuple(sort(view.legal)) if view.phase == "play" else view.legal
    return replace(view, hand=tuple(sort(view.hand)), discards=tuple(sort(view.discards)), legal=legal)


def _hardly_matters(worths: Mapping[Action, Worth]) -> bool:
    """Whether all the moves are close, for what is at stake. A proved result speaks for itself."""
    if len(worths) == 1 or any(worth.wins is not None for worth in worths.values()):
        return False
    best = max(worth.chance for worth in worths.values())
    trifle = _TRIFLE * 2 * sqrt(best * (1 - best))
    return all(best - worth.chance < max(trifle, min(worth.noise, 2 * trifle)) for worth in worths.values())


def reason_for(view: View, action: Action, outcomes: Outcomes) -> Reason:
    if len(view.legal) == 1:
        return (Forced(),)
    if view.phase != "play" and action in sure_actions(view):
        return (TrumpsWin(prize(view), totals_after(view, action)[0]),)
    if view.phase == "blind":
        return blind_reason(view, action, outcomes[BLIND])
    if view.offer:
        return draw_reason(view, action, outcomes)
    if view.phase == "bid":
        return bid_reason(view, action, outcomes)
    return card_reason(view, action, outcomes[action])


def _measure(view: View, evaluation: Evaluation) -> tuple[Action, dict[Action, Worth], Outcomes]:
    """`expert` stops once one move is ahead. A reason needs that move's outcomes in all the worlds."""
    best = best_action(view, evaluation.worths)
    worths = evaluation.worths
    outcomes = {best: evaluation.outcomes(best)}
    if best == NIL and share(outcomes[NIL], lambda one: not one.tricks) < DOOMED:
        # A nil that is meant to fail is strange advice, so it must be clearly best.
        honest = best_action(view, {bid: worth for bid, worth in worths.items() if bid != NIL})
        if not _is_mistake(worths[NIL].chance - worths[honest].chance, worths[honest].noise):
            best, outcomes = honest, {honest: evaluation.outcomes(honest)}
    unproved = mean_chance(outcomes[best]) - max(worth.floor for worth in worths.values())
    too_high = min(optimism(view, outcomes[best]), unproved)
    outcomes[best] = lowered(outcomes[best], too_high)
    # The other moves keep their distance from the best.
    level, before = mean_chance(outcomes[best]), worths[best].chance
    worths = {
        action: replace(worth, chance=min(level, max(worth.floor, level - (before - worth.chance))))
        for action, worth in worths.items()
    }
    # A reason says why the next bid up is no better, so that one is measured too, and may turn out better.
    while view.phase == "bid" and (higher := next_bid(view, best)) and higher not in outcomes:
        outcomes[higher] = lowered(evaluation.outcomes(higher), too_high)
        gaps = [
            one.chance - other.chance for one, other in zip(outcomes[best], outcomes[higher], strict=True)
        ]
        worths[higher] = replace(
            worths[higher], chance=mean_chance(outcomes[higher]), noise=float(np.std(gaps)) / len(gaps) ** 0.5
        )
        if best_action(view, {bid: worths[bid] for bid in (best, higher)}) == higher:
            worths[best] = replace(worths[best], noise=worths[higher].noise)
            best = higher
    return best, worths, outcomes


def _settled(view: View, worths: Mapping[Action, Worth]) -> dict[Action, Worth]:
    """A proved result has its exact worth. Only that is ever 0 or 1."""
    lost, won = 0.0, 1.0
    if not view.rules.bidding:
        lost, *_, won = chances_by_tricks(view, view.bids, shipped_weights()).tolist()

    def settled(worth: Worth) -> Worth:
        if worth.wins is None:
            return replace(worth, chance=min(won, max(lost, DOUBT, min(1 - DOUBT, worth.chance))))
        return replace(worth, chance=won if worth.wins else lost, noise=0.0)

    return {action: settled(worth) for action, worth in worths.items()}


def _spread(view: View, outcomes: Sequence[Outcome]) -> tuple[float, ...]:
    whole = fsum(one.weight for one in outcomes)
    shares = [fsum(one.weight for one in outcomes if one.tricks == n) / whole for n in range(TRICKS + 1)]
    usual = shares.index(max(shares))
    if shares[usual] > 1 - DOUBT and (others := [total for total in possible_totals(view) if total != usual]):
        shares[usual] -= DOUBT
        shares[min(others, key=lambda total: abs(total - usual))] += DOUBT
    return tuple(shares)


def blunders(view: View) -> dict[Action, float]:
    """The moves that are bad enough to stop a player for, each with its loss as the review would find it."""
    advice = advise(view)
    costs = {action: advice.cost(action) for action in advice.worths}
    return {
        action: round(loss, 4) for action, (loss, mistake) in costs.items() if mistake and loss >= BLUNDER
    }
