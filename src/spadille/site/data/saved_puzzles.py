"""A player's puzzles in their file: the rating, what they have seen, and the mistakes that will come back."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from spadille.coach.puzzles.puzzle import KINDS, Puzzle
from spadille.coach.puzzles.student import INTERVALS, MAX_RECENT, MAX_REPEATS, MAX_SEEN, Repeat, Student
from spadille.game.actions import parse_action
from spadille.game.errors import IllegalError
from spadille.game.fields import (
    Json,
    as_flag,
    as_object,
    as_text,
    between,
    field,
    list_of,
    one_of,
    unexpected,
)
from spadille.game.view_reader import read_view
from spadille.site.data.values import as_share, as_time, each

T = TypeVar("T")

_COUNTS = ("rated", "solved", "streak")
_as_rating = between(-(10**6), 10**6)


def puzzles_json(student: Student) -> Json:
    """The puzzle on the screen is left out, since it holds its answer."""
    repeats = [
        {"puzzle": one.puzzle.to_json(), "source": one.source, "due": one.due, "level": one.level}
        for one in student.repeats
    ]
    kept = {key: getattr(student, key) for key in ("rating", *_COUNTS, "recent", "seen")}
    return kept | {"repeats": repeats}


def as_student(value: object) -> Student:
    data = as_object(value)
    counts: Json = {key: field(data, key, between(0, 10**9)) for key in _COUNTS}
    return Student(
        rating=field(data, "rating", _as_rating),
        recent=field(data, "recent", list_of(as_flag))[-MAX_RECENT:],
        seen=field(data, "seen", list_of(as_text)),
        repeats=field(data, "repeats", each("repeat", _as_repeat)),
        **counts,
    )


def merged(own: Student, saved: Student) -> Student:
    """Counts cannot be added without doubling some, so they come from the one with more results."""
    ahead = saved if (saved.rated, saved.solved) > (own.rated, own.solved) else own
    behind = own if ahead is saved else saved
    seen = (*(key for key in behind.seen if key not in ahead.seen), *ahead.seen)
    repeats = (*ahead.repeats, *(one for one in behind.repeats if not ahead.repeat_of(one.puzzle)))
    results = {key: getattr(ahead, key) for key in ("rating", *_COUNTS, "recent")}
    return replace(own, seen=seen[-MAX_SEEN:], repeats=repeats[:MAX_REPEATS], **results)


def _as_repeat(value: object) -> Repeat:
    data = as_object(value)
    return Repeat(
        field(data, "puzzle", _as_puzzle),
        field(data, "source", one_of("missed", "match")),
        field(data, "due", as_time),
        field(data, "level", between(0, len(INTERVALS) - 1)),
    )


def _as_puzzle(value: object) -> Puzzle:
    data = as_object(value)
    view, answers = field(data, "view", read_view), field(data, "answers", list_of(parse_action))
    worth = field(data, "worth", _values(as_share))
    if not answers or not {*answers, *worth} <= set(view.legal):
        raise IllegalError("Its answers are not moves in its position.")
    return Puzzle(
        field(data, "kind", one_of(*KINDS, "card")),
        view.to_json(),
        answers,
        field(data, "reason", as_text),
        worth,
        field(data, "rating", _as_rating, None),
        field(data, "solved_by", _values(as_share), None),
        field(data, "origin", _as_origin, None),
    )


def _values(read: Callable[[Any], T]) -> Callable[[object], dict[str, T]]:
    return lambda value: {key: field(as_object(value), key, read) for key in as_object(value)}


def _as_origin(value: object) -> dict[str, str]:
    data = as_object(value)
    # It becomes a link, which must not lead off the site.
    if not re.fullmatch(r"/review/[\w?=&]+", review := field(data, "review", as_text)):
        raise unexpected("the address of a review", review)
    return {"action": field(data, "action", parse_action), "review": review}
