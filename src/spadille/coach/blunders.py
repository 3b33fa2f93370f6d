"""Which moves are bad enough to stop a player for."""

from spadille.coach.advice import advise
from spadille.coach.review import cost
from spadille.game.actions import Action
from spadille.game.view import View

BLUNDER = 0.03
"""A mistake that gives up this much of the chance of the match."""


def blunders(view: View) -> dict[Action, float]:
    """Each with its loss, as the review would find it."""
    advice = advise(view)
    costs = {action: cost(worth, advice.worths[advice.action]) for action, worth in advice.worths.items()}
    return {
        action: round(loss, 4) for action, (loss, mistake) in costs.items() if mistake and loss >= BLUNDER
    }
