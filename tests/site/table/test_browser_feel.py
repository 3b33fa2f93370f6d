"""Dragging, hurrying, the moments of a match, and the coach beside the play."""

import pytest
from playwright.sync_api import expect


def drag(page, selector, *steps):
    box = page.locator(selector).first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    for across, down in steps:
        page.mouse.move(x + across, y + down, steps=3)
    page.mouse.up()


def test_an_offer_is_swiped_and_a_card_is_dragged_but_one_put_back_is_not_played(player):
    ada = player(preferences={"confirmCard": True})
    page = ada.page
    ada.start("honeymoon", bot="book")
    for across, choice in ((-120, "keep"), (120, "refuse")):
        ada.await_turn()
        expect(page.locator("#near :is(.tricks, .score, .bags):visible")).to_have_count(0)
        drag(page, "#offer", (across, 0))
        expect(page.locator(f"#near-marks .{choice}")).to_have_count(1)

    ada.play_until("card")
    boxes = [card.bounding_box() for card in page.locator("#hand button").all()]
    covered = [
        (one, other)
        for index, one in enumerate(boxes)
        for other in boxes[:index]
        if abs(one["x"] - other["x"]) < one["width"] and abs(one["y"] - other["y"]) < one["height"] - 14
    ]
    assert (len(boxes), covered) == (13, [])

    drag(page, "#hand .playable", (0, -120), (0, 0))
    expect(page.locator("#hand :is(.chosen, .dragged)")).to_have_count(0)
    drag(page, "#hand .playable", (10, -150))
    expect(page.locator("#hand button")).to_have_count(12)
    expect(page.locator(".won .card")).to_have_count(1)


def test_a_tap_ends_the_pause_on_a_second_card_and_draws_nothing(player):
    ada = player(preferences={"pace": "100"}, reduced_motion="reduce")
    ada.start("honeymoon", bot="book")
    ada.act(ada.await_turn())
    expect(ada.page.locator("#fate")).to_have_text("Thrown away")
    ada.page.wait_for_timeout(400)
    ada.tap("#keep")
    assert (ada.await_turn(), len(ada.hand)) == ("keep", 1)


def test_on_a_large_screen_play_goes_on_beside_the_tracker_and_a_set_and_a_result_are_marked(player):
    ada = player()
    page = ada.page
    page.set_viewport_size({"width": 1440, "height": 900})
    ada.start(bot="book", hand_limit=1, tracker="true")
    page.evaluate("""() => {
        window.calls = [];
        const note = changes => changes.forEach(({addedNodes: [one]}) => one && calls.push(one.textContent));
        new MutationObserver(note).observe(document.querySelector("#near"), {childList: true});
    }""")
    ada.play_until("bid")
    page.check("#bid [value='13']", force=True)
    ada.tap("#bid button")
    ada.play_until("card")
    page.click("#show-tracker")
    page.wait_for_selector("#dock .tracker td.mine", timeout=120_000)
    ada.act("card")
    expect(page.locator("#dock .tracker td.mine")).to_have_count(12)
    page.click("#tracker [data-close]")
    ada.play_until("sheet")
    assert page.evaluate("calls") == ["Bid 13", "Bid missed"]
    assert page.locator("#podium b").first.text_content().startswith("−130")


@pytest.mark.parametrize("on", [True, False])
def test_a_hand_sounds_and_buzzes_unless_that_is_turned_off(player, on):
    ada = player(preferences={"sound": on, "haptics": on})
    ada.context.add_init_script("""
        window.felt = new Set();
        navigator.vibrate = () => felt.add("buzz");
        const start = AudioBufferSourceNode.prototype.start;
        AudioBufferSourceNode.prototype.start = function (at) { felt.add("sound"); start.call(this, at); };
    """)
    ada.start(bot="book")
    ada.act(ada.await_turn())  # a browser allows neither before a real tap
    ada.play_until("card")
    assert ada.page.evaluate("[...felt].sort()") == ["buzz", "sound"] * on
