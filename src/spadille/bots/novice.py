"""`novice`: the book, with a beginner's habits. Its mistakes are ones that people make."""

from dataclasses import replace

from spadille.bots import book
from spadille.bots.bot import bid_for, seeded_rng
from spadille.game.actions import KEEP, REFUSE, Action
from spadille.game.cards import JACK, SPADES, TEN
from spadille.game.view import View

PAR = 6


def choose(view: View, seed: int) -> Action:
    deck, uniform = view.rules.deck, seeded_rng(view, seed).random()
    if view.offer:
        # It keeps any picture card, and sometimes refuses a small spade.
        rank = deck.rank_of[view.offer]
        if deck.suit_of[view.offer] == SPADES:
            return KEEP if rank > 5 or uniform < 0.5 else REFUSE
        return KEEP if rank >= JACK or (rank == TEN and uniform < 0.4) else REFUSE
    forgetful = replace(view, discards=())
    if view.phase == "bid":
        # A rough count, pulled towards par.
        return bid_for(view.rules, 0.7 * book.count_tricks(view.hand, (), deck) + 0.3 * PAR + uniform - 0.5)
    # It plays sensibly around a nil, and otherwise takes every trick it can, bags or not.
    return book.play(forgetful, book.wants_tricks(view) if 0 in view.bids else True)
