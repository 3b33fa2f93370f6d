"""The worth of each bid and each card: in many worlds, the policy plays the hand out for both sides."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import repeat

import numpy as np
from numpy.random import Generator

from spadille.bots.thinking.belief import likely_worlds, payoffs_of, payoffs_of_contracts, their_kinds
from spadille.bots.thinking.bid_game import game_of, pick_bids
from spadille.bots.thinking.equity import POINTS_WEIGHT
from spadille.bots.thinking.futures import played_deals
from spadille.bots.thinking.kernels.position import NO_BID
from spadille.bots.thinking.kernels.worlds import (
    BOT,
    HAND,
    STYLE,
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
from spadille.game.tricks import TRICKS
from spadille.game.view import View
from spadille.solver.masks import SPADE_MASK, SUIT_MASKS, SUIT_PLACES, bit_layout
from spadille.system.arrays import Floats, Masks

_REPLIES = STYLE + 1
"""When bids are tried, a world goes on from here with the opponent's bid after each."""


class _Trials:
    """Worlds, of which more are sampled as they are needed, and the tricks that each action took in them."""

    def __init__(
        self, count: int, sample: Callable[[int], Masks], play: Callable[[Sequence[Action], Masks], Masks]
    ) -> None:
        self.worlds, self._sample, self._play = sample(count), sample, play
        self._taken: dict[Action, list[int]] = defaultdict(list)

    def tricks(self, actions: Sequence[Action], part: slice) -> Masks:
        """By world and action. The part must follow the last that these actions were tried in."""
        if part.stop > len(self.worlds):
            self.worlds = np.concatenate([self.worlds, self._sample(part.stop - len(self.worlds))])
        tricks = self._play(actions, self.worlds[part])
        for action, column in zip(actions, tricks.T.tolist(), strict=True):
            self._taken[action] += column
        return tricks

    def in_every_world(self, action: Action) -> list[int]:
        if (done := len(self._taken[action])) < len(self.worlds):
            self.tricks([action], slice(done, len(self.worlds)))
        return self._taken[action]


def evaluate_bids(view: View, samples: int, precision: float, rng: Generator, weights: Weights) -> Evaluation:
    """The hand is played out under each bid, against the bids that the opponent may make."""
    facts = facts_of(view)

    def aims(bids: Masks, worlds: Masks, tricks: Masks) -> Floats:
        """By world and bid."""
        theirs = worlds[:, _REPLIES + bids]
        payoffs, rows = payoffs_of_contracts(view, bids, theirs, weights)
        return np.asarray(payoffs[rows.reshape(theirs.shape) + BOT, tricks])

    def sample(count: int) -> Masks:
        worlds = likely_worlds(view, count, rng, weights)
        return np.hstack([worlds, _replies(view, facts, worlds, rng, weights).T])

    def play(bids: Sequence[Action], worlds: Masks) -> Masks:
        me, mine = facts.me, np.repeat([played_as[int(bid)] for bid in bids], len(worlds))
        theirs = worlds[:, [_REPLIES + int(bid) for bid in bids]].T.ravel()
        deals, holdings = np.tile(worlds[:, :_REPLIES], (len(bids), 1)), (me.hand, me.unseen, me.keeps)
        endings = played_deals(view, holdings, mine, deals, facts.their_keeps, theirs, weights)
        return endings.tricks.reshape(len(bids), len(worlds)).T

    trials = _Trials(samples, sample, play)
    legal = [int(bid) for bid in view.legal]
    by_total = aims(np.array(legal), trials.worlds[:1], np.arange(TRICKS + 1)[:, None])
    some_aims = dict(zip(legal, by_total.T, strict=True))
    played_as = {bid: bid if facts.their_bid == NO_BID else _undominated(bid, some_aims) for bid in some_aims}

    def trial(bids: Sequence[Action], part: slice) -> Floats:
        tricks = trials.tricks(bids, part)
        return aims(np.array([int(bid) for bid in bids]), trials.worlds[part], tricks)

    def outcomes(bid: Action) -> list[Outcome]:
        tricks, theirs = trials.in_every_world(bid), trials.worlds[:, _REPLIES + int(bid)]
        chances = aims(np.array([int(bid)]), trials.worlds, np.array(tricks)[:, None])[:, 0]
        return list(map(Outcome, repeat(1 / len(tricks)), chances.tolist(), theirs.tolist(), tricks))

    stakes = float(np.ptp(by_total))
    return Evaluation(compare(sorted(view.legal, key=int), samples, trial, stakes, precision), outcomes)


def _undominated(bid: int, aims: dict[int, Floats]) -> int:
    """The best bid that pays as much as this one on any number of tricks, and more on some. Else this one.

    The hand is played out as that bid. Otherwise a slip of the policy's could make the worse bid look better.
    """
    gains = np.array(list(aims.values())) - aims[bid]
    better = (-gains.min(axis=1) <= POINTS_WEIGHT) & (gains.max(axis=1) > POINTS_WEIGHT)
    return list(aims)[np.where(better, gains.sum(axis=1), -np.inf).argmax()] if better.any() else bid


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
    layout = bit_layout(view.rules.deck)
    stand_ins = {card: layout.cards[lowest_equal(facts, plays, layout.place[card])] for card in view.legal}

    def play(cards: Sequence[Action], worlds: Masks) -> Masks:
        places = np.array([layout.place[card] for card in cards], np.int64)
        return tricks_after_cards(facts, worlds, plays, places, payoffs, weights.aligned_policy)

    trials = _Trials(samples, lambda count: likely_worlds(view, count, rng, weights), play)

    def trial(cards: Sequence[Action], part: slice) -> Floats:
        return np.asarray(payoffs[BOT, trials.tricks(cards, part)])

    def outcomes(card: Action) -> list[Outcome]:
        chances, totals = payoffs[BOT].tolist(), trials.in_every_world(stand_ins[card])
        ends = Counter(zip(totals, _beatable(view, card, trials.worlds), strict=True))
        return [
            Outcome(times / len(totals), chances[taken], view.bids[view.opponent], taken, beaten)
            for (taken, beaten), times in ends.items()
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
