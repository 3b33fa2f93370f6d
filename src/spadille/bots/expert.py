"""`expert`: plays for the chance of winning the match, over hands that fit all the evidence."""

from math import ceil, inf
from random import Random

from numpy.random import Generator, default_rng

from spadille.bots import book, strong
from spadille.bots.bot import is_quiet_start
from spadille.bots.thinking.bid_game import evaluate_blind
from spadille.bots.thinking.draw import draw_worths, usual_values
from spadille.bots.thinking.weights import Weights, shipped_weights
from spadille.bots.thinking.worths import Evaluation, Worth, best_action, with_proofs, with_results
from spadille.game.actions import Action
from spadille.game.cards import SPADES
from spadille.game.match import Match
from spadille.game.sure import sure_actions
from spadille.game.tricks import TRICKS
from spadille.game.view import View

SAMPLES = 160
"""The most worlds that a card is tried in, unless a precision takes more. A bid gets three times as many."""
_OWN_CARD = 3
"""How many times more it gives a card that it plays itself. A review has too many cards to afford that."""


def choose(view: View, seed: int, effort: float = 1.0, weights: Weights | None = None) -> Action:
    weights = weights or shipped_weights()
    if len(view.legal) == 1:
        return view.legal[0]
    samples = round(SAMPLES * effort * (_OWN_CARD if view.phase == "play" else 1))
    if view.offer:
        found = _quick_offer(view, seed, samples, weights)
        # In the draw only trumps prove anything, so no other offer can make one choice surer.
        return best_action(view, with_results(view, found) if view.suit_of(view.offer) == SPADES else found)
    if len(sure := sure_actions(view)) == 1:
        return sure[0]
    return best_action(view, worths(view, seed, samples, weights))


def _quick_offer(view: View, seed: int, samples: int, weights: Weights) -> dict[Action, Worth]:
    """Enough to choose by. At a quiet start it plays nothing out, so a new match waits for no compiler."""
    if is_quiet_start(view):
        return draw_worths(view, usual_values(view, weights), weights)
    from spadille.bots.thinking.offers import evaluate_offer
    from spadille.bots.thinking.outlook import measured_values

    if len(view.hand) < TRICKS - 1:
        return draw_worths(view, measured_values(view, weights), weights)
    return evaluate_offer(view, 3 * samples, inf, _rng(view, seed), weights).worths


def worths(
    view: View, seed: int, samples: int = SAMPLES, weights: Weights | None = None
) -> dict[Action, Worth]:
    """The chance of the match after each legal action."""
    return evaluate(view, seed, samples, weights).worths


def evaluate(
    view: View, seed: int, samples: int = SAMPLES, weights: Weights | None = None, precision: float = inf
) -> Evaluation:
    """The worth of each legal action, and the outcomes behind them.

    It stops once one action is ahead and the standard errors are down to `precision`, or the samples run out.
    """
    weights = weights or shipped_weights()
    if view.phase == "blind":
        return with_proofs(view, evaluate_blind(view, weights), weights)
    # Imported late: a first draw must not wait for the compiler.
    from spadille.bots.thinking.offers import evaluate_offer
    from spadille.bots.thinking.playouts import evaluate_bids, evaluate_cards

    rng = _rng(view, seed)
    if view.offer:

        def next_bid(after: View, share: float) -> Evaluation:
            # The likeliest is valued in the very worlds that it will be, so that the two agree.
            effort = 1 if share >= 0.5 else share
            return evaluate(after, seed, ceil(samples * effort), weights, precision / effort**0.5)

        return with_proofs(
            view, evaluate_offer(view, 3 * samples, precision, rng, weights, next_bid), weights
        )
    if view.phase == "bid":
        return with_proofs(view, evaluate_bids(view, 3 * samples, precision, rng, weights), weights)
    return with_proofs(view, evaluate_cards(view, samples, precision, rng, weights), weights)


def _rng(view: View, seed: int) -> Generator:
    """The order of the cards and the number of the seat say nothing, so they must not change the worlds."""
    return default_rng(Random(f"{seed}:{sorted(view.hand)}:{view.plays}").getrandbits(64))


def compile_kernels() -> None:
    """Play one hand, which calls every kernel with the types that it will always get."""
    match = Match.new(seed=0).deal()
    while match.legal:
        view = match.view()
        if not view.offer or len(view.hand) == TRICKS - 2:
            worths(view, 0, samples=2)
            strong.choose(view, 0)
        match = match.apply(book.choose(view, 0))
