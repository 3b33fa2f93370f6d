"""Keeps subscriptions, and sends what the outbox holds. No move ever waits for it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from spadille.game.errors import MalformedError
from spadille.server.push import outbox, protocol, subscriptions
from spadille.server.push.endpoints import KNOWN_SERVICES, origin_of
from spadille.server.push.outbox import RETRIES
from spadille.server.push.protocol import Message, PushClient, Receipt
from spadille.server.push.subscriptions import Keys, Subscription
from spadille.site.frame.jobs import Job, Jobs, LaterError
from spadille.site.frame.storage.database import Database, RaceError
from spadille.site.table import NoTableError, Referee
from spadille.table.alerts import Alert, alerts

SWEEP_EVERY = 1.0
FIRST_SWEEP = 4.0
"""After a restart, the pages get this long to come back, so that their players do not seem away."""
LOOK_AGAIN = 10.0
"""While the player is at the table."""
AT_ONCE = 50
LONGEST_TTL = 7 * 86_400
SHORTEST_TTL = 60


@dataclass(frozen=True)
class PushSettings:
    more_services: Sequence[str] = ()
    public_url: str | None = None


class Notifier:
    def __init__(self, database: Database, referee: Referee, settings: PushSettings) -> None:
        self._database, self._referee, self._now = database, referee, referee.now
        self._jobs = Jobs(database, referee.now)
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

    async def close(self) -> None:
        for task in self._sending:
            task.cancel()
        await self._client.close()

    async def sweep(self) -> None:
        """Start sending what is due. A slow service holds up only its own messages."""
        while marked := await self._database.run(outbox.claim_marked, self._now(), AT_ONCE):
            for job in marked:
                await self._jobs.perform(job, self._fill)
        while True:
            room = AT_ONCE - len(self._sending)
            due = await self._database.run(outbox.claim_due, self._now(), room)
            for job in due:
                task = asyncio.create_task(self._jobs.perform(job, self._deliver))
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

    async def _fill(self, job: Job) -> None:
        with suppress(NoTableError):  # it has just been deleted
            await self._database.run(outbox.fill, await self._referee.table(job.key["id"]), self._now())

    async def _deliver(self, job: Job) -> float | None:
        if not (entry := await self._database.run(outbox.entry, job)):
            return None
        table = await self._referee.table(entry.table_id)
        alert = next(
            (one for one in alerts(table) if (one.player, one.key) == (entry.player, entry.key)), None
        )
        looking = alert and await self._is_looking(alert)
        if not alert or (looking and alert.last):
            await self._database.run(outbox.drop, entry)
        elif looking:
            return self._now() + LOOK_AGAIN
        else:
            keys = await self.keys()
            # A server that has stalled leaves the message to whichever claims it next.
            if self._now() + protocol.TIMEOUT >= job.until:
                return job.until
            await self._record(job, entry, alert, await self._send(keys, entry, alert))
        return None

    async def _is_looking(self, alert: Alert) -> bool:
        for table_id in alert.shown_at:
            with suppress(NoTableError):
                seat = (await self._referee.table(table_id)).seat_of(alert.player)
                if seat is not None and (room := self._referee.rooms.get(table_id)) and room.in_view(seat):
                    return True
        return False

    async def _send(self, keys: Keys, entry: outbox.Entry, alert: Alert) -> Receipt:
        try:
            origin = origin_of(entry.to.endpoint, self._services)
        except MalformedError:  # the host has taken the service off the list
            return Receipt("refused")
        left = LONGEST_TTL if alert.until is None else alert.until - self._now()
        content = {"title": alert.title, "body": alert.body, "path": f"/t/{entry.table_id}"}
        ttl = int(min(max(left, SHORTEST_TTL), LONGEST_TTL))
        return await self._client.send(keys, origin, entry.to, Message(content, entry.table_id, ttl))

    async def _record(self, job: Job, entry: outbox.Entry, alert: Alert, reply: Receipt) -> None:
        if reply.wait:
            await self._database.run(outbox.hold_back, entry, self._now() + reply.wait)
        if reply.outcome == "gone":
            await self.unsubscribe(entry.to.endpoint)
        elif reply.outcome == "later" and job.failures < len(RETRIES):
            raise LaterError("A push service did not take a message.", reply.wait)
        elif alert.last:
            await self._database.run(outbox.drop, entry)
