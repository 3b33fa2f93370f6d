import asyncio
import json
from contextlib import ExitStack

import pytest
from sqlalchemy import func, select

from spadille.server.server import Server
from spadille.site.frame.http import Caller, GoneError, Request
from spadille.site.frame.storage import schema
from spadille.site.pairing import queries
from spadille.site.pairing.matching import changes_for
from spadille.site.pairing.pairer import Pairer
from spadille.table.alerts import alerts
from spadille.table.settings import DAY
from tests.support.club import on_sqlite
from tests.support.visitors import Site, Visitor, words

PUBLIC = "https://spades.example"


class Tab:
    """A page's socket."""

    def __init__(self, seeker, server=None):
        self.club, self.heard, self._inbox = seeker.club, [], asyncio.Queue()
        request = Request("SOCKET", "/opponent/live", caller=Caller("", seeker.token), origin=PUBLIC)
        self.club.run(self._open(server or self.club.server, request))

    async def _open(self, server, request):
        self._waiting = asyncio.Event()
        self._serving = asyncio.create_task(server.connect(request, self))
        await self._waiting.wait()

    async def accept(self): ...

    async def send(self, message):
        self.heard.append(message)

    async def receive(self):
        self._waiting.set()
        if (text := await self._inbox.get()) is None:
            raise GoneError
        return text

    async def close(self, code=1000):
        self._inbox.put_nowait(None)

    @property
    def seat(self):
        return next(one for one in reversed(self.heard) if one["type"] == "seat")

    def say(self, **message):
        self._waiting.clear()
        self._inbox.put_nowait(json.dumps(message))
        self.club.run(self._waiting.wait())

    def shut(self):
        self._inbox.put_nowait(None)
        self.club.run(asyncio.wait([self._serving]))


class Seeker(Visitor):
    def __init__(self, site, name=""):
        super().__init__(site, name)
        self._tabs = site.tabs

    def request(self, method, address, **options):
        return super().request(method, PUBLIC + address, **options)

    def look(self, server=None, **form):
        assert self.post("/opponent", **form).headers["location"] == "/opponent"
        self.tab = self.new_tab(server)
        return self

    def new_tab(self, server=None):
        self._tabs.callback((tab := Tab(self, server)).shut)
        return tab

    def yes(self):
        self.tab.say(type="yes", offer=self.tab.seat["offer"])

    @property
    def state(self):
        return self.tab.seat["state"]


@pytest.fixture
def site(club, cleanup):
    site = cleanup(Site(club))
    with ExitStack() as site.tabs:
        yield site


def pair(club, seconds=0, server=None):
    """Let so much time pass, with the pairing loop running."""
    for passed in [0, *[1] * seconds]:
        club.now += passed
        while club.run((server or club.server)[Pairer].step()):
            pass
    club.run(_told())


async def _told():
    """A page that was asked hears nothing more until its matches against bots are paused."""

    def is_pausing(step):
        return hasattr(step, "cr_code") and (
            step.cr_code.co_name == "_pause_bots" or is_pausing(step.cr_await)
        )

    await asyncio.sleep(0)
    while any(is_pausing(task.get_coro()) for task in asyncio.all_tasks()):
        await asyncio.sleep(0.001)


def seat_together(club, ada, bo, **form):
    for one in (ada, bo):
        one.look(**form)
    pair(club)
    if "days" not in form:
        for one in (ada, bo):
            one.yes()
        pair(club)
    for one in (ada, bo):
        one.table_id = one.tab.seat["offer"]
        one.ask("value", hand=1, value="0" * 64)
    club.run(club.heartbeat.beat(club.now))
    return (ada, bo) if ada.table.players[ada.table.turn] == ada.player.id else (bo, ada)


def execute(club, statement):
    return club.run(club.database.run(lambda connection: connection.execute(statement)))


def rows(club, table):
    return club.run(club.database.run(lambda line: line.scalar(select(func.count()).select_from(table))))


