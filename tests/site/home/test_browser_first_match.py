"""From the home page's switches to the next match, by taps."""

import pytest
from playwright.sync_api import expect


def test_a_newcomer_shortens_a_match_loses_it_and_turns_the_clock_off_again(player):
    ada = player()
    page = ada.page
    page.goto("/")
    expect(page.locator("#with-clock")).not_to_be_checked()
    page.check("#short-match")
    expect(page.locator("#in-short")).to_have_text("Duel to 150 · no clock")
    expect(page.locator("[data-minutes=duel]")).to_have_text(", about 7 minutes")
    ada.send(".starts .primary")
    ada.await_turn()
    expect(page.locator("#far .name")).to_have_text("Pup")
    for button in ("[data-open=menu]", "#resign", "[data-send=resign]"):
        page.click(button)
    ada.send("text=Rematch with a 15 s clock")
    expect(page.locator("#menu .terms")).to_contain_text("15 seconds a move")

    page.goto("/")
    expect(page.locator("#in-short")).to_have_text("Duel to 150 · 15 seconds a move")
    page.click("#with-clock")
    expect(page.locator("#in-short")).to_have_text("Duel to 150 · no clock")


@pytest.mark.slow
def test_a_lost_match_names_the_costliest_move_and_offers_it_again(player):
    ada = player()
    page = ada.page
    ada.start(bot="book", hand_limit=1)
    ada.play_until("bid")
    page.check("#bid [value='13']", force=True)
    ada.tap("#bid button")
    ada.play_until("sheet")
    expect(worst := page.locator("#worst-move")).to_contain_text("in hand 1 cost the most", timeout=200_000)
    # The deal is random, and a refusal can cost more than a bid of 13 has left to lose.
    wanted = {"draw": "keep", "bid": "bid"}[worst.inner_text().split()[1]]
    ada.send("text=See that move")
    ada.send("button:visible:text-is('Try it again') >> nth=0")
    assert (ada.await_turn(), len(ada.hand) == 13) == (wanted, wanted == "bid")
