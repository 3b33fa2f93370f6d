"""Reviews each player's finished matches while nobody is waiting for a review, and reads the results."""

import logging
from contextlib import suppress
from typing import NamedTuple

from spadille.coach.progress.grade import grade
from spadille.coach.progress.summary import Summary
from spadille.coach.puzzles.student import Student
from spadille.game.fields import Json
from spadille.server.puzzles import Puzzles
from spadille.server.review_jobs import puzzle_from, submission_of_table, summary_of
from spadille.server.review_queue import ReviewQueue
from spadille.server.storage import finished, reviews, store
from spadille.server.storage.database import DamagedError, Database, RaceError, StorageError
from spadille.server.storage.finished import Job
from spadille.server.storage.players import Listing, listing_of
from spadille.system.intervals import Estimate
from spadille.table.events import Event

_EVENTS_AT_ONCE = 200  # on SQLite, moves wait meanwhile

log = logging.getLogger("spadille")


class Reviewed(NamedTuple):
    """One of a player's latest matches."""

    listing: Listing
    seat: int
    waiting: bool
    review_id: str | None
    summary: Summary | None

    @property
    def grade(self) -> Estimate | None:
        return grade([self.summary.tally]) if self.summary and not self.listing.helped else None


def graded(matches: list[Reviewed], form: str) -> list[tuple[Reviewed, Summary]]:
    return [(one, one.summary) for one in matches if one.summary and one.summary.form == form and one.grade]


def usual_form(matches: list[Reviewed]) -> str:
    """That of the latest graded match."""
    return next((one.summary.form for one in matches if one.summary and one.grade), "duel")


class PlayerProgress:
    def __init__(self, database: Database, queue: ReviewQueue, puzzles: Puzzles, review_after: float) -> None:
        self._database, self._queue, self._puzzles, self._delay = database, queue, puzzles, review_after
        self._now = puzzles.now

    async def matches(self, player: str | None) -> list[Reviewed]:
        """Newest first. Those with no review yet are queued now, even if an older version stored them."""
        if not player:
            return []
        with suppress(RaceError):  # another request is doing the same
            await self._database.run(finished.ask_for, player)
        return [
            Reviewed(
                listing_of(row, player),
                row.seat,
                row.waiting,
                row.review_id,
                row.summary and Summary.from_json(row.summary),
            )
            for row in await self._database.run(finished.of_player, player)
        ]

    async def step(self) -> bool:
        """Store a record, review a hand, sum up a match or make a puzzle. False if there is none to do."""
        if not (job := await self._database.run(finished.claim, self._now(), self._delay)):
            return False
        try:
            if job.mistakes:
                await self._make_puzzle(job, job.mistakes)
            else:
                await (self._go_on(job, job.review_id) if job.review_id else self._begin(job))
        except RaceError:  # the opponent's review is the same one, and was stored first
            await self._database.run(finished.release, job)
        except Exception as error:
            if isinstance(error, StorageError) and not isinstance(error, DamagedError):
                raise
            log.exception("A finished match could not be reviewed.")
            await self._database.run(finished.leave_to_do, job, [])
        return True

    async def _begin(self, job: Job) -> None:
        await self._database.run(finished.keep_latest, job.player)
        events: list[Event] = []
        while more := (
            await self._database.run(store.events_after, {job.table_id: len(events)}, _EVENTS_AT_ONCE)
        )[job.table_id]:
            events += more
        new = await self._queue.process.run(submission_of_table, job.table_id, events)
        await self._database.run(finished.begin_review, job, new)

    async def _go_on(self, job: Job, review_id: str) -> None:
        found = await self._queue.peek(review_id)
        if found and found.finished:
            record, hands = await self._queue.record(review_id), await self._queue.hands(review_id)
            assert record
            results = await self._queue.process.run(summary_of, record, hands, job.seat)
            await self._database.run(finished.add_summary, job, *results)
        # If another server has the review, this row waits until its own claim lapses.
        elif claim := await self._database.run(reviews.claim_one, review_id, self._now()):
            if await self._queue.review_hand(claim):
                await self._database.run(finished.release, job)
            else:
                await self._database.run(finished.leave_to_do, job, [])

    async def _make_puzzle(self, job: Job, mistakes: list[Json]) -> None:
        async def add(student: Student) -> Student:
            return student.with_mistake(puzzle, self._now()) if puzzle else student

        puzzle = await self._queue.process.run(puzzle_from, mistakes[0], job.review_id)
        await self._puzzles.change(job.player, add)
        await self._database.run(finished.leave_to_do, job, mistakes[1:])
