"""The worth of each bid and each card: in many worlds, the policy plays the hand out for both sides."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.belief import likely_worlds, payoffs_of, their_kinds
from spadille.bots.thinking.bid_game import game_of, pick_bids
from spadille.bots.thinking.equity import POINTS_WEIGHT, aims_by_tricks
from spadille.bots.thinking.kernels.position import NO_BID
from spadille.bots.thinking.kernels.worlds import (
    BOT,
    HAND,
    Facts,
    facts_of,
    lowest_equal,
    plays_of,
    tricks_after_cards,
)
from spadille.bots.thinking.weights import Weights
from spadille.bots.thinking.worths import Evaluation, Outcome, compare
from spadille.game.actions import Action
from spadille.game.cards import Card
from spadille.game.fields import by_seat
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.solver.masks import NO_CARD, SPADE_MASK, SUIT_MASKS, SUIT_PLACES, bit_layout
from spadille.system.arrays import Floats, Masks

_NO_PLAYS, _ANY_CARD = np.zeros(0, np.int64), np.array([NO_CARD], np.int64)


def evaluate_bids(view: View, samples: int, precision: float, rng: Generator, weights: Weights) -> Evaluation:
    """The hand is played out under each bid, against the bids that the opponent may make."""
    facts, worlds = facts_of(view), likely_worlds(view, samples, rng, weights)
    replies = _replies(view, facts, worlds, rng, weights)

    def aims(bid: int, theirs: int) -> Floats:
        return aims_by_tricks(view, by_seat(view.seat, bid, theirs), weights)

    some_aims = {bid: aims(bid, int(replies[bid, 0])) for bid in map(int, view.legal)}
    played_as = {bid: bid if facts.their_bid == NO_BID else _undominated(bid, some_aims) for bid in some_aims}

    def simulate(bid: int, part: slice) -> tuple[Floats, Masks]:
        """The chance of the match and the tricks taken, by world."""
        answers, mine = replies[bid, part], played_as[bid]
        chances, tricks = np.zeros(len(answers)), np.zeros(len(answers), np.int64)
        for theirs in set(answers.tolist()):
            these, payoffs = answers == theirs, payoffs_of(view, by_seat(view.seat, mine, theirs), weights)
            bidden = facts._replace(me=facts.me._replace(bid=mine), their_bid=theirs)
            tricks[these] = tricks_after_cards(
                bidden, worlds[part][these], _NO_PLAYS, _ANY_CARD, payoffs, weights.aligned_policy
            )[:, 0]
            chances[these] = aims(bid, theirs)[tricks[these]]
        return chances, tricks

    def trial(bids: Sequence[Action], part: slice) -> Floats:
        return np.stack([simulate(int(bid), part)[0] for bid in bids], axis=1)

    def outcomes(bid: Action) -> list[Outcome]:
        chances, tricks = simulate(int(bid), slice(None))
        return list(
            map(Outcome, repeat(1 / samples), chances.tolist(), replies[int(bid)].tolist(), tricks.tolist())
        )

    stakes = np.ptp(list(some_aims.values()))
    return Evaluation(compare(sorted(view.legal, key=int), samples, trial, stakes, precision), outcomes)


def _undominated(bid: int, aims: dict[int, Floats]) -> int:
    """The best bid that pays as much as this one on any number of tricks, and more on some. Else this one.

    The hand is played out as that bid. Otherwise a slip of the policy's could make the worse bid look better.
    """
    gains = {other: aims[other] - aims[bid] for other in aims}
    better = [other for other, gain in gains.items() if -gain.min() <= POINTS_WEIGHT < gain.max()]
    return max(better, key=lambda other: gains[other].sum(), default=bid)


def _replies(view: View, facts: Facts, worlds: Masks, rng: Generator, weights: Weights) -> Masks:
    """The opponent's bid, by the bot's bid and world. A world has the same luck after every bid."""
    if facts.their_bid != NO_BID:
        return np.full((TRICKS + 1, len(worlds)), facts.their_bid)
    chances = game_of(view, weights).second_bids[:, their_kinds(facts, worlds, weights)]
    return pick_bids(chances, rng.random(len(worlds)))


def evaluate_cards(
    view: View, samples: int, precision: float, rng: Generator, weights: Weights
) -> Evaluation:
    """Each card is tried in every world."""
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
    worths = compare(sorted(set(stand_ins.values())), samples, trial, stakes, precision)
    return Evaluation({card: worths[stand_ins[card]] for card in view.legal}, outcomes)


def _beatable(view: View, lead: Card, worlds: Masks) -> list[bool]:
    if view.led:
        return [False] * len(worlds)
    layout = bit_layout(view.rules.deck)
    hands, place = worlds[:, HAND] & layout.mask_of(view.unseen), layout.place[lead]
    in_suit = hands & SUIT_MASKS[place // SUIT_PLACES]
    return list((np.where(in_suit, in_suit >> place, hands & SPADE_MASK) > 0).tolist())
