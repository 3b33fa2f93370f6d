"""The host's page, and a background job that hangs."""

import os
import re
import time
from pathlib import Path

import pytest

from spadille.server import slow_work
from spadille.server.host_page import Office
from spadille.server.slow_work import StuckError
from spadille.site.frame import jobs
from spadille.site.frame.storage.database import StorageError
from spadille.site.frame.storage.schema import seats_by_day
from spadille.site.review.queries import QUEUE
from spadille.table.settings import DAY
from tests.support.guests import Server
from tests.support.histories import invite, play_the_daily_deal
from tests.support.visitors import Site, Visitor, todays_deal, words

AS_HOST = {"Cookie": "spadille_host=key"}


def hosted(club, cleanup):
    club.server[Office].key = "key"
    return cleanup(Site(club))


def page(site, **query):
    return words(Visitor(site).request("GET", "/host", params=query, headers=AS_HOST))


@pytest.mark.slow
def test_only_the_key_opens_it_and_the_key_outlasts_a_restart(own_server, guest, cleanup):
    key, host = Path(os.environ["SPADILLE_HOME"], "host.key").read_text(), guest(own_server)
    assert host.http.get("/host").status_code == 403
    assert host.http.post("/host/players", data={"player": "x", "off": 1}).status_code == 403
    assert [host.http.post("/host", data={"key": wrong}).status_code for wrong in ("", "é", key[1:])] == [
        403
    ] * 3
    given = host.http.post("/host", data={"key": f" {key}\n"}, headers={"X-Forwarded-Proto": "https"})
    assert {"HttpOnly", "Secure"} <= set(given.headers["set-cookie"].split("; "))
    told = [own_server.process.stdout.readline() for _ in range(2)][-1]
    assert ("host.key" in told, key in told) == (True, False)
    own_server.close()
    again, cookie = guest(cleanup(Server(own_server.database))), {"Cookie": f"spadille_host={key}"}
    assert [again.http.get(path, headers=cookie).status_code for path in ("/host", "/wifi")] == [200, 403]


def test_it_counts_thirty_days_and_shows_each_job(club, cleanup):
    site = hosted(club, cleanup)
    ada, bo, cy = (Visitor(site) for _ in range(3))
    for days, people in ((30, (ada, cy)), (20, (bo, cy)), (9, (ada, bo)), (1, (ada, bo))):
        club.now += days * DAY
        invite(*people)
    cy.post("/tables", form="duel", friend=1)
    taken = seats_by_day.insert().values(day=club.now // DAY - 8, seats=1_200)
    club.run(club.database.run(lambda connection: connection.execute(taken)))
    club.run(club.database.run(jobs.record_error, QUEUE, club.now, "Oops <b>"))
    shown = page(site)
    assert "Today 2 1 0 7 days 2 2 0 30 days 3 3 1,200" in shown
    assert re.search(r"Reviews 0 waiting Last error, : Oops &lt;b&gt;", shown)
    assert all(queue.name.capitalize() in shown for queue in club.server.queues)
    assert re.search(r"The database holds [\d.]+ [kM]B", shown)


def test_a_player_is_found_taken_off_the_daily_list_and_put_back(quick_club, cleanup):
    club, site = quick_club, hosted(quick_club, cleanup)
    ada = Visitor(site, "Ada")
    table_id, name = play_the_daily_deal(ada), ada.player.public_name
    for wanted in (name.upper(), "ada", f"https://spades.example/t/{table_id}"):
        assert f"{name} Ada · 1 match · Take off" in page(site, find=wanted)
    assert "Nobody" in page(site, find="Bo")

    for form, listed in (({"off": 1}, 0), ({"off": 1}, 0), ({}, 1)):
        ada.request("POST", "/host/players", data={"player": ada.player.id, **form}, headers=AS_HOST)
        assert club.run(club.shared_deals.results(todays_deal(club), None)).total == listed
        assert ("Put back" in page(site)) == (not listed)


def test_a_job_that_hangs_is_stopped_and_the_server_is_unhealthy_until_one_ends(quick_club, monkeypatch):
    club, background = quick_club, quick_club.server.host.background
    club.wait(1)
    with monkeypatch.context() as patch:
        patch.setattr(slow_work, "LONGEST_JOB", 0.05)
        with pytest.raises(StuckError):
            club.run(background.run(time.sleep, 3_600))
    with pytest.raises(StorageError, match="hung"):
        club.run(club.health.check())
    assert club.run(background.run(abs, -1)) == 1
    club.run(club.health.check())
    club.run(background.rest())
