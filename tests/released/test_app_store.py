import json
from pathlib import Path

import pytest

from spadille import Record
from spadille.app.store import MemoryStore
from spadille.coach.puzzles.student import Student
from tests.app.test_app import App


@pytest.mark.parametrize(
    "file", sorted(Path(__file__).parent.glob("*/app.json")), ids=lambda file: file.parent.name
)
def test_a_released_store_of_the_app_opens_whole_and_play_goes_on(file):
    stored = json.loads(file.read_text("utf-8"))
    app = App(MemoryStore(stored["texts"]))
    for table_id, record in stored["records"].items():
        assert app.open(table_id).table.record == Record.from_json(record)
        assert app.table.status == "over" or app.move()[-1]["type"] == "table"
    assert [one["name"] for one in json.loads(app.ask("/sets").body)["own"]] == stored["sets"]
    assert (app.ask("/").status, app.ask("/puzzles/now").status) == (200, 200)
    assert len(Student.from_json(json.loads(app.store.texts["puzzles"])).repeats) == stored["puzzles"]
