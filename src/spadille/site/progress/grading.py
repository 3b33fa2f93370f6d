"""Reviews each player's finished matches while nobody is waiting for a review, and reads the results."""

import json
from contextlib import suppress
from typing import NamedTuple

from spadille.coach.progress.grade import grade
from spadille.coach.progress.report import Summary
from spadille.coach.puzzles.student import Student
from spadille.site.frame.jobs import AT_ONCE, Job, Jobs
from spadille.site.frame.storage.database import Database, RaceError
from spadille.site.progress import queries as finished
from spadille.site.puzzles import Puzzles
from spadille.site.review import ReviewQueue, puzzle_from, submission_of_table, summary_of
from spadille.site.table import Listing, events_after, listing_of
from spadille.system.intervals import Estimate
from spadille.table.events import Event

_EVENTS_AT_ONCE = 200  # on SQLite, moves wait meanwhile


class Reviewed(NamedTuple):
    """One of a player's latest matches."""

    listing: Listing
    seat: int
    failures: int
    review_id: str | None
    summary: Summary | None

    @property
    def waiting(self) -> bool:
        """One that has failed is tried again later, and no page waits for that."""
        return not (self.summary or self.failures)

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
        self._now, self._jobs = puzzles.now, Jobs(database, puzzles.now)

    async def matches(self, player: str | None) -> list[Reviewed]:
        """Newest first. Those with no review yet are queued now, even if an older version stored them."""
        if not player:
            return []
        with suppress(RaceError):  # another request is doing the same
            await self._database.run(finished.ask_for, player)
        found = []
        for row in await self._database.run(finished.of_player, player):
            try:
                summary = row.summary and Summary.from_json(json.loads(row.summary))
            except (ValueError, LookupError, TypeError, AttributeError):  # it is damaged
                summary = None
                await self._database.run(finished.sum_up_again, row.id, row.seat)
            found.append(Reviewed(listing_of(row, player), row.seat, row.failures, row.review_id, summary))
        return found

    async def step(self) -> bool:
        """Store a record, review a hand, sum up a match or make a puzzle. False if there is none to do."""
        for job in (claimed := await self._database.run(finished.claim, self._now(), self._delay)):
            await self._jobs.perform(job, self._go_on)
        return bool(claimed)

    async def _go_on(self, job: Job) -> float | None:
        if not (stage := await self._database.run(finished.stage, job)):
            return None
        if stage.summed_up:
            return AT_ONCE if await self._make_puzzle(job, stage) else None
        if not (stage.review_id and await self._queue.peek(stage.review_id)):
            with suppress(RaceError):  # the opponent's review is the same one, and was stored first
                await self._begin(job, stage.player)
        elif not await self._queue.review_next_hand(stage.review_id):
            await self._sum_up(job, stage.review_id)
        return AT_ONCE

    async def _begin(self, job: Job, player: str) -> None:
        await self._database.run(finished.keep_latest, player)
        table_id = job.key["table_id"]
        events: list[Event] = []
        while more := (await self._database.run(events_after, {table_id: len(events)}, _EVENTS_AT_ONCE))[
            table_id
        ]:
            events += more
        new = await self._queue.slow.run(submission_of_table, table_id, events)
        await self._database.run(finished.begin_review, job, new, len(events))

    async def _sum_up(self, job: Job, review_id: str) -> None:
        record, hands = await self._queue.record(review_id), await self._queue.hands(review_id)
        assert record
        results = await self._queue.slow.run(summary_of, record, hands, job.key["seat"])
        await self._database.run(finished.add_summary, job, *results)

    async def _make_puzzle(self, job: Job, stage: finished.Stage) -> bool:
        """False if no mistake is left."""

        async def add(student: Student) -> Student:
            return student.with_mistake(puzzle, self._now()) if puzzle else student

        if mistakes := await self._database.run(finished.mistakes, job):
            puzzle = await self._queue.slow.run(puzzle_from, mistakes[0], stage.review_id)
            await self._puzzles.change(stage.player, add)
            await self._database.run(finished.leave_mistakes, job, mistakes[1:])
        return bool(mistakes)
