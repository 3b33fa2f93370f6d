"""The file of all a player's data, as docs/formats.md describes it. The page's script adds the pads."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from spadille.coach.puzzles.student import Student
from spadille.files.text import decode, parse_json
from spadille.game.errors import MalformedError, quote
from spadille.game.fields import Json, as_list, as_object, as_text, field
from spadille.game.rules import Rules, RuleSet
from spadille.site.data.saved_match import SavedMatch
from spadille.site.data.saved_puzzles import as_student, puzzles_json
from spadille.site.data.saved_ratings import as_ratings
from spadille.site.data.values import each
from spadille.site.ratings import Saved
from spadille.site.rule_sets import new_set

FORMAT = "spadille-data/1"
MAX_BYTES = 50_000_000


class Contents(NamedTuple):
    matches: Sequence[SavedMatch]
    rule_sets: Sequence[RuleSet]
    puzzles: Student
    ratings: Saved


def file_json(matches: list[Json], rule_sets: Sequence[RuleSet], puzzles: Student) -> Json:
    sets = [{"name": one.name, "rules": one.rules.to_json()} for one in rule_sets]
    return {"format": FORMAT, "matches": matches, "rule_sets": sets, "puzzles": puzzles_json(puzzles)}


def read(raw: bytes) -> Contents:
    """Every move is checked. An error names the place and the cause."""
    data = _opened(raw)
    return Contents(
        field(data, "matches", each("match", SavedMatch.from_json)),
        field(data, "rule_sets", each("set", _as_set)),
        field(data, "puzzles", as_student),
        field(data, "ratings", as_ratings, {}),
    )


def pads_in(raw: bytes) -> Json:
    """For the page's script, which keeps the pads and so checks them."""
    return {"pads": field(_opened(raw), "pads", as_list, [])}


def _opened(raw: bytes) -> Mapping[str, Any]:
    try:
        data = parse_json(decode(raw) if raw else "")
    except MalformedError as error:
        raise MalformedError(f"It is damaged, so try another copy. {error}") from None
    name = str(data.get("format")).strip().lower() if isinstance(data, dict) else ""
    if name == FORMAT:
        return as_object(data)
    if re.fullmatch(r"spadille-data/\d+", name):
        raise MalformedError(
            f"{quote(name)} is not the format that this app reads ({FORMAT}). Update the app."
        )
    if name.startswith("spadille/"):
        raise MalformedError("This is the record of one match. Choose a file from “Download my data”.")
    raise MalformedError(f'This is not a file from “Download my data”: its "format" is not "{FORMAT}".')


def _as_set(value: object) -> RuleSet:
    data = as_object(value)
    return new_set(field(data, "name", as_text), field(data, "rules", Rules.of))
