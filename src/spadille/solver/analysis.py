"""The solver for callers that have cards, not masks."""

from typing import NamedTuple

import numpy as np

from spadille.game.cards import Card
from spadille.solver.masks import NO_CARD, PLACES, bit_layout
from spadille.solver.problem import Problem
from spadille.solver.search import TranspositionTable, card_values, new_table


class Answer(NamedTuple):
    value: float
    """The result of best play, in tricks or payoff."""
    cards: dict[Card, float]
    """The same after each legal card."""


def solve(problem: Problem, table: TranspositionTable | None = None) -> Answer:
    """Pass one table to many calls to save time."""
    results = range(len(problem.mine) + 1) if isinstance(problem.goal, str) else problem.goal
    # Only the order of the payoffs matters. Solving for their ranks keeps any number exact.
    worst_first: list[float] = sorted(set(results), reverse=problem.goal == "fewest")
    layout, ranks = bit_layout(problem.deck), np.zeros(PLACES)
    legal = card_values(
        layout.mask_of(problem.mine),
        layout.mask_of(problem.theirs),
        layout.place[problem.led] if problem.led else NO_CARD,
        problem.broken,
        np.array([worst_first.index(result) for result in results], np.float64),
        new_table() if table is None else table,
        ranks,
    )
    legal_cards = problem.deck.sort(layout.cards_of(legal))
    cards = {card: worst_first[int(ranks[layout.place[card]])] for card in legal_cards}
    return Answer(worst_first[int(ranks.max())], cards)
