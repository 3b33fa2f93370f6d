"""Finding puzzles in self-play or in a match, and rating them. An answer is proved, or clear of the noise."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, count, cycle, islice, repeat
from random import Random
from statistics import fmean

from spadille.bots.bot import Bot
from spadille.bots.roster import get_bot
from spadille.coach.advice import Advice, advise
from spadille.coach.puzzles.attempt import answered
from spadille.coach.puzzles.puzzle import KINDS, Puzzle, difficulty
from spadille.game.actions import CHOICES, Action
from spadille.game.cards import Card
from spadille.game.errors import IllegalError
from spadille.game.lines import EXACT_CARDS
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.sure import sure_actions
from spadille.game.view import View

AS_GOOD = 0.005
"""A right move gives up less than this share of the match."""

_PLAYER = "strong"
_TRIES = {"random": 24, "novice": 6, "book": 1, "strong": 1, "expert": 1}
_RIVALS = ("novice", "book", "strong")
_EASY_SHARE = 0.25
"""Most positions are easy. At most this share of the puzzles are ones that all of `_RIVALS` get right."""
_FEWEST_CARDS, _MOST_RIGHT_BIDS = 3, 3
_PATIENCE = 1_000
"""So many hands in a row without a puzzle show that the rules give none."""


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
    answers = tuple(action for action in advice.to_json()["worth"] if advice.cost(action)[0] < AS_GOOD)
    if len(answers) == len(view.legal) or not _agrees(advice, answers):
        return None
    # Of many positions, some look clear by luck. Other samples weed those out.
    if not _agrees(advise(view, seed=1), answers):
        return None
    kind = {"draw": "draw", "play": "card"}.get(view.phase, "bid")
    return Puzzle(kind, view.to_json(), answers, advice.reason, advice.to_json()["worth"])


def _agrees(advice: Advice, answers: Sequence[Action]) -> bool:
    """Whether the review would call every other move a mistake, and none of these."""
    return all(advice.cost(action)[1] != (action in answers) for action in advice.worths)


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
    # Left alone, nearly every clear draw would be a card to refuse. So each pair has one of each answer.
    pairs = chain.from_iterable(rng.sample(CHOICES, 2) for _ in count())
    for answer in pairs if kind == "draw" else repeat(None):
        may_be_easy = easy + 1 <= _EASY_SHARE * (made + 1)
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
    if not puzzle or answer not in (None, *puzzle.answers):
        return None
    if kind == "bid" and len(puzzle.answers) > _MOST_RIGHT_BIDS:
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
