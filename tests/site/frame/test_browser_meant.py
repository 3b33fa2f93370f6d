"""A tap counts only for the decision that was on the screen when the finger went down."""

import time

import pytest
from playwright.sync_api import expect

from tests.site.puzzles.test_browser_puzzles import attempt_on, choose
from tests.support.player import hurry, sit_together

RANKS = "23456789TJQKA"
MY_LEAD = "#table:has(#hand .playable)"

# It is the page's first listener, so it also counts the clicks that are dropped.
COUNT_CLICKS = "window.clicks = 0; addEventListener('click', () => clicks++, true)"
WATCH = """selector => {
    window.appeared = new Promise((done, fail) => {
        setTimeout(fail, 40_000, Error(`${selector} did not appear.`));
        const look = () => document.querySelector(selector) && done(Date.now() / 1000);
        new MutationObserver(look).observe(document.body, {subtree: true, childList: true, attributes: true});
    });
}"""
SET_PACE = """async pace => {
    const address = document.querySelector("[src$='/site.js']").src.replace("site.js", "preferences.js");
    (await import(address)).preferences.pace = pace;
}"""


@pytest.fixture
def phone(player):
    def make(**options):
        one = player(has_touch=True, **options)
        one.context.add_init_script(COUNT_CLICKS)
        return one

    return make


class Finger:
    """Real touches at real times. Each carries its due time, so a busy machine changes nothing."""

    def __init__(self, one, pace="0"):
        self._page, self._session = one.page, one.context.new_cdp_session(one.page)
        one.page.evaluate("window.realTime = true")
        one.page.evaluate(SET_PACE, pace)

    def spot(self, selector):
        box = self._page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def watch_for(self, selector):
        """Returns a function that waits for it, and tells when it appeared."""
        self._page.evaluate(WATCH, selector)
        return lambda: self._page.evaluate("appeared")

    def touch(self, kind, spot, at):
        time.sleep(max(0, at - time.time()))
        points = [] if kind == "touchEnd" else [{"x": spot[0], "y": spot[1]}]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})

    def tap(self, spot, at):
        clicks = self._page.evaluate("clicks")
        self.touch("touchStart", spot, at)
        self.touch("touchEnd", spot, at + 0.04)
        self._page.wait_for_function(f"() => clicks > {clicks}")

    def lift(self, spot, pixels, at, lasting=0.08):
        self.touch("touchStart", spot, at)
        for step in (1, 2, 3):
            self.touch("touchMove", (spot[0], spot[1] - pixels * step / 3), at + 0.02 * step)
        self.touch("touchEnd", spot, at + lasting)


def soon():
    """Late enough to have seen whatever is on the screen now."""
    return time.time() + 0.45


def has_moved(one, held):
    """A card that is sent is raised at once, and then leaves the hand."""
    look = "[!!document.querySelector('#hand .chosen'), document.querySelectorAll('#hand button').length]"
    return one.page.evaluate(look) != [False, held]


def lead_a_loser(phone, clock=0):
    """Returns two friends, and a card of the first's that any reply by the second will beat."""
    both = sit_together(phone, "honeymoon", clock=clock)
    if clock:  # a newcomer's first hand has no clock
        concede(both[0].page)
        for one in both:
            one.page.click("#carry-on")
    while any(len(one.hand) < 12 for one in both):
        hurry("keep", *both)
    # Only draws are made here. A card that is led by accident would make the other player seem the leader.
    while any(len(one.hand) < 13 for one in both):
        for one in both:
            one.page.evaluate("document.querySelector('#keep[aria-disabled=false]')?.click()")
    while True:
        for one in both:
            one.reach(max(other.position for other in both))
        # A page may still be showing the last trick, so neither is the leader until one asks for a card.
        deadline = time.monotonic() + 30
        while (asked := [one.look() for one in both]).count("card") != 1:
            if "summary" in asked:  # the hand had no such card
                return lead_a_loser(phone, clock)
            assert time.monotonic() < deadline, asked
        leader, other = both if asked[0] == "card" else both[::-1]
        mine, theirs = leader.hand, other.hand
        for card in mine:
            replies = [RANKS.index(reply[0]) for reply in theirs if reply[1] == card[1]]
            if replies and min(replies) > RANKS.index(card[0]):
                return leader, other, card
        for one in (leader, other):
            one.act(one.await_turn())
        expect(other.page.locator("#hand button")).to_have_count(len(theirs) - 1)


def win_a_trick(phone):
    """Returns the winner, their finger, and when the pause began. It lasts until they end it."""
    leader, winner, card = lead_a_loser(phone)
    leader.tap(f"[data-card='{card}']")
    winner.await_turn()
    finger = Finger(winner, "100")
    paused = finger.watch_for(".slot.wins")
    finger.tap(finger.spot("#hand .playable"), soon())
    return winner, finger, paused()


