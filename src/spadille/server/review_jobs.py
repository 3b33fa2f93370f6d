"""The slow steps of a review, for a background process. What is large comes as JSON text, unparsed."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from spadille.coach.playback import playback
from spadille.coach.review import Decision, review_hand
from spadille.files.house_rules import typed
from spadille.files.records import read_record
from spadille.game.errors import IllegalError, at, printable
from spadille.game.fields import Json, between
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.table.settings import MAX_NAME

MAX_HANDS = 100


class Submission(NamedTuple):
    """A record, cut down to what a review needs. The same record always has the same id."""

    id: str
    record: Json
    hands: int


def submission(record: Record) -> Submission:
    if not 0 < (hands := len(record.match.hands)) <= MAX_HANDS:
        raise IllegalError(f"The site reviews matches of 1 to {MAX_HANDS} hands, and this has {hands}.")
    names = printable(record.players[0][:MAX_NAME]), printable(record.players[1][:MAX_NAME])
    first, second = (bot and bot[:MAX_NAME] for bot in record.bots)
    timeouts = {hand: tuple(sorted(set(moves))) for hand, moves in record.timeouts.items()}
    data = Record(record.match, names, (first, second), timeouts).to_json()
    return Submission(sha256(json.dumps(data).encode()).hexdigest()[:24], data, hands)


def read_upload(file: bytes) -> Submission:
    return submission(read_record(file))


def decisions_in(record: str, hand: int) -> list[Json]:
    return [asdict(decision) for decision in review_hand(_parsed(record), hand)]


def playback_of(record: str, hands: Sequence[str]) -> Json:
    decisions = [Decision(**decision) for hand in hands for decision in json.loads(hand)]
    return playback(_parsed(record), decisions)


def match_before(record: str, hand: str, move: str) -> Match:
    """The hand and the move are as a form sent them."""
    match = _parsed(record).match
    with at("hand"):
        number = between(1, len(match.hands))(typed(hand))
    with at("move"):
        moves = between(1, len(match.hands[number - 1].actions))(typed(move)) - 1
    return match.rewound(number, moves)


@lru_cache(maxsize=8)
def _parsed(record: str) -> Record:
    return Record.from_json(json.loads(record))
