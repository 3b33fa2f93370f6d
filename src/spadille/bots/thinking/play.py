"""The worth of each card."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.belief import facts_of, likely_worlds, payoffs_of, plays_of
from spadille.bots.thinking.learned import learned
from spadille.bots.thinking.trials import Worth, compare
from spadille.game.actions import Action
from spadille.game.cards import DECK
from spadille.game.view import View
from spadille.search.masks import PLACE
from spadille.search.position import stand_in
from spadille.search.rollouts import tricks_after_cards
from spadille.search.solver import Floats
from spadille.search.worlds import THINKER, present


def card_worths(view: View, samples: int, rng: Generator) -> dict[Action, Worth]:
    facts, plays, payoffs = facts_of(view), plays_of(view), payoffs_of(view, view.bids)
    worlds = likely_worlds(view, samples, rng)
    position = present(facts, worlds[0], plays)
    stand_ins = {card: DECK[stand_in(position, PLACE[card])] for card in view.legal}

    def trial(cards: Sequence[Action], part: slice) -> Floats:
        places = np.array([PLACE[card] for card in cards])
        tricks = tricks_after_cards(facts, worlds[part], plays, places, payoffs, learned("instinct"))
        return payoffs[THINKER].take(tricks)

    worths = compare(sorted(set(stand_ins.values())), samples, trial)
    return {card: worths[stand_ins[card]] for card in view.legal}