@pytest.mark.parametrize("delay", [0.4, 0.9])
def test_a_tap_on_the_hand_ends_the_pause_and_leads_nothing(phone, delay):
    ada, finger, paused_at = win_a_trick(phone)
    held = len(ada.hand)
    finger.tap(finger.spot("#hand button"), paused_at + delay)
    ada.page.wait_for_selector(MY_LEAD)
    assert not has_moved(ada, held)
    finger.tap(finger.spot("#hand button"), soon())
    expect(ada.page.locator("#hand button")).to_have_count(held - 1)


def test_a_tap_that_just_misses_the_end_of_the_pause_leads_nothing(phone):
    ada, finger, _ = win_a_trick(phone)
    held, spot, ended = len(ada.hand), finger.spot("#hand button"), finger.watch_for(MY_LEAD)
    ada.page.wait_for_timeout(400)
    ada.page.keyboard.press("x")
    finger.tap(spot, ended() + 0.1)
    assert not has_moved(ada, held)


def test_the_enter_that_ends_the_pause_leads_nothing(phone):
    ada, _, _ = win_a_trick(phone)
    held = len(ada.hand)
    ada.page.focus("#hand button")
    ada.page.wait_for_timeout(400)
    ada.page.keyboard.press("Enter")
    ada.page.wait_for_selector(MY_LEAD)
    assert not has_moved(ada, held)


def test_a_drag_in_the_pause_leads_that_card(phone):
    ada, finger, _ = win_a_trick(phone)
    card = ada.hand[0]
    finger.lift(finger.spot(f"[data-card='{card}']"), 220, soon())
    expect(ada.page.locator("#near-card .card")).to_have_attribute("data-piece", card)


@pytest.mark.slow
def test_a_reply_that_comes_after_the_clock_is_not_the_next_lead(phone):
    leader, ada, card = lead_a_loser(phone, clock=10)
    held, finger = len(ada.hand), Finger(ada, "100")
    played = finger.watch_for(".slot.wins")
    leader.tap(f"[data-card='{card}']")
    played_at = played()
    # The finger rests before it lets go, since Chromium takes a tap after a flick as stopping a scroll.
    finger.lift(finger.spot("#hand button"), 220, played_at + 0.4, lasting=0.3)
    finger.tap(finger.spot("#hand button"), played_at + 0.9)
    ada.page.wait_for_selector(MY_LEAD)
    assert not has_moved(ada, held - 1)
    expect(ada.page.locator("#tip")).to_contain_text("Out of time")


def test_a_key_pressed_as_the_next_offer_appears_does_not_answer_it(phone):
    ada = phone()
    ada.start("honeymoon", bot="book")
    ada.await_turn()
    finger, keyboard = Finger(ada), ada.context.new_cdp_session(ada.page)
    offered = finger.watch_for("#table:has(#hand button) #keep[aria-disabled=false]")
    finger.tap(finger.spot("#keep"), soon())
    keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "r", "timestamp": offered() + 0.1})
    ada.page.wait_for_timeout(400)
    ada.page.keyboard.press("k")
    expect(ada.page.locator("#near-marks :is(.keep, .refuse)")).to_have_class(["mark keep"] * 2)


def test_a_second_tap_on_bid_does_not_lift_the_cover(phone):
    one = phone()
    one.post("/tables", {"form": "duel", "two": "yes", "name_0": "Ada", "name_1": "Bo"})
    page = one.page
    while not page.locator("#table:has(#status.mine) #bid").is_visible():
        page.wait_for_selector("[data-cover]:visible, #status.mine")
        if one.look() == "keep":
            hurry("keep", one)
            one.act(one.await_turn())
            page.wait_for_selector("[data-cover]:visible, #bid:visible")
        elif cover := page.query_selector("[data-cover]:visible"):
            cover.click()
            cover.wait_for_element_state("hidden")
    page.check("#bid [value='5']", force=True)
    finger = Finger(one)
    covered = finger.watch_for("#notice:not([hidden]) [data-cover=off]")
    finger.tap(finger.spot("#bid button"), soon())
    covered_at, spot = covered(), finger.spot("[data-cover=off]")
    for delay in (0.45, 1):
        finger.tap(spot, covered_at + delay)
    page.wait_for_timeout(400)
    assert one.hand == []
    finger.tap(spot, soon())
    expect(page.locator("#hand button")).to_have_count(13)


def analyse(one):
    one.page.route("**/analysis/advice*", lambda route: route.abort())
    one.page.goto("/analysis?hand=AQ94.K3.AT72.J63&bids=5,6")
    one.page.wait_for_selector("#hand .playable")
    one.page.locator("#hand").scroll_into_view_if_needed()
    return Finger(one)


