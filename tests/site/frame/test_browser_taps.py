"""A double tap does one thing, and a quick player is not held back."""

from contextlib import contextmanager
from itertools import count

from playwright.sync_api import expect

HOURS = count(1)


@contextmanager
def at_once(page):
    """Every tap inside comes at the same moment, far from any other."""
    page.evaluate("hour => window.frozenAt = hour * 3_600_000", next(HOURS))
    yield
    page.evaluate("window.frozenAt = null")


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_second_tap_or_enter_does_not_reach_the_offer_underneath(player):
    ada = player()
    page, drawn = ada.page, ada.page.locator("#near-marks :is(.keep, .refuse)")
    ada.start("honeymoon", bot="book", clock=60)
    ada.await_turn()
    keep = centre(page, "#keep")
    page.click("#pause")
    x, y = centre(page, play_on := "#notice >> text='Play on'")
    # On some screens the one button lies just over the other.
    page.eval_on_selector(play_on, f"button => button.style.translate = '{keep[0] - x}px {keep[1] - y}px'")
    with at_once(page):
        page.mouse.click(*keep)
        ada.await_turn()
        page.mouse.click(*keep)
    page.keyboard.press("r")
    expect(drawn).to_have_class(["mark refuse"])
    page.focus("#keep")
    for button in ("[data-open=menu]", "#concede", "[data-send=concede]"):
        page.dispatch_event(button, "click")
    page.wait_for_selector("#summary[open]")
    with at_once(page):
        page.keyboard.press("Enter")
        expect(page.locator("#keep[aria-disabled=false]")).to_be_focused()
        page.keyboard.press("Enter")
        page.keyboard.press("r")
    expect(drawn).to_have_class(["mark refuse"])


def test_quick_repeats_and_neighbours_still_count(player):
    ada = player(preferences={"confirmCard": True})
    page = ada.page
    ada.start(bot="book")
    with at_once(page):
        for held in range(1, 14):
            ada.act(ada.await_turn())
            expect(page.locator("#hand button")).to_have_count(held)
    ada.await_turn()
    with at_once(page):
        x, y = centre(page, "#bid [value='4']")
        for step in (10, 45):
            page.mouse.click(x + step, y)
    page.click("#bid >> text='Bid 5'")
    ada.await_turn()
    with at_once(page):
        ada.tap("#hand .playable")
        ada.tap("#hand .chosen")
    expect(page.locator("#hand button")).to_have_count(12)


def test_a_double_tap_on_the_pad_scores_one_hand(player):
    page = player().page
    page.goto("/pad")
    page.click("[data-open=setup]")
    page.check("[name=form][value=honeymoon]")
    page.click("#setup .primary")
    with at_once(page):
        for _ in range(2):
            page.click("#new-hand button[value='0']")
            expect(page.locator("#score0")).to_have_text("1")
    page.click("#new-hand button[value='1']")
    expect(page.locator(".totals b")).to_have_text(["1", "1"])
