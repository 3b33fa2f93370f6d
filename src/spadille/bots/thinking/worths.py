"""The worth of each action: measured on sampled worlds, corrected by proofs, and the best one chosen."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import fsum, hypot, inf
from typing import NamedTuple

import numpy as np

from spadille.bots.thinking.equity import aims_by_tricks
from spadille.bots.thinking.weights import Weights
from spadille.game.actions import Action
from spadille.game.cards import Card
from spadille.game.hand import RACE
from spadille.game.lines import Lines, possible_totals
from spadille.game.sure import hopeless_actions, sure_actions
from spadille.game.tricks import TRICKS, beats
from spadille.game.view import View
from spadille.system.arrays import Floats

ROUNDING = 1e-12
"""Worths that are this close are equal."""
_FIRST_ROUND = 24
_MOST_WORLDS = 2_500
"""Enough for a standard error of about a point, even if the hand decides the match."""
_CUTOFF = 2.0
"""Standard errors behind the leader at which an action is dropped."""
FAR_BEHIND = 0.1
"""An action that is surely this far behind the best is not measured further, whatever the precision."""
_SAME_WINNER = 0.005
"""Results that are this close differ in points, and not in who wins."""
_THEIR_FIT = {"draw": 0.1, "bid": 0.45, "play": 0.7}
"""How often the opponent holds the better for them of two sampled hands. `bench calibration` checks it."""

_PROOFS = {True: 1, None: 0, False: -1}


@dataclass(frozen=True, slots=True)
class Worth:
    chance: float
    """Of winning the match after this action."""
    noise: float
    """The standard error of its distance from the best action."""
    floor: float = 0.0
    """A chance that the seat is proved able to force."""
    wins: bool | None = None
    """Whether it wins the Duel or the Honeymoon hand, if that is proved either way."""
    error: float = 0.0
    """The standard error of `chance` itself."""


class Outcome(NamedTuple):
    """How the hand ended in one play-out of one world."""

    weight: float
    """The weights of an action's outcomes add up to 1."""
    chance: float
    """Of winning the match from there."""
    their_bid: int | None
    tricks: int
    """The seat's total."""
    beatable: bool = False
    """For a lead, whether the opponent had a legal card that beats it."""
    bid: int | None = None
    """For an offer, the bid that the seat went on to make."""


class Evaluation(NamedTuple):
    worths: dict[Action, Worth]
    outcomes: Callable[[Action], list[Outcome]]
    """Plays an action out in all the worlds, even those that the comparison had no need of."""


def mean_chance(outcomes: Sequence[Outcome]) -> float:
    return min(1.0, fsum(one.weight * one.chance for one in outcomes))


def optimism(view: View, outcomes: Sequence[Outcome]) -> float:
    """How far the mean of an action's outcomes is too high.

    Worlds fit the opponent's bid only by their kind. A real player bids on every card that they have seen, so
    their hand suits their bid better than a sampled one does.
    """
    return _THEIR_FIT[view.phase] * _leanings(outcomes)[1] if view.rules.bidding else 0.0


def lowered(outcomes: Sequence[Outcome], by: float) -> list[Outcome]:
    """With weight moved from the better outcomes to the worse, to lower their mean by so much, if it can."""
    leanings, most = _leanings(outcomes)
    if min(by, most) <= ROUNDING:
        return list(outcomes)
    share = min(by / most, 0.99)
    return [Outcome(one[0] * (1 + share * leanings[one.chance]), *one[1:]) for one in outcomes]


def _leanings(outcomes: Sequence[Outcome]) -> tuple[dict[float, float], float]:
    """The worse of two outcomes: by what share each chance comes more often, and how much lower it is."""
    chances, places = np.unique([one.chance for one in outcomes], return_inverse=True)
    weights = np.bincount(places, [one.weight for one in outcomes])
    leanings = 1 + weights - 2 * weights.cumsum()
    return dict(zip(chances.tolist(), leanings.tolist(), strict=True)), float(-weights * leanings @ chances)


