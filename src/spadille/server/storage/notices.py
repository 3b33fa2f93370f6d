"""What servers on one database tell each other. A notice may be missed: the events are the truth."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection

from spadille.site.frame.storage.database import Database
from spadille.site.table.store import Change
from spadille.table.events import Move

_AT_ONCE = 80
"""PostgreSQL takes 8,000 bytes a notice."""

Topic = Literal[
    "events",  # how many events each table now has; 0 if it was deleted
    "moves",  # for each table: the number, time, seat and action of a move, which saves reading it
    "seats",  # for each table, a bit for each seat that is connected to the sender
    "channels",  # a message for the pages that listen to each of these channels
    "hello",  # the sender wants to hear everybody's seats
]


class Notice(NamedTuple):
    sender: str
    topic: Topic
    tables: dict[str, Any]


def send(connection: Connection, database: Database, topic: Topic, tables: Mapping[str, Any]) -> None:
    if database.backend.shared:
        items = list(tables.items())
        for start in range(0, len(items) or 1, _AT_ONCE):
            notice = Notice(database.server_id, topic, dict(items[start : start + _AT_ONCE]))
            database.backend.notify(connection, json.dumps(notice))


def send_changes(connection: Connection, database: Database, changes: Sequence[Change]) -> None:
    # Any role may listen, so only a move, which every watcher sees, is spelled out.
    moves = {t.id: (t.event_count, e.at, e.seat, e.action) for t, e in changes if type(e) is Move}
    if moves:
        send(connection, database, "moves", moves)
    if others := {table.id: table.event_count for table, _ in changes if table.id not in moves}:
        send(connection, database, "events", others)


def read(text: str) -> Notice | None:
    """None for what this version does not understand."""
    try:
        return Notice(*json.loads(text)[:3])
    except (ValueError, TypeError, KeyError):
        return None
