"""What the puzzle page is told. It names what the player may know, so an answer comes only after a move."""

from dataclasses import asdict, replace

from spadille.coach.position_address import analysis_address
from spadille.coach.puzzles.attempt import Attempt
from spadille.coach.puzzles.student import Student
from spadille.coach.puzzles.words import explanation, in_the_match, question
from spadille.game.cards import Card
from spadille.game.fields import Json, by_seat
from spadille.game.hand import legal_bids
from spadille.game.rules import Rules
from spadille.game.scoring import stake, tally
from spadille.game.tricks import objections
from spadille.game.view import View
from spadille.game.wording import terms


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
        "position": _position(replace(view, legal=()) if attempt.over else view),
        "objections": objections(view.hand, view.led, view.broken, view.rules.deck) if playing else {},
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


def _position(view: View) -> Json:
    """For the board."""
    barred = [card for card in view.hand if card not in view.legal] if view.legal and view.led else []
    mine = {"hand": view.hand, "offer": view.offer, "legal": view.legal, "barred": barred}
    shared = ("seat", "phase", "scores", "bags", "draws", "bids", "blind", "tricks", "broken")
    return {key: getattr(view, key) for key in shared} | {
        "rules": asdict(view.rules),
        "names": by_seat(view.seat, "You", "Opponent"),
        "turn": view.seat if view.legal else None,
        "history": [trick._asdict() for trick in view.history],
        "mine": mine if view.phase == "play" else mine | {"discards": view.discards},
    }


def _stakes(rules: Rules) -> Json:
    """What each bid wins, and what it scores if it fails."""
    bids = map(int, legal_bids(rules))
    return {str(bid): (stake(rules, bid), tally(rules, bid, int(not bid), 0).contract) for bid in bids}


def _blind(rules: Rules) -> Json:
    return {"bid": rules.blind, "stake": stake(rules, rules.blind or 0, blind=True)}
