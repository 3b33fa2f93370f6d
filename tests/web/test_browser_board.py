"""The board, on a page that is not a table."""

from playwright.sync_api import expect

from spadille import Rules
from spadille.web.site import _templates

PAGE = """{% extends "base.html" %}{% import "parts/board.html" as board %}
{% block head %}{{ board.styles() }}{{ ui.deck(rules) }}{% endblock %}
{% block body %}<main>{{ board.board(rules) }}</main>{% endblock %}"""

MOUNT = """async position => {
    const load = name => import(document.querySelector("[src$='/site.js']").src.replace("site", name));
    const [{ mountBoard }, { Deck }] = await Promise.all([load("board/board"), load("deck")]);
    window.heard = [];
    mountBoard(document.querySelector("#board"), {
        deck: Deck.ofPage(),
        onMove: action => heard.push(["move", action]),
        onIllegalCard: card => heard.push(["illegal", card]),
    }).show(position);
}"""

POSITION = {
    "rules": {"scoring": "points", "bag_limit": 10, "bag_penalty": 100, "break_spades": True},
    "seat": 1,
    "names": ["Ada", "Bo"],
    "phase": "play",
    "turn": 1,
    "scores": [61, -40],
    "bags": [1, 0],
    "draws": [["keep"] * 13, ["refuse"] * 13],
    "bids": [6, 5],
    "tricks": [0, 0],
    "broken": False,
    "history": [{"leader": 0, "lead": "QH", "reply": None, "winner": None}],
    "mine": {"hand": ["3H", "2D", "AS", "KH"], "offer": None, "legal": ["3H", "KH"]},
}


def test_any_page_can_mount_the_board_and_it_sorts_by_that_pages_deck(player):
    ada = player()
    page = ada.page
    rules = Rules.of(deck="joker-deuce-deuce")
    html = _templates.from_string(PAGE).render(rules=rules)
    page.route("**/puzzle", lambda route: route.fulfill(content_type="text/html", body=html))
    page.goto("/puzzle")
    page.evaluate(MOUNT, POSITION)

    assert ada.hand == ["2D", "AS", "KH", "3H"]
    expect(page.locator("#far-card").get_by_role("img", name="queen of hearts")).to_be_in_viewport()
    expect(page.locator("#near .score dd")).to_have_text("−40")
    ada.tap("[data-card=AS]")
    ada.tap("[data-card=KH]")
    assert page.evaluate("heard") == [["illegal", "AS"], ["move", "KH"]]
