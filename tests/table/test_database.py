import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from spadille import MalformedError
from spadille.table.database import Database, StorageError
from spadille.table.schema import metadata


def test_the_migrations_build_exactly_the_schema(club):
    with club.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_newer_or_damaged_database_is_refused_and_left_alone(tmp_path):
    newer, damaged = tmp_path / "newer.db", tmp_path / "damaged.db"
    Database(f"sqlite:///{newer}").close()
    with closing(sqlite3.connect(newer)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(MalformedError, match="newer spadille"):
        Database(str(newer))
    damaged.write_text("not a database" * 100)
    with pytest.raises(MalformedError, match="cannot be opened: file is not a database"):
        Database(str(damaged))
    assert damaged.read_text() == "not a database" * 100


def test_another_kind_of_database_is_refused_without_repeating_its_password():
    with pytest.raises(MalformedError, match=r"^--database takes a SQLite file") as caught:
        Database("mysql://ada:hunter2@localhost/club")
    assert "hunter2" not in str(caught.value)


def test_a_move_that_cannot_be_stored_is_not_made(club):
    def set_read_only(connection, value):
        connection.exec_driver_sql(f"PRAGMA query_only = {value}")

    club.sit_down()
    club.run(club.database.run(set_read_only, 1))
    with pytest.raises(StorageError, match="nothing was changed"):
        club.move()
    assert club.table.position == 1
    club.run(club.database.run(set_read_only, 0))
    club.move()
    assert club.table.position == 2
