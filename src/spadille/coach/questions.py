"""What a page asks the coach about a view, answered as JSON."""

from functools import lru_cache

from spadille.game.actions import Action
from spadille.game.fields import Json
from spadille.game.view import View


# These import late, so that the server starts without the compiled code.
# The coach answers one request at a time, so with the cache, identical requests share one answer.
@lru_cache(maxsize=256)
def hint_for(view: View) -> Json:
    from spadille.coach.advice import advise

    return advise(view).to_json()


@lru_cache(maxsize=256)
def blunders_in(view: View) -> Json:
    from spadille.coach.advice import blunders

    return {"blunders": blunders(view)}


@lru_cache(maxsize=256)
def verdicts_in(was: Action, view: View) -> Json:
    from spadille.coach.advice import advise

    advice = advise(view)
    return {action: advice.verdict(action, was) for action in view.legal}


@lru_cache(maxsize=256)
def tracked_in(view: View) -> Json:
    from spadille.coach.odds import chances_held

    known = {
        "mine": view.hand,
        "dead": view.discards,
        "played": view.plays,
        "offer": [view.offer] * bool(view.offer),
    }
    return {
        "known": {card: state for state, cards in known.items() for card in cards},
        "held": chances_held(view),
    }
