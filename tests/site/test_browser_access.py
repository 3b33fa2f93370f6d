"""Every screen and every player: fit, weight and axe-core."""

import pytest
from playwright.sync_api import expect

SCREENS = [(390, 844), (844, 390), (375, 600), (1440, 900)]

MEASURE_CARDS = """() => [...document.querySelectorAll("#hand button")].map(button => {
    const box = button.getBoundingClientRect();
    const index = [...button.querySelectorAll("text")].find(text => text.getBoundingClientRect().width);
    const mine = (x, y) => button.contains(document.elementFromPoint(box.x + x, box.y + y));
    return {
        inside: box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight,
        index: parseFloat(getComputedStyle(index).fontSize) * box.width / 100,
        target: [[3, 3], [43, 3], [3, 43], [43, 43]].every(([x, y]) => mine(x, y)),
    };
})"""


def test_all_13_cards_show_without_scrolling_and_can_be_read_and_tapped(player):
    ada = player()
    ada.start(bot="book")
    ada.play_until("bid")
    ada.page.mouse.move(0, 0)
    for width, height in SCREENS:
        ada.page.set_viewport_size({"width": width, "height": height})
        cards = ada.page.evaluate(MEASURE_CARDS)
        assert [(card["inside"], card["index"] >= 20, card["target"]) for card in cards] == [(True,) * 3] * 13
        size = ada.page.evaluate(
            "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        )
        assert size == [width, height]


def test_the_first_load_of_the_home_page_and_a_table_is_under_150_kb(player):
    ada, sizes = player(), []
    ada.page.on("requestfinished", sizes.append)
    ada.start_from_home(bot="book")
    ada.await_turn()
    total = sum(
        size["responseBodySize"] + size["responseHeadersSize"] for size in (one.sizes() for one in sizes)
    )
    assert 20_000 < total < 150_000


@pytest.mark.parametrize(("scheme", "screen"), [("light", SCREENS[0]), ("dark", SCREENS[-1])])
def test_axe_finds_nothing_on_any_page(player, faults_in, scheme, screen):
    ada, friend, watcher = people = [player(color_scheme=scheme) for _ in range(3)]
    for one in people:
        one.page.set_viewport_size({"width": screen[0], "height": screen[1]})
    page, found = ada.page, []

    def check(name, one=ada):
        found.extend((name, *fault) for fault in faults_in(one.page))

    def check_dialog(*buttons):
        for button in buttons:
            page.click(button)
        check(buttons[-1])
        page.keyboard.press("Escape")

    link = ada.start()
    check("inviting")
    friend.page.goto(link)
    check("invited", friend)
    link = ada.start(bot="book", hand_limit=1, clock=60, show_discards="true")
    for phase in ("keep", "bid", "card"):
        ada.play_until(phase)
        check(phase)
    watcher.page.goto(link)
    watcher.reach(1)
    check("watching", watcher)
    ada.act("card")
    check_dialog("#look-back")
    check_dialog("[data-open=menu]")
    for item in ("rules", "settings", "resigning"):
        check_dialog("[data-open=menu]", f"#menu [data-open={item}]")
    page.click("#pause")
    expect(page.locator("#notice")).to_be_visible()
    check("paused")
    page.click("#notice >> text='Play on'")
    ada.play_until("summary")
    check("summary")
    check_dialog("#fair")
    ada.play_until("sheet")
    check("sheet")
    for route in ("/", "/rules", f"{link}/rules", "/me", "/matches", "/nowhere"):
        page.goto(route)
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        check(route)
    assert found == []
