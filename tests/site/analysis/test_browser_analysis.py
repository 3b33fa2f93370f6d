"""The analysis board, and setting up a position for it."""

import json
import re

from playwright.sync_api import expect

from spadille import Record
from tests.support.helpers import random_match


def tap(page, cards):
    for card in cards.split():
        page.click(f'[data-tile="{card}"]')


def test_a_position_is_tapped_in_stepped_through_and_shared(player, faults_in):
    page = player().page
    page.goto("/analysis")
    tap(page, "AS QS 9S 4S KH 3H AD TD 7D 2D JC 6C 3C 2C")
    expect(page.locator("#state.bad")).to_contain_text("14, not 13")
    tap(page, "2C")
    expect(page.locator("#state")).to_have_text("You bid.")
    assert faults_in(page) == []
    page.click("text='Analyze'")
    expect(page.locator("#bid .worth")).to_have_count(14, timeout=120_000)
    page.click("#step-on")
    page.click("[data-step='5']")
    expect(page.locator("#hand .worth")).to_have_count(9)
    assert faults_in(page) == []

    page.click("#hand [data-card=KH]", position={"x": 14, "y": 22})
    tap(page, "2C")
    page.wait_for_url("**,5,KH,2C")
    page.click("#hand [data-card='3H']", position={"x": 14, "y": 22})
    expect(page.locator("[data-tile=AH]")).to_be_disabled()
    page.go_back()
    expect(page.locator("#hand .worth")).to_have_count(8)

    friend = player().page
    friend.goto(page.url)
    expect(friend.locator("#comment")).to_contain_text("Best: ")
    expect(page.locator("#comment")).to_have_text(friend.text_content("#comment"))


def test_an_impossible_address_can_be_mended_by_changing_the_rules(player):
    ada = player()
    page = ada.page
    assert page.goto("/analysis?hand=B...&offer=2D").status == 400
    expect(page.locator("#state.bad")).to_contain_text("deck")
    page.eval_on_selector_all("details", "all => all.forEach(group => group.open = true)")
    ada.choose("duel.deck", "joker-deuce-deuce")
    page.click("text='Analyze'")
    expect(page.locator("#comment")).to_contain_text("Best: Keep")
    assert "deck=joker-deuce-deuce" in page.url


def test_a_reviews_move_opens_on_the_board(player, guest):
    record = Record(random_match("honeymoon", 1).rewound(1, 3), ("A", "B"))
    page = player().page
    page.goto(guest().http.post("/review", content=json.dumps(record.to_json())).json()["address"])
    page.click("#stepping summary")
    page.click("#analyze")
    expect(page).to_have_url(re.compile("/analysis.*offer=.*rules=honeymoon"))
    expect(page.locator("[data-choice] .worth")).to_have_count(2)
