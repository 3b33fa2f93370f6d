"""The app's Python, with no browser."""

import asyncio
import json
import os
from itertools import count

import pytest

from spadille import Record, get_bot
from spadille.app.export.contents import MARK, SERVICE_WORKER, app_templates
from spadille.app.export.folder import write_folder
from spadille.app.live import OpenTable
from spadille.app.matches import Matches
from spadille.app.routes import Routes
from spadille.app.store import MemoryStore, StoreError
from spadille.game.errors import SpadilleError
from tests.club import SeededDeals
from tests.helpers import run


class App:
    def __init__(self, store=None):
        self.store = store or MemoryStore()
        self.matches = Matches(self.store, SeededDeals(), (tick / 10 for tick in count(10**7)).__next__)
        self.routes = Routes(app_templates("static", []), self.store, self.matches)

    def ask(self, address, body=None):
        return asyncio.run(self.routes.respond(address, body))

    def begin(self, form):
        return self.open(self.ask("/tables", form).address.rpartition("/")[2])

    def open(self, table_id):
        self.id, self.page = table_id, OpenTable(self.matches, table_id)
        return self

    @property
    def table(self):
        return asyncio.run(self.matches.table(self.id))

    def step(self, request=None):
        return asyncio.run(self.page.step(request, 0))["messages"]

    def await_turn(self):
        while self.table.turn != 0 and self.table.status != "over":
            self.step()
        return self.table

    def move(self):
        table = self.await_turn()
        action = get_bot("book", 0)(table.match.view())
        return self.step({"type": "move", "position": table.position, "action": action})

    def play(self):
        while self.await_turn().status != "over":
            self.move()
        return self.table


@pytest.mark.parametrize("form", ["form=honeymoon", "duel.blind=6&duel.their_start=200&duel.deck=jokers"])
def test_a_match_is_stored_as_it_goes_and_its_record_is_whole(form):
    app = App().begin(f"{form}&bot=novice")
    match = app.play().match
    later = App(MemoryStore(app.store.texts))
    assert Record.from_json(json.loads(later.ask(f"/t/{app.id}/record.json").body)).match == match
    assert "Pup" in later.ask("/matches").body


def test_a_move_from_a_tab_that_is_behind_is_stale():
    app = App().begin("bot=book")
    position, other = app.await_turn().position, App(app.store).open(app.id)
    other.move()
    refusal = app.step({"type": "move", "position": position, "action": "keep"})[-1]
    assert (refusal["stale"], len(app.table.match.view(0).hand)) == (True, 1)


def test_a_move_that_cannot_be_stored_is_refused_and_can_be_made_again(monkeypatch):
    async def full(*_):
        raise StoreError("It is full.")

    app = App().begin("bot=book")
    position = app.await_turn().position
    with monkeypatch.context() as patch:
        patch.setattr(app.store, "write", full)
        assert (app.move()[-1]["reason"], app.table.position) == ("It is full.", position)
    assert app.move()[-1]["position"] == position + 1


def test_what_needs_a_server_says_so():
    app = App()
    assert "needs a server" in app.ask("/tables", "bot=expert").body
    assert "needs a server" in app.ask("/daily").body
    assert "no such match" in app.ask("/t/nothing").body


def test_with_no_npm_the_export_says_what_to_install_and_leaves_nothing(tmp_path):
    done = run("export", tmp_path / "new" / "app", env=os.environ | {"PATH": str(tmp_path)})
    assert (done.returncode, "Install Node.js" in done.stderr, (tmp_path / "new").exists()) == (
        1,
        True,
        False,
    )


def test_only_an_earlier_export_is_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert run("export", tmp_path).returncode == 2
    for version in ("app-0000000000", "app-1111111111"):
        write_folder(tmp_path, {f"{version}/a.js": b"", SERVICE_WORKER: MARK.encode()})
    assert {path.name for path in tmp_path.iterdir()} == {"notes.txt", "app-1111111111", SERVICE_WORKER}
    with pytest.raises(SpadilleError, match="cannot be written"):
        write_folder(tmp_path / "new", {"a": b"", "a/b": b""})
    assert not (tmp_path / "new").exists()
