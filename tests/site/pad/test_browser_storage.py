"""The pad is stored at once, and a failure is told."""

from playwright.sync_api import expect


def enter_hand(page, **fields):
    for name, value in ({"bid0": "5", "bid1": "6", "took0": "7"} | fields).items():
        page.select_option(f"#new-hand [name={name}]", value)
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
    expect(page.locator("#new-hand [name=bid0]")).to_have_value("")

    enter_hand(page, took1="7")
    expect(page.locator("#new-hand .problem")).to_contain_text("7 and 7 make 14")
    page.reload()
    expect(page.locator("#lines li")).to_have_count(1)
    expect(page.locator("#new-hand [name=took1]")).to_have_value("7")
