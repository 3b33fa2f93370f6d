"""Taking over what version 0.2 stored: JSON texts, under the keys that docs/app.md lists."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress

from sqlalchemy import Connection

from spadille.app.database import Values
from spadille.coach.puzzles.student import Student
from spadille.game.rules import Rules
from spadille.site.frame.storage.schema import rule_sets, students
from spadille.site.rule_sets.own_sets import key_of
from spadille.site.table import store
from spadille.site.table.writer import Listener
from spadille.table.changes import table_from
from spadille.table.events import stored_event

PLAYER = "me"
"""A browser has one player, whom those events already call this."""


def take_over(connection: Connection, texts: Values, listeners: Sequence[Listener]) -> Iterator[str]:
    """Yields the keys that are now in the database. Whatever cannot be read is left alone."""
    for key in texts:
        with suppress(Exception):
            with connection.begin_nested():
                taken = _take(connection, texts, key, listeners)
            yield from taken


def _take(connection: Connection, texts: Values, key: str, listeners: Sequence[Listener]) -> list[str]:
    match key.split("/"):
        case ["match", table_id]:
            numbers = range(1, json.loads(texts[key])["events"] + 1)
            event_keys = [f"event/{table_id}/{number:07}" for number in numbers]
            events = [stored_event(**json.loads(texts[name])) for name in event_keys]
            store.create(connection, table := table_from(table_id, events), events)
            for listener in listeners:
                for event in events:
                    listener(connection, table, event)
            return [key, *event_keys]
        case ["sets"]:
            for name, rules in json.loads(texts[key]).items():
                row = {"key": key_of(name), "name": name, "rules": Rules.of(rules).to_json()}
                connection.execute(rule_sets.insert().values(player=PLAYER, **row))
            return [key]
        case ["puzzles"]:
            state = Student.from_json(json.loads(texts[key])).to_json()
            connection.execute(students.insert().values(player=PLAYER, state=state, version=1))
            return [key]
    return []
