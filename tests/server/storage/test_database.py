import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, text

from spadille import MalformedError
from spadille.server.heartbeat import _last_beat
from spadille.server.storage.copying import copy
from spadille.server.storage.database import ServerDatabase
from spadille.server.storage.upgrading import is_ours, upgrade
from spadille.site.frame.storage.database import StorageError
from spadille.site.frame.storage.schema import metadata
from spadille.table.requests import StaleError
from tests.support.club import Club


def execute(database, statement):
    with database.engine.begin() as connection:
        connection.execute(text(statement))


def test_the_migrations_build_exactly_the_schema(club):
    with club.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_of_the_first_revision_is_migrated_whole(database, monkeypatch, cleanup):
    opened, migrate = cleanup(ServerDatabase(database)), command.upgrade
    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", lambda config, _: migrate(config, "0001"))
        upgrade(opened)
    row = "'t', 'over', 'Duel', 'p', NULL, 'book', 'A', 'Book', 9, 0, 1, NULL, 0, 5, 1, NULL"
    execute(opened, f"INSERT INTO tables VALUES ({row})")
    club = cleanup(Club(database))
    assert club.record_of("p") == {"Owl": (1, 0)}


def test_older_players_get_public_names_and_lose_only_an_invisible_name(database, monkeypatch, cleanup):
    opened, migrate = cleanup(ServerDatabase(database)), command.upgrade
    with monkeypatch.context() as patch:
        patch.setattr(command, "upgrade", lambda config, _: migrate(config, "0012"))
        upgrade(opened)
    for player, name in (("a", "Nörth ♠"), ("b", "\u3164")):
        execute(opened, f"INSERT INTO players VALUES ('{player}', '{player}', '{name}', '{{}}', NULL)")
    club = cleanup(Club(database))
    with club.database.engine.connect() as connection:
        assert connection.scalars(text("SELECT name FROM players ORDER BY id")).all() == ["Nörth ♠", ""]
    assert club.run(club.players.name_for(None, "a")) == "Jade Tulip"


def test_servers_that_start_together_build_one_database(database, cleanup):
    # Alembic keeps its state in module globals, so each server must be a process.
    code = f"import sys, {upgrade.__module__} as module; module.upgrade(module.ServerDatabase(sys.argv[1]))"
    servers = [subprocess.Popen([sys.executable, "-c", code, database]) for _ in range(2)]
    assert [server.wait() for server in servers] == [0, 0]
    with cleanup(ServerDatabase(database)).engine.connect() as connection:
        assert connection.scalar(text("SELECT count(*) FROM heartbeat")) == 1


