"""Restoring a player's file in the app."""

import json
from functools import reduce
from itertools import product
from operator import getitem
from pathlib import Path

import pytest

from spadille import Record
from spadille.site.daily.shared_deals import SharedDeals
from spadille.site.data.file import MAX_BYTES
from spadille.site.frame.storage.schema import answers, finished, ratings
from spadille.site.progress.grading import PlayerProgress
from spadille.site.puzzles import Puzzles
from spadille.site.rule_sets.own_sets import MAX_SETS, RuleSets
from tests.support.histories import FRIEND, history, released_host
from tests.support.visitors import Site

RELEASED = (Path(__file__).parents[1] / "released/0.3/data.json").read_text("utf-8")


def download(app):
    return json.loads(app.ask("/me/data").body)


def restore(app, file):
    """What it did, or else its error."""
    sent = file if isinstance(file, str | bytes) else json.dumps(file)
    sent = sent.encode() if isinstance(sent, str) else sent
    return json.loads(app.run(app.app.respond("/me/data", sent, True)).body)


def rows(app, table):
    return app.run(app.app.host.database.run(lambda connection: connection.execute(table.select()).all()))


def set_names(app):
    return [one.name for one in app.run(app.app[RuleSets].of("me"))]


def test_a_servers_file_opens_in_the_app_and_twice_doubles_nothing(tab, quick_club, cleanup):
    made, app, club = history(cleanup(Site(quick_club))), tab(), quick_club
    file = made.zoe.get("/me/data").json()
    assert restore(app, file) == {"matches_added": 4, "matches_elsewhere": 1, "sets_added": 1, "puzzles": 1}
    stored = dict(app.store.values)
    assert restore(app, file) == {"known": 6, "matches_elsewhere": 1}
    assert app.store.values == stored

    for table_id in (made.as_guest, made.bot_over, made.bot_in_play, made.daily):
        assert app.table_at(table_id).record.to_json() == made.zoe.get(f"/t/{table_id}/record.json").json()
    assert {(row.table_id, row.seat) for row in rows(app, finished)} == {
        (made.as_guest, 1),
        (made.bot_over, 0),
    }
    assert (
        app.run(app.app[Puzzles].student("me")).repeats
        == club.run(club.puzzles.student(made.zoe.player.id)).repeats
    )
    app.now = club.now
    assert (set_names(app), app.run(app.app[SharedDeals].today("me")).streak) == (["Ours"], 1)

    shown = [message for message in app.open(made.as_guest).messages if message["type"] == "table"][-1]
    assert (shown["status"], shown["names"]) == ("over", [FRIEND, "You"])
    assert "/rematch" not in app.ask(f"/t/{made.as_guest}").body
    assert len(app.open(made.bot_in_play).play().match.results) > 1


def test_the_released_file_is_restored_whole(tab):
    app, file = tab(), json.loads(RELEASED)
    assert restore(app, RELEASED)["matches_added"] == len(file["matches"]) - 1
    again = download(app)
    restored = {match["id"]: match for match in again["matches"]}
    assert restored == {match["id"]: match for match in file["matches"] if "elsewhere" not in match}
    assert (again["rule_sets"], again["puzzles"]) == (file["rule_sets"], file["puzzles"])
    assert json.loads(app.ask("/me/data/pads", RELEASED).body) == {"pads": file["pads"]}


@pytest.mark.parametrize("release", ["0.1", "0.2", "0.3"])
def test_what_a_released_server_stored_can_be_taken_to_the_app(tab, release, tmp_path, cleanup):
    app, file = tab(), released_host(release, tmp_path, cleanup).get("/me/data").json()
    assert "unreadable" not in file
    assert restore(app, file)["matches_added"] > 1
    assert download(app)["matches"] == [match for match in file["matches"] if "elsewhere" not in match]


@pytest.mark.slow
def test_restored_matches_are_reviewed_and_graded(tab):
    app = tab()
    restore(app, RELEASED)
    progress = app.app[PlayerProgress]
    app.run(progress.matches("me"))
    while app.run(progress.step()):
        pass
    assert sorted((one.seat, bool(one.grade)) for one in app.run(progress.matches("me"))) == [
        (0, True),
        (0, True),
        (1, True),
    ]


def test_the_copy_of_a_match_that_has_gone_further_is_kept(tab):
    first, second = tab().begin("form=duel&bot=book&duel.practice=true&duel.clock=0"), tab()
    files = []
    for moves in (3, 16, 5):
        for _ in range(moves):
            first.now += 1
            first.move()
        files.append(download(first))
    early, middle, late = files
    assert restore(first, early) == {"known": 2}
    restore(second, middle)
    # Opening it long after, with no move, does not make it the later copy.
    second.now += 10**6
    left_open = tab(second.store).open(first.id)
    second.open(first.id).wait(2)
    assert (restore(second, early), restore(second, late)["matches_updated"]) == ({"known": 2}, 1)
    assert restore(second, late) == {"known": 2}
    assert download(second) == late
    assert sorted(rows(second, answers)) == sorted(rows(first, answers)) != []
    assert left_open.ask(f"/t/{first.id}").status == 404


