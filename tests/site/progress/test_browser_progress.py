"""A warning, a review before the match ends, and the pages that a finished match fills."""

import re

import pytest
from playwright.sync_api import expect


@pytest.mark.slow
def test_a_blunder_is_asked_about_and_a_finished_hand_is_reviewed_with_the_table_paused(player, faults_in):
    ada = player()
    page = ada.page
    page.route(
        "**/blunders", lambda route: route.fulfill(json=route.fetch().json() | {"blunders": {"refuse": 0.2}})
    )
    table = ada.start("honeymoon", bot="book", warnings="true", clock=60)
    ada.await_turn()
    # The page lets a move through if the coach is still warming up.
    assert ada.context.request.get(f"{table}/blunders", timeout=120_000).ok
    for answer, refused in (("Think again", 0), ("Do it anyway", 1)):
        ada.tap("#refuse")
        expect(page.locator("#warning")).to_contain_text("takes over 10% off your chance")
        page.click(f"text={answer}")
        expect(page.locator("#near-marks .refuse")).to_have_count(refused)
    for button in ("[data-open=menu]", "#concede", "[data-send=concede]"):
        page.click(button)

    page.click("#summary >> text=Share this hand")
    expect(page.locator("#try-my-deal input")).to_have_value(re.compile("/deal/"))
    page.keyboard.press("Escape")
    page.click("text=Review this hand")
    page.wait_for_selector("#grade", timeout=120_000)
    page.click("text=Back to your match")
    assert page.url == table
    expect(page.locator("#notice h2")).to_have_text("Paused")

    page.keyboard.press("Escape")
    for button in ("[data-open=menu]", "#resign", "[data-send=resign]"):
        page.click(button)
    page.wait_for_selector("#sheet[open]")
    for route in ("/progress", "/daily", "/me"):
        page.goto(route)
        assert faults_in(page) == []
    expect(page.locator("#past-matches .its-review")).to_contain_text("Review")
    expect(page.locator("#so-far .grade")).to_contain_text("Finish a match")


def test_the_daily_page_catches_up_with_another_tab_and_then_with_the_bot(player):
    ada = player()
    ada.post("/daily", {})
    daily = ada.context.new_page()
    daily.goto("/daily")
    expect(daily.locator(".verdict h2")).to_have_text("Your match is waiting")
    ada.await_turn()
    for button in ("[data-open=menu]", "#resign", "[data-send=resign]"):
        ada.page.click(button)
    ada.page.wait_for_selector("#sheet[open]")
    daily.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(daily.locator(".verdict h2")).to_have_text("You resigned", timeout=120_000)
