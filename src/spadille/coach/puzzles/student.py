"""All that is kept of one player's puzzles, as a value. It reads no clock and stores nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from random import Random
from typing import Any

from spadille.coach.puzzles.attempt import Attempt, Source
from spadille.coach.puzzles.puzzle import FIRST_RATING, FORMS, KINDS, RULE_SETS, Puzzle, rating_change
from spadille.game.actions import parse_action
from spadille.game.errors import IllegalError
from spadille.game.fields import Json, field, one_of

DAY = 86_400
INTERVALS = (1, 3, 7, 21, 60)
"""The days until a mistake comes back: after a miss, then after each success. One more, and it is learned."""
MAX_REPEATS, MAX_SEEN, MAX_RECENT = 40, 1_500, 10
MIXED, MISTAKES = "mixed", "mistakes"

_EASIER_BY, _SPREAD = 100, 200


@dataclass(frozen=True)
class Repeat:
    """A mistake that will come back."""

    puzzle: Puzzle
    source: Source
    due: float
    level: int = 0
    """The place in `INTERVALS` of the wait that ends at `due`."""


@dataclass(frozen=True)
class Student:
    rating: int = FIRST_RATING
    rated: int = 0
    """How many results the rating rests on."""
    solved: int = 0
    streak: int = 0
    recent: tuple[bool, ...] = ()
    topic: str = MIXED
    form: str = MIXED
    rule_set: str = RULE_SETS[0]
    step: int = 0
    """How many requests have been granted."""
    attempt: Attempt | None = None
    seen: tuple[str, ...] = ()
    """The ids of the set's puzzles that the player has left behind, the latest last."""
    repeats: tuple[Repeat, ...] = ()

    @property
    def at(self) -> str:
        """Names what the page shows. A request that names anything else is a repeat, or from an old tab."""
        return f"{self.step}.{self.attempt.puzzle.id if self.attempt else ''}"

    def due(self, now: float) -> list[Repeat]:
        return sorted((repeat for repeat in self.repeats if repeat.due <= now), key=lambda repeat: repeat.due)

    def posed(self, puzzles: Sequence[Puzzle], now: float, *, new_first: bool = False) -> "Student":
        """With a puzzle to do, unless the player wants only their mistakes and none is due."""
        if self.attempt:
            return self
        due = [one for one in self.due(now) if self.topic in (MIXED, MISTAKES, one.puzzle.kind)]
        if due and (self.topic == MISTAKES or not new_first):
            return self._repeating(due[0], puzzles) or self._scheduled(due[0].puzzle, None).posed(
                puzzles, now
            )
        return self if self.topic == MISTAKES else replace(self, attempt=self._from_the_set(puzzles))

    def _repeating(self, repeat: Repeat, puzzles: Sequence[Puzzle]) -> "Student | None":
        """A missed puzzle comes back as the set has it now. If it has been withdrawn, it does not."""
        current = (one for one in puzzles if one.id == repeat.puzzle.id)
        puzzle = next(current, None) if repeat.source == "missed" else repeat.puzzle
        return replace(self, attempt=Attempt(puzzle, repeat.source)) if puzzle else None

    def with_mistake(self, puzzle: Puzzle, now: float) -> "Student":
        """With a puzzle from one of the player's matches, which is due at once."""
        return self if self.repeat_of(puzzle) else self._scheduled(puzzle, Repeat(puzzle, "match", now))

    def repeat_of(self, puzzle: Puzzle) -> Repeat | None:
        return next((repeat for repeat in self.repeats if repeat.puzzle.id == puzzle.id), None)

    def needs_search(self, request: Mapping[str, Any]) -> bool:
        """Whether granting this may take a tenth of a second. Such a request needs no set of puzzles."""
        sure = self.attempt is not None and self.attempt.puzzle.kind == "sure"
        return sure and request.get("at") == self.at and _kind_of(request) in ("move", "give up")

    def granted(self, request: Mapping[str, Any], puzzles: Sequence[Puzzle], now: float) -> "Student":
        """After a request from the page. One that does not name what it shows now changes nothing."""
        if request.get("at") != self.at:
            return self
        student, kind = replace(self, step=self.step + 1), _kind_of(request)
        if kind == "choose":
            student = replace(
                student,
                topic=field(request, "topic", one_of(MIXED, *KINDS, MISTAKES), self.topic),
                form=field(request, "form", one_of(MIXED, *FORMS), self.form),
                rule_set=field(request, "rule_set", one_of(*RULE_SETS), self.rule_set),
            )
            return student if student._is_midway() else student._moved_on(puzzles, now, skipped=False)
        if kind == "next":
            if student._is_midway():
                raise IllegalError("You have begun this line. Play it out, or ask for the answer.")
            return student._moved_on(puzzles, now, skipped=True)
        if not (attempt := self.attempt):
            raise IllegalError("There is no puzzle to do now.")
        if kind == "move":
            return student._marked(attempt.moved(field(request, "action", parse_action)), now)
        return student._marked(attempt.again() if kind == "again" else attempt.given_up(), now)

    def _is_midway(self) -> bool:
        return bool(self.attempt and self.attempt.moves and self.attempt.solved is None)

    def _marked(self, attempt: Attempt, now: float) -> "Student":
        """A result counts from the first wrong move, so leaving the page does not avoid it."""
        if (solved := attempt.solved) is None or (self.attempt and self.attempt.solved is not None):
            return replace(self, attempt=attempt)
        puzzle, student = attempt.puzzle, self
        if attempt.source == "new" and puzzle.rating is not None:
            change = rating_change(self.rating, self.rated, puzzle.rating, solved)
            attempt = replace(attempt, change=change)
            student = replace(self, rating=self.rating + change, rated=self.rated + 1)
        student = replace(
            student,
            attempt=attempt,
            solved=self.solved + solved,
            streak=self.streak + 1 if solved else 0,
            recent=(*self.recent, solved)[-MAX_RECENT:],
        )
        old = self.repeat_of(puzzle)
        if not solved:
            source = old.source if old else "missed"
            return student._scheduled(puzzle, Repeat(puzzle, source, now + DAY * INTERVALS[0]))
        if not old or old.due > now:
            return student
        if (level := old.level + 1) == len(INTERVALS):
            return student._scheduled(puzzle, None)
        return student._scheduled(puzzle, replace(old, due=now + DAY * INTERVALS[level], level=level))

    def _scheduled(self, puzzle: Puzzle, repeat: Repeat | None) -> "Student":
        repeats = [one for one in self.repeats if one.puzzle.id != puzzle.id]
        if repeat and len(repeats) >= MAX_REPEATS:
            # The best known makes room, and a missed puzzle before a mistake in a match.
            repeats.remove(max(repeats, key=lambda one: (one.level, one.source == "missed")))
        return replace(self, repeats=(*repeats, repeat) if repeat else tuple(repeats))

    def _moved_on(self, puzzles: Sequence[Puzzle], now: float, *, skipped: bool) -> "Student":
        student, attempt = replace(self, attempt=None), self.attempt
        if not attempt or (attempt.solved is None and not skipped):
            return student.posed(puzzles, now)
        puzzle = attempt.puzzle
        if attempt.source in ("new", "seen"):
            seen = (*(key for key in self.seen if key != puzzle.id), puzzle.id)
            return replace(student, seen=seen[-MAX_SEEN:]).posed(puzzles, now)
        if attempt.solved is None and (old := self.repeat_of(puzzle)):
            student = student._scheduled(puzzle, replace(old, due=now + DAY))
        return student.posed(puzzles, now, new_first=True)

    def _from_the_set(self, puzzles: Sequence[Puzzle]) -> Attempt:
        """One near the player's rating. When all have been seen, the one that was seen longest ago."""
        # A choice that would leave nothing, such as bids in Honeymoon, is passed over.
        wanted = [one for one in puzzles if one.kind == self.topic] or puzzles
        for choice in (self.rule_set, self.form):
            wanted = [one for one in wanted if choice in one.played_under] or wanted
        order = {key: place for place, key in enumerate(self.seen)}
        if not (new := [puzzle for puzzle in wanted if puzzle.id not in order]):
            return Attempt(min(wanted, key=lambda puzzle: order[puzzle.id]), "seen")
        rng = Random(f"{self.step}:{self.rating}")
        # The kind is drawn first, so that each comes up at every level.
        kind, aim = (
            rng.choice(sorted({one.kind for one in new})),
            rng.gauss(self.rating - _EASIER_BY, _SPREAD),
        )
        of_kind = (puzzle for puzzle in new if puzzle.kind == kind)
        return Attempt(min(of_kind, key=lambda puzzle: abs((puzzle.rating or 0) - aim)), "new")

    def to_json(self) -> Json:
        data: Json = _as_json(self)
        return data

    @classmethod
    def from_json(cls, data: Json) -> "Student":
        values: Json = {
            key: tuple(value) if isinstance(value, list) else value for key, value in data.items()
        }
        repeats = (Repeat(**one | {"puzzle": Puzzle.from_json(one["puzzle"])}) for one in data["repeats"])
        attempt = data["attempt"] and Attempt.from_json(data["attempt"])
        return replace(cls(**values), attempt=attempt, repeats=tuple(repeats))


def _kind_of(request: Mapping[str, Any]) -> str:
    kind: str = field(request, "type", one_of("move", "give up", "again", "next", "choose"))
    return kind


def _as_json(value: Any) -> Any:
    if isinstance(value, Puzzle):
        return value.to_json()
    if is_dataclass(value):
        return {key.name: _as_json(getattr(value, key.name)) for key in fields(value)}
    return [_as_json(item) for item in value] if isinstance(value, tuple) else value
