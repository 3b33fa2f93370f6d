"""When a Honeymoon hand is past saving."""

from spadille.game.hand import RACE
from spadille.game.lines import Lines
from spadille.game.tricks import TRICKS
from spadille.game.view import View

_MOST_STEPS = 200


def is_lost(view: View) -> bool:
    """True only if this seat cannot reach seven tricks, whatever the opponent holds and however both play.

    So conceding costs nothing, even against an opponent who might blunder. The search is cut short after a
    few milliseconds' work, and then the answer is False.
    """
    if view.rules.bidding or view.phase != "play":
        return False
    return not Lines(view, helped=True, steps=_MOST_STEPS).reach(range(RACE, TRICKS + 1))
