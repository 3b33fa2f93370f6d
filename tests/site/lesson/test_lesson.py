"""The lesson is true to the game, and can be taken, left and taken up again by taps."""

import re

from playwright.sync_api import expect

from spadille import get_bot
from spadille.site.lesson.script import lesson
from tests.site.lesson.learner import steps_of, take

STEPS = lesson().steps


def test_every_tap_but_the_right_one_has_a_reason_and_an_illegal_card_has_the_games():
    for step in (step for step in STEPS if "move" in step):
        mine = step["position"]["mine"]
        assert step["move"] in mine["legal"]
        assert {*step["wrong"], step["move"]} == {*mine["hand"], *mine["legal"]}
        assert all(step["wrong"].values())
        assert mine["objections"].items() <= step["wrong"].items()


def test_it_is_short_and_names_each_thing_once():
    text = " ".join(step["say"] for step in STEPS)
    assert max(len(step["say"]) for step in STEPS) <= 100
    assert len(text.split()) < 600
    new_words = re.findall(r"\*(.+?)\*", text)
    assert {"suits", "trick", "following suit", "trumps", "draw", "bid", "bag", "Nil"} <= set(new_words)
    assert (text.count("book"), text.count("sandbag")) == (1, 1)


def test_the_hand_ends_as_its_sentences_say():
    [result] = lesson().match.results
    assert (result.hand.bids, result.hand.tricks, result.points) == ((5, 7), (7, 6), (52, -70))


def test_a_sound_bot_draws_and_bids_as_the_lesson_says():
    match = lesson().match
    draws_asked = [0, 2, 4, 6]
    for move in (*draws_asked, match.hands[0].first_play - 2):
        assert get_bot("book", seed=1)(match.rewound(1, move).view()) == match.hands[0].actions[move]


def test_a_wrong_tap_is_explained_and_the_lesson_is_taken_up_again(player):
    page = player().page
    page.goto("/lesson")
    for step in steps_of(page)[:4]:
        take(page, step.get("move"))
    for card, reason in (("KC", "You must follow hearts"), ("4H", "That would lose")):
        take(page, card)
        expect(page.locator("#why-not")).to_contain_text(reason)
    take(page, "QH")
    page.click("[aria-label='Leave the lesson']")
    page.click("text=Learn to play")
    expect(page.locator("#sentence")).to_contain_text("Your queen is higher")
    page.click("#step-back")
    expect(page.locator("#hand .playable")).to_have_count(2)
    take(page, "QH")
    page.click("#start-over")
    expect(page.locator("#know-spades")).to_be_visible()


def test_whoever_knows_spades_learns_the_draw_and_then_plays_pup_with_no_clock(player):
    page = player().page
    page.goto("/lesson")
    page.click("text=I know Spades")
    for step in steps_of(page):
        if step["part"] == "draw":
            take(page, step.get("move"))
    page.click("text=Play a match with Pup")
    page.wait_for_url(re.compile(r"/t/\w+$"))
    expect(page.locator("#far .name")).to_have_text("Pup")
    expect(page.locator("#rules")).to_contain_text("There is no clock")
    page.goto("/lesson")
    expect(page.locator("#know-spades")).to_be_visible()
