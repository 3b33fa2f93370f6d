"""Two people and one phone."""

import pytest
from playwright.sync_api import expect

from tests.support.player import hurry

# After every change to the page, and so before any frame: under the cover, no card of a hand is in it.
WATCH = """() => {
    window.leaks = [];
    const cards = "#hand [data-card], #offer .card:not(.back), #discards .holding";
    const held = () => document.querySelectorAll(cards);
    new MutationObserver(() => {
        const covered = document.querySelector("#notice:not([hidden]) [data-cover=off]");
        if (covered && held().length) leaks.push(held()[0].outerHTML);
    }).observe(document.body, {subtree: true, childList: true, attributes: true});
}"""


def start(one, url="/"):
    page = one.page
    page.goto(url)
    page.check("[name=form][value=honeymoon]")
    page.click("text=Two on this device")
    page.fill("[name=name_0]", "Ada")
    page.fill("[name=name_1]", "Bo")
    page.keyboard.press("Enter")
    page.wait_for_selector("[data-cover=off]")


def play_hand(one):
    """Returns how often the device changed hands in the draw."""
    page, passes = one.page, 0
    while True:
        page.wait_for_selector("[data-cover]:visible, #status.mine, dialog[open]")
        if (wanted := one.look()) in ("summary", "sheet"):
            return passes
        if wanted == "keep" and len(one.hand) < 12:
            hurry(wanted, one)
        elif wanted:
            position = one.position
            one.act(wanted)
            page.wait_for_function(f"() => +document.querySelector('#table').dataset.position != {position}")
        elif cover := page.query_selector("[data-cover]:visible"):
            passes += cover.get_attribute("data-cover") == "on"
            cover.click()
            cover.wait_for_element_state("hidden")


@pytest.mark.slow
def test_the_cover_hides_both_hands_between_turns_and_after_a_reload(player, faults_in):
    one = player()
    start(one)
    assert faults_in(one.page) == []
    one.page.click("[data-cover=off]")
    one.act(one.await_turn())
    expect(one.page.locator("#hand button")).to_have_count(1)
    one.page.reload()
    one.page.wait_for_selector("[data-cover=off]")
    assert one.hand == []

    one.page.evaluate(WATCH)
    assert play_hand(one) == 2
    assert one.page.evaluate("leaks") == []
    expect(one.page.locator("#summary-title")).to_contain_text("wins hand 1")
    one.page.goto("/")
    expect(one.page.locator("#history")).to_contain_text("Ada and Bo")
