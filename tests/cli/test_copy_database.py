from tests.helpers import run
from tests.table.club import Club


def test_a_database_in_use_is_copied_whole_there_and_back(database, tmp_path, cleanup):
    first, back = str(tmp_path / "first.db"), str(tmp_path / "back.db")
    club = cleanup(Club(first))
    club.sit_down(bot="novice")
    club.move(5)
    assert run("copy-database", first, database).stdout.startswith("Copied 2 matches")
    assert run("copy-database", database, back).returncode == 0
    copied = cleanup(Club(back))
    copied.id, copied.people = club.id, club.people
    assert copied.table == club.table

    again = run("copy-database", first, database)
    assert (again.returncode, "Copy into a new one" in again.stderr) == (2, True)


def test_a_mistyped_source_is_refused_and_nothing_is_made(tmp_path):
    result = run("copy-database", tmp_path / "clbu.db", tmp_path / "new.db")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])
