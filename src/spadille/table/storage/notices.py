"""What servers on one database tell each other. A notice is only a hint: the events are the truth."""

import json
from collections.abc import Mapping
from typing import Literal, NamedTuple

from sqlalchemy import Connection

from spadille.table.storage.database import Database

_AT_ONCE = 250
"""PostgreSQL takes 8,000 bytes a notice."""

Topic = Literal[
    "events",  # how many events each table now has; 0 if it was deleted
    "seats",  # for each table, a bit for each seat that is connected to the sender
    "hello",  # the sender wants to hear everybody's seats
]


class Notice(NamedTuple):
    sender: str
    topic: Topic
    tables: dict[str, int]


def send(connection: Connection, database: Database, topic: Topic, tables: Mapping[str, int]) -> None:
    if database.backend.shared:
        items = list(tables.items())
        for start in range(0, len(items) or 1, _AT_ONCE):
            notice = Notice(database.caller, topic, dict(items[start : start + _AT_ONCE]))
            database.backend.notify(connection, json.dumps(notice))


def read(text: str) -> Notice | None:
    """None for what this version does not understand."""
    try:
        return Notice(*json.loads(text)[:3])
    except (ValueError, TypeError, KeyError):
        return None
