"""The stored reviews, and the queue that works on them."""

import asyncio
import json
from contextlib import aclosing

import pytest
from sqlalchemy import func, select

from spadille import Match, Record
from spadille.server.slow_work import BackgroundProcess
from spadille.server.storage.database import ServerDatabase
from spadille.server.storage.upgrading import upgrade
from spadille.site.frame import jobs
from spadille.site.frame.http import LimitError
from spadille.site.frame.storage import schema
from spadille.site.review import queries as reviews
from spadille.site.review import queue as review_queue
from spadille.site.review.queries import LEASE, Progress
from spadille.site.review.queue import ReviewQueue
from spadille.site.review.work import Submission, submission

DAY, NOW = 86_400, 1e9


@pytest.fixture
def opened(database, cleanup):
    return cleanup(upgrade(ServerDatabase(database)))


@pytest.fixture
def db(opened):
    with opened.engine.begin() as connection:
        yield connection


@pytest.fixture
def queue(opened, cleanup, monkeypatch):
    monkeypatch.setattr(review_queue, "REPORT_EVERY", 0)
    return ReviewQueue(opened, lambda: NOW, cleanup(BackgroundProcess()))


def blank(name, hands=1):
    return Submission(name, {}, hands)


def add(db, name, hands=1, uploaded_at=None):
    reviews.add(db, blank(name, hands), uploaded_at)
    reviews.enqueue(db, name, [])


def claim(db, now):
    return next(iter(jobs.claim(db, reviews.QUEUE, now, 1)), None)


def left_after_deleting(db, now):
    while reviews.delete_old_uploads(db, now):
        pass
    return set(db.scalars(select(schema.reviews.c.id)))


def test_reviews_finish_in_the_order_that_they_were_asked_for_and_know_their_place(db):
    for name in "cabc":
        add(db, name, hands=2)
    assert reviews.queue(db) == {"c": (0, 2, 0), "a": (0, 2, 1), "b": (0, 2, 2)}
    done = []
    while job := claim(db, NOW):
        name = job.key["id"]
        hand = reviews.progress(db, name).done + 1
        reviews.add_hand(db, name, hand, [])
        jobs.reschedule(db, job, jobs.AT_ONCE)
        done.append(f"{name}{hand}")
        if len(done) == 3:
            assert reviews.queue(db) == {"a": (1, 2, 0), "b": (0, 2, 1)}
    assert done == ["c1", "c2", "a1", "a2", "b1", "b2"]
    assert reviews.enqueue(db, "c", []) == {}


@pytest.mark.parametrize("later", [LEASE + 1, -3_600])
def test_a_review_is_worked_on_by_one_server_until_its_claim_lapses_or_the_clock_is_set_back(db, later):
    add(db, "a")
    add(db, "b")
    assert [claim(db, NOW).key["id"] for _ in range(2)] == ["a", "b"]
    assert claim(db, NOW + LEASE - 1) is None
    assert claim(db, NOW + later).key["id"] == "a"


def test_only_an_upload_is_deleted_for_its_age_and_uploading_again_renews_it(db):
    for name in ("old", "renewed", "played later"):
        add(db, name, hands=2, uploaded_at=NOW)
    reviews.add_hand(db, "old", 1, [])
    add(db, "played later")
    add(db, "played first")
    add(db, "played first", uploaded_at=NOW)
    add(db, "renewed", uploaded_at=NOW + 2 * DAY)
    assert "old" in left_after_deleting(db, NOW + 29 * DAY)
    assert left_after_deleting(db, NOW + 31 * DAY) == {"renewed", "played later", "played first"}
    assert db.scalar(select(func.count()).select_from(schema.reviewed_hands)) == 0
    assert (
        left_after_deleting(db, NOW + 33 * DAY) == set(reviews.queue(db)) == {"played later", "played first"}
    )


@pytest.mark.parametrize(("limit", "value"), [("MAX_UPLOADS", 2), ("MAX_UPLOADS_BYTES", 2_500)])
def test_the_oldest_uploads_make_room_for_new_ones(db, monkeypatch, limit, value):
    monkeypatch.setattr(reviews, limit, value)
    add(db, "played")
    for age, name in enumerate("gfedcba"):
        add(db, name, uploaded_at=NOW - age)
        reviews.add_hand(db, name, 1, [{"reason": "x" * 1_000}])
    assert left_after_deleting(db, NOW) == {"played", "f", "g"}


def test_one_address_cannot_fill_the_queue_and_a_refused_upload_is_not_stored(queue):
    async def upload(address, number):
        await queue.add(blank(f"{address}{number}", 100), address, uploaded=True)

    async def story():
        for number in range(5):
            await upload("a", number)
        with pytest.raises(LimitError, match="from your network"):
            await upload("a", 5)
        assert await queue.progress("a5", "a") is None
        for number in range(15):
            await upload("bcd"[number % 3], number)
        with pytest.raises(LimitError, match="Too many reviews are waiting"):
            await upload("e", 0)
        await upload("a", 4)
        assert await queue.progress("a4", "e") == Progress(0, 100, ahead=4)

    asyncio.run(story())


def test_a_review_that_fails_makes_way_and_is_queued_again_when_it_is_asked_for(queue):
    sound = submission(Record(Match.new("duel", seed=1).deal(), ("A", "B")))

    async def story():
        await queue.add(blank("damaged"), "a", uploaded=False)
        await asyncio.gather(*(queue.add(sound, "b", uploaded=True) for _ in range(2)))
        changes = queue.follow(sound.id, "b")
        for ahead in (1, 0):
            assert await anext(changes) == Progress(0, 1, ahead)
            assert await queue.step()
        assert [change async for change in changes if change != Progress(0, 1)] == []
        assert (await queue.progress(sound.id, "b")).finished
        assert not await queue.step()
        assert await queue.progress("damaged", "a") == Progress(0, 1)
        assert await queue.step()

    asyncio.run(story())


def test_an_address_may_follow_only_so_many_reviews_at_once(queue, monkeypatch):
    monkeypatch.setattr(review_queue, "MAX_FOLLOWERS_PER_ADDRESS", 1)

    async def first_news(address):
        async with aclosing(queue.follow("one", address)) as changes:
            return await anext(changes)

    async def story():
        await queue.add(blank("one"), "a", uploaded=False)
        first, second, other = await asyncio.gather(*map(first_news, "aab"), return_exceptions=True)
        assert first == other == await first_news("a") == Progress(0, 1)
        assert isinstance(second, LimitError)

    asyncio.run(story())


def test_what_an_upload_adds_to_a_record_is_not_stored():
    data = Record(Match.new("duel", seed=1).deal(), ("A" * 9_000, "B"), ("b" * 9_000, None)).to_json()
    assert len(json.dumps(submission(Record.from_json(data | {"notes": "x" * 9_000})).record)) < 2_000
