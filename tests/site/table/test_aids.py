"""Hints, the tracker and questions at a table."""

import asyncio
import re

import pytest
from playwright.sync_api import expect

from spadille import Match
from spadille.server.slow_work import QueuedWork
from spadille.site.frame.http import Request
from spadille.site.table import coaching as coach_routes
from tests.support.guests import Pair

JSON = {"Accept": "application/json"}


@pytest.mark.parametrize("aid", ["hint", "tracker"])
def test_between_friends_an_aid_needs_its_own_table_setting_and_a_seat(guest, aid):
    setting, other = ("hints", "tracker") if aid == "hint" else ("tracker", "hints")
    for options, status in (({other: "true"}, 400), ({setting: "true"}, 200)):
        pair = Pair(guest(), guest(), **options)
        mover = pair.guests[pair.mover.table["seat"]]
        assert mover.http.get(f"{pair.path}/{aid}").status_code == status
        assert "Only the players" in guest().http.get(f"{pair.path}/{aid}", headers=JSON).json()["error"]


def test_identical_hints_share_one_answer_and_each_seat_has_its_own(cleanup):
    match, slow = Match.new("duel", seed=1).deal(), cleanup(QueuedWork())
    request = Request("GET", "/")

    async def ask(*views):
        return await asyncio.gather(*(slow.coach(request, coach_routes.hint_for, view) for view in views))

    first, again, other = asyncio.run(ask(match.view(), match.view(), match.apply("keep").view()))
    assert first is again
    assert first != other


def test_hints_the_tracker_and_questions_at_a_table_then_its_review_and_a_retry(player, faults_in):
    ada = player()
    page = ada.page
    ada.start_from_home(bot="book", hand_limit=1, tracker="true", practice="true")
    for phase, sign in (("keep", ".worths"), ("bid", ".spread")):
        ada.play_until(phase)
        page.click("#ask-hint")
        page.click("#hint-more", timeout=120_000)
        expect(page.locator(f"#hint {sign}").first).to_be_visible(timeout=120_000)
        assert faults_in(page) == []
        page.keyboard.press("Escape")
    page.click("#show-tracker")
    expect(page.locator(".tracker .mine")).to_have_count(13)
    expect(page.locator(".tracker .unknown")).to_have_count(26)
    assert faults_in(page) == []
    page.keyboard.press("Escape")
    for _ in range(2):
        ada.play_until("quiz")
        page.locator("#quiz input").first.check()
        page.click("#quiz >> text=Check")
        expect(page.locator(".marking")).to_have_text(re.compile("Right|Not quite"))
        assert faults_in(page) == []
        page.click("#quiz >> text=Play on")
    ada.play_until("sheet")

    page.click("text=Review the match")
    expect(page.locator("#grade")).to_be_visible(timeout=120_000)
    page.click("#helped summary")
    page.click("#helped button >> nth=0")
    expect(page.locator("#diagram .advice")).to_contain_text("isn’t in the grade")
    assert faults_in(page) == []
    page.fill("#move", "28")
    expect(page.locator("#far .back")).to_have_count(13)
    page.check("[name=open]")
    expect(page.locator("#far .back")).to_have_count(0)
    ada.send("#retry >> text=Try it again")
    assert (ada.await_turn(), len(ada.hand)) == ("bid", 13)
    ada.act("bid")
    expect(page.locator("#toast")).to_contain_text(" before. It", timeout=60_000)
    page.get_by_label("Back to the review").click()
    expect(page.locator("#grade")).to_be_visible()
    page.goto("/coach")
    expect(page.locator("main")).to_contain_text("over 2 questions")
    assert faults_in(page) == []