def compare(
    actions: Sequence[Action],
    worlds: int,
    trial: Callable[[Sequence[Action], slice], Floats],
    stakes: float,
    precision: float = inf,
) -> dict[Action, Worth]:
    """`trial(actions, part)` gives the chance of the match in those worlds, by world and action.

    `stakes` is the gap between the best and the worst result that the hand could have. An action that is
    behind is dropped, but not before its standard errors are down to `precision`, unless it is far behind.
    Only that precision takes it beyond so many `worlds`.
    """
    most = max(worlds, _MOST_WORLDS)
    results, running = np.empty((most, len(actions))), np.arange(len(actions))
    rounds, done, wanted = [], 0, min(worlds, _FIRST_ROUND)
    while done < wanted:
        part = slice(done, wanted)
        results[part, running] = trial([actions[i] for i in running.tolist()], part)
        done = part.stop
        leader = running[results[:done, running].sum(axis=0).argmax()]
        gaps = results[:done, [leader]] - results[:done, running]
        behind, noise = gaps.mean(axis=0), gaps.std(axis=0) / done**0.5
        rounds.append((leader, running, behind, noise))
        # A rare world may not have come up yet. `allowance` is how far one such world could move a mean.
        spread = np.ptp(results[:done, running])
        allowance = (spread if spread > _SAME_WINNER else stakes) / done
        close = running[behind <= _CUTOFF * noise + allowance / 2]
        # Also keep an action that did at least as well as a close one in every world. Otherwise the close
        # one, which is kept only because its results are noisy, could be chosen over it.
        margins = (results[:done, running, None] - results[:done, None, close]).min(axis=0)
        errors = results[:done, running].std(axis=0) / done**0.5
        doubts = (np.maximum(noise, errors) + stakes / done) / precision
        vague = (doubts > 1) & (behind - _CUTOFF * noise - allowance < FAR_BEHIND)
        running = running[(margins.max(axis=1) >= 0) | vague]
        if done < worlds and (len(running) > 1 or vague.any()):
            wanted = min(worlds, 2 * done)
        elif vague.any():
            wanted = min(most, round(done * np.clip(doubts[vague].max() ** 2, 1.25, 2)))
    # Each action is placed by its distance from the leader of the last round that it was in.
    worths = {
        i: Worth(min(1.0, float(results[:done, i].mean())), float(noise[n]), error=float(errors[n]))
        for n, i in enumerate(rounds[-1][1].tolist())
    }
    for leader, running, behind, noise in reversed(rounds):
        ahead = worths[leader]
        for i, gap, error in zip(running, behind.tolist(), noise.tolist(), strict=True):
            chance = min(1.0, max(0.0, ahead.chance - gap))
            worths.setdefault(i, Worth(chance, hypot(error, ahead.noise), error=hypot(error, ahead.error)))
    return {action: worths[i] for i, action in enumerate(actions)}


def with_results(view: View, worths: Mapping[Action, Worth]) -> dict[Action, Worth]:
    """Mark the moves that are sure to win, and those that are sure to lose."""
    wins = dict.fromkeys(sure_actions(view), True) | dict.fromkeys(hopeless_actions(view), False)
    return {action: replace(worth, wins=wins.get(action)) for action, worth in worths.items()}


def with_proofs(view: View, evaluation: Evaluation, weights: Weights) -> Evaluation:
    """Also, a card is worth at least the result that it can force, even if the play-outs missed that line."""
    worths = with_results(view, evaluation.worths)
    if view.phase != "play":
        return evaluation._replace(worths=worths)
    payoffs = aims_by_tricks(view, view.bids, weights).tolist()
    forced = _forced_totals(view, worths, payoffs)
    for card, total in forced.items():
        floor = payoffs[total]
        worths[card] = replace(worths[card], chance=max(worths[card].chance, floor), floor=floor)

    def outcomes(card: Action) -> list[Outcome]:
        played = evaluation.outcomes(card)
        if card not in forced or mean_chance(played) >= worths[card].floor - ROUNDING:
            return played
        return [one._replace(chance=worths[card].floor, tricks=forced[card]) for one in played]

    return evaluation._replace(worths=worths, outcomes=outcomes)


