"""`novice`: the book, with a beginner's habits. Its mistakes are ones that people make."""

from dataclasses import replace

from spadille.bots import book
from spadille.bots.bot import bid_for, seeded_rng
from spadille.game.actions import BLIND, KEEP, PASS, REFUSE, Action
from spadille.game.cards import JACK, SPADES, TEN
from spadille.game.view import View

PAR = 6
_DESPERATE = 400


def choose(view: View, seed: int) -> Action:
    deck, uniform = view.rules.deck, seeded_rng(view, seed).random()
    if view.phase == "blind":
        # It goes blind on a whim, more often the further behind it is, unless the bid is plainly too high.
        behind = view.scores[view.opponent] - view.scores[view.seat]
        return BLIND if (view.rules.blind or 0) <= PAR + 1 and uniform < behind / _DESPERATE else PASS
    if view.offer and view.bids[view.seat] == 0:
        # For a blind nil it keeps every small card, even a spade.
        return KEEP if deck.rank_of[view.offer] < TEN else REFUSE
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
