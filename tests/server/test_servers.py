"""Several servers on one database."""

import asyncio
import sqlite3
from contextlib import AsyncExitStack, closing
from threading import Event, Thread

import pytest
from sqlalchemy import event, select, text

from spadille.bots import expert
from spadille.server import bot_pool
from spadille.server.storage.database import Notice
from spadille.site.frame.storage.database import StorageError
from spadille.site.frame.storage.schema import events, tables
from spadille.site.frame.supervisor import Supervisor
from spadille.site.table import store
from spadille.site.table.rooms import SILENCE, Presence, Viewer
from tests.support.club import Club
from tests.support.helpers import drawn


@pytest.fixture
def other(club, database, cleanup):
    return cleanup(Club(database))


def kinds(club):
    query = select(events.c.kind).where(events.c.table_id == club.id).order_by(events.c.number)
    return club.run(club.database.run(lambda connection: connection.scalars(query).all()))


def test_an_expiry_that_two_servers_sweep_at_once_happens_once(club, other):
    club.sit_down()
    club.move(2)
    club.wait(club.table.deadline - club.now)
    club.now = other.now = club.now + 1.25
    rival = Thread(target=other.wait, args=[0.01])
    rival.start()
    club.wait(0.01)
    rival.join()
    assert kinds(club).count("expiry") == 1


def test_a_bots_move_is_left_to_its_server_until_the_lease_runs_out(club, other):
    club.sit_down(bot="book")
    club.move(settle=False)
    before = club.table.position
    other.wait(store.LEASE - 0.5)
    assert club.table.position == before
    other.wait(1)
    club.wait(store.LEASE + 1)
    assert club.table.position == before + 1


def test_a_duty_is_claimed_by_one_server_and_again_if_that_one_dies(club):
    club.sit_down()
    club.move(2)
    late = club.now + 60
    claims = [club.run(club.database.run(store.claim_due, late + wait)) for wait in (0, 1, store.LEASE)]
    assert claims == [[club.id], [], [club.id]]


def test_a_sweep_does_not_wait_for_a_row_that_another_server_has_locked(postgres, cleanup):
    club = cleanup(Club(postgres))
    club.sit_down()
    club.move(2)
    with club.database.engine.begin() as holder:
        holder.execute(select(tables).with_for_update())
        assert club.run(club.database.run(store.claim_due, club.now + 60)) == []


def test_a_row_that_a_frozen_server_holds_stops_no_other_table(postgres, cleanup):
    club, moves = cleanup(Club(postgres)), []
    for _ in range(2):
        club.sit_down(newcomers=True)
        moves.append(club.request(club.table.turn, "move", position=1, action="keep"))

    async def both():
        return await asyncio.gather(*moves, return_exceptions=True)

    with club.database.engine.begin() as frozen:
        frozen.execute(select(tables).where(tables.c.id == club.id).with_for_update())
        moved, refused = club.run(both())
    assert (moved.position, isinstance(refused, StorageError)) == (2, True)


def test_a_move_is_judged_by_the_database_and_not_by_a_servers_old_memory(club, other):
    club.sit_down()
    other.id, other.people = club.id, club.people
    seat = club.table.match.turn
    other.move()
    club.ask(1 - seat, "move", position=2, action="refuse")
    assert other.table.match.hand.actions == ("keep", "refuse")


def test_one_damaged_table_does_not_stop_the_others_clocks(club, caplog):
    for _ in range(2):
        damaged = getattr(club, "id", None)
        club.sit_down()
        club.move(2)
    spoil = events.update().where(events.c.table_id == damaged, events.c.kind == "move").values(data={})
    club.run(club.database.run(lambda connection: connection.execute(spoil)))
    club.stay_down(100)
    club.wait(25)
    assert (kinds(club)[-2:], "cannot be read" in caplog.text) == (["outage", "expiry"], True)


def test_a_page_overwritten_in_one_table_does_not_stop_the_others_clocks(tmp_path, cleanup):
    path, ids, people = tmp_path / "club.db", [], []
    with closing(Club(str(path))) as club:
        for _ in range(2):
            club.sit_down(newcomers=bool(ids))
            club.move(2)
            ids.append(club.id)
            people.append(club.people)
    with closing(sqlite3.connect(path)) as file, file:
        # A long row runs on into pages that no other row shares.
        file.execute("UPDATE events SET data = ? WHERE table_id = ? AND number = 2", ("~" * 20_000, ids[1]))
        file.execute("UPDATE tables SET due_at = 2e6 WHERE id = ?", ids[1:])
    raw = path.read_bytes()
    pages = [raw[start : start + 4_096] for start in range(0, len(raw), 4_096)]
    path.write_bytes(b"".join(b"x" * 4_096 if page[4:] == b"~" * 4_092 else page for page in pages))
    club = cleanup(Club(str(path)))
    club.id, club.people = ids[0], people[0]
    club.arrive(0)
    club.arrive(1)
    club.stay_down(100)
    club.wait(25)
    assert kinds(club)[-2:] == ["outage", "expiry"]


