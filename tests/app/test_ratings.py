"""Ratings in the app, and in a player's file."""

import pytest

from spadille.app.released import PLAYER
from spadille.site.ratings.queries import history_of
from spadille.table.settings import ABANDONED_DAYS, DAY
from tests.app.test_restore import download, restore
from tests.support.visitors import Site, Visitor

RATED = "form=duel&bot=novice&rated=true&duel.clock=0"


def history(app):
    return app.run(app.app.host.database.run(history_of, PLAYER, "duel"))


def begin(app):
    app.begin(RATED).move()
    app.await_turn()
    return app


def test_a_match_left_open_is_lost_without_opening_it_again(tab):
    later = tab(begin(tab()).store)
    later.now += ABANDONED_DAYS * DAY + 60
    assert "Provisional, after 1 match" in later.ask("/me").body
    assert [step.result.won for step in history(later)] == [False]
    assert "The bots" in later.ask("/players").body


def test_a_servers_rating_is_restored_once_and_joins_the_apps_own(tab, quick_club, cleanup):
    ada = Visitor(cleanup(Site(quick_club)))
    for _ in range(2):
        ada.start("/tables", rated="true", bot="book").move().move().ask("resign")
    ada.start("/tables", rated="true", bot="book").move().move()
    on_server = quick_club.run(quick_club.database.run(history_of, ada.player.id, "duel"))
    file, app = ada.get("/me/data").json(), begin(tab())
    app.step({"type": "resign"})

    done = restore(app, file)
    assert (done["ratings"], done["matches_added"], done["matches_elsewhere"]) == (1, 2, 1)
    assert "ratings" not in restore(app, file)
    assert history(app)[:2] == on_server
    assert [step.result.opponent for step in history(app)] == ["book", "book", "novice"]
    assert download(app)["ratings"]["duel"][:2] == file["ratings"]["duel"]


@pytest.mark.parametrize("against", [{"points": 1e300, "deviation": 0}, {"points": 0, "deviation": "low"}])
def test_a_bad_rating_in_a_file_is_refused_with_its_place(tab, against):
    app, result = tab(), {"match": "a", "at": 1, "won": True, "opponent": "book", "against": against}
    error = restore(app, download(app) | {"ratings": {"duel": [result]}})["error"]
    assert all(place in error for place in ("ratings", "duel", "result 1", "against"))
