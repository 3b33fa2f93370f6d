import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command

from spadille import Rules
from spadille.game.rules import RuleSet
from spadille.server.storage.database import ServerDatabase
from spadille.server.storage.upgrading import is_current, upgrade
from tests.support.club import Club
from tests.support.helpers import SPADILLE, need, run


def restore_read_only(backup, target):
    """Copy from a folder that cannot be written, and leave it as it was."""
    # Root ignores permissions unless it gives up the power to.
    as_root = os.geteuid() == 0
    plain = [need(shutil.which("setpriv"), "setpriv"), "--bounding-set=-dac_override"] if as_root else []
    before = {path: path.read_bytes() for path in backup.parent.iterdir()}
    backup.chmod(0o400)
    backup.parent.chmod(0o500)
    try:
        assert subprocess.run([*plain, "test", "-w", backup.parent]).returncode == 1
        arguments = [*plain, *SPADILLE, "copy-database", backup, target]
        result = subprocess.run(arguments, capture_output=True, text=True)
    finally:
        backup.parent.chmod(0o700)
    assert (result.returncode, result.stderr) == (0, "")
    assert {path: path.read_bytes() for path in backup.parent.iterdir()} == before
    return result.stdout


def test_a_database_in_use_is_copied_whole_there_and_back(run_here, database, tmp_path, cleanup):
    first, back = str(tmp_path / "first.db"), str(tmp_path / "back.db")
    club = cleanup(Club(first))
    club.sit_down(bot="novice")
    club.move(5)
    kept = RuleSet("Ours", Rules.of(deck="jokers"))
    club.run(club.rule_sets.save(club.people[0].id, kept))
    assert run("copy-database", first, database).stdout.startswith("Copied 2 matches")
    assert run_here("copy-database", database, back).returncode == 0
    copied = cleanup(Club(back))
    copied.id, copied.people = club.id, club.people
    assert copied.table == club.table
    assert copied.run(copied.rule_sets.of(club.people[0].id)) == [kept]

    again = run_here("copy-database", first, database)
    assert (again.returncode, "Copy into a new one" in again.stderr) == (2, True)


def test_copying_an_older_postgres_leaves_it_for_its_own_version(run_here, postgres, tmp_path, cleanup):
    old, dump = (
        cleanup(ServerDatabase(postgres)),
        Path(__file__).parents[1] / "released/0.2/site.postgres.sql",
    )
    with old.engine.begin() as connection:
        connection.connection.cursor().execute(dump.read_text("utf-8"))
    assert run_here("copy-database", postgres, tmp_path / "new.db").stdout.startswith("Copied 7 matches")
    assert (is_current(old), is_current(cleanup(ServerDatabase(str(tmp_path / "new.db"))))) == (False, True)


def test_a_mistyped_source_is_refused_and_nothing_is_made(run_here, tmp_path):
    result = run_here("copy-database", tmp_path / "clbu.db", tmp_path / "new.db")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])


def test_a_backup_is_one_plain_file_that_restores_from_a_read_only_folder(run_here, tmp_path, cleanup):
    live, backup = tmp_path / "live.db", tmp_path / "backups/club.db"
    cleanup(Club(str(live))).sit_down(bot="novice")
    run_here("copy-database", live, backup)
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("delete",)
    assert restore_read_only(backup, tmp_path / "back.db").startswith("Copied 2 matches")


def make_old(address):
    """A database of the first version, with one match."""
    migrate = command.upgrade
    with pytest.MonkeyPatch.context() as patch, closing(ServerDatabase(str(address))) as old:
        patch.setattr(command, "upgrade", lambda config, _: migrate(config, "0001"))
        with upgrade(old).engine.begin() as connection:
            row = "'t', 'over', 'Duel', 'p', NULL, 'book', 'A', 'Book', 9, 0, 1, NULL, 0, 5, 1, NULL"
            connection.exec_driver_sql(f"INSERT INTO tables VALUES ({row})")


def test_a_refused_copy_leaves_an_older_versions_backup_as_it_was(run_here, database, tmp_path, cleanup):
    make_old(database)
    cleanup(Club(str(tmp_path / "live.db")))
    result = run_here("copy-database", tmp_path / "live.db", database)
    assert (result.returncode, "is not empty" in result.stderr) == (2, True)
    assert not is_current(cleanup(ServerDatabase(database)))


def test_an_older_versions_backup_in_wal_mode_restores_from_a_read_only_folder(tmp_path, cleanup):
    make_old(backup := tmp_path / "old? #1/club.db")
    with closing(sqlite3.connect(backup)) as connection:
        assert connection.execute("PRAGMA journal_mode").fetchone() == ("wal",)
    assert restore_read_only(backup, tmp_path / "back.db").startswith("Copied 1 match ")
    assert is_current(cleanup(ServerDatabase(str(tmp_path / "back.db"))))