@pytest.mark.parametrize(
    "damage",
    ["DELETE FROM events", "UPDATE events SET data = '{}'", "UPDATE events SET kind = 'dance'"],
    ids=["lost", "emptied", "strange"],
)
def test_a_damaged_table_is_refused_and_the_other_pages_still_catch_up(club, other, damage):
    async def catch_up_both():
        async with (
            club.referee.subscribe(ids[0], Viewer(None, lambda *_: None)),
            club.referee.subscribe(ids[1], Viewer(None, lambda table, _: told.append(table.position))),
        ):
            await asyncio.to_thread(move_and_spoil)
            await club.rooms.catch_up()

    def move_and_spoil():
        for other.id, other.people in zip(ids, people, strict=True):
            other.move(2)
        with other.database.engine.begin() as connection:
            connection.execute(text(f"{damage} WHERE table_id = '{ids[0]}' AND number = 7"))

    ids, people, told = [], [], []
    for _ in range(2):
        club.sit_down(newcomers=True)
        ids.append(club.id)
        people.append(club.people)
    club.run(catch_up_both())
    assert told[-1] == 3
    club.restart()
    with pytest.raises(StorageError, match="damaged"):
        club.run(club.referee.table(ids[0]))


def test_a_move_reaches_the_pages_though_the_answer_to_its_commit_was_lost(postgres, cleanup):
    def commit_and_hang_up(connection):
        if any(room.lock.locked() for room in club.rooms):
            driver = connection.connection.driver_connection
            driver.commit()
            driver.close()

    async def move():
        told = asyncio.Queue()
        async with (
            club.referee.subscribe(club.id, Viewer(None, lambda table, _: told.put_nowait(table))),
            AsyncExitStack() as stack,
        ):
            line = club.database.backend.listen()
            await anext(line)
            await stack.enter_async_context(Supervisor().running(*club.peers.loops()))
            while "hello" not in (await anext(line) or ""):  # by then it has caught up once
                pass
            await line.aclose()
            event.listen(club.database.engine, "commit", commit_and_hang_up)
            with pytest.raises(StorageError):
                await club.request(seat, "move", position=1, action="keep")
            async with asyncio.timeout(20):
                while (await told.get()).position < 2:
                    pass

    club = cleanup(Club(postgres))
    club.sit_down(newcomers=True)
    seat = club.table.match.turn
    club.run(move())


def test_a_seat_is_present_while_any_server_keeps_naming_it():
    presence = Presence()
    assert presence.hear("a", {"t": 0b01}, 0) == ["t"]
    assert presence.hear("b", {"t": 0b11, "u": 0}, 5) == ["t"]
    assert presence.hear("b", {"t": 0b10}, 6) == []
    assert (presence.forget_silent(SILENCE + 1), presence.seats("t")) == (["t"], 0b10)
    assert (presence.hear("b", {"t": 0}, 20), presence.seats("t")) == (["t"], 0)


def test_a_long_notice_goes_in_parts_and_a_strange_one_is_ignored(postgres, cleanup):
    club, counts = cleanup(Club(postgres)), {f"{number:014}": 100_000 + number for number in range(1_000)}

    async def exchange():
        heard, line = {}, club.database.backend.listen()
        assert await anext(line) is None
        await club.database.run(club.database.notify, "events", counts)
        while len(heard) < len(counts):
            heard |= Notice.read(await anext(line)).tables
        await line.aclose()
        return heard

    assert club.run(exchange()) == counts
    assert [Notice.read(text) for text in ("", "7", "{}", "[1]")] == [None] * 4


def test_bots_think_less_when_more_want_to_than_there_are_cores(monkeypatch):
    def worths(view, seed, samples, weights):
        all_asked.wait()
        sampled.append(samples)
        raise LookupError  # so `book` moves, and nothing need compile

    async def ask(count):
        two_cores = bot_pool.BotPool(2)
        all_asked.clear()
        choices = asyncio.gather(*(two_cores.choice("expert", view) for _ in range(count)))
        await asyncio.sleep(0)
        all_asked.set()
        await choices

    view, all_asked, sampled = drawn("AKQJT98765432...", ".AKQJT98765432..").view(), Event(), []
    monkeypatch.setattr(expert, "worths", worths)
    asyncio.run(ask(2))
    assert sampled == [expert.SAMPLES] * 2
    asyncio.run(ask(40))
    assert min(sampled) == expert.SAMPLES * bot_pool.LEAST_EFFORT
