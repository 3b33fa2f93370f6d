"""Keeps subscriptions, and sends what the outbox holds. No move ever waits for it."""

import asyncio
import logging
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass

from spadille.game.errors import MalformedError
from spadille.server.errors import NoTableError
from spadille.server.push import protocol
from spadille.server.push.endpoints import KNOWN_SERVICES, origin_of
from spadille.server.push.protocol import Message, PushClient, Reply
from spadille.server.referee import Referee
from spadille.server.storage import outbox, subscriptions
from spadille.server.storage.database import Database, RaceError, StorageError
from spadille.server.storage.subscriptions import Keys, Subscription
from spadille.table.alerts import Alert, alerts

SWEEP_EVERY = 1.0
FIRST_SWEEP = 4.0
"""After a restart, the pages get this long to come back, so that their players do not seem away."""
LOOK_AGAIN = 10.0
"""While the player is at the table."""
RETRIES = (10, 60, 300, 1_800, 7_200, 21_600)
"""The seconds to wait after each failure. After one more, the notification is given up."""
AT_ONCE = 50
LONGEST_TTL = 7 * 86_400
SHORTEST_TTL = 60

log = logging.getLogger("spadille")


@dataclass(frozen=True)
class PushSettings:
    more_services: Sequence[str] = ()
    public_url: str | None = None


class Notifier:
    def __init__(self, database: Database, referee: Referee, settings: PushSettings) -> None:
        self._database, self._referee, self._now = database, referee, referee.now
        self._services = (*KNOWN_SERVICES, *settings.more_services)
        self._client = PushClient(settings.public_url)
        self._sending: set[asyncio.Task[None]] = set()

    async def keys(self) -> Keys:
        """They are made on first use."""
        while not (keys := await self._database.run(subscriptions.keys)):
            with suppress(RaceError):
                await self._database.run(subscriptions.add_keys, await asyncio.to_thread(protocol.new_keys))
        return keys

    async def check(self, subscription: Subscription) -> None:
        origin_of(subscription.endpoint, self._services)
        await asyncio.to_thread(protocol.check_keys, subscription)

    async def subscribe(self, player: str, subscription: Subscription) -> None:
        """The subscription must have passed `check`."""
        with suppress(RaceError):  # two tabs sent it at once
            await self._database.run(subscriptions.save, player, subscription, self._now())

    async def unsubscribe(self, endpoint: str) -> None:
        """Only the browser knows its address, so that is proof enough."""
        await self._database.run(subscriptions.remove, endpoint)

    async def run(self) -> None:
        try:
            await asyncio.sleep(FIRST_SWEEP)
            while True:
                await _logging_failure(self.sweep())
                await asyncio.sleep(SWEEP_EVERY)
        finally:
            for task in self._sending:
                task.cancel()
            await self.close()

    async def close(self) -> None:
        await self._client.close()

    async def sweep(self) -> None:
        """Start sending what is due. A slow service holds up only its own messages."""
        while marked := await self._database.run(outbox.claim_marked, self._now(), AT_ONCE):
            for table_id in marked:
                await _logging_failure(self._fill(table_id))
        while True:
            room = AT_ONCE - len(self._sending)
            due = await self._database.run(outbox.claim_due, self._now(), room)
            for entry in due:
                task = asyncio.create_task(_logging_failure(self._deliver(entry)))
                self._sending.add(task)
                task.add_done_callback(self._sending.discard)
            if len(due) < room:
                return
            if len(self._sending) == AT_ONCE:
                await asyncio.wait(self._sending, return_when=asyncio.FIRST_COMPLETED)

    async def settle(self) -> None:
        """Send what is due, and wait for it."""
        await self.sweep()
        await asyncio.gather(*self._sending)

    async def _fill(self, table_id: str) -> None:
        await self._database.run(outbox.fill, await self._referee.table(table_id), self._now())

    async def _deliver(self, entry: outbox.Entry) -> None:
        table = await self._referee.table(entry.table_id)
        alert = next(
            (one for one in alerts(table) if (one.player, one.key) == (entry.player, entry.key)), None
        )
        looking = alert and await self._is_looking(alert)
        if not alert or (looking and alert.last):
            await self._database.run(outbox.drop, entry)
        elif looking:
            await self._database.run(outbox.postpone, entry, self._now() + LOOK_AGAIN)
        else:
            keys = await self.keys()
            # A server that has stalled leaves the message to whichever claims it next.
            if self._now() + protocol.TIMEOUT < entry.lease:
                await self._record(entry, alert, await self._send(keys, entry, alert))

    async def _is_looking(self, alert: Alert) -> bool:
        for table_id in alert.shown_at:
            with suppress(NoTableError):
                seat = (await self._referee.table(table_id)).seat_of(alert.player)
                if seat is not None and (room := self._referee.rooms.get(table_id)) and room.in_view(seat):
                    return True
        return False

    async def _send(self, keys: Keys, entry: outbox.Entry, alert: Alert) -> Reply:
        try:
            origin = origin_of(entry.to.endpoint, self._services)
        except MalformedError:  # the host has taken the service off the list
            return Reply("refused")
        left = LONGEST_TTL if alert.until is None else alert.until - self._now()
        content = {"title": alert.title, "body": alert.body, "path": f"/t/{entry.table_id}"}
        ttl = int(min(max(left, SHORTEST_TTL), LONGEST_TTL))
        return await self._client.send(
            keys, origin, entry.to, Message(content, entry.table_id, ttl, alert.urgent)
        )

    async def _record(self, entry: outbox.Entry, alert: Alert, reply: Reply) -> None:
        if reply.wait:
            await self._database.run(outbox.hold_back, entry, self._now() + reply.wait)
        if reply.outcome == "gone":
            await self.unsubscribe(entry.to.endpoint)
        elif reply.outcome == "later" and entry.failures < len(RETRIES):
            until = self._now() + (reply.wait or RETRIES[entry.failures])
            await self._database.run(outbox.postpone, entry._replace(failures=entry.failures + 1), until)
        else:
            await self._database.run(outbox.drop if alert.last else outbox.finish, entry)


async def _logging_failure(work: Coroutine[None, None, None]) -> None:
    """What fails is tried again when its lease runs out."""
    try:
        await work
    except (NoTableError, StorageError):
        pass  # a deleted table takes its rows with it, and the database logs its own failures
    except Exception:
        log.exception("A notification failed, and will be tried again.")
