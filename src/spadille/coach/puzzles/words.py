"""A puzzle's question, and why a move was wrong."""

from spadille.coach.naming import said, said_all
from spadille.coach.puzzles.attempt import Attempt
from spadille.coach.reasons.stakes import prize, sure_win
from spadille.coach.reasons.wording import worded
from spadille.game.actions import BIDS, BLIND, KEEP, PASS, REFUSE, Action
from spadille.game.sure import winner_on
from spadille.game.view import View
from spadille.game.wording import count

_DOING = {KEEP: "keeping", REFUSE: "refusing", BLIND: "bidding blind", PASS: "passing"}


def question(kind: str, view: View) -> str:
    if kind == "sure":
        return worded((sure_win(view),), view.rules.deck)
    if view.offer:
        return f"Keep {said(view.offer)}, or refuse it and take the next card unseen?"
    if view.phase == "blind":
        return "Which gives you the better chance of the match?"
    if view.phase == "play":
        return "Which card gives you the best chance of the match?"
    turn = "You bid first" if view.bids[view.opponent] is None else "They have bid"
    return f"{turn}. Which bid gives you the best chance of the match?"


def explanation(attempt: Attempt) -> str:
    """For an attempt that is over, or has gone wrong."""
    puzzle, slip = attempt.puzzle, attempt.slip
    if slip is None and puzzle.kind == "sure":
        view = puzzle.view
        return f"{_only(view, puzzle.answers)} sure at the start. {puzzle.reason}"
    if puzzle.kind == "sure":
        return _of_a_slip(attempt, attempt.view_after(slip or 0))
    best, chosen = puzzle.answers[0], attempt.moves[0] if attempt.moves else None
    lead = f"{_doing(puzzle.view, best)} is best."
    if chosen and chosen not in puzzle.answers:
        lead += f" Your choice gives up {puzzle.worth[best] - puzzle.worth[chosen]:.1%} of the match."
    elif chosen and chosen != best:
        lead = f"that is as good as the coach’s choice, {_doing(puzzle.view, best)}."
    return f"{lead[0].upper()}{lead[1:]} {puzzle.reason}"


def in_the_match(view: View, action: Action) -> str:
    return f"Your mistake in the match was {_doing(view, action)}."


def _doing(view: View, action: Action) -> str:
    if view.offer:
        return f"{_DOING[action]} {said(view.offer)}"
    return _DOING.get(action) or f"{'bidding' if action in BIDS else 'playing'} {said(action)}"


def _only(view: View, cards: tuple[Action, ...]) -> str:
    return f"Only {said_all(cards, view.rules.deck)} {'was' if len(cards) == 1 else 'were'}"


def _of_a_slip(attempt: Attempt, view: View) -> str:
    right = f"{_only(view, attempt.right)} sure." if len(attempt.right) < len(view.legal) else ""
    if not attempt.punishment:
        return right or "Any card was still sure."
    stopped = f"After {said(attempt.punishment[0])} they can stop you."
    if not attempt.over:
        return f"{stopped} {right}"
    end = view.after(*attempt.punishment)
    total = count(end.tricks[view.seat], "book")
    lost = winner_on(end, end.bids, end.tricks[view.seat]) is not None
    result = f"lose the {prize(view)}" if lost else "the match goes on"
    return f"{stopped} In the line below, you end on {total}{'' if lost else ','} and {result}. {right}"
