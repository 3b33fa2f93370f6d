"""`random`: any legal action, each as likely as the next."""

from spadille.bots.bot import seeded_rng
from spadille.game.actions import Action
from spadille.game.view import View


def choose(view: View, seed: int) -> Action:
    return seeded_rng(view, seed).choice(view.legal)