def test_a_short_lift_plays_nothing_on_a_narrow_phone(phone):
    ada = phone()
    ada.page.set_viewport_size({"width": 320, "height": 568})
    finger = analyse(ada)
    for card in ada.page.eval_on_selector_all("#hand .playable", "all => all.map(one => one.dataset.card)"):
        finger.lift(finger.spot(f"[data-card='{card}']"), 45, soon())
    assert "moves" not in ada.page.url
    finger.lift(finger.spot("[data-card=KH]"), 150, soon())
    expect(ada.page.locator("#near-card .card")).to_have_attribute("data-piece", "KH")


def test_on_the_analysis_board_a_late_tap_does_not_choose_the_opponents_card(phone):
    ada = phone()
    finger = analyse(ada)
    opened = finger.watch_for("#chooser[open]")
    finger.tap(finger.spot("[data-card=KH]"), soon())
    opened_at = opened()
    finger.tap(finger.spot("[data-tile='2S']"), opened_at + 0.1)
    finger.tap(finger.spot("[data-tile='2C']"), soon())
    ada.page.wait_for_url("**KH,2C")


def test_a_late_tap_does_not_skip_a_puzzles_answer(phone):
    ada = phone()
    ada.page.goto("/puzzles")
    ada.page.wait_for_selector("#give-up")
    finger, asked = Finger(ada), []
    answered = finger.watch_for("#next:not([hidden])")
    finger.tap(finger.spot("#give-up"), soon())
    answered_at = answered()
    ada.page.on("request", lambda request: request.method == "POST" and asked.append(request.post_data))
    ada.page.keyboard.press("Shift")  # so that this is no double tap
    finger.tap(finger.spot("#next"), answered_at + 0.1)
    ada.page.wait_for_timeout(400)
    assert asked == []
    finger.tap(finger.spot("#next"), soon())
    expect(ada.page.locator("#verdict")).to_be_hidden()


def winning_reply(attempt):
    """A card that takes the trick and leaves a lead to choose, if there is one."""
    for card in attempt.view.legal if attempt.view.led else ():
        after = attempt.moved(card)
        if not after.over and not after.view.led and len(after.moves) == len(attempt.moves) + 1:
            return card, after.view.legal[0]
    return None


def test_a_drag_in_a_puzzles_pause_leads_that_card_with_no_second_tap(phone, server):
    ada = phone(preferences={"confirmCard": True})
    ada.page.goto("/puzzles")
    choose(ada, "topic", "sure")
    while not (cards := winning_reply(attempt_on(server))):
        ada.page.evaluate("log.replaceChildren()")
        ada.page.click("#skip")
        ada.page.wait_for_selector("#log p", state="attached")
    finger = Finger(ada, "100")
    for card in cards:
        spot = finger.spot(f"[data-card='{card}']")
        finger.lift(spot, 220, soon())
        expect(ada.page.locator("#near-card .card")).to_have_attribute("data-piece", card)


def test_enter_in_a_rules_field_starts_no_match(player):
    page = player().page
    page.goto("/")
    page.evaluate("addEventListener('submit', () => window.submitted = true, true)")
    page.eval_on_selector_all("details", "all => all.forEach(group => group.open = true)")
    page.fill("[name='duel.target']", "500")
    for field in ("[name='duel.target']", "[role=switch][name='duel.ten_for_200']", "[name='duel.deck']"):
        page.press(field, "Enter")
    expect(page.locator("#in-short")).to_contain_text("Duel to 500")
    assert not page.evaluate("window.submitted")


def concede(page):
    """Returns what the dialog said."""
    page.click("[data-open=menu]")
    page.click("#concede")
    words = page.inner_text("#conceding")
    page.click("[data-send=concede]")
    return words


def test_conceding_says_when_it_loses_the_match_and_the_result_waits_for_the_summary(player):
    ada, bo = sit_together(player, "honeymoon")
    assert "match" not in concede(ada.page)
    ada.page.click("#carry-on")
    ada.page.wait_for_selector("#keep[aria-disabled=false]")
    assert "lose the match?" in concede(ada.page)

    # Bo was still reading the summary of the first hand.
    expect(bo.page.locator("#carry-on")).to_have_text("See the result")
    bo.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done, 100)))")
    assert bo.page.eval_on_selector_all("dialog[open]", "all => all.map(one => one.id)") == ["summary"]
    bo.page.click("#carry-on")
    expect(bo.page.locator("#sheet")).to_be_visible()


def test_a_duel_offers_only_to_resign_which_speaks_of_the_match(player):
    ada = player()
    ada.start(bot="book")
    ada.await_turn()
    ada.page.click("[data-open=menu]")
    expect(ada.page.locator("#concede")).to_be_hidden()
    ada.page.click("#resign")
    expect(ada.page.locator("#resigning")).to_contain_text("wins the match")
