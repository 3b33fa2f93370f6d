"""Compiling the kernels ahead of need."""

from spadille.bots import book, expert, strong
from spadille.game.match import Match


def compile_kernels() -> None:
    """Play one hand, which calls every kernel with the types that it will always get."""
    match = Match.new(seed=0).deal()
    while match.legal:
        view = match.view()
        if not view.offer:
            expert.worths(view, 0, samples=2)
            strong.choose(view, 0)
        match = match.apply(book.choose(view, 0))
