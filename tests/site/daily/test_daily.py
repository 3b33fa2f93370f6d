import asyncio
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spadille import Match, get_bot
from spadille.server import server
from spadille.server.bot_pool import BotPool
from spadille.site.daily import queries as shared_deals
from spadille.site.daily.shared_deals import DealsOfDate
from spadille.site.frame.storage.schema import targets
from spadille.table.settings import DAY
from spadille.table.shared_deal import daily_deal, streak
from tests.support.club import PARTS, Club
from tests.support.visitors import Site, Visitor, todays_deal, words


@pytest.fixture(autouse=True)
def _quick_bot(monkeypatch):
    """Its every move is random, so only its seed can make it repeat itself."""
    monkeypatch.setattr("spadille.table.shared_deal.DAILY_BOT", "random")


@pytest.fixture
def site(club, cleanup):
    return cleanup(Site(club))


@pytest.fixture
def quick_site(quick_club, cleanup):
    return cleanup(Site(quick_club))


def test_playing_as_the_bot_does_scores_nothing_on_any_server(site, database, cleanup):
    first = Visitor(site, "<b>Ada</b>").start()
    other = cleanup(Site(cleanup(Club(database))))
    deal = todays_deal(site.club)
    second = Visitor(other).start().play("random", deal.seed)
    page = second.get("/daily")
    target = site.club.shared_deals.target(deal, second.table.given.target, 0)
    assert second.table.match == site.club.run(target).match
    assert "Level with Fox" in words(page)
    assert "Spadille, January 12, 1970\n🟨🟨 Level with Fox" in page.text

    mine, theirs = first.play().table.match, second.table.match
    assert [(one.stock, one.first) for one in mine.hands] == [(one.stock, one.first) for one in theirs.hands]
    score = mine.scores[0] - mine.scores[1] - theirs.scores[0] + theirs.scores[1]
    assert score > 0
    listed = f"2 players 1 {first.player.public_name} You +{score} 2 {second.player.public_name} 0"
    assert listed in words(first.get("/daily"))
    assert site.club.record_of(first.player.id) == {}


def test_only_the_first_try_counts(site):
    club, one = site.club, Visitor(site)

    async def four_taps():
        return await asyncio.gather(*(club.shared_deals.start_daily(one.player) for _ in range(4)))

    [table_id] = set(club.run(four_taps()))
    assert [listing.id for listing in club.run(club.matches.unfinished(one.player.id))] == [table_id]
    assert one.start().table_id == table_id
    assert "Continue" in words(one.get("/daily"))
    assert one.ask("resign").start().table_id == table_id
    page = words(one.get("/daily"))
    assert ("You resigned" in page, "Results" in page, "in a row" in page) == (True, False, False)

    rematch = one.start(f"/t/{table_id}/rematch").table
    assert (rematch.given, rematch.settings.rules.hand_limit) == (None, 50)


def test_a_match_belongs_to_the_day_on_which_it_began(site):
    club = site.club
    club.now = 12 * DAY - 1
    late, too_late, yesterdays = Visitor(site).start(), Visitor(site).start(), todays_deal(club)
    club.now += 1
    assert todays_deal(club) is None
    assert late.post(f"/deal/{yesterdays.id}").status_code == 403
    assert "Finish yesterday’s deal" in words(late.get("/daily"))
    assert "1 day in a row" in words(late.play().get("/daily"))
    assert Visitor(site).get("/daily/1970-01-14").status_code == 404
    assert not set(late.start().table.given.stocks) & set(yesterdays.stocks)
    assert "2 days in a row" in words(late.play().get("/"))

    club.now += DAY
    assert Visitor(site).post(f"/deal/{yesterdays.id}").status_code == 404
    page = words(too_late.play().get("/daily/1970-01-12"))
    assert ("doesn’t count" in page, "Results 1 player" in page) == (True, True)
    streaks = [club.run(club.shared_deals.today(one.player.id)).streak for one in (late, too_late)]
    assert streaks == [2, 0]


def test_the_day_is_the_players_own(quick_site):
    club, one = quick_site.club, Visitor(quick_site, hours_ahead=-8)
    for day, hour in ((15, 9), (16, 19)):  # a Friday morning and a Saturday evening in Los Angeles
        club.now = day * DAY + (hour + 8) * 3_600
        assert one.start().play().table.given.day == day
    page = words(one.get("/daily"))
    assert ("January 17, 1970" in page, "2 days in a row" in page) == (True, True)
    assert "The next deal is in 5 hours" in page


@pytest.mark.parametrize(
    ("offset", "day"), [("", 12), ("x", 12), ("9" * 5_000, 12), ("9999", 13), ("-9999", 12), ("-720", 12)]
)
def test_no_cookie_reaches_a_date_that_no_time_zone_has(quick_site, offset, day):
    quick_site.club.now, one = 12.5 * DAY, Visitor(quick_site)
    one.offset = offset
    assert one.start().table.given.day == day


def test_a_days_cards_are_secret_in_every_time_zone_until_it_closes(quick_site):
    club, west = quick_site.club, Visitor(quick_site, hours_ahead=-12)
    club.now = 13 * DAY - 14 * 3_600
    east = Visitor(quick_site, hours_ahead=14).start().play()
    record = f"/t/{east.table_id}/record.json"
    assert (east.table.given.day, west.start().play().table.given.day) == (13, 11)
    assert west.get(record).status_code == 403
    page = words(west.get("/daily/1970-01-14"))
    assert ("You can play it in 26 hours" in page, "Play today’s deal" in page) == (True, False)

    club.now = 14 * DAY + 12 * 3_600 - 1
    assert west.start().table.given.stocks == east.table.given.stocks
    club.now = 15 * DAY - 1
    assert west.get(record).status_code == 403
    assert "Finish yesterday’s deal" in words(west.get("/daily"))
    club.now += 1
    assert west.get(record).status_code == 200
    assert "Finish yesterday’s deal" not in words(west.get("/daily"))


