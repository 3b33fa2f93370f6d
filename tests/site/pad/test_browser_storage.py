"""The pad is stored at once, and a failure is told."""

import json

import pytest
from playwright.sync_api import Error, expect


def enter_hand(page, **fields):
    for name, value in ({"bid0": "5", "bid1": "6", "took0": "7"} | fields).items():
        page.check(f"#new-hand [name={name}][value='{value}']")
    page.click("#new-hand >> text=Score the hand")


def test_a_pad_that_cannot_save_says_so_until_it_can(player):
    page = player().page
    page.goto("/pad")
    page.evaluate("""() => {
        for (let size = 1 << 20, key = 0; size; key++) {
            try { localStorage[key] = "x".repeat(size) } catch { size >>= 1 }
        }
    }""")
    enter_hand(page)
    expect(page.locator("#score0")).to_have_text("52")
    expect(page.locator("#unsaved")).to_be_visible()
    page.evaluate("localStorage.removeItem('0')")
    enter_hand(page)
    expect(page.locator("#score0")).to_have_text("104")
    expect(page.locator("#unsaved")).to_be_hidden()


def test_a_line_is_stored_before_it_is_scored_and_a_refused_one_is_taken_back(player):
    page = player().page
    page.goto("/pad")
    page.evaluate("() => { window.fetch = () => new Promise(() => {}) }")
    enter_hand(page)
    page.reload()
    expect(page.locator("#score0")).to_have_text("52")
    expect(page.locator("#new-hand [name=bid0]:checked")).to_have_count(0)

    # The released pad let the two counts disagree, and kept them as they were typed.
    typed = {"bid0": "5", "bid1": "6", "took0": "7", "took1": "7"}
    page.evaluate("hand => localStorage['pad hand'] = hand", json.dumps(typed))
    page.reload()
    page.click("#new-hand >> text=Score the hand")
    expect(page.locator("#new-hand .problem")).to_contain_text("7 and 7 make 14")
    page.reload()
    expect(page.locator("#lines li")).to_have_count(1)
    expect(page.locator("#new-hand [name=took1]:checked")).to_have_value("7")


def with_store(page, function, argument=None):
    address = page.get_attribute("script[src$='/pad.js']", "src").replace("pad.js", "store.js")
    return page.evaluate(f"async value => (await import('{address}')).{function}(value)", argument)


def test_a_new_match_keeps_the_last_with_a_running_score_and_restoring_doubles_nothing(player):
    page = player().page
    page.goto("/pad")
    # A finished match as the last release stored it, with no id.
    pad = {
        "choices": {"name0": "Ada", "name1": "Bo"},
        "lines": [{"id": "a", "bids": [4, 4], "tricks": [7, 6]}],
    }
    pad["choices"]["duel.hand_limit"] = "1"
    pad |= page.request.post("/pad", data=json.dumps(pad)).json()
    page.evaluate("pad => localStorage.pad = pad", json.dumps(pad))
    page.reload()
    expect(page.locator("#lines")).to_contain_text("Bid 4, took 7: +43")
    page.click("#new-match")
    expect(page.locator("#running")).to_have_text("Ada leads 1 match to 0")

    page.click("[data-open=setup]")
    page.fill("[name=name0]", "bo")
    page.fill("[name=name1]", "Ada")
    page.click("#setup >> text=Done")
    page.click("#new-hand >> text=Score the hand")
    expect(page.locator("#new-hand .problem")).to_contain_text("Tap both bids")
    enter_hand(page, took0="2", took1="5")  # the later tap sets both counts
    expect(page.locator("#lines")).to_contain_text("Bid 5, took 8")
    expect(page.locator("#running")).to_have_text("You’ve won 1 match each")
    page.click("#earlier >> text=43 to 42")
    expect(page.locator("#score0")).to_have_text("43")
    expect(page.locator("#earlier li")).to_contain_text("bo beat Ada")

    saved = with_store(page, "savedPads")
    assert with_store(page, "restorePads", saved) == 0
    page.click("#to-clear")
    page.click("#clear")
    assert [one["id"] for one in with_store(page, "savedPads")] == [saved[1]["id"]]
    page.evaluate("localStorage.clear()")
    with pytest.raises(Error, match="damaged"):
        with_store(page, "restorePads", [saved[0], saved[1] | {"rows": [{}]}])
    assert with_store(page, "savedPads") == []
    assert [with_store(page, "restorePads", saved) for _ in range(2)] == [2, 0]
    assert with_store(page, "savedPads") == saved
