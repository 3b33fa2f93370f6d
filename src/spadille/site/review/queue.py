"""Works through the stored queue of reviews, a hand at a time, and tells those who wait how far it is."""

import asyncio
from collections import Counter
from collections.abc import AsyncGenerator, Awaitable, Callable
from contextlib import suppress

from sqlalchemy import Connection

from spadille.game.fields import Json, Pair
from spadille.site.frame import jobs
from spadille.site.frame.host import Runner
from spadille.site.frame.http import LimitError
from spadille.site.frame.jobs import AT_ONCE, Job, Jobs
from spadille.site.frame.storage.database import Database, RaceError
from spadille.site.review import names
from spadille.site.review import queries as reviews
from spadille.site.review.queries import Progress
from spadille.site.review.work import Submission, decisions_in
from spadille.table.table import FORMER

SWEEP_EVERY = 3.0
"""How often an idle server looks for work that another has left."""
REPORT_EVERY = 0.5
MAX_FOLLOWERS_PER_ADDRESS = 200


class ReviewQueue:
    def __init__(self, database: Database, now: Callable[[], float], slow: Runner) -> None:
        self._database, self._now, self.slow = database, now, slow
        self._jobs = Jobs(database, now)
        self.when_idle: list[Callable[[], Awaitable[bool]]] = []
        """Each does a step that nobody waits for, or returns False."""
        self.keeping_secret: list[Callable[[str], Awaitable[bool]]] = []
        """Each says whether a review's hands must be kept out of each other's links."""
        self._asked = asyncio.Event()
        # Addresses are never stored, so each server knows only of those that asked it.
        self._asked_by: dict[str, str] = {}
        self._followers = Counter[str]()
        self._next_report: asyncio.Task[dict[str, Progress]] | None = None

    async def add(self, new: Submission, address: str, *, uploaded: bool) -> None:
        """Store a record and queue it. If the queue has no room, nothing is stored."""

        def store(connection: Connection, same_address: list[str]) -> dict[str, Progress]:
            reviews.add(connection, new, self._now() if uploaded else None)
            return reviews.enqueue(connection, new.id, same_address)

        await self._enqueue(new.id, address, store)

    async def progress(self, review_id: str, address: str) -> Progress | None:
        """Asking puts an unfinished review back in the queue, if it has failed or was never there."""
        await self._database.run(reviews.mark_opened, review_id)
        found = await self.peek(review_id)
        if not found or found.finished:
            return found
        waiting = await self._enqueue(
            review_id, address, lambda connection, others: reviews.enqueue(connection, review_id, others)
        )
        return waiting.get(review_id) or await self.peek(review_id)

    async def peek(self, review_id: str) -> Progress | None:
        """Like `progress`, but it queues nothing."""
        return await self._database.run(reviews.progress, review_id)

    async def is_upload(self, review_id: str) -> bool:
        return await self._database.run(reviews.is_upload, review_id)

    async def record(self, review_id: str) -> str | None:
        return await self._database.run(reviews.record, review_id)

    async def hands(self, review_id: str) -> tuple[str, ...]:
        return await self._database.run(reviews.hands, review_id)

    async def add_players(self, review_id: str, seats: Pair[str | None]) -> None:
        people = {
            seat: player for seat, player in enumerate(seats) if player and not player.startswith(FORMER)
        }
        with suppress(RaceError):  # both players asked at once
            await self._database.run(names.add_to_review, review_id, people)

    async def add_uploader(self, review_id: str, player: str) -> None:
        with suppress(RaceError):  # a doubled tap
            await self._database.run(names.add_to_review, review_id, {names.UPLOADER: player})

    async def seats(self, review_id: str) -> dict[int, str]:
        return await self._database.run(names.seats_in_review, review_id)

    async def names_for(self, reader: str | None, review_id: str) -> Pair[str] | None:
        return await self._database.run(names.in_review, reader, review_id)

    async def follow(self, review_id: str, address: str) -> AsyncGenerator[Progress, None]:
        """Each change, until the review leaves the queue. All who follow share one query."""
        if self._followers[address] >= MAX_FOLLOWERS_PER_ADDRESS:
            raise LimitError("Too many pages on your network are waiting for reviews.")
        self._followers[address] += 1
        try:
            last = None
            while latest := (await self._shared_report()).get(review_id):
                if latest != last:
                    yield (last := latest)
        finally:
            self._followers -= Counter([address])

    async def work(self) -> None:
        """One step, or else a wait."""
        self._asked.clear()
        for step in (self.step, *self.when_idle):
            if await step():
                return
        await self.slow.rest()
        with suppress(TimeoutError):
            async with asyncio.timeout(SWEEP_EVERY):
                await self._asked.wait()

    async def step(self) -> bool:
        """Review one hand. False if there was nothing to do."""
        for job in (claimed := await self._database.run(jobs.claim, reviews.QUEUE, self._now(), 1)):
            await self._jobs.perform(job, self._go_on)
        return bool(claimed)

    async def review_next_hand(self, review_id: str) -> bool:
        """False if there is none."""
        found, record = await self.peek(review_id), await self.record(review_id)
        if not found or not record or found.finished:
            return False
        decisions: list[Json] = []
        # One at a time, since in the app a move or a hint may be waiting for the same runner.
        while one := await self.slow.run(
            decisions_in, record, found.done + 1, len(decisions), len(decisions) + 1
        ):
            decisions += one
        with suppress(RaceError):  # another server stored it first, or deleted the review
            await self._database.run(reviews.add_hand, review_id, found.done + 1, decisions)
        return True

    async def _go_on(self, job: Job) -> float | None:
        return AT_ONCE if await self.review_next_hand(job.key["id"]) else None

    async def _enqueue(
        self, review_id: str, address: str, query: Callable[[Connection, list[str]], dict[str, Progress]]
    ) -> dict[str, Progress]:
        before = dict(self._asked_by)
        same_address = [key for key, asker in before.items() if asker == address]
        try:
            waiting = await self._database.run(query, same_address)
        except RaceError:  # the same review was asked for twice at once
            waiting = await self._database.run(query, same_address)
        self._asked_by.setdefault(review_id, address)
        for key in before.keys() - waiting.keys():
            self._asked_by.pop(key, None)
        self._asked.set()
        return waiting

    async def _shared_report(self) -> dict[str, Progress]:
        async def report() -> dict[str, Progress]:
            await asyncio.sleep(REPORT_EVERY)
            return await self._database.run(reviews.queue)

        if not self._next_report or self._next_report.done():
            self._next_report = asyncio.create_task(report())
        return await asyncio.shield(self._next_report)
