"""The worth of each card: it is tried in every world, against a fallible opponent and a perfect one."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.belief import facts_of, likely_worlds, payoffs_of, plays_of
from spadille.bots.thinking.kernels.endings import ending_worths
from spadille.bots.thinking.kernels.rollouts import lowest_equal, open_hand_worths, tricks_after_cards
from spadille.bots.thinking.kernels.worlds import HAND, THINKER
from spadille.bots.thinking.learned import learned
from spadille.bots.thinking.trials import Evaluation, Outcome, compare
from spadille.game.actions import Action
from spadille.game.cards import DECK, Card
from spadille.game.tricks import beats, playable
from spadille.game.view import View
from spadille.solver.masks import PLACE
from spadille.solver.search import new_table
from spadille.system.arrays import Floats, Masks

_ENDING = 5
"""With this many cards left, every plan is searched. One more would cost five times as much."""
_RESPECT = 0.15
"""The weight of the open-hand result. It keeps the bot from leaning on a blunder that it does not need."""


def evaluate_cards(view: View, samples: int, rng: Generator) -> Evaluation:
    facts, plays, payoffs = facts_of(view), plays_of(view), payoffs_of(view, view.bids)
    worlds, table = likely_worlds(view, samples, rng), new_table(1)
    stand_ins = {card: DECK[lowest_equal(facts, plays, PLACE[card])] for card in view.legal}
    ending = len(view.hand) <= _ENDING

    def play_out(cards: Sequence[Action], part: slice) -> tuple[Floats, Floats]:
        """The chance of the match by world and card, against each of the two opponents."""
        line = facts, worlds[part], plays, np.array([PLACE[card] for card in cards])
        if ending:
            fallible = ending_worths(*line, payoffs, learned("instinct"))
        else:
            fallible = payoffs[THINKER].take(tricks_after_cards(*line, payoffs, learned("instinct")))
        return fallible, open_hand_worths(*line, payoffs[THINKER], table)

    def trial(cards: Sequence[Action], part: slice) -> Floats:
        fallible, perfect = play_out(cards, part)
        return (1 - _RESPECT) * fallible + _RESPECT * perfect

    def outcomes(card: Action) -> list[Outcome]:
        # The searches give a chance and no tricks, so the tricks are looked up from the chance.
        fewest = view.tricks[view.seat] + bool(view.led and beats(card, view.led))
        by_tricks, beatable = payoffs[THINKER].tolist(), _beatable(view, card, worlds)
        results = play_out([stand_ins[card]], slice(None))
        return [
            Outcome(
                share / samples, chance, view.bids[view.opponent], by_tricks.index(chance, fewest), beaten
            )
            for share, chances in zip((1 - _RESPECT, _RESPECT), results, strict=True)
            for chance, beaten in zip(chances[:, 0].tolist(), beatable, strict=True)
        ]

    # A plan is one for all the worlds, so an ending cannot be tried in parts.
    stakes = np.ptp(payoffs[THINKER, view.tricks[view.seat] :][: len(view.hand) + 1])
    worths = compare(sorted(set(stand_ins.values())), samples, trial, stakes, at_once=ending)
    return Evaluation({card: worths[stand_ins[card]] for card in view.legal}, outcomes)


def _beatable(view: View, lead: Card, worlds: Masks) -> list[bool]:
    if view.led:
        return [False] * len(worlds)
    unseen = view.unseen
    hands = (tuple(card for card in unseen if mask >> PLACE[card] & 1) for mask in worlds[:, HAND].tolist())
    return [any(beats(card, lead) for card in playable(hand, lead, True)) for hand in hands]