def test_a_newer_database_is_refused(club):
    execute(club.database, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(MalformedError, match="newer spadille"):
        upgrade(club.database)


@pytest.mark.parametrize("table", ["recipes", "events", "alembic_version"])
def test_another_programs_file_is_refused_and_left_alone(table, tmp_path, cleanup):
    path = tmp_path / "theirs.db"
    with closing(sqlite3.connect(path)) as theirs:
        theirs.execute(f"CREATE TABLE {table} (version_num)")
    before, database = path.read_bytes(), cleanup(ServerDatabase(str(path)))
    with pytest.raises(MalformedError, match="another program"):
        upgrade(database)
    assert (is_ours(database), path.read_bytes()) == (False, before)


def test_a_full_disk_is_not_called_bad_input(tmp_path, cleanup):
    database = cleanup(ServerDatabase(str(tmp_path / "club.db")))
    event.listen(database.engine, "connect", lambda driver, _: driver.execute("PRAGMA max_page_count = 2"))
    with pytest.raises(StorageError, match="disk is full"):
        upgrade(database)


def test_a_lost_heartbeat_is_put_back(club):
    execute(club.database, "DELETE FROM heartbeat")
    assert club.run(upgrade(club.database).run(_last_beat)) == 0


def test_a_read_only_database_can_be_copied_but_not_served(postgres, tmp_path, cleanup):
    upgrade(cleanup(ServerDatabase(postgres)))
    read_only = cleanup(ServerDatabase(f"{postgres}&options=-cdefault_transaction_read_only=on"))
    assert copy(read_only, cleanup(ServerDatabase(str(tmp_path / "copy.db")))) == 0
    with pytest.raises(MalformedError, match="read-only"):
        upgrade(read_only)


def test_a_failed_copy_leaves_no_file_to_pass_for_a_backup(tmp_path, cleanup):
    source = upgrade(cleanup(ServerDatabase(str(tmp_path / "club.db"))))
    execute(source, "INSERT INTO players (id, token_hash, name, choices) VALUES ('id', 'hash', 'Ada', '{')")
    with pytest.raises(StorageError, match='a row of "players" is damaged'):
        copy(source, cleanup(ServerDatabase(str(tmp_path / "backup.db"))))
    assert list(tmp_path.glob("backup*")) == []


def test_a_damaged_file_is_refused_and_left_alone(tmp_path):
    damaged = tmp_path / "damaged.db"
    damaged.write_text("not a database" * 100)
    with pytest.raises(MalformedError, match="cannot be opened: file is not a database"):
        upgrade(ServerDatabase(f"sqlite:///{damaged}"))
    assert damaged.read_text() == "not a database" * 100


@pytest.mark.parametrize(
    ("address", "words"),
    [
        ("mysql://ada:hunter2@localhost/club", "^A database is the path of a SQLite file"),
        *(
            (mistyped, "^A database is the path of a SQLite file")
            for mistyped in (
                "",
                ":memory:",
                "postgresql:/ada:hunter2@/club",
                "postgresql//ada:hunter2@/club",
                "dbname=club password=hunter2",
                "postgresql:///club?host={folder}&port=abc",
            )
        ),
        ("~nobody-at-all/club.db", "unknown user"),
        ("postgresql://ada:x@hunter2@/club?host={folder}", "%40"),
        ("postgres://ada:hunter2@/club?host={folder}", r"postgres://ada:\*\*\*@/club cannot be opened"),
        ("postgresql:///club?host={folder}&password=hunter2", "postgresql:///club cannot be opened"),
    ],
)
def test_a_database_that_cannot_be_used_is_refused_without_its_password(
    address, words, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(MalformedError, match=words) as caught:
        upgrade(ServerDatabase(address.format(folder=tmp_path)))
    assert "hunter2" not in str(caught.value)


def test_a_move_that_cannot_be_stored_is_not_made(club):
    club.sit_down()
    execute(club.database, "ALTER TABLE events RENAME COLUMN data TO gone")
    with pytest.raises(StorageError, match=r"nothing was changed|cannot use its database"):
        club.run(club.request(club.rooms.get(club.id).table.match.turn, "resign"))
    execute(club.database, "ALTER TABLE events RENAME COLUMN gone TO data")
    club.move()
    assert club.table.position == 2


def test_a_server_that_is_ahead_of_a_restored_database_leaves_no_gap_in_it(club):
    club.sit_down()
    before = club.table
    club.move(3)
    execute(
        club.database, f"DELETE FROM events WHERE table_id = '{club.id}' AND number > {before.event_count}"
    )
    execute(club.database, f"UPDATE tables SET events = {before.event_count} WHERE id = '{club.id}'")
    club.ask(0, "resign")
    club.restart()
    with club.database.engine.connect() as connection:
        last = connection.scalar(text(f"SELECT max(number) FROM events WHERE table_id = '{club.id}'"))
    assert last == before.event_count + 1
    assert (club.table.event_count, club.table.match.hand) == (before.event_count + 1, before.match.hand)


def test_moves_made_together_share_a_commit_and_a_lost_race_costs_the_others_nothing(club, database):
    async def move_at_all(tables):
        requests = []
        for club.id, club.people, seat in tables:
            requests.append(club.request(seat, "move", position=1, action="refuse"))
        return await asyncio.gather(*requests, return_exceptions=True)

    def seated(count):
        for _ in range(count):
            club.sit_down(newcomers=True)
            yield club.id, club.people, club.table.match.turn

    calm, raced, commits = list(seated(4)), list(seated(4)), []
    event.listen(club.database.engine, "commit", commits.append)
    assert [table.position for table in club.run(move_at_all(calm))] == [2] * 4
    assert len(commits) == 1

    with closing(Club(database)) as other:
        other.id, other.people, _ = raced[2]
        other.move()
    failed = []
    event.listen(club.database.engine, "rollback", failed.append)
    results = club.run(move_at_all(raced))
    assert not (failed and club.database.backend.shared)
    assert isinstance(results.pop(2), StaleError)
    assert [table.match.hand.actions for table in results] == [("refuse",)] * 3