@pytest.mark.parametrize("ending", ["", "resign"])
def test_copies_that_went_different_ways_are_both_kept_once(tab, ending):
    def choose(app, *choices):
        for choice in choices:
            app.now += 1
            app.await_turn()
            app.step({"type": "move", "position": app.table.position, "action": choice})

    def draws(app):
        matches = [Record.from_json(match["record"]).match for match in download(app)["matches"]]
        return sorted(match.hands[0].choices(0) for match in matches)

    first, second = tab().begin("form=duel&bot=book&duel.clock=0&rated=true"), tab()
    choose(first, "keep")
    restore(second, download(first))
    choose(second.open(first.id), "refuse")
    choose(first, "keep", "keep")
    for app in (first, second) if ending else ():
        app.step({"type": ending})
    assert (restore(second, download(first))["matches_forked"], restore(second, download(first))) == (
        1,
        {"known": 2},
    )
    assert draws(second) == [("keep", "keep", "keep"), ("keep", "refuse")]
    assert len(rows(second, ratings)) == bool(ending)
    if not ending:
        choose(first, "refuse")
        assert restore(second, download(first))["matches_updated"] == 1
    restore(first, download(second))
    restore(empty := tab(), download(second))
    assert draws(first) == draws(second) == draws(empty)


def test_a_file_at_the_limit_is_restored_and_one_byte_more_is_refused(tab):
    app, file = tab(), RELEASED.encode().ljust(MAX_BYTES)
    assert "the limit is 50,000,000 bytes" in restore(app, file + b" ")["error"]
    assert download(app)["matches"] == []
    assert json.loads(app.run(app.app.respond("/me/data/pads", file, True)).body)["pads"]
    assert restore(app, file) == restore(tab(), RELEASED)


def test_sets_with_one_name_are_both_kept_as_far_as_there_is_room(tab):
    app, file = tab(), json.loads(RELEASED) | {"matches": []}
    app.ask("/sets", "name=ours&form=honeymoon")
    assert (restore(app, file)["sets_added"], restore(app, file)) == (1, {"known": 2})
    assert set_names(app) == ["ours", "Ours 2"]
    file["rule_sets"] = [{"name": f"Set {number}", "rules": "duel"} for number in range(MAX_SETS)]
    assert restore(app, file)["sets_left_out"] == 2


def changed(path, value):
    file = json.loads(RELEASED)
    reduce(getitem, path[:-1], file)[path[-1]] = value
    return json.dumps(file)


@pytest.mark.parametrize(
    ("file", "error"),
    [
        ("", "It is empty."),
        (RELEASED[:5_000], "It is not valid JSON (line "),
        (json.dumps({"format": "spadille/1"}), "This is the record of one match."),
        (changed(["format"], "spadille-data/2"), "Update the app."),
        (
            changed(["matches", 1, "record", "hands", 0, "actions"], "keep AS"),
            'match 2: "record": hand 1, move 2',
        ),
        (changed(["matches", 1, "seats"], [1]), 'match 2: "seats" are not those of a player'),
        (changed(["rule_sets", 0, "rules", "target"], "many"), '"rule_sets": set 1: "rules"'),
        (
            changed(["puzzles", "repeats", 0, "puzzle", "origin"], {"review": "//other.example"}),
            "address of a review",
        ),
    ],
    ids=range(8),
)
def test_a_damaged_file_changes_nothing_and_says_where(tab, file, error):
    app = tab()
    download(app)
    stored = dict(app.store.values)
    assert error in restore(app, file)["error"]
    assert app.store.values == stored


def places(value, path=()):
    """The path to each value in a file. The insides of a record or a view have tests of their own."""
    yield path
    if isinstance(value, dict | list) and not {"record", "view", "target", "rules"} & set(path):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value[:9]):
            yield from places(item, (*path, key))


@pytest.mark.slow
def test_whatever_is_put_anywhere_is_refused_or_leaves_pages_that_open(tab):
    one_of_each = {
        tuple(key for key in path if isinstance(key, str)): path for path in places(json.loads(RELEASED))
    }
    app = tab()
    for path, value in product(filter(None, one_of_each.values()), (None, -1, 1, 1e400, "\ud800", [], {})):
        if "error" not in (done := restore(app, changed(path, value))):
            assert len(download(app)["matches"]) == done.get("matches_added", 0), (path, value)
            assert {app.ask(page).status for page in ("/", "/me", "/puzzles/now")} == {200}, (path, value)
            app = tab()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_an_editor_has_saved_is_like_a_clean_one(tab, encoding):
    clean, edited = tab(), tab()
    restore(clean, RELEASED)
    restore(edited, RELEASED.replace("\n", "\r\n").encode(encoding))
    assert download(edited) == download(clean)
