"""What the puzzle page is told: the position and its question, and only after a move, the answer."""

from dataclasses import replace

from spadille.coach.board import board_json
from spadille.coach.position_address import analysis_address
from spadille.coach.puzzles.attempt import Attempt
from spadille.coach.puzzles.student import Student
from spadille.coach.reasons.stakes import prize, sure_win
from spadille.coach.reasons.wording import loss_in_words, worded
from spadille.game.actions import BIDS, BLIND, KEEP, PASS, REFUSE, Action
from spadille.game.cards import Card
from spadille.game.fields import Json
from spadille.game.hand import legal_bids
from spadille.game.rules import Rules
from spadille.game.scoring import stake, tally
from spadille.game.sure import winner_on
from spadille.game.view import View
from spadille.game.wording import count, said, said_all, terms

_DOING = {KEEP: "keeping", REFUSE: "refusing", BLIND: "bidding blind", PASS: "passing"}


def screen(student: Student, now: float, before: Student | None = None) -> Json:
    """With `before`, it answers a request, and has a frame for each card that has been played since."""
    waits = [repeat.due - now for repeat in student.repeats]
    return {
        "at": student.at,
        "stale": before is not None and before.at == student.at,
        "choices": {key: getattr(student, key) for key in ("topic", "form", "rule_set")},
        "record": {key: getattr(student, key) for key in ("rating", "rated", "solved", "streak", "recent")},
        "mistakes": {"kept": len(waits), "due": len(student.due(now)), "next_in": min(waits, default=None)},
        "puzzle": student.attempt and _puzzle(student, student.attempt, now),
        "frames": _frames(before.attempt, student.attempt) if before else [],
    }


def _puzzle(student: Student, attempt: Attempt, now: float) -> Json:
    puzzle, view = attempt.puzzle, attempt.view
    playing, repeat = view.phase == "play", student.repeat_of(puzzle)
    return {
        "kind": puzzle.kind,
        "source": attempt.source,
        "terms": terms(view.rules),
        "deck": view.rules.deck.to_json(),
        "stakes": _stakes(view.rules),
        "blind": _blind(view.rules) if view.phase == "blind" else None,
        "question": question(puzzle.kind, puzzle.view if attempt.over or attempt.slip is not None else view),
        "position": _position(view, attempt.over),
        "unseen": {"cards": view.outstanding, "held": view.their_hand_size} if playing else None,
        "begun": bool(attempt.moves),
        "slip": None if attempt.slip is None or attempt.over else explanation(attempt),
        "verdict": _verdict(attempt) | {"back_in": repeat and repeat.due - now} if attempt.over else None,
    }


def _verdict(attempt: Attempt) -> Json:
    puzzle, view = attempt.puzzle, attempt.view_after(attempt.slip or 0)
    right = attempt.slip is None
    return {
        "right": right,
        "gave_up": attempt.slip == len(attempt.moves),
        "change": attempt.change,
        "explanation": explanation(attempt),
        "answers": puzzle.answers,
        "chosen": attempt.moves[0] if attempt.moves else None,
        "worth": puzzle.worth,
        "sure_line": _tricks(view, attempt.moves if right and puzzle.kind == "sure" else attempt.sure_line),
        "punishment": _tricks(view, attempt.punishment),
        "rating": puzzle.rating,
        "solved_by": puzzle.solved_by,
        "origin": puzzle.origin
        and {"words": in_the_match(puzzle.view, puzzle.origin["action"]), "review": puzzle.origin["review"]},
        "analysis": analysis_address(view),
    }


def _tricks(view: View, cards: tuple[Card, ...]) -> list[Json]:
    return [trick._asdict() for trick in view.after(*cards).history[sum(view.tricks) :]] if cards else []


def _frames(old: Attempt | None, new: Attempt | None) -> list[Json]:
    if not (old and new and new.puzzle.kind == "sure" and old.puzzle.id == new.puzzle.id):
        return []
    views = (new.view_after(moves + 1) for moves in range(len(old.moves), len(new.moves)))
    return [
        _position(replace(view, legal=())) | ({} if view.led else {"moment": {"kind": "trick"}})
        for view in views
    ]


def _position(view: View, over: bool = False) -> Json:
    board = board_json(view)
    if over:
        board["turn"], board["mine"]["legal"] = None, ()
    if view.phase == "play":
        board["mine"]["discards"] = None  # the page lists the unseen cards in their place
    return board


def _stakes(rules: Rules) -> Json:
    """What each bid wins, and what it scores if it fails."""
    bids = map(int, legal_bids(rules))
    return {str(bid): (stake(rules, bid), tally(rules, bid, int(not bid), 0).contract) for bid in bids}


def _blind(rules: Rules) -> Json:
    return {"bid": rules.blind, "stake": stake(rules, rules.blind or 0, blind=True)}


def question(kind: str, view: View) -> str:
    if kind == "sure":
        return worded((sure_win(view),), view.rules.deck)
    if view.offer:
        return f"Keep {said(view.offer)}, or refuse it and take the next card unseen?"
    if view.phase == "blind":
        return "Which gives you the better chance to win the match?"
    if view.phase == "play":
        return "Which card gives you the best chance to win the match?"
    turn = "You bid first" if view.bids[view.opponent] is None else "They have bid"
    return f"{turn}. Which bid gives you the best chance to win the match?"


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
        loss = loss_in_words(puzzle.worth[best] - puzzle.worth[chosen])
        lead += f" Yours cuts your chance to win by {loss}."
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
    if 0 < len(others := [card for card in view.legal if card not in cards]) < len(cards):
        return f"Any card but {said_all(others, view.rules.deck)} was"
    return f"Only {said_all(cards, view.rules.deck)} {'was' if len(cards) == 1 else 'were'}"


def _of_a_slip(attempt: Attempt, view: View) -> str:
    right = f"{_only(view, attempt.right)} sure." if len(attempt.right) < len(view.legal) else ""
    if not attempt.punishment:
        return right or "Any card was still sure."
    stopped = f"After {said(attempt.punishment[0])} they can stop you."
    if not attempt.over:
        return f"{stopped} {right}"
    end = view.after(*attempt.punishment)
    total = count(end.tricks[view.seat], "trick")
    lost = winner_on(end, end.bids, end.tricks[view.seat]) is not None
    result = f"lose the {prize(view)}" if lost else "the match goes on"
    return f"{stopped} In the play below, you end on {total}{'' if lost else ','} and {result}. {right}"
