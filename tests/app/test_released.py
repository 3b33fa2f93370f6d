"""What each release of the app stored opens whole."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine, select

from spadille import Record
from spadille.app.database import MemoryStore
from spadille.coach.puzzles.student import Student
from spadille.site.frame.storage.schema import students
from tests.app.test_app import full

RELEASED = Path(__file__).parents[1] / "released"
FIRST = json.loads((RELEASED / "0.2/app.json").read_text("utf-8"))


def store_of(file):
    """As docs/app.md says that a browser keeps a SQLite file."""
    pages = {f"page/{start // 4096:07}": file[start : start + 4096] for start in range(0, len(file), 4096)}
    return MemoryStore(pages | {"stamp": "0123456789abcdef"})


def check_whole(app, tab, expected):
    for table_id, record in expected["records"].items():
        one = tab(app.store).open(table_id)
        assert one.table.record == Record.from_json(record)
        assert one.table.status == "over" or one.move()[-1]["type"] == "table"
    assert [one["name"] for one in json.loads(app.ask("/sets").body)["own"]] == expected["sets"]
    assert (app.ask("/").status, app.ask("/puzzles/now").status) == (200, 200)
    state = app.run(app.app.host.database.run(lambda database: database.scalar(select(students.c.state))))
    assert len(Student.from_json(state).repeats) == expected["puzzles"]


def test_the_texts_of_the_first_release_open_whole_and_play_goes_on(tab):
    app = tab(MemoryStore(FIRST["texts"]))
    check_whole(app, tab, FIRST)
    assert not app.store.values.keys() & FIRST["texts"].keys()


@pytest.mark.parametrize("file", sorted(RELEASED.glob("*/app.db")), ids=lambda file: file.parent.name)
def test_a_released_file_opens_whole_and_play_goes_on(tab, file):
    check_whole(
        tab(store_of(file.read_bytes())), tab, json.loads(file.with_suffix(".json").read_text("utf-8"))
    )


def test_texts_that_cannot_be_read_are_left_alone(tab):
    damaged, sound = FIRST["records"]
    texts = FIRST["texts"] | {f"event/{damaged}/0000005": '{"kind":"later"}', "puzzles": "{", "other": "1"}
    app = tab(MemoryStore(texts))
    assert (app.ask(f"/t/{sound}").status, app.ask("/puzzles/now").status) == (200, 200)
    left = {key: text for key, text in texts.items() if damaged in key or key in ("puzzles", "other")}
    assert {key: value for key, value in app.store.values.items() if key in texts} == left
    assert "1 more from an earlier version cannot be read" in app.ask("/me").body


def test_texts_that_were_left_alone_are_taken_over_once_they_can_be_read(tab):
    key = f"event/{next(iter(FIRST['records']))}/0000005"
    store = MemoryStore(FIRST["texts"] | {key: '{"kind":"later"}'})
    assert "cannot be read" in tab(store).ask("/me").body
    store.values[key] = FIRST["texts"][key]
    check_whole(app := tab(store), tab, FIRST)
    assert "cannot be read" not in app.ask("/me").body


def test_with_a_full_store_the_texts_are_read_and_stay_until_a_write_succeeds(tab, monkeypatch):
    app = tab(MemoryStore(FIRST["texts"]))
    with monkeypatch.context() as patch:
        patch.setattr(app.store, "write", full)
        assert "It is full." in app.ask("/tables", "bot=book").body
        assert app.counts() == (1, 1)
    assert app.store.values == FIRST["texts"]
    app.ask("/tables", "bot=book")
    assert tab(app.store).counts() == (1, 2)
    assert not app.store.values.keys() & FIRST["texts"].keys()


def test_of_two_tabs_that_take_over_the_texts_at_once_one_does(tab, monkeypatch):
    first, second = (tab(MemoryStore(FIRST["texts"])) for _ in range(2))
    first.begin("bot=book")

    async def overtaken(*values):
        second.store.values = dict(first.store.values)
        return await MemoryStore.write(second.store, *values)

    monkeypatch.setattr(second.store, "write", overtaken)
    assert second.counts() == (1, 2)
    assert second.store.values == first.store.values


def test_an_older_file_is_migrated_once(tab):
    config = Config()
    config.set_main_option("script_location", "spadille.site.frame.storage:migrations")
    with closing(sqlite3.connect(":memory:")) as sqlite:
        with create_engine("sqlite://", creator=lambda: sqlite).begin() as config.attributes["connection"]:
            command.upgrade(config, "0012")
        store = store_of(sqlite.serialize())
    before = store.values
    assert tab(store).ask("/").status == 200
    after = store.values
    assert (tab(store).ask("/").status, after != before, store.values) == (200, True, after)


def test_a_newer_file_and_a_damaged_one_are_left_as_they_are(tab):
    app = tab()
    newer = "UPDATE alembic_version SET version_num = '9999'"
    app.run(app.app.host.database.run(lambda connection: connection.exec_driver_sql(newer)))
    for store, words in [(app.store, "a newer version"), (store_of(b"no database" * 999), "cannot be read")]:
        before = store.values
        assert (words in tab(store).ask("/tables", "bot=book").body, store.values) == (True, before)
