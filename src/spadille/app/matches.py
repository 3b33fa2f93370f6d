"""The matches in this browser. As on a server, a match is its events, and a summary beside them lists it."""

import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from spadille.app.store import LAST, Store, as_stored, text_at
from spadille.game.errors import SpadilleError
from spadille.game.fields import Json
from spadille.game.wording import listed_title
from spadille.table.events import Answer, Event, Mark, stored_event
from spadille.table.opening import DealSource, Person, Plan, new_id, opening_events
from spadille.table.table import Table

PLAYER = "me"
"""A browser has one player."""

Decision = Callable[[Table, float], Event | None]


class NoMatchError(SpadilleError):
    def __init__(self) -> None:
        super().__init__("This browser has no such match. A match stays in the browser where it was begun.")


class UnreadableError(SpadilleError):
    def __init__(self) -> None:
        super().__init__(
            "This match cannot be read, and has been left as it is. A newer version of the app may have "
            "stored it: close every tab of the app, and open it again."
        )


class _Known(NamedTuple):
    table: Table
    summary: str


class Matches:
    def __init__(self, store: Store, deals: DealSource, now: Callable[[], float]) -> None:
        self._store, self.deals, self.now = store, deals, now
        self._known: _Known | None = None

    async def open(self, plan: Plan) -> str:
        """A new table. Returns its id."""
        newcomer = not any(summary["hands"] for summary in await self.summaries())
        events = opening_events(plan, Person(PLAYER, "", newcomer), self.deals, self.now())
        table = Table.of(new_id(), events)
        await self._add(table, events, None)
        return table.id

    async def table(self, table_id: str) -> Table:
        """As it is stored now, with whatever another tab has added."""
        return (await self._read(table_id)).table

    async def submit(self, table_id: str, decide: Decision) -> Table:
        """Store the event that `decide` gives, if any. If another tab gets in first, it decides again."""
        while True:
            table, summary = await self._read(table_id)
            if not (event := decide(table, self.now())):
                return table
            if await self._add(after := table.after(event), [event], summary):
                return after

    async def summaries(self) -> list[Json]:
        """The newest first."""
        summaries = map(json.loads, await self._store.read("match/", f"match/{LAST}"))
        return sorted(summaries, key=lambda summary: summary["changed_at"], reverse=True)

    async def delete_finished(self) -> None:
        for summary in await self.summaries():
            if summary["status"] == "over":
                key, numbers = _key(summary["id"]), range(1, summary["events"] + 1)
                keys = [key, *(_event_key(summary["id"], number) for number in numbers)]
                await self._store.write(key, await text_at(self._store, key), dict.fromkeys(keys))

    async def _read(self, table_id: str) -> _Known:
        if (summary := await text_at(self._store, _key(table_id))) is None:
            raise NoMatchError
        known = self._known if self._known and self._known.table.id == table_id else None
        if known and known.summary == summary:
            return known
        had, count = known.table.event_count if known else 0, json.loads(summary)["events"]
        texts = await self._store.read(_event_key(table_id, had + 1), _event_key(table_id, count))
        try:
            events = [stored_event(**json.loads(text)) for text in texts]
            table = known.table if known else Table.of(table_id, [events.pop(0)])
            for event in events:
                table = table.after(event)
        except (LookupError, TypeError, ValueError, SpadilleError):
            raise UnreadableError from None
        if table.event_count != count:
            raise UnreadableError
        self._known = _Known(table, summary)
        return self._known

    async def _add(self, table: Table, events: Sequence[Event], before: str | None) -> bool:
        """`events` are the table's last, and `before` is the summary that they were decided on."""
        answers = json.loads(before)["answers"] if before else []
        answers += [
            (e.topic, e.right) for e in events if isinstance(e, Mark | Answer) and e.right is not None
        ]
        summary = as_stored(_summary(table) | {"answers": answers})
        texts = {
            _event_key(table.id, number): as_stored(
                {"kind": e.kind, "at": e.at, "seat": e.seat, "data": e.data}
            )
            for number, e in enumerate(events, table.event_count - len(events) + 1)
        }
        if stored := await self._store.write(_key(table.id), before, texts | {_key(table.id): summary}):
            self._known = _Known(table, summary)
        return stored


def _key(table_id: str) -> str:
    return f"match/{table_id}"


def _event_key(table_id: str, number: int) -> str:
    return f"event/{table_id}/{number:07}"


def _summary(table: Table) -> Json:
    match = table.match
    return {
        "id": table.id,
        "events": table.event_count,
        "changed_at": table.moved_at,
        "status": table.status,
        "title": listed_title(match.rules),
        "names": table.record.players,
        "bot": table.bot,
        "scores": match.scores,
        "hands": len(match.results),
        "winner": match.winner,
    }
