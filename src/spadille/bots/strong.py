"""`strong`: a good club player. It draws by the book, counts its bid, and plays the policy's card.

It has `expert`'s policy network and none of its search. It plays for points, until a hand may end the match.
"""

from typing import TYPE_CHECKING

from spadille.bots import book
from spadille.game.actions import Action
from spadille.game.view import View

if TYPE_CHECKING:
    from spadille.bots.thinking.weights import Weights


def choose(view: View, seed: int, weights: "Weights | None" = None) -> Action:
    if view.phase in ("blind", "draw"):
        return book.choose(view, seed)
    # Imported late: the draw must not wait for NumPy or the compiler.
    from spadille.bots.thinking.no_search import counted_bid, policy_card
    from spadille.bots.thinking.weights import shipped_weights

    weights = weights or shipped_weights()
    if view.phase == "bid":
        return counted_bid(view, weights)
    return policy_card(view, weights)