def _forced_totals(view: View, worths: Mapping[Action, Worth], payoffs: Sequence[float]) -> dict[Card, int]:
    """For each card, the worst total on its safest line, if that could raise its worth or settle a tie."""
    enough = max(worth.chance for worth in worths.values()) - ROUNDING
    tied = [card for card, worth in worths.items() if worth.chance >= enough]
    lines, ranked = Lines(view), sorted(possible_totals(view), key=lambda total: -payoffs[total])
    worst = {payoffs[total]: count for count, total in enumerate(ranked, 1)}
    levels, forced = [ranked[:count] for count in worst.values()], {}
    for card, worth in worths.items():
        lowest = 0 if card in tied and len(tied) > 1 else worth.chance - ROUNDING
        goals = [goal for goal in levels if payoffs[goal[-1]] >= lowest]
        # Most cards cannot force even the easiest, and then the harder ones need no search.
        if goals and lines.reach(goals[-1], card):
            best = next(goal for goal in goals if lines.reach(goal, card))
            forced[card] = _first_alike(view, card, best[-1], payoffs)
    return forced


def _first_alike(view: View, card: Card, total: int, payoffs: Sequence[float]) -> int:
    """The lowest total that the card can still lead to, of those that pay the same as `total`."""
    fewest = view.tricks[view.seat] + bool(view.led and beats(card, view.led, view.rules.deck))
    return payoffs.index(payoffs[total], fewest)


def best_action(view: View, worths: Mapping[Action, Worth]) -> Action:
    """A sure win if there is one, and a sure loss only if all are. Then by worth, and then by floor."""
    equals = _best_by(lambda action: _PROOFS[worths[action].wins], list(worths))
    equals = _best_by(lambda action: worths[action].chance, equals)
    equals = _best_by(lambda action: worths[action].floor, equals)
    if view.phase == "play":
        return _natural_card(view, equals)
    return min(equals, key=lambda bid: int(bid) or TRICKS + 1) if view.phase == "bid" else equals[-1]


def _best_by(value: Callable[[Action], float], actions: Sequence[Action]) -> list[Action]:
    enough = max(map(value, actions)) - ROUNDING
    return [action for action in actions if value(action) >= enough]


def _natural_card(view: View, cards: Sequence[Card]) -> Card:
    """The cheapest card: no trump, then no honour. But a seat that wants no more tricks sheds its dangers."""
    deck, led = view.rules.deck, view.led
    winners = [card for card in cards if led and beats(card, led, deck)]
    if _avoids_tricks(view) and len(winners) < len(cards):
        possible = view.outstanding

        def under(card: Card) -> int:
            return len(deck.in_suit(possible, deck.suit_of[card])) - len(deck.higher(card, possible))

        def beatable(card: Card) -> tuple[bool, int]:
            return bool(deck.higher(card, possible)), -under(card)

        losers = sorted(card for card in cards if card not in winners)
        return max(losers, key=lambda card: (under(card) if led else beatable(card), deck.dearness(card)))
    if not view.rules.bidding and view.tricks[view.opponent] == RACE - 1:
        # Losing this trick loses the hand, so win it even if the hand is lost anyway.
        cards = winners or cards
    return min(cards, key=lambda card: (deck.dearness(card), card))


def _avoids_tricks(view: View) -> bool:
    """Whether the seat has a living nil, or its bid is made and any more would only be bags."""
    mine, theirs = view.bids[view.seat], view.bids[view.opponent]
    if mine is None or theirs is None:
        return False
    taken, they_lack = view.tricks[view.seat], theirs - view.tricks[view.opponent]
    could_set = 0 < they_lack <= view.tricks_left
    return mine == taken == 0 or (taken >= mine and view.rules.bags_hurt and not could_set)
