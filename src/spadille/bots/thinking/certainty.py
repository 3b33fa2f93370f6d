"""Correcting sampled worths by what can be proved. No sample shows that a line is safe in every world."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import fsum

from spadille.bots.thinking.equity import aims_by_tricks
from spadille.bots.thinking.trials import ROUNDING, Evaluation, Outcome, Worth
from spadille.bots.thinking.weights import Weights
from spadille.game.actions import Action
from spadille.game.cards import Card
from spadille.game.lines import Lines, possible_totals
from spadille.game.sure import hopeless_actions, sure_actions
from spadille.game.tricks import beats
from spadille.game.view import View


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
        if (
            card not in forced
            or fsum(one.weight * one.chance for one in played) >= worths[card].floor - ROUNDING
        ):
            return played
        return [one._replace(chance=worths[card].floor, tricks=forced[card]) for one in played]

    return evaluation._replace(worths=worths, outcomes=outcomes)


def _forced_totals(view: View, worths: Mapping[Action, Worth], payoffs: Sequence[float]) -> dict[Card, int]:
    """For each card, the worst total on its safest line, if that could raise its worth or settle a tie."""
    enough = max(worth.chance for worth in worths.values()) - ROUNDING
    tied = [card for card, worth in worths.items() if worth.chance >= enough]
    lines, ranked = Lines(view), sorted(possible_totals(view), key=lambda total: -payoffs[total])
    forced = {}
    for card, worth in worths.items():
        lowest = 0 if card in tied and len(tied) > 1 else worth.chance - ROUNDING
        for count, total in enumerate(ranked, 1):
            last_of_its_worth = count == len(ranked) or payoffs[ranked[count]] < payoffs[total]
            if payoffs[total] >= lowest and last_of_its_worth and lines.reach(ranked[:count], card):
                forced[card] = _first_alike(view, card, total, payoffs)
                break
    return forced


def _first_alike(view: View, card: Card, total: int, payoffs: Sequence[float]) -> int:
    """As in any outcome of a card, the lowest total that is worth the same stands for the others."""
    fewest = view.tricks[view.seat] + bool(view.led and beats(card, view.led, view.rules.deck))
    return payoffs.index(payoffs[total], fewest)
