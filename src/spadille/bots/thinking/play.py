"""The worth of each card: it is tried in every world, against a fallible opponent and a perfect one."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.belief import likely_worlds, payoffs_of
from spadille.bots.thinking.facts import facts_of, plays_of
from spadille.bots.thinking.kernels.rollouts import lowest_equal, open_hand_worths, tricks_after_cards
from spadille.bots.thinking.kernels.worlds import BOT, HAND
from spadille.bots.thinking.trials import Evaluation, Outcome, compare
from spadille.bots.thinking.weights import Weights
from spadille.game.actions import Action
from spadille.game.cards import Card
from spadille.game.tricks import beats, playable
from spadille.game.view import View
from spadille.solver.masks import bit_layout
from spadille.solver.search import new_table
from spadille.system.arrays import Floats, Masks

_OPEN_HAND_WEIGHT = 0.15
"""The weight of the open-hand result. It makes the bot prefer a line that also works against best play."""


def evaluate_cards(view: View, samples: int, rng: Generator, weights: Weights) -> Evaluation:
    facts, plays, payoffs = facts_of(view), plays_of(view), payoffs_of(view, view.bids, weights)
    worlds, table = likely_worlds(view, samples, rng, weights), new_table(1)
    layout = bit_layout(view.rules.deck)
    stand_ins = {card: layout.cards[lowest_equal(facts, plays, layout.place[card])] for card in view.legal}

    def simulate(cards: Sequence[Action], part: slice) -> tuple[Floats, Floats]:
        """The chance of the match by world and card, against each of the two opponents."""
        line = facts, worlds[part], plays, np.array([layout.place[card] for card in cards])
        fallible = payoffs[BOT].take(tricks_after_cards(*line, payoffs, weights.policy))
        return fallible, open_hand_worths(*line, payoffs[BOT], table)

    def trial(cards: Sequence[Action], part: slice) -> Floats:
        fallible, perfect = simulate(cards, part)
        return (1 - _OPEN_HAND_WEIGHT) * fallible + _OPEN_HAND_WEIGHT * perfect

    def outcomes(card: Action) -> list[Outcome]:
        # The searches give a chance and no tricks, so the tricks are looked up from the chance.
        fewest = view.tricks[view.seat] + bool(view.led and beats(card, view.led, view.rules.deck))
        by_tricks, beatable = payoffs[BOT].tolist(), _beatable(view, card, worlds)
        results = simulate([stand_ins[card]], slice(None))
        return [
            Outcome(
                share / samples, chance, view.bids[view.opponent], by_tricks.index(chance, fewest), beaten
            )
            for share, chances in zip((1 - _OPEN_HAND_WEIGHT, _OPEN_HAND_WEIGHT), results, strict=True)
            for chance, beaten in zip(chances[:, 0].tolist(), beatable, strict=True)
        ]

    stakes = np.ptp(payoffs[BOT, view.tricks[view.seat] :][: len(view.hand) + 1])
    worths = compare(sorted(set(stand_ins.values())), samples, trial, stakes)
    return Evaluation({card: worths[stand_ins[card]] for card in view.legal}, outcomes)


def _beatable(view: View, lead: Card, worlds: Masks) -> list[bool]:
    if view.led:
        return [False] * len(worlds)
    deck, layout = view.rules.deck, bit_layout(view.rules.deck)
    hands = (
        tuple(layout.cards_of(mask)) for mask in (worlds[:, HAND] & layout.mask_of(view.unseen)).tolist()
    )
    return [any(beats(card, lead, deck) for card in playable(hand, lead, True, deck)) for hand in hands]
