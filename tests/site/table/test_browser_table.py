"""The table's parts, in Chromium."""

import hashlib
import re

import pytest
from playwright.sync_api import expect

from tests.support.player import play_together, sit_together

MODULE = "import(new URL('../../%s.js', document.querySelector('[src$=\"/site.js\"]').src))"


def test_one_click_starts_a_match_that_says_what_to_do_forgives_a_slip_and_explains_its_score(player):
    ada = player()
    page, status = ada.page, ada.page.locator("#status")
    page.goto("/")
    page.click(".starts .primary")
    expect(status).to_contain_text("Keep this card, or refuse it")
    expect(page).to_have_title(re.compile("Your turn"))
    expect(page.locator("#cut")).to_contain_text(re.compile("go(es)? first"))
    ada.act("keep")
    expect(page.locator("#hand button")).to_have_count(1)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#hand button")).to_have_count(0)
    page.reload()
    expect(page.locator("#undo")).to_have_attribute("aria-disabled", "true")
    ada.play_until("keep")
    ada.tap("#refuse")
    page.click("text=Draw the rest for me")
    expect(page.locator("#hand button")).to_have_count(13)
    ada.play_until("summary")
    expect(page.locator("#fair")).to_have_text("Fair deal")  # though the card first kept was thrown away
    ada.act("summary")
    expect(page.locator("#sheet td").first).to_contain_text(re.compile(r"Bid 5, took \d+: .50"))


def test_a_slow_hint_explains_its_wait_leaves_the_hand_in_sight_and_one_tap_takes_it(player):
    ada, asked = player(), []
    ada.page.route("**/hint", lambda route: asked.append(route))
    ada.start(bot="book")
    ada.page.set_viewport_size({"width": 320, "height": 568})
    ada.await_turn()
    ada.page.click("#ask-hint")
    expect(ada.page.locator("#hint")).to_contain_text("has to warm up")
    hint = {"position": ada.position, "action": "refuse", "reason": "First. " + "And more. " * 60}
    asked[0].fulfill(json=hint | {"worth": {"refuse": 0.5}})
    expect(ada.page.locator("#hint > .advice")).to_have_text("First.", use_inner_text=True)
    ada.page.click("#hint-more")
    expect(ada.page.locator("#hint .worths")).to_be_visible()
    box = ada.page.locator("#hint").bounding_box()
    assert box["y"] + box["height"] <= ada.page.locator("#hand").bounding_box()["y"]
    ada.page.click("#take-hint")
    expect(ada.page.locator("#near-marks .refuse")).to_have_count(1)


def test_choices_are_remembered(player):
    ada = player()
    ada.start_from_home("honeymoon", bot="novice", best_of=5, my_start=1)
    expect(ada.page.locator("#near .score dd")).to_have_text("1")
    ada.await_turn()
    ada.page.goto("/")
    expect(ada.page.locator("#what-now a")).to_have_text("Your turn against Pup")
    expect(ada.page.locator("[value=novice]")).to_be_checked()
    expect(ada.page.locator("[name='honeymoon.best_of']")).to_have_value("5")


@pytest.mark.parametrize(("choice", "fate"), [("keep", "Thrown away"), ("refuse", "Yours")])
def test_a_double_tap_draws_once_and_the_second_card_has_its_moment(player, choice, fate):
    ada = player(preferences={"pace": "4"})
    ada.start(bot="book")
    ada.await_turn()
    ada.page.dblclick(f"#{choice}", delay=60)
    expect(ada.page.locator("#fate")).to_have_text(fate)
    second = ada.page.get_attribute("#offer .card", "data-piece")
    ada.await_turn()
    assert (len(ada.hand), second in ada.hand) == (1, choice == "refuse")


def test_an_illegal_card_says_why_and_a_confirmed_card_takes_two_taps(player):
    ada = player(preferences={"confirmCard": True})
    ada.start(bot="book")
    ada.play_until("card")
    while (wanted := ada.await_turn()) != "card" or not ada.page.locator("#hand .barred").count():
        for _ in range(2 if wanted == "card" else 1):
            ada.act(wanted)
    ada.tap("#hand .barred")
    expect(ada.page.locator("#toast")).to_have_text(re.compile("You must follow|Spades are not broken"))
    held = len(ada.hand)
    ada.act("card")
    expect(ada.page.locator("#status")).to_have_text("Tap again to play it")
    ada.tap("#hand .chosen")
    expect(ada.page.locator("#hand button")).to_have_count(held - 1)


def test_a_forced_card_plays_itself_and_the_last_trick_can_be_seen_again(player):
    ada = player(preferences={"autoPlay": True, "sound": True})
    ada.start(bot="book")
    ada.play_until("card")
    while ada.await_turn() != "summary":
        if ada.page.locator("#hand .playable").count() > 1:
            ada.act("card")
    ada.act("summary")
    ada.play_until("card")
    ada.act("card")
    ada.page.click("#look-back")
    expect(ada.page.locator("#last-trick .card")).to_have_count(2)


