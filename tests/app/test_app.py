"""The app's Python, with no browser."""

import json
import os

import pytest

from spadille import Record
from spadille.app.database import MemoryStore
from spadille.app.export.contents import MARK, SERVICE_WORKER
from spadille.app.export.folder import write_folder
from spadille.game.errors import SpadilleError
from spadille.site.frame.storage.database import StorageError
from tests.support.helpers import run


async def full(*_):
    raise StorageError("It is full.")


@pytest.mark.parametrize("form", ["form=honeymoon", "duel.blind=6&duel.their_start=200&duel.deck=jokers"])
def test_a_match_is_stored_as_it_goes_and_its_record_is_whole(tab, form):
    app = tab().begin(f"{form}&bot=novice")
    match = app.play().match
    later = tab(MemoryStore(app.store.values))
    assert Record.from_json(json.loads(later.ask(f"/t/{app.id}/record.json").body)).match == match
    assert "Pup" in later.ask("/matches").body


def test_a_move_from_a_tab_that_is_behind_is_stale(tab):
    app = tab().begin("bot=book")
    position, other = app.await_turn().position, tab(app.store).open(app.id)
    other.move()
    refusal = app.step({"type": "move", "position": position, "action": "keep"})[-1]
    assert (refusal["stale"], len(app.table.match.view(0).hand)) == (True, 1)


def test_a_tab_that_loses_the_race_to_store_a_move_stores_nothing(tab, monkeypatch):
    app = tab().begin("bot=book")
    position, other = app.await_turn().position, tab(MemoryStore(app.store.values)).open(app.id)
    other.move()

    async def overtaken(*values):
        app.store.values = dict(other.store.values)
        return await MemoryStore.write(app.store, *values)

    monkeypatch.setattr(app.store, "write", overtaken)
    assert app.step({"type": "move", "position": position, "action": "keep"})[-1]["stale"]
    assert app.store.values == other.store.values


def test_a_move_that_cannot_be_stored_is_refused_and_can_be_made_again(tab, monkeypatch):
    app = tab().begin("bot=book")
    position = app.await_turn().position
    with monkeypatch.context() as patch:
        patch.setattr(app.store, "write", full)
        assert (app.move()[-1]["reason"], app.table.position) == ("It is full.", position)
    assert app.move()[-1]["position"] == position + 1


def test_when_the_bots_move_cannot_be_stored_the_player_is_told_and_play_goes_on_later(tab, monkeypatch):
    app = tab().begin("bot=book")
    position = app.await_turn().position
    app.move()
    with monkeypatch.context() as patch:
        patch.setattr(app.store, "write", full)
        assert [message["reason"] for _ in range(4) for message in app.step()] == ["It is full."]
    assert app.await_turn().position == position + 2


def test_the_clock_runs_only_while_the_table_is_in_view(tab):
    first = tab().begin("bot=random&duel.hand_limit=1")
    first.play()  # a newcomer's first hand has no clock
    app = tab(first.store).begin("bot=book&duel.clock=15")
    app.move()  # nor has the first move
    position = app.await_turn().position
    app.hide(True)
    app.wait(60)
    app.hide(False)
    app.wait(10)
    assert app.table.position == position
    app.wait(30)
    assert app.table.position > position


def test_play_at_one_table_does_not_run_the_clock_of_another(tab):
    app = tab().begin("bot=random&duel.hand_limit=1")
    app.play()  # a newcomer's first hand has no clock
    app.begin("bot=book&duel.clock=15").move()
    timed = app.await_turn()
    app.hide(True)
    app.hidden = False
    app.begin("bot=book&duel.clock=0").wait(60)
    app.open(timed.id).wait(5)
    assert app.table.position == timed.position


def test_a_table_that_is_not_open_waits_for_its_player(tab):
    app = tab().begin("bot=book")
    app.move()
    left, later = app.table, tab(MemoryStore(app.store.values))
    later.begin("bot=random").wait(60)
    assert (left.turn, later.table_at(app.id).event_count) == (1, left.event_count)
    assert "Your turn against <bdi>Owl" in tab(app.store).ask("/").body


def test_a_rematch_begins_at_once(tab):
    app = tab().begin("bot=book")
    app.await_turn()
    app.step({"type": "resign"})
    table_id = app.ask(f"/t/{app.id}/rematch", "").address.removeprefix("/t/")
    assert (app.table_at(table_id).status, app.table_at(table_id).bot) == ("playing", "book")


def test_finished_matches_are_deleted_with_their_answers_and_give_back_their_room(tab):
    kept = tab().begin("bot=book")
    app = tab(kept.store).begin("bot=random&duel.practice=true&duel.hand_limit=1")
    app.play()
    pages = len(app.store.values)
    assert "You were right" in app.ask("/learn").body
    assert app.counts() == (1, 1)
    app.ask("/matches/delete", "")
    assert kept.counts() == (0, 1)
    assert ("You were right" in kept.ask("/learn").body, len(app.store.values) < pages) == (False, True)
    assert "no such match" in app.step()[-1]["reason"]


def test_what_needs_a_server_says_so(tab):
    app = tab()
    assert "needs a server" in app.ask("/tables", "bot=book&friend=yes").body
    assert "needs a server" in app.ask("/rivals").body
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


def test_a_player_may_leave_any_number_of_matches_unfinished(tab, monkeypatch):
    monkeypatch.setattr("spadille.site.table.lobby.MAX_UNFINISHED", 1)
    app = tab()
    assert [app.ask("/tables", "bot=book").status for _ in range(2)] == [200, 200]
