"""Each folder holds what one release stored. Add a folder for a new format, and never change an old one."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from spadille import Record, load_record
from spadille.game.rules import RuleSet
from spadille.server.cleanup import remove_unused
from spadille.server.passkeys import queries as passkeys
from spadille.server.storage.database import ServerDatabase
from spadille.site.pairing.queries import seat_of
from spadille.site.ratings.queries import histories_of, listing_of
from spadille.site.review import queries as reviews
from spadille.site.review.work import playback_of
from spadille.site.rule_sets.form import choices_in, rules_for
from spadille.table.events import stored_event
from tests.support.club import Club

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
        hands = [{"blind": None} | hand for hand in sheet["hands"]]  # a key that sheets have gained
        assert record.sheet().items() >= (sheet | {"hands": hands}).items()
        assert record.to_json()["hands"] == saved["hands"]


def test_a_released_database_opens_whole_and_play_goes_on(release, expected, database, cleanup):
    if "://" in database:
        with cleanup(ServerDatabase(database)).engine.begin() as connection:
            connection.connection.cursor().execute((release / "site.postgres.sql").read_text("utf-8"))
    else:
        shutil.copy(release / "site.db", database)
    club = cleanup(Club(database))

    def stored(query, *arguments):
        return club.run(club.database.run(query, *arguments))

    assert not stored(remove_unused, 1e12)
    host, _ = club.people = [club.run(club.players.find(token)) for token in expected["tokens"]]
    listed = club.run(club.matches.unfinished(host.id)) + club.run(club.matches.finished(host.id, 0, 50))
    assert {listing.id for listing in listed} == set(expected["tables"])
    assert (host.name, len(club.answers_of(host.id))) == ("Nörth ♠", expected["answers"])

    if "kept" in expected:
        assert {name: list(record) for name, record in club.record_of(host.id).items()} == expected["rivals"]
        assert kept_beside_the_tables(club, expected["kept"]["daily"][0]) == expected["kept"]
    if tokens := expected.get("public"):
        assert tokens.pop("kept") == kept_on_a_public_site(club, **tokens)

    kept = RuleSet("Ours", rules_for(choices_in(host.choices)))
    club.run(club.rule_sets.save(host.id, kept))
    assert club.run(club.rule_sets.of(host.id)) == [kept]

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


def test_released_events_would_be_stored_just_as_they_were(release):
    with closing(sqlite3.connect(f"file:{release / 'site.db'}?immutable=1", uri=True)) as file:
        rows = file.execute("SELECT kind, at, seat, data FROM events").fetchall()
    assert len({kind for kind, *_ in rows}) > 10
    for kind, at, seat, data in rows:
        event = stored_event(kind, at, seat, json.loads(data))
        assert (event.kind, event.data) == (kind, json.loads(data))


def kept_beside_the_tables(club, deal_id):
    host, guest = club.people
    offers = club.run(club.rivalries.offers(guest.id))
    deal = club.run(club.shared_deals.find(deal_id))
    return {
        "sets": [one.name for one in club.run(club.rule_sets.of(guest.id))],
        "graded": sum(bool(one.grade) for one in club.run(club.progress.matches(host.id))),
        "puzzles": len(club.run(club.puzzles.student(host.id)).repeats),
        "daily": [deal.id, club.run(club.shared_deals.results(deal, host.id)).entries[0].score],
        "offers": len(offers.challenges + offers.proposals),
    }


def kept_on_a_public_site(club, by_passkey, deleted, waiting):
    def stored(query, *arguments):
        return club.run(club.database.run(query, *arguments))

    host, gone, seeker = (club.run(club.players.find(token)) for token in (by_passkey, deleted, waiting))
    seat = stored(seat_of, seeker.id)
    return {
        "players": [host.name, gone],
        "passkeys": [one.credential_id.decode() for one in stored(passkeys.of_player, host.id)],
        "ratings": {
            form: [round(step.after.points) for step in steps]
            for form, steps in stored(histories_of, host.id).items()
        },
        "listing": stored(listing_of, host.id),
        "seat": [seat.form, seat.days, seat.until],
    }
