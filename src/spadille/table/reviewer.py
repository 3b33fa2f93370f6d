"""Reviews for the site: worked out in a process of their own, at low priority, and stored hand by hand."""

import asyncio
import json
import logging
import multiprocessing
import os
import signal
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import Connection, select

from spadille.coach.review import Decision, review_hand
from spadille.game.errors import IllegalError, printable
from spadille.game.fields import Json
from spadille.game.record import Record
from spadille.system.processes import when_orphaned
from spadille.table.lobby import LimitError
from spadille.table.settings import MAX_NAME
from spadille.table.storage.database import Database, RaceError, StorageError
from spadille.table.storage.schema import reviewed_hands, reviews

MAX_HANDS = 100
MAX_WAITING = 20
LEASE = 10.0
"""How long after its last hand a review is left to the server that is working on it."""

log = logging.getLogger("spadille")


class Review(NamedTuple):
    record: Json
    hands: int
    done: list[list[Json]]
    """The decisions of each hand that has been reviewed so far."""

    @property
    def finished(self) -> bool:
        return len(self.done) == self.hands

    @property
    def decisions(self) -> list[Decision]:
        return [Decision(**decision) for hand in self.done for decision in hand]


class Reviewer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._pool: ProcessPoolExecutor | None = None
        self._working: dict[str, asyncio.Task[None]] = {}
        self._failed: set[str] = set()

    async def ask(self, record: Record) -> str:
        """Store a record for review. The same record always gets the same id."""
        if not 0 < (hands := len(record.match.hands)) <= MAX_HANDS:
            raise IllegalError(f"The site reviews matches of 1 to {MAX_HANDS} hands, and this has {hands}.")
        names = printable(record.players[0][:MAX_NAME]), printable(record.players[1][:MAX_NAME])
        data = Record(record.match, names, record.bots, record.timeouts).to_json()
        review_id = sha256(json.dumps(data).encode()).hexdigest()[:24]
        with suppress(RaceError):
            await self._database.run(_add_review, review_id, data, hands)
        return review_id

    async def progress(self, review_id: str) -> Review | None:
        """The review so far. Asking is what sets the work going, so a restart loses one hand's at most."""
        review = await self._database.run(_find, review_id)
        if review_id in self._failed:
            self._failed.remove(review_id)
            raise StorageError("The review failed, and will be tried again.")
        if review and not review.finished and review_id not in self._working:
            if len(self._working) >= MAX_WAITING:
                raise LimitError(f"{MAX_WAITING} reviews are already waiting. Try again in a few minutes.")
            if await self._database.run(_claim, review_id) and review_id not in self._working:
                self._working[review_id] = asyncio.create_task(self._work(review_id, review))
        return review

    def close(self) -> None:
        for task in self._working.values():
            task.cancel()
        self._rest()

    async def _work(self, review_id: str, review: Review) -> None:
        try:
            text = json.dumps(review.record)
            for number in range(len(review.done) + 1, review.hands + 1):
                self._pool = self._pool or ProcessPoolExecutor(
                    1, multiprocessing.get_context("spawn"), _give_way
                )
                decisions = await asyncio.wrap_future(self._pool.submit(_review_hand, text, number))
                with suppress(RaceError):
                    await self._database.run(_add_hand, review_id, number, decisions)
        except Exception:
            log.exception("A review failed.")
            self._failed.add(review_id)
        finally:
            del self._working[review_id]
            if not self._working:
                self._rest()

    def _rest(self) -> None:
        """Give back the memory of the thinking process."""
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _give_way() -> None:
    """Run only when live tables leave a core free, and stop when the server does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    when_orphaned(lambda: os._exit(0))
    if hasattr(os, "nice"):
        os.nice(10)


@lru_cache(maxsize=MAX_WAITING)
def _record(text: str) -> Record:
    return Record.from_json(json.loads(text))


def _review_hand(text: str, number: int) -> list[Json]:
    return [asdict(decision) for decision in review_hand(_record(text), number)]


def _add_review(connection: Connection, review_id: str, record: Json, hands: int) -> None:
    connection.execute(reviews.insert(), {"id": review_id, "record": record, "hands": hands})


def _claim(connection: Connection, review_id: str) -> bool:
    free = reviews.c.id == review_id, reviews.c.claimed_at < time.time() - LEASE
    return bool(connection.execute(reviews.update().where(*free).values(claimed_at=time.time())).rowcount)


def _add_hand(connection: Connection, review_id: str, number: int, decisions: list[Json]) -> None:
    connection.execute(reviews.update().where(reviews.c.id == review_id).values(claimed_at=time.time()))
    connection.execute(
        reviewed_hands.insert(), {"review_id": review_id, "number": number, "decisions": decisions}
    )


def _find(connection: Connection, review_id: str) -> Review | None:
    if not (row := connection.execute(select(reviews).where(reviews.c.id == review_id)).first()):
        return None
    query = select(reviewed_hands.c.decisions).where(reviewed_hands.c.review_id == review_id)
    return Review(row.record, row.hands, list(connection.scalars(query.order_by(reviewed_hands.c.number))))
