"""When a server was last known to be running. The time since then is not charged to the players."""

from spadille.site.frame.storage.database import Database
from spadille.site.table import store
from spadille.table.duties import OUTAGE


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.last: float | None = None
        """This server's own latest beat."""
        self.awake: tuple[float, float] | None = None
        """From when to when this server has run without a gap, while it recovers and cannot yet beat."""

    async def last_alive(self, now: float, changed_at: float | None = None) -> float:
        """The database is read only after a gap, in which another server may have run."""
        if self.last is not None and now - self.last <= OUTAGE:
            return self.last
        if self.awake and changed_at is not None:
            since, until = self.awake
            # A table that has changed since the server woke has had its time back already.
            if since <= changed_at <= now <= until + OUTAGE:
                return until
        return max(self.last or 0, await self._database.run(store.last_beat))

    async def beat(self, at: float) -> None:
        """Note that every table's clock is right up to this time."""
        await self._database.run(store.beat, at)
        self.last, self.awake = at, None

    def note_awake(self, now: float) -> float:
        """Returns the time since which the server has run without a gap."""
        since = self.awake[0] if self.awake and abs(now - self.awake[1]) <= OUTAGE else now
        self.awake = since, now
        return since
