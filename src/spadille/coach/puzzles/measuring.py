"""Whether a position makes a puzzle: its answer must be proved, or be clear of the noise."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import hypot
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from spadille.bots import expert
from spadille.coach.advice import Advice, advise
from spadille.coach.puzzles.puzzle import Puzzle
from spadille.game.actions import CHOICES, KEEP, REFUSE, Action
from spadille.game.cards import Card
from spadille.game.lines import EXACT_CARDS
from spadille.game.sure import sure_actions
from spadille.game.tricks import TRICKS
from spadille.game.view import View

AS_GOOD, WORSE = 0.005, 0.01
"""A right move gives up less than `AS_GOOD` of the match, and a wrong one `WORSE` or more."""
STANDARD_ERRORS = 3
LOOKS, DRAWS = 10, 96
"""The second measure: so many new searches by `expert`, or so many ways to finish the draw."""

_FAR_BEHIND = 5


class Gap(NamedTuple):
    """How far a move is behind the coach's choice."""

    size: float
    noise: float

    @property
    def is_as_good(self) -> bool:
        return abs(self.size) < AS_GOOD

    @property
    def is_worse(self) -> bool:
        return self.size >= WORSE and self.size - STANDARD_ERRORS * self.noise > AS_GOOD


def sure_answers(view: View) -> tuple[Card, ...]:
    """Every card that forces the goal, if the search can tell and some card does not."""
    sure = sure_actions(view) if view.phase == "play" and len(view.hand) <= EXACT_CARDS else ()
    return sure if len(sure) < len(view.legal) else ()


def puzzle_at(view: View) -> Puzzle | None:
    """The puzzle in this position, not yet rated, if its answer is clear."""
    # Whoever solves it is not shown the earlier hands.
    view = replace(view, earlier=())
    advice = advise(view)
    if answers := sure_answers(view):
        return Puzzle("sure", view.to_json(), answers, advice.reason, {})
    best = advice.worths[advice.action]
    first = {action: Gap(best.chance - worth.chance, worth.noise) for action, worth in advice.worths.items()}
    if not any(gap.size >= WORSE for gap in first.values()):
        return None
    # A quick look that is already in the band between right and wrong is rarely worth a long one.
    if any(AS_GOOD <= gap.size < WORSE for gap in first.values()):
        return None
    gaps = first | (_draw_again(view, advice.action) if view.offer else _search_again(view, advice, first))
    # Both measures must agree, so that the coach never contradicts a puzzle.
    answers = tuple(action for action, gap in gaps.items() if gap.is_as_good and first[action].is_as_good)
    wrong = [action for action, gap in gaps.items() if gap.is_worse and first[action].size >= WORSE]
    if len(answers) + len(wrong) < len(gaps):
        return None
    worth = {action: round(max(0.0, best.chance - max(0.0, gap.size)), 4) for action, gap in gaps.items()}
    kind = {"draw": "draw", "play": "card"}.get(view.phase, "bid")
    ranked = sorted(answers, key=lambda action: action != advice.action)
    return Puzzle(kind, view.to_json(), tuple(ranked), advice.reason, worth)


def _search_again(view: View, advice: Advice, first: Mapping[Action, Gap]) -> dict[Action, Gap]:
    """Each move that is not far behind, in new worlds."""
    close = tuple(action for action, gap in first.items() if gap.size - _FAR_BEHIND * gap.noise < 2 * WORSE)
    looks = [expert.worths(replace(view, legal=close), seed) for seed in range(100, 100 + LOOKS)]
    gaps = {}
    for action in set(close) - {advice.action}:
        pairs = [(look[advice.action], look[action]) for look in looks]
        gap = _pooled([best.chance - other.chance for best, other in pairs])
        # A few looks can agree by chance, so their own account of their noise counts too.
        noise = hypot(*(max(best.noise, other.noise) for best, other in pairs)) / LOOKS
        gaps[action] = Gap(gap.size, max(gap.noise, noise))
    return gaps


def _draw_again(view: View, best: Action) -> dict[Action, Gap]:
    """The first measure only foresees the hand. This one draws it, after each choice, from the same cards."""
    rng, other, gaps = Random(0), REFUSE if best == KEEP else KEEP, []
    for number in range(DRAWS):
        # The next card matters most, so each has its turn.
        cards = list(view.unseen)
        second = cards.pop(number * len(cards) // DRAWS)
        stock = [second, *rng.sample(cards, len(cards))]
        gaps.append(_worth_when_drawn(view, best, stock) - _worth_when_drawn(view, other, stock))
    return {other: _pooled(gaps)}


def _worth_when_drawn(view: View, choice: Action, stock: Sequence[Card]) -> float:
    cards = iter(stock)
    while len(view.hand) < TRICKS - 1:
        # The opponent's cards stay unseen, so only their choices are needed. They keep every other offer.
        theirs = CHOICES[len(view.draws[view.opponent]) % 2]
        view = replace(view.after(choice, theirs, second=next(cards)), offer=next(cards))
        choice = expert.choose(view, 0)
    if choice == REFUSE:
        # The worth of keeping a last card is the worth of a finished hand.
        assert view.offer
        view = replace(view, offer=next(cards), discards=(*view.discards, view.offer))
    return advise(view).worths[KEEP].chance


def _pooled(gaps: Sequence[float]) -> Gap:
    return Gap(fmean(gaps), stdev(gaps) / len(gaps) ** 0.5)