@pytest.mark.parametrize("form", ["duel", "honeymoon"])
def test_two_who_say_yes_get_a_rated_timed_table_under_their_public_names(club, site, form):
    ada, bo = Seeker(site, "Ada").look(form=form), Seeker(site, "Bo").look(form=form)
    pair(club)
    ada.yes()
    pair(club)
    assert (ada.state, bo.state, rows(club, schema.tables)) == ("ready", "asked", 0)
    bo.yes()
    pair(club)
    assert (ada.state, ada.tab.seat["offer"]) == ("seated", bo.tab.seat["offer"])
    table = club.run(club.referee.table(ada.tab.seat["offer"]))
    assert set(table.record.players) == {ada.player.public_name, bo.player.public_name}
    assert (table.settings.rated, table.settings.clock, table.untimed) == (True, 15, False)
    assert table.settings.rules.bidding == (form == "duel")
    assert "Nobody waiting · 2 playing" in words(Seeker(site).get("/"))
    # A stale form, in another tab, leads to that table and to no second one.
    ada.post("/opponent")
    assert ada.get("/opponent").headers["location"] == f"/t/{table.id}"
    ada.post("/opponent/stop")
    assert ada.get("/opponent").headers["location"] == f"/t/{table.id}"
    pair(club, 1)
    assert club.run(club.database.run(lambda line: line.scalar(select(schema.seats_by_day.c.seats)))) == 2


@on_sqlite
def test_the_count_is_of_those_with_a_page_open_and_a_second_tab_is_nobody_else(club, site):
    ada, passer = Seeker(site).look(), Seeker(site)
    passer.open(bot="book")
    first = ada.tab
    ada.look()
    pair(club, 15)
    assert (first.seat["state"], ada.state) == ("waiting", "waiting")
    assert "Nobody else waiting · nobody playing" in words(ada.get("/opponent"))
    first.shut()
    pair(club, 4)
    assert "1 waiting for a Duel" in words(passer.get("/"))
    assert "asking.js" in ada.get("/puzzles").text
    assert "asking.js" not in passer.get("/puzzles").text

    ada.tab.shut()
    pair(club, 3)
    assert "Nobody waiting" in words(passer.get("/"))
    passer.look()
    pair(club)
    assert passer.state == "waiting"
    ada.tab = ada.new_tab()  # the phone is back from another app
    pair(club)
    assert (ada.state, passer.state) == ("asked", "asked")


@on_sqlite
@pytest.mark.parametrize("how", ["silent", "stops", "closes", "changes"])
def test_one_who_does_not_come_costs_the_other_nothing_but_the_wait(club, site, how):
    ada, bo = Seeker(site).look(), Seeker(site).look()
    pair(club, 1)
    late, old_offer = Seeker(site).look(), ada.tab.seat["offer"]
    ada.yes()
    match how:
        case "stops":
            bo.post("/opponent/stop")
        case "closes":
            bo.tab.shut()
        case "changes":
            bo.post("/opponent", form="honeymoon")
    pair(club, 20 if how == "silent" else 4)
    assert (ada.state, ada.tab.seat["offer"]) == ("asked", late.tab.seat["offer"])
    ada.tab.say(type="yes", offer=old_offer)
    pair(club)
    assert ada.state == "asked"
    if how == "silent":
        assert bo.state == "missed"
        assert "you didn’t answer" in words(bo.get("/opponent"))


@on_sqlite
def test_the_question_pauses_a_timed_match_against_a_bot(club, site):
    ada = Seeker(site).open(bot="book").ask("resign")
    ada.open("honeymoon", bot="book").ask("concede", hand=1)  # no longer a newcomer
    ada.open(bot="book", clock=15).move().move().look()
    pair(club)
    assert ada.table.deadline
    Seeker(site).look()
    pair(club)
    ada.tab.shut()
    assert (ada.state, ada.table.clock.paused) == ("asked", True)


