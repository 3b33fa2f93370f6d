"""The board, on a page that is not a table."""

from playwright.sync_api import expect

from spadille import Rules
from spadille.server.server import TEMPLATES
from spadille.site.frame.host import Abilities

PAGE = """{% extends "frame/base.html" %}{% import "frame/board.html" as board %}
{% block head %}{{ board.styles() }}{{ ui.deck(rules) }}{% endblock %}
{% block body %}<main>{{ board.board(rules) }}</main>{% endblock %}"""

MOUNT = """async position => {
    const load = name => import(new URL(`${name}.js`, document.querySelector("[src$='/site.js']").src));
    const [{ mountBoard }, { Deck }] = await Promise.all([load("board/board"), load("deck")]);
    window.heard = [];
    const board = mountBoard(document.querySelector("#board"), {
        deck: Deck.ofPage(),
        onMove: action => heard.push(["move", action]),
        onIllegalCard: card => heard.push(["illegal", card]),
    });
    board.show(position);
    addEventListener("keydown", board.handleKey);
}"""

UNCOVERED_CORNERS = """() => [...document.querySelectorAll("#hand button")].map(button => {
    const index = button.querySelector(".small text"), mark = button.querySelector(".small use");
    const shows = part => {
        const { right, top, bottom } = part.getBoundingClientRect();
        return button.contains(document.elementFromPoint(right - 1, (top + bottom) / 2));
    };
    return shows(index) && shows(mark) && index.textContent;
})"""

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
    "blind": None,
    "tricks": [0, 0],
    "broken": False,
    "history": [{"leader": 0, "lead": "QH", "reply": None, "winner": None}],
    "mine": {"hand": ["3H", "2D", "AS", "KH"], "offer": None, "legal": ["3H", "KH"]},
}


def mount(page, position, **rules):
    rules = Rules.of(deck="joker-deuce-deuce", **rules)
    html = TEMPLATES.environment.from_string(PAGE).render(
        rules=rules, slot=lambda *_: "", answers_form=False, has=Abilities(people=False)
    )
    page.route("**/puzzle", lambda route: route.fulfill(content_type="text/html", body=html))
    page.goto("/puzzle")
    page.evaluate(MOUNT, POSITION | position)


def test_any_page_can_mount_the_board_and_it_sorts_by_that_pages_deck(player):
    ada = player()
    page = ada.page
    mount(page, {})

    assert ada.hand == ["2D", "AS", "KH", "3H"]
    expect(page.locator("#far-card").get_by_role("img", name="queen of hearts")).to_be_in_viewport()
    expect(page.locator("#near .score dd")).to_have_text("−40")
    ada.tap("[data-card=AS]")
    ada.tap("[data-card=KH]")
    assert page.evaluate("heard") == [["illegal", "AS"], ["move", "KH"]]


def test_13_spades_fit_the_smallest_phone_and_the_keyboard_plays_a_joker(player):
    ada = player()
    page, spades = ada.page, ["BJ", "LJ", "2D", "2S", *(f"{rank}S" for rank in "AKQJT9876")]
    page.set_viewport_size({"width": 320, "height": 568})
    mount(page, {"mine": {"hand": sorted(spades), "offer": None, "legal": spades}})

    assert ada.hand == spades
    marked = page.locator("#hand .card:has(.trump-mark)")
    names = ["big joker", "little joker", "2 of diamonds (top trump)", "2 of spades (top trump)"]
    assert marked.evaluate_all("all => all.map(card => card.ariaLabel)") == names
    assert page.evaluate(UNCOVERED_CORNERS) == [*"BL22AKQJ", "10", *"9876"]
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    assert page.evaluate("heard") == [["move", "LJ"]]


def test_the_bids_follow_board_and_each_says_its_stake(player):
    page = player().page
    position = {"phase": "bid", "bids": [6, None], "mine": {"hand": [], "offer": None, "legal": ["10"]}}
    mount(page, position, min_bid=4, ten_for_200=True, set_penalty=False)

    bids = ["Nil", *map(str, range(4, 10)), *(f"{bid} 200" for bid in range(10, 14))]
    expect(page.locator("#bid label")).to_have_text(bids)
    # 1 is no bid here, but it still begins 10.
    for keys, button in (("9", "Bid 9 +90 or 0"), ("n", "Bid nil +100 or −100"), ("10", "Bid 10 +200 or 0")):
        page.keyboard.type(keys)
        expect(page.locator("#bid button")).to_have_text(button)


ROWS = """() => Object
    .values(Object.groupBy(document.querySelectorAll("#hand button"), card => card.offsetTop))
    .map(row => row.map(card => card.dataset.card[1]).join(""))"""


def test_a_phone_keeps_each_suit_in_one_row_where_it_can(player):
    page = player().page
    page.set_viewport_size({"width": 320, "height": 568})
    for lengths, played, rows in (
        ((5, 3, 3, 2), "", ["SSSSSDD", "HHHCCC"]),
        ((4, 4, 4, 1), "", ["SSSSHHHH", "CCCCD"]),
        ((5, 2, 3, 2), "3H", ["SSSSSDD", "HHCCC"]),
        ((9, 2, 1, 1), "", ["SSSSSS", "SSSHHCD"]),
    ):
        hand = [rank + suit for suit, n in zip("SHCD", lengths, strict=True) for rank in "AKQJT9876"[:n]]
        history = [{"leader": 1, "lead": played, "reply": None, "winner": None}] if played else []
        mount(page, {"history": history, "mine": {"hand": hand, "offer": None, "legal": []}})
        assert page.evaluate(ROWS) == rows
        assert page.evaluate("document.querySelector('#hand').scrollWidth") <= 304
        assert page.locator("#hand button").first.bounding_box()["width"] > 41


def test_a_finished_matchs_hand_stays_on_a_small_phone(player):
    ada = player()
    ada.start(bot="novice", clock=0, show_discards="true")
    ada.play_until("bid")
    for button in ("[data-open=menu]", "#resign", "[data-send=resign]", "#sheet[open] [data-close]"):
        ada.page.click(button)
    for width, height in ((320, 568), (667, 375)):
        ada.page.set_viewport_size({"width": width, "height": height})
        for end in (ada.page.locator("#hand button").first, ada.page.locator("#hand button").last):
            expect(end).to_be_in_viewport(ratio=1)
