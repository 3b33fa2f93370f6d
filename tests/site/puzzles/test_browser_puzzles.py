"""The puzzle page, done by tapping."""

import re
import sqlite3
from contextlib import closing
from json import loads

from playwright.sync_api import expect

from spadille.coach.puzzles.student import Student
from tests.coach.puzzling import right_moves, wrong_moves


def attempt_on(server):
    """That of the player who began last."""
    with closing(sqlite3.connect(server.database)) as database:
        [state] = database.execute("SELECT state FROM students ORDER BY rowid DESC").fetchone()
    return Student.from_json(loads(state)).attempt


def choose(one, name, value):
    one.page.click("[aria-label='Choose puzzles']")
    # The page's first request may still be under way.
    with one.page.expect_response(lambda answer: "type=choose" in (answer.request.post_data or "")):
        one.page.check(f"[name={name}][value='{value}']")
    one.page.click("text=Done")


def play(one, card):
    """The page has shown the reply once it has written to its log."""
    one.page.evaluate("log.replaceChildren()")
    one.tap(f"[data-card='{card}']")
    one.page.wait_for_selector("#log p", state="attached")


def test_a_visitor_slips_then_solves_each_kind_and_axe_finds_nothing(player, server, faults_in):
    ada = player()
    page, title = ada.page, ada.page.locator("#verdict-title")
    page.goto("/puzzles")
    choose(ada, "rule_set", "the works")
    choose(ada, "topic", "sure")
    assert faults_in(page) == []
    play(ada, wrong_moves(attempt_on(server))[0])
    while not (attempt := attempt_on(server)).over:
        play(ada, attempt.view.legal[0])
    expect(title).to_have_text("Not a sure win")
    expect(page.locator("#rating .bad")).to_contain_text("−")
    assert faults_in(page) == []

    page.click("#again")
    expect(page.locator("#verdict")).to_be_hidden()
    while not (attempt := attempt_on(server)).over:
        play(ada, right_moves(attempt)[0])
        if not attempt.moves:
            page.reload()
            page.wait_for_selector("#log p", state="attached")
    expect(title).to_have_text("Solved")

    choose(ada, "topic", "draw")
    page.click(f"#{wrong_moves(attempt_on(server))[0]}")
    expect(title).to_have_text("Not the best")
    rating = page.text_content("#rating b")
    page.click("#again")
    expect(page.locator("#verdict")).to_be_hidden()
    page.click(f"#{right_moves(attempt_on(server))[0]}")
    expect(title).to_have_text("Solved")
    assert page.text_content("#rating b") == rating

    choose(ada, "topic", "bid")
    expect(page.locator("#bid label").nth(1)).to_have_text("4")
    page.check(f"#bid [value='{attempt_on(server).puzzle.answers[-1]}']", force=True)
    page.click("#bid button")
    expect(title).to_have_text("Solved")
    expect(page.locator("#verdict > small")).to_contain_text(re.compile("solved by (Pup|Owl|Bear|Fox)"))
    assert page.request.get(page.get_attribute("#analyze", "href")).ok
    assert faults_in(page) == []

    choose(ada, "topic", "mistakes")
    expect(page.locator("#no-puzzle")).to_contain_text("The next comes back tomorrow.")


def test_an_old_tab_cannot_answer_and_a_lost_connection_loses_nothing(player, server):
    ada = player()
    page, other = ada.page, ada.context.new_page()
    page.goto("/puzzles")
    choose(ada, "topic", "draw")
    other.goto("/puzzles")
    expect(other.locator("#keep")).to_be_visible()
    answer = attempt_on(server).puzzle.answers[0]

    page.route("**/puzzles/now", lambda route: route.abort(), times=1)
    page.click(f"#{answer}")
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    page.click(f"#{answer}")
    expect(page.locator("#verdict-title")).to_have_text("Solved")

    other.click("#keep" if answer == "refuse" else "#refuse")
    expect(other.locator("#verdict-title")).to_have_text("Solved")
    expect(other.locator("#toast")).to_contain_text("This page was behind")