def test_two_servers_that_work_out_the_same_change_make_it_once_and_a_restart_loses_no_seat(club, site):
    other = Server(club.database, now=lambda: club.now)
    seekers = [Seeker(site).look(), Seeker(site).look(other), Seeker(site).look(other)]
    stale = changes_for(*club.run(club.database.run(queries.everybody, club.now)), club.now)
    pair(club)
    assert club.run(club.database.run(queries.make, stale)) == []
    pair(club, server=other)
    asked = [one for one in seekers if one.state == "asked"]
    assert len(asked) == 2

    asked[0].yes()
    for one in seekers:
        one.tab.shut()
    club.now += 60
    club.restart()
    pair(club)
    for one in seekers:
        one.tab = one.new_tab()
    pair(club)
    assert sorted(one.state for one in seekers) == ["asked", "asked", "waiting"]


@on_sqlite
def test_nobody_is_paired_with_one_who_is_hidden_taken_off_or_in_a_live_match(club, site):
    ada, bo = seat_together(club, Seeker(site), Seeker(site))
    ada.ask("resign")
    rivalry = "/rivals/" + "-".join(sorted(ada.table.players))
    ada.post(f"{rivalry}/hide")
    ada.look(), bo.look()
    pair(club, 1)
    assert (ada.state, bo.state) == ("waiting", "waiting")

    execute(club, schema.players.update().filter_by(id=ada.player.id).values(taken_off=True))
    Seeker(site).post(f"/t/{bo.open(clock=60).table_id}/accept")
    late = Seeker(site).look()
    pair(club)
    assert (ada.state, bo.state, late.state) == ("gone", "gone", "waiting")
    refused = ada.post("/opponent")
    assert (refused.status_code, "taken you out of pairing" in words(refused)) == (403, True)


@on_sqlite
def test_two_who_wait_for_different_matches_are_each_offered_the_others(club, site):
    ada = Seeker(site).look(form="honeymoon", days="yes")
    assert "Join" not in words(ada.get("/opponent"))
    assert "1 waiting to play across days" in words(Seeker(site).get("/"))
    bo = Seeker(site).look(form="duel")
    assert "Join a Duel now" in words(ada.get("/opponent"))
    assert "Join a Honeymoon across days" in words(bo.get("/opponent"))


def test_a_seat_across_days_needs_no_page_and_its_player_is_told_when_it_is_taken(club, site):
    ada, bo = Seeker(site), Seeker(site).look()
    ada.post("/opponent", days="yes")
    pair(club)
    assert "Join a Duel across days" in words(bo.get("/opponent"))
    assert "Notify me" in words(ada.get("/opponent")).partition("Look for a match now")[0]
    club.now += 6 * DAY
    bo.look(days="yes")
    pair(club)
    bo.table_id = bo.tab.seat["offer"]
    club.run(club.heartbeat.beat(club.now))
    club.wait(9)
    assert (bo.table.settings.days, bo.table.settings.rated) == (3, True)
    told = {alert.player: alert.title for alert in alerts(bo.table)}
    assert told[ada.player.id] == f"Your turn against {bo.player.public_name}"
    assert "Finding an opponent" in words(bo.look().get("/opponent"))  # it is no bar to a match now
    bo.post("/opponent/stop")
    assert bo.get("/opponent").headers["location"] == "/"


@on_sqlite
def test_a_match_with_no_move_is_called_off_and_one_who_keeps_doing_that_waits_longer(club, site):
    ada, bo = Seeker(site), Seeker(site)
    for _ in range(2):
        first, _ = seat_together(club, ada, bo)
        if first is ada:
            ada.move()
        club.wait(46)
        assert (bool(ada.table.called_off), rows(club, schema.ratings)) == (True, 0)
    assert "never moved" in json.dumps(ada.listen(f"/t/{ada.table_id}/live"))
    ada.look(), bo.look()
    pair(club, 2)
    assert "walked out" not in words(ada.get("/opponent"))
    assert "walked out of 2 matches in a day, so you wait longer" in words(bo.get("/opponent"))
    assert ada.state == "waiting"
    pair(club, 58)
    assert ada.state == "asked"


