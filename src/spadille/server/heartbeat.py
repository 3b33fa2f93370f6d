"""Keeping the clocks right. Time in which no server ran is not charged to the players."""

import asyncio
import logging
from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from spadille.site.frame.storage.database import DamagedError, Database, LockedError, StorageError
from spadille.site.frame.storage.schema import heartbeat, tables
from spadille.site.table import NoTableError, Referee, Scheduler
from spadille.table.duties import OUTAGE
from spadille.table.unhurried import OUTAGE_IN_DAYS

SWEEP_EVERY = 0.5
ATTENDANCE_WAIT = 5.0
"""How long another server has to name a player, before this one takes them to have left."""
_RECOVERED_AT_ONCE = 25
log = logging.getLogger("spadille")


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.last: float | None = None
        """This server's own latest beat."""
        self.awake: tuple[float, float] | None = None
        """While it puts the clocks right, a server cannot beat. This is when it woke, and its last tick."""

    async def last_alive(self, now: float, changed_at: float | None = None) -> float:
        """The database is read only after a gap, in which another server may have run."""
        if self.last is not None and now - self.last <= OUTAGE:
            return self.last
        if self.awake and changed_at is not None:
            since, until = self.awake
            # A table that has changed since the server woke has had its time back already.
            if since <= changed_at <= now <= until + OUTAGE:
                return until
        return max(self.last or 0, await self._database.run(_last_beat))

    async def beat(self, at: float) -> None:
        """Note that every table's clock is right up to this time."""
        await self._database.run(_beat, at)
        self.last, self.awake = at, None

    def note_awake(self, now: float) -> float:
        """Returns the time since which the server has run without a gap."""
        since = self.awake[0] if self.awake and abs(now - self.awake[1]) <= OUTAGE else now
        self.awake = since, now
        return since


class Sweeper:
    """Beats, puts the clocks right after an outage, and takes up the duties that no server has done."""

    def __init__(
        self, database: Database, heartbeat: Heartbeat, referee: Referee, scheduler: Scheduler
    ) -> None:
        self._database, self._heartbeat, self._now = database, heartbeat, referee.now
        self._referee, self._scheduler = referee, scheduler
        self._attendance_wrong_since: dict[str, float] = {}

    async def sweep(self) -> None:
        self._referee.rooms.forget_idle()
        now = await self._beat()
        await self._scheduler.start_overdue(now)
        await self._take_attendance(now)

    async def _beat(self) -> float:
        """Returns the time up to which every clock is right. No later time may be stored."""
        now, heartbeat = self._now(), self._heartbeat
        if (outage := abs(now - await heartbeat.last_alive(now))) > OUTAGE:
            now = await self._recover(now, outage)
        await heartbeat.beat(now)
        return now

    async def _recover(self, now: float, outage: float) -> float:
        heartbeat = self._heartbeat
        # Each try starts afresh, since nobody could move while the last one was failing.
        woke_at, heartbeat.awake = now, (now, now)
        # A commit that is under way may be starting a clock that the query does not see yet.
        table_ids = {room.id for room in self._referee.rooms if room.busy}
        table_ids.update(await self._database.run(_waiting_on_time, outage))
        # All at once, a thousand tables would block the server for long enough to look like another outage.
        while table_ids:
            some = [table_ids.pop() for _ in range(min(len(table_ids), _RECOVERED_AT_ONCE))]
            recovered = asyncio.gather(*map(self._recover_table, some))
            while not recovered.done():
                await asyncio.wait([recovered], timeout=SWEEP_EVERY)
                if heartbeat.note_awake(later := self._now()) == woke_at:
                    now = later
            await recovered
        return now

    async def _recover_table(self, table_id: str) -> None:
        try:
            await self._referee.submit(table_id, lambda *_: None)  # the referee gives back the time
            await self._referee.take_attendance(table_id)
        except (DamagedError, LockedError, NoTableError):
            pass  # one table must not stop every other's clock
        except StorageError:
            raise
        except Exception:
            log.exception("A table's clock cannot be put back, so it is passed over.")

    async def _take_attendance(self, now: float) -> None:
        """For players whose leaving no server saw, as when their own server died."""
        known = self._attendance_wrong_since
        wrong = {room.id: known.get(room.id, now) for room in self._referee.rooms if room.attendance_wrong}
        overdue = [table_id for table_id, since in wrong.items() if abs(now - since) >= ATTENDANCE_WAIT]
        self._attendance_wrong_since = wrong | dict.fromkeys(overdue, now)
        await asyncio.gather(*map(self._referee.take_attendance, overdue))


_WAITING_ON_TIME = select(tables.c.id).where(tables.c.due_at >= 0, tables.c.status == "playing")
_WAITING_ON_SECONDS = _WAITING_ON_TIME.where(tables.c.runs_out_at.is_(None))


def _waiting_on_time(connection: Connection, outage: float) -> Sequence[str]:
    """The matches that an outage of so many seconds would wrong."""
    return connection.scalars(_WAITING_ON_TIME if outage > OUTAGE_IN_DAYS else _WAITING_ON_SECONDS).all()


def _last_beat(connection: Connection) -> float:
    return float(connection.scalars(select(heartbeat.c.at)).one())


def _beat(connection: Connection, now: float) -> None:
    # An idle server leaves the disk alone, and clocks in days need only a beat now and then.
    stale = func.abs(heartbeat.c.at - now) > OUTAGE_IN_DAYS / 3
    needed = _WAITING_ON_SECONDS.exists() | (stale & _WAITING_ON_TIME.exists())
    connection.execute(heartbeat.update().where(needed).values(at=now))
