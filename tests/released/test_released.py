"""Each folder holds what one release stored. Add a folder for a new format, and never change an old one."""

import json
import shutil
from pathlib import Path

import pytest

from spadille import Record, load_record
from spadille.table import players
from spadille.table.review_jobs import playback_of
from spadille.table.storage import reviews
from spadille.table.storage.database import Database
from tests.table.club import Club

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def expected(release):
    return json.loads((release / "expected.json").read_text("utf-8"))


def test_a_released_record_opens_whole(release, expected):
    for name, sheet in expected["sheets"].items():
        record, saved = load_record(release / name), json.loads((release / name).read_text("utf-8"))
        assert record.sheet().items() >= sheet.items()
        assert record.to_json()["hands"] == saved["hands"]


def test_a_released_database_opens_whole_and_play_goes_on(release, expected, database, cleanup):
    if "://" in database:
        with cleanup(Database(database)).engine.begin() as connection:
            connection.connection.cursor().execute((release / "site.postgres.sql").read_text("utf-8"))
    else:
        shutil.copy(release / "site.db", database)
    club = cleanup(Club(database))

    def stored(query, *arguments):
        return club.run(club.database.run(query, *arguments))

    host, _ = club.people = [stored(players.find, token) for token in expected["tokens"]]
    listed = stored(players.unfinished, host.id) + stored(players.finished, host.id, 0, 50)
    assert {listing.id for listing in listed} == set(expected["tables"])
    assert (host.name, len(stored(players.practice, host.id))) == ("Nörth ♠", expected["answers"])

    review_id = expected["review"]["id"]
    assert not stored(reviews.delete_old_uploads, 1e12)
    shown = playback_of(stored(reviews.record, review_id), stored(reviews.hands, review_id))
    assert len(shown["decisions"]) == expected["review"]["decisions"]

    for club.id, was in expected["tables"].items():
        table = club.table
        assert (table.status, table.position, table.deadline) == (
            was["status"],
            was["position"],
            was["deadline"],
        )
        assert table.record == Record.from_json(was["record"])
        if table.status == "playing":
            club.ask(0, "resign")
            assert club.table.match.winner == 1