@on_sqlite
def test_leaving_a_match_that_has_begun_is_a_walkout_and_resigning_it_is_not(club, site):
    for leaves in (False, True):
        ada, bo = seat_together(club, Seeker(site), Seeker(site))
        ada.move(), bo.move()
        if leaves:
            ada.listen(f"/t/{ada.table_id}/live")
            club.wait(125, step=1)
            bo.ask("claim")
        else:
            ada.ask("resign")
        assert (ada.table.match.over, rows(club, schema.walkouts)) == (True, leaves)


@on_sqlite
def test_no_typed_name_passes_between_strangers(club, site):
    ada, bo = seat_together(club, Seeker(site, "Typed-A"), Seeker(site, "Typed-B"))
    ada.move(), bo.move(), ada.ask("resign")
    rivalry, tables = "/rivals/" + "-".join(sorted(ada.table.players)), [ada.table_id]

    def all_that_is_shown(reader):
        pages = ["/", "/me", "/rivals", rivalry, f"{rivalry}/challenge", "/pad", "/matches", "/players"]
        pages += [f"/t/{one}{end}" for one in tables for end in ("", "/rules", "/record.json", "/series")]
        shown = [reader.get(page).text for page in [*pages, "/me/data"]]
        shown += [json.dumps(reader.listen(f"/t/{one}/live")) for one in tables]
        review = reader.post(f"/t/{tables[0]}/review").headers["location"]
        shown += [reader.get(review).text, json.dumps(reader.review(review))]
        for one in tables:
            shown += [str(alert) for alert in alerts(club.run(club.referee.table(one)))]
        return " ".join(shown)

    def check():
        for reader, other in ((ada, bo), (bo, ada)):
            shown = all_that_is_shown(reader)
            assert other.player.public_name in shown
            assert (other.player.name in shown, "Renamed" in shown and reader is bo) == (False, False)

    for address, form in (
        (f"/t/{ada.table_id}/rematch", {}),
        (f"{rivalry}/challenge", {"form": "honeymoon"}),
    ):
        tables.append(ada.post(address, **form).headers["location"].removeprefix("/t/"))
        ada.post("/me/name", name="Renamed")
        check()
        bo.post(f"/t/{tables[-1]}/accept", name=bo.player.name)
        bo.table_id = tables[-1]
        assert bo.table.settings.rated or form
        check()
        bo.ask("resign")
        club.now += 1


def test_what_visitors_leave_behind_is_bounded_and_deleting_data_forgets_a_seat(club, site, monkeypatch):
    monkeypatch.setattr(queries, "MAX_SEATS", 2)
    leaver, *others = (Seeker(site) for _ in range(4))
    leaver.post("/opponent", days="yes")
    assert [one.post("/opponent").status_code for one in others] == [303, 303, 429]
    club.now += 131
    pair(club)
    assert rows(club, schema.seats) == 1
    leaver.post("/me/delete", player=leaver.player.id)
    assert rows(club, schema.seats) == 0
    others[0].post("/opponent", days="yes")
    pair(club)
    club.now += 40 * DAY
    pair(club)
    club.run(club.database.run(queries.forget_old, club.now))
    assert (rows(club, schema.seats), rows(club, schema.seats_by_day)) == (0, 0)


@on_sqlite
def test_a_site_that_only_its_own_computer_reaches_has_none_of_it(club, site):
    ada = Visitor(site)
    assert "Find an opponent" not in ada.get("http://localhost/").text
    assert ada.post("http://localhost/opponent").status_code == 404
    assert "Find an opponent" in Seeker(site).get("/").text


@on_sqlite
def test_bad_input_is_refused_and_keeps_the_seat(club, site):
    ada = Seeker(site).look()
    assert ada.post("/opponent", form="chess").status_code == 400
    ada.tab.say(type="yes", offer=7)
    ada.tab.say(type="yes", offer="\0")
    pair(club)
    assert ([one["type"] for one in ada.tab.heard], ada.state) == (["refused", "refused", "seat"], "waiting")
