"""Durable jobs, and the supervisor of the loops in the background."""

import asyncio
import gc
import weakref
from dataclasses import replace

import pytest

from spadille.server import garbage
from spadille.server.bot_pool import BotPool
from spadille.server.health import Health
from spadille.site.frame import jobs, supervisor
from spadille.site.frame.jobs import Jobs
from spadille.site.frame.storage.database import StorageError
from spadille.site.frame.supervisor import Loop
from spadille.site.review import queries as reviews
from spadille.site.review.work import Submission
from spadille.site.table import store


def claim(club, queue=reviews.QUEUE):
    return club.run(club.database.run(jobs.claim, queue, club.now, 9))


def queue_a_review(club):
    club.run(club.reviews.add(Submission("a", {}, 1), "here", uploaded=True))


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


def test_a_server_whose_lease_has_run_out_cannot_end_the_job_that_another_has_taken(club):
    queue_a_review(club)
    assert club.run(club.server.job_status())["reviews"] == (1, None, None)
    [stalled] = claim(club)
    club.now += reviews.LEASE
    [taken] = claim(club)
    assert [club.run(club.database.run(jobs.reschedule, job, None)) for job in (stalled, taken)] == [
        False,
        True,
    ]


def test_a_long_job_keeps_its_lease(club):
    async def work(job):
        club.now += 100
        await until(lambda: job.until > club.now)
        rivals.append(await club.database.run(jobs.claim, queue, club.now, 9))

    queue_a_review(club)
    queue, rivals = replace(reviews.QUEUE, lease=0.03), []
    club.run(Jobs(club.database, lambda: club.now).perform(*claim(club, queue), work))
    assert (rivals, club.run(club.database.run(reviews.queue))) == ([[]], {})


def test_a_duty_that_fails_is_recorded_and_done_when_its_lease_runs_out(club, monkeypatch):
    async def broken(*_):
        raise ValueError("no move")

    club.sit_down(bot="book")
    with monkeypatch.context() as patch:
        patch.setattr(BotPool, "choice", broken)
        club.move()
    before = club.table.position
    assert club.run(club.server.job_status())["duties"].last_error == "ValueError: no move"
    club.wait(store.LEASE + 1)
    assert club.table.position == before + 1


def test_a_loop_that_fails_is_logged_once_and_restarted_and_health_says_so_meanwhile(
    quick_club, monkeypatch, caplog
):
    server, calls, broken = quick_club.server, [], True

    async def step():
        calls.append(broken)
        if broken:
            raise ValueError("a bad row")

    async def story():
        nonlocal broken
        async with server.running(Loop("sorting", step, pause=0.01)):
            await until(lambda: len(calls) >= 3)
            with pytest.raises(StorageError, match="keeps failing: sorting"):
                await server[Health].check()
            broken = False
            await until(lambda: not calls[-1])
            await server[Health].check()

    monkeypatch.setattr(supervisor, "RESTART_AFTER", 0.01)
    quick_club.run(story())
    assert caplog.text.count("ValueError: a bad row") == 1


def test_health_fails_while_the_queue_of_grades_cannot_be_read(quick_club, monkeypatch):
    async def story():
        async with quick_club.server.running(), asyncio.timeout(60):
            while True:
                await quick_club.health.check()
                await asyncio.sleep(0.01)

    with quick_club.database.engine.begin() as connection:
        connection.exec_driver_sql("DROP TABLE finished")
    monkeypatch.setattr(supervisor, "RESTART_AFTER", 0.01)
    with pytest.raises(StorageError, match="keeps failing: reviews"):
        quick_club.run(story())


def test_an_old_cycle_is_collected_although_a_table_stays_open(monkeypatch):
    class Cycle:
        def __init__(self):
            self.itself = self

    async def story():
        cycle = Cycle()
        alive, collecting = weakref.ref(cycle), asyncio.create_task(garbage.collect_often(lambda: True))
        await asyncio.sleep(0)  # it is frozen by now
        del cycle
        await until(lambda: not alive())
        collecting.cancel()
        return alive()

    monkeypatch.setattr(garbage, "_EVERY", 0.001)
    monkeypatch.setattr(garbage, "_FULL_AT_THE_LATEST", 20)
    try:
        assert asyncio.run(story()) is None
    finally:
        gc.unfreeze()
