"""The slow steps of a review, for a background process. What is large comes as JSON text, unparsed."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from spadille.coach.playback import playback
from spadille.coach.progress.report import summarise, worst_mistakes
from spadille.coach.puzzles.puzzle import Puzzle
from spadille.coach.review import Decision, choices, judge
from spadille.files.house_rules import typed
from spadille.files.records import read_record
from spadille.game.actions import Action
from spadille.game.errors import IllegalError, at, printable
from spadille.game.fields import Json, Pair, between
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.view_reader import read_view
from spadille.table.changes import table_from
from spadille.table.events import Event
from spadille.table.names import shown_names
from spadille.table.settings import MAX_NAME

MAX_HANDS = 100
MISTAKES_A_MATCH = 3
"""The costliest, which may come back as puzzles."""
_EARLIER = 10


class Submission(NamedTuple):
    """A record, cut down to what a review needs. The same record always has the same id."""

    id: str
    record: Json
    hands: int


def submission(record: Record) -> Submission:
    if not (hands := len(record.match.hands)):
        raise IllegalError("No hand of this match was played, so there is nothing to review.")
    if hands > MAX_HANDS:
        raise IllegalError(f"The site reviews matches of 1 to {MAX_HANDS} hands, and this has {hands}.")
    names = printable(record.players[0][:MAX_NAME]), printable(record.players[1][:MAX_NAME])
    first, second = (bot and bot[:MAX_NAME] for bot in record.bots)
    timeouts, helped, automatic = (
        {hand: tuple(sorted(set(moves))) for hand, moves in marks.items()}
        for marks in (record.timeouts, record.helped, record.automatic)
    )
    data = Record(record.match, names, (first, second), timeouts, helped, automatic).to_json()
    return Submission(_id_of(data), data, hands)


def earlier_ids(record: Json) -> list[str]:
    """The ids that the same match had in its last few hands, while it went on. The latest is first."""
    hands, going = record.get("hands", []), {key: value for key, value in record.items() if key != "end"}
    counts = range(len(hands), 0, -1)[:_EARLIER]
    return [_id_of(going | {"hands": hands[:count]}) for count in counts]


def _id_of(record: Json) -> str:
    return sha256(json.dumps(record).encode()).hexdigest()[:24]


def submission_of_table(table_id: str, events: Sequence[Event]) -> Submission:
    return submission(table_from(table_id, events).record_to_review)


def read_upload(file: bytes) -> Submission:
    return submission(read_record(file))


def decisions_in(record: str, hand: int, start: int, stop: int) -> list[Json]:
    """A slice of a hand's decisions."""
    return [asdict(judge(*choice)) for choice in _choices(record, hand)[start:stop]]


@lru_cache(maxsize=1)
def _choices(record: str, hand: int) -> list[tuple[int, Match, Action]]:
    return list(choices(_parsed(record), hand))


def playback_of(
    record: str,
    hands: Sequence[str],
    names: Pair[str] | None = None,
    with_earlier: bool = True,
    **options: Any,
) -> Json:
    """`names` take the place of the record's own. The `options` are those of `playback`."""
    parsed = _parsed(record)
    names = shown_names(replace(parsed, players=names or parsed.players))
    return playback(replace(parsed, players=names), _decisions(hands), with_earlier=with_earlier, **options)


def summary_of(record: str, hands: Sequence[str], seat: int) -> tuple[Json, list[Json]]:
    """A seat's summary, and its worst mistakes."""
    review = _parsed(record), _decisions(hands), seat
    mistakes = [
        {"action": one.action, "at": f"seat={seat}&hand={one.hand}&move={one.move}", "view": view.to_json()}
        for one, view in worst_mistakes(*review)[:MISTAKES_A_MATCH]
    ]
    return asdict(summarise(*review)), mistakes


def puzzle_from(mistake: Json, review_id: str | None) -> Puzzle | None:
    """None unless the move is still clearly wrong when it is measured with more care."""
    from spadille.coach.puzzles.making import puzzle_at  # late, since it needs the compiler

    puzzle = puzzle_at(read_view(mistake["view"]))
    if not puzzle or mistake["action"] in puzzle.answers:
        return None
    return replace(
        puzzle, origin={"action": mistake["action"], "review": f"/review/{review_id}?{mistake['at']}"}
    )


def _decisions(hands: Sequence[str]) -> list[Decision]:
    return [Decision(**decision) for hand in hands for decision in json.loads(hand)]


def match_before(record: str, hand: str, move: str) -> tuple[Match, Action]:
    """And the move that was made. The hand and the move are as a form sent them."""
    match = _parsed(record).match
    with at("hand"):
        number = between(1, len(match.hands))(typed(hand))
    with at("move"):
        moves = between(1, len(match.hands[number - 1].actions))(typed(move)) - 1
    return match.rewound(number, moves), match.hands[number - 1].actions[moves]


@lru_cache(maxsize=8)
def _parsed(record: str) -> Record:
    return Record.from_json(json.loads(record))