def test_the_calendar_has_each_days_score_and_leads_to_the_months_that_were_played(quick_site):
    club, one, scores = quick_site.club, Visitor(quick_site), []
    for day in (30, 59):  # Saturday, January 31 and Sunday, March 1
        club.now = day * DAY
        scores.append(re.search(r'class="score"><b.*?>(.*?)<', one.start().play().get("/daily").text)[1])
    march, january = one.get("/daily"), one.get("/daily/1970-01-31")
    assert f"S M T W T F S 1 {scores[1]} 2 3 " in words(march)
    assert f" 29 30 31 {scores[0]} " in words(january)
    months = [re.findall(r"/daily/([\d-]+)#days", page.text) for page in (march, january)]
    assert months == [["1970-01-31"], ["1970-03-01"]]


def test_a_servers_cards_do_not_follow_from_the_date(quick_site):
    dealt = Visitor(quick_site).start().table.given
    dated = [
        stock for day in (dealt.day, dealt.day + 1) for stock in daily_deal(day, DealsOfDate(day)).stocks
    ]
    assert len({*dated, *dealt.stocks}) == 6


def test_a_host_with_no_people_has_the_deal_and_its_streak_and_no_list(monkeypatch, request):
    abilities = server.Abilities
    monkeypatch.setattr(server, "Abilities", lambda **has: abilities(**has | {"people": False}))
    for part in ("rivalries", "notifier"):
        monkeypatch.delitem(PARTS, part)
    one = Visitor(request.getfixturevalue("quick_site")).start().play()
    given, page = one.table.given, words(one.get("/daily"))
    assert tuple(given.stocks) == daily_deal(given.day, DealsOfDate(given.day)).stocks
    assert ("1 day in a row" in page, "from your seat" in page, "Results" in page) == (True, True, False)
    assert one.get("/deals").status_code == 404


def test_resigning_ends_the_streak_at_once(quick_site):
    one = Visitor(quick_site).start().play()
    quick_site.club.now += DAY
    assert "1 day in a row" in words(one.start().get("/daily"))
    one.ask("resign")
    assert "in a row" not in words(one.get("/daily")) + words(one.get("/"))


def test_a_try_that_is_resigned_in_its_first_hand_can_be_reviewed(quick_site):
    one = Visitor(quick_site).start().move().ask("resign")
    assert "Review your play" in words(one.get("/daily"))
    assert one.post(f"/t/{one.table_id}/review").status_code == 303


def test_after_an_upgrade_each_try_is_compared_with_the_bot_that_it_met(site, monkeypatch):
    early, seed = Visitor(site, "Ada").start(), todays_deal(site.club).seed
    assert "Level with Fox" in words(early.play("random", seed).get("/daily"))

    monkeypatch.setattr(
        "spadille.server.bot_pool._seeded_choice", lambda _, view, s: get_bot("book", s)(view)
    )
    site.club.shared_deals.bot_version = "newer"
    site.club.now += 1
    late = Visitor(site, "Bo").start().play("book", seed)
    assert late.table.given.stocks == early.table.given.stocks
    assert late.table.match.scores != early.table.match.scores
    assert "Level with Fox" in words(late.get("/daily"))
    assert "Level with Fox" in words(early.get("/daily"))
    listed = f"2 players 1 {early.player.public_name} 0 1 {late.player.public_name} 0"
    assert listed in words(Visitor(site).get("/daily"))


def test_a_result_that_a_stopped_server_left_unmade_is_made_when_it_is_needed(quick_site):
    one = Visitor(quick_site).start()
    quick_site.club.shared_deals.close()
    quick_site.club.run(quick_site.club.database.run(lambda connection: connection.execute(targets.delete())))
    assert "Results 1 player" in words(one.play().get("/daily"))


def test_the_list_is_bounded_and_always_has_the_readers_line(quick_site, monkeypatch):
    monkeypatch.setattr(shared_deals, "MAX_LISTED", 1)
    first, second = Visitor(quick_site), Visitor(quick_site)
    for one in (first, second):
        one.start().play()
        quick_site.club.now += 1
    last = Visitor(quick_site, "C").start().play("random", todays_deal(quick_site.club).seed)
    listed = rf"3 players 1 {first.player.public_name} \+\d+ 3 {last.player.public_name} You 0 "
    assert re.search(listed, words(last.get("/daily")))


def test_a_seeded_expert_does_not_hurry_when_the_server_is_busy(monkeypatch):
    asked, view, pool = [], Match.new(seed=5).deal().view(), BotPool(1)

    def choose(view, seed, effort=1.0):
        asked.append((seed, effort))
        return "keep"

    async def crowd():
        await asyncio.gather(*(pool.choice("expert", view, seed) for seed in [None, 7, None, 8, None] * 3))

    monkeypatch.setattr("spadille.bots.expert.choose", choose)
    asyncio.run(crowd())
    pool.close()
    assert [one for one in asked if one[0] in (7, 8)] == [(7, 1.0), (8, 1.0)]
    assert min(effort for _, effort in asked) < 1


@given(st.sets(st.integers(0, 10)))
def test_a_streak_is_the_run_that_ends_today_or_yesterday(days):
    marks = "".join("x" if day in days else " " for day in range(11)).removesuffix(" ")
    assert streak(days, 10) == len(marks) - len(marks.rstrip("x"))
