"""`strong`: a good club player. It has `expert`'s eye for a card, but is blind to the score."""

from dataclasses import replace

from spadille.bots import book, expert
from spadille.game.actions import Action
from spadille.game.view import View


def choose(view: View, seed: int) -> Action:
    if view.offer:
        return book.choose(view, seed)
    worth = expert.worths(replace(view, scores=(0, 0), bags=(0, 0), hand_number=1), seed, 24)
    return max(worth, key=lambda action: worth[action].chance)
