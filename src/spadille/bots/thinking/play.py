"""The worth of each card: it is tried in every world, and the policy plays the hand out for both sides."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.belief import likely_worlds, payoffs_of
from spadille.bots.thinking.facts import facts_of, plays_of
from spadille.bots.thinking.kernels.rollouts import lowest_equal, tricks_after_cards
from spadille.bots.thinking.kernels.worlds import BOT, HAND
from spadille.bots.thinking.trials import Evaluation, Outcome, compare
from spadille.bots.thinking.weights import Weights
from spadille.game.actions import Action
from spadille.game.cards import Card
from spadille.game.tricks import beats, playable
from spadille.game.view import View
from spadille.solver.masks import bit_layout
from spadille.system.arrays import Floats, Masks


def evaluate_cards(view: View, samples: int, rng: Generator, weights: Weights) -> Evaluation:
    facts, plays, payoffs = facts_of(view), plays_of(view), payoffs_of(view, view.bids, weights)
    worlds = likely_worlds(view, samples, rng, weights)
    layout = bit_layout(view.rules.deck)
    stand_ins = {card: layout.cards[lowest_equal(facts, plays, layout.place[card])] for card in view.legal}

    def tricks(cards: Sequence[Action], part: slice) -> Masks:
        """By world and card."""
        places = np.array([layout.place[card] for card in cards])
        return tricks_after_cards(facts, worlds[part], plays, places, payoffs, weights.aligned_policy)

    def trial(cards: Sequence[Action], part: slice) -> Floats:
        return np.take(payoffs[BOT], tricks(cards, part))

    def outcomes(card: Action) -> list[Outcome]:
        chances, totals = payoffs[BOT].tolist(), tricks([stand_ins[card]], slice(None))[:, 0].tolist()
        return [
            Outcome(1 / samples, chances[taken], view.bids[view.opponent], taken, beaten)
            for taken, beaten in zip(totals, _beatable(view, card, worlds), strict=True)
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
