"""`expert`: plays for the chance of winning the match, over hands that fit all the evidence."""

from numpy.random import default_rng

from spadille.bots.bot import dice
from spadille.bots.thinking.draw import tricks_gained_by_keeping
from spadille.bots.thinking.manners import natural_best
from spadille.bots.thinking.trials import Evaluation, Worth
from spadille.game.actions import KEEP, REFUSE, Action
from spadille.game.view import View

SAMPLES = 160
"""The most worlds that a card is tried in. A bid gets three times as many."""


def choose(view: View, seed: int, effort: float = 1.0) -> Action:
    if view.offer:
        return KEEP if tricks_gained_by_keeping(view) > 0 else REFUSE
    return natural_best(view, worths(view, seed, round(SAMPLES * effort)))


def worths(view: View, seed: int, samples: int = SAMPLES) -> dict[Action, Worth]:
    """The chance of the match after each legal bid or card."""
    return evaluate(view, seed, samples).worths


def evaluate(view: View, seed: int, samples: int = SAMPLES) -> Evaluation:
    # Imported late: the draw must not wait for the compiler.
    from spadille.bots.thinking.bidding import evaluate_bids
    from spadille.bots.thinking.play import evaluate_cards

    rng = default_rng(dice(view, seed).getrandbits(64))
    return (
        evaluate_bids(view, 3 * samples, rng) if view.phase == "bid" else evaluate_cards(view, samples, rng)
    )
