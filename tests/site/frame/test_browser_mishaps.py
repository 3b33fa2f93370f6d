"""A network that drops or goes silent, Back after a refusal, and a page left open."""

from playwright.sync_api import expect

from tests.server.push.test_browser_worker import SET_HIDDEN

# The limit on a request runs out when the test says so.
TIMERS = """AbortSignal.timeout = () => {
    const limit = new AbortController();
    addEventListener("time is up", () => limit.abort());
    return limit.signal;
}"""


def test_a_careless_player_is_never_left_on_a_dead_or_stale_page(player):
    ada = player()
    page = ada.page
    ada.context.add_init_script(TIMERS)

    page.goto("/")
    page.click("text=Two on this device")
    for name in ("name_0", "name_1"):
        page.fill(f"[name={name}]", "Ada")
    ada.context.set_offline(True)
    page.click("#two .primary")
    expect(page.locator("#toast")).to_contain_text("cannot be reached")

    # On a flight, a server on the same computer still answers.
    ada.context.set_offline(False)
    page.evaluate("Object.defineProperty(navigator, 'onLine', {value: false})")
    page.click("#two .primary")
    expect(page.locator("#new-match .problem")).to_contain_text("The two players need")
    page.goto("/puzzles")
    page.wait_for_selector("#give-up")

    page.route("**/puzzles/now", lambda _: None, times=1)
    with page.expect_request(lambda request: request.method == "POST"):
        page.click("#give-up")
    page.evaluate("dispatchEvent(new Event('time is up'))")
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    page.click("#give-up")
    expect(page.locator("#verdict")).to_be_visible()

    page.go_back()
    expect(page.locator("h1")).to_have_text("Spades for two")

    page.goto("/daily")
    ada.context.request.post("/daily", max_redirects=0)
    page.evaluate(SET_HIDDEN, False)
    expect(page.locator(".verdict h2")).to_have_text("Your match is waiting")