def test_conceding_and_resigning_ask_first(player):
    ada = player()
    page = ada.page
    ada.start("honeymoon", bot="book")
    ada.await_turn()
    for item, answer in (("#resign", "Play on"), ("#concede", "Concede")):
        page.click("[data-open=menu]")
        page.click(item)
        page.click(f"dialog[open] >> text='{answer}'")
    expect(page.locator("#summary")).to_contain_text("Conceded")
    expect(page.locator("#summary-title")).to_have_text("Owl wins hand 1")
    ada.act("summary")
    page.click("[data-open=menu]")
    page.click("#resign")
    page.click("dialog[open] >> text='Resign'")
    expect(page.locator("#outcome")).to_have_text("You resigned.")
    expect(page.locator("#sheet-title")).to_have_text("Owl wins")


def test_a_watcher_sees_no_hand_and_a_name_stays_text(player):
    host, friend, watcher = player(), player(), player()
    link = host.start()
    friend.accept(link, "<b>x</b>")
    watcher.page.goto(link)
    play_together([host, friend], lambda: watcher.position > 4)
    assert watcher.hand == []
    expect(watcher.page.locator("#table .card:not(.back)")).to_have_count(0)
    expect(host.page.locator("#far .name")).to_have_text("<b>x</b>")
    friend.page.goto("/me")
    public_name = friend.page.inner_text("#public-name b")
    expect(watcher.page.locator("#far .name")).to_have_text(public_name)
    host.page.goto("/")
    expect(host.page.locator(".listings a")).to_contain_text("<b>x</b>")


def test_a_right_to_left_name_cannot_reorder_a_sentence(player):
    host, friend = player(), player()
    friend.accept(host.start(clock=60), "דנה")
    friend.page.click("#pause")
    expect(host.page.locator("#status")).to_have_text("\u2068דנה\u2069 would like to pause")


def test_friends_pause_by_consent(player):
    host, friend = sit_together(player, clock=15)
    host.page.click("#pause")
    friend.page.click("#offers >> text=Pause")
    for one in (host, friend):
        one.page.click("#notice >> text='Play on'")
    expect(host.page.locator("#draw")).to_be_visible()


def test_with_no_clock_a_your_turn_link_is_copied_even_over_plain_http(player, server):
    host, friend = sit_together(player, url=f"http://home.test:{server.port}")
    play_together([host], lambda: len(host.hand) == 13, quick=True)
    friend.close()
    expect(host.page.locator("#far .presence")).to_have_text("Away")
    host.page.click("#nudge")
    expect(host.page.locator("#toast")).to_have_text("The link is copied.")


def test_a_private_link_carries_a_player_to_another_browser(player):
    ada, elsewhere = player(), player()
    table = ada.start(bot="book")
    ada.act(ada.await_turn())
    ada.await_turn()
    hand = ada.hand
    ada.page.goto("/me")
    elsewhere.page.goto(ada.page.input_value("input[readonly]"))
    elsewhere.page.click("text=Play as that player here")
    elsewhere.page.click(".listings a")
    elsewhere.await_turn()
    assert (elsewhere.page.url, elsewhere.hand) == (table, hand)


@pytest.mark.parametrize(
    ("change", "mark"),
    [
        ("notes.hash = '0'.repeat(64)", "This deal failed its check"),
        ("notes.drawn = ['no card']", "This deal failed its check"),
        ("localStorage.seed = '1'", "Deal not checked"),
    ],
)
def test_the_page_checks_a_deal_against_its_own_notes(player, change, mark):
    ada = player()
    table = ada.start("honeymoon", bot="book").rpartition("/")[2]
    ada.await_turn()
    key = f"localStorage['deal:{table}:0:1']"
    ada.page.evaluate(f"() => {{ const notes = JSON.parse({key}); {change}; {key} = JSON.stringify(notes) }}")
    ada.page.click("[data-open=menu]")
    ada.page.click("#concede")
    ada.page.click("[data-send=concede]")
    expect(ada.page.locator("#fair")).to_have_text(mark)


def test_the_pages_sha256_agrees_with_pythons(player):
    page, texts = player().page, ["♠" * (length % 3) + "a" * length for length in range(260)]
    page.goto("/")
    hashes = page.evaluate(
        f"async texts => texts.map((await {MODULE % 'table/static/sha256'}).sha256)", texts
    )
    assert hashes == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


def test_settings_apply_at_once_and_last(player):
    page = player().page
    page.goto("/me")
    page.click("[data-open=settings]")
    page.check("[name=theme][value=dark]")
    page.check("[name=fourColours]")
    page.goto("/")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.locator(".hero .card.D").first).to_have_css("color", "rgb(21, 96, 192)")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_cards_move_unless_motion_is_reduced(player, motion):
    ada = player(preferences={"pace": "1"}, reduced_motion=motion)
    ada.start(bot="book")
    ada.await_turn()
    ada.page.evaluate(
        """() => { const animate = Element.prototype.animate; window.moved = false;
        Element.prototype.animate = function (...how) { moved = true; return animate.apply(this, how) } }"""
    )
    ada.act("keep")
    ada.await_turn()
    assert ada.page.evaluate("moved") == (motion != "reduce")


def test_with_two_tabs_open_every_deal_is_still_checked(player):
    ada = player()
    table = ada.start("honeymoon", bot="book", best_of=9)
    ada.await_turn()
    ada.context.new_page().goto(table)
    ada.page.bring_to_front()
    for _ in range(4):
        for button in ("[data-open=menu]", "#concede", "[data-send=concede]"):
            ada.page.click(button)
        expect(ada.page.locator("#summary[open] #fair")).to_have_text("Fair deal")
        ada.act("summary")
