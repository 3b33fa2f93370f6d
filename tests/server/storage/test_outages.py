"""A database that fails twice, or is upgraded under a running server."""

import asyncio

import pytest
from alembic import command
from alembic.migration import MigrationContext
from sqlalchemy import text

from spadille.server.heartbeat import _last_beat
from spadille.server.storage.database import OutdatedError, ServerDatabase
from spadille.server.storage.upgrading import upgrade
from spadille.site.frame.storage.database import REVISION, LockedError, StorageError
from spadille.site.table import store


def execute(database, statement):
    with database.engine.begin() as connection:
        return connection.execute(text(statement))


def test_each_outage_is_logged_once_though_other_work_succeeds(club, caplog):
    for outage in (1, 2):
        execute(club.database, "ALTER TABLE heartbeat RENAME COLUMN at TO gone")
        for _ in range(3):
            with pytest.raises(StorageError):
                club.run(club.database.run(_last_beat))
            club.run(club.database.run(store.count_active, 0))
        execute(club.database, "ALTER TABLE heartbeat RENAME COLUMN gone TO at")
        club.run(club.database.run(_last_beat))
        assert caplog.text.count("The database failed") == outage


def test_the_revision_is_that_of_the_last_migration(quick_club):
    with quick_club.database.engine.connect() as connection:
        assert MigrationContext.configure(connection).get_current_revision() == REVISION


def test_a_server_stores_nothing_in_a_newer_database_and_says_so(club, caplog):
    club.sit_down(clock=None, newcomers=True)
    before = club.table.event_count
    execute(club.database, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(OutdatedError):
        club.move()
    with pytest.raises(OutdatedError):
        club.player()
    with pytest.raises(StorageError, match="upgraded by a newer spadille"):
        club.run(club.health.check())
    with club.database.engine.connect() as connection:
        assert store.event_counts(connection, [club.id]) == {club.id: before}
    assert caplog.text.count("upgraded by a newer spadille") == 1


def test_no_write_gets_in_while_a_migration_runs(postgres, cleanup, monkeypatch):
    running = upgrade(cleanup(ServerDatabase(postgres)))
    execute(running, "UPDATE alembic_version SET version_num = '0001'")

    def migrate(*_):
        with pytest.raises(LockedError):
            asyncio.run(running.run(store.try_writing))

    monkeypatch.setattr(command, "upgrade", migrate)
    upgrade(cleanup(ServerDatabase(postgres)))
    asyncio.run(running.run(store.try_writing))
