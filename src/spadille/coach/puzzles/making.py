"""Finding puzzles in self-play or in a match, and rating them. An answer is proved, or clear of the noise."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, cycle, islice
from math import hypot
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from spadille.bots import expert
from spadille.bots.bot import Bot
from spadille.bots.roster import get_bot
from spadille.coach.advice import Advice, advise
from spadille.coach.puzzles.attempt import answered
from spadille.coach.puzzles.puzzle import KINDS, Puzzle, difficulty
from spadille.game.actions import CHOICES, KEEP, REFUSE, Action
from spadille.game.cards import Card
from spadille.game.errors import IllegalError
from spadille.game.lines import EXACT_CARDS
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.sure import sure_actions
from spadille.game.tricks import TRICKS
from spadille.game.view import View

AS_GOOD, WORSE = 0.005, 0.01
"""A right move gives up less than `AS_GOOD` of the match, and a wrong one `WORSE` or more."""
STANDARD_ERRORS = 3
LOOKS, DRAWS = 10, 96
"""The second measure: so many new searches by `expert`, or so many ways to finish the draw."""

_FAR_BEHIND = 5

_PLAYER = "strong"
_TRIES = {"random": 24, "novice": 6, "book": 1, "strong": 1, "expert": 1}
_RIVALS = ("novice", "book", "strong")
_EASY_SHARE = 0.25
"""Most positions are easy. At most this share of the puzzles are ones that all of `_RIVALS` get right."""
_FEWEST_CARDS, _MOST_RIGHT_BIDS = 3, 3
_PATIENCE = 1_000
"""So many hands in a row without a puzzle show that the rules give none."""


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


def puzzles(rules: Rules, seed: int, kind: str | None = None) -> Iterator[Puzzle]:
    """Without end. With no kind, each that the rules have in turn."""
    kinds = [kind] if kind else [one for one in KINDS if rules.bidding or one != "bid"]
    if kind == "bid" and not rules.bidding:
        raise IllegalError("Honeymoon has no bids, so it has no bid puzzles.")
    return map(next, cycle([_of_kind(one, rules, seed) for one in kinds]))


def rated(puzzle: Puzzle) -> Puzzle:
    solved_by = {
        name: round(fmean(_solves(get_bot(name, seed), puzzle) for seed in range(tries)), 2)
        for name, tries in _TRIES.items()
    }
    return replace(puzzle, rating=difficulty(solved_by), solved_by=solved_by)


def _of_kind(kind: str, rules: Rules, seed: int) -> Iterator[Puzzle]:
    rng, made, easy = Random(f"puzzles:{kind}:{seed}"), 0, 0
    hands = _self_play(rules, rng)
    while True:
        may_be_easy = easy + 1 <= _EASY_SHARE * (made + 1)
        # Left alone, nearly every clear draw would be a card to refuse.
        answer = rng.choice(CHOICES) if kind == "draw" else None
        tried = (_find(kind, views, rng, may_be_easy, answer) for views in islice(hands, _PATIENCE))
        if not (puzzle := next(filter(None, tried), None)):
            raise IllegalError(f"These rules gave no {kind} puzzle in {_PATIENCE:,} hands.")
        made, easy = made + 1, easy + _is_easy(puzzle)
        yield rated(puzzle)


def _self_play(rules: Rules, rng: Random) -> Iterator[list[View]]:
    """The decisions of each hand, of one match after another."""
    for _ in count():
        match, bot = Match.new(rules, seed=rng.getrandbits(48)), get_bot(_PLAYER, 0)
        while not match.over:
            match, views = match.deal(), []
            while match.legal:
                views.append(view := match.view())
                match = match.apply(bot(view))
            yield [view for view in views if len(view.legal) > 1]


def _find(
    kind: str, views: list[View], rng: Random, may_be_easy: bool, answer: Action | None
) -> Puzzle | None:
    """One position of a hand is measured at most, since the others would be much the same."""
    rng.shuffle(views)
    guesses = filter(None, (_first_guess(kind, view) for view in views))
    fitting = (one for one in guesses if answer in (None, *one.answers))
    if not (guess := next((one for one in fitting if may_be_easy or not _is_easy(one)), None)):
        return None
    puzzle = puzzle_at(guess.view)
    if not puzzle or (kind == "bid" and len(puzzle.answers) > _MOST_RIGHT_BIDS):
        return None
    return puzzle if may_be_easy or not _is_easy(puzzle) else None


def _first_guess(kind: str, view: View) -> Puzzle | None:
    """Enough of a puzzle to try the bots on, before the cost of measuring it."""
    if kind == "sure":
        answers = sure_answers(view) if len(view.hand) >= _FEWEST_CARDS else ()
    else:
        answers = (get_bot("expert", 0)(view),) if view.phase == kind else ()
    return Puzzle(kind, view.to_json(), answers, "", {}) if answers else None


def _is_easy(puzzle: Puzzle) -> bool:
    return all(_solves(get_bot(name, 0), puzzle) for name in _RIVALS)


def _solves(bot: Bot, puzzle: Puzzle) -> bool:
    """A bot is held to the same test as a player: in a sure line, every card must be sure."""
    view, right = puzzle.view, puzzle.answers
    while (action := bot(view)) in right:
        if puzzle.kind != "sure" or not (view := answered(view, action)).legal:
            return True
        right = sure_actions(view)
    return False
