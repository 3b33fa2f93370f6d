"""A match that is resigned in its first hand."""

import pytest
from playwright.sync_api import expect

from tests.support.player import play_together, sit_together


@pytest.mark.parametrize("moved", [False, True])
def test_it_has_a_review_of_what_was_played_or_says_that_nothing_was(player, moved):
    ada, bo = sit_together(player)
    page = ada.page
    if moved:
        play_together([ada, bo], lambda: ada.hand and bo.hand)
    for button in ("[data-open=menu]", "#resign", "[data-send=resign]"):
        page.click(button)
    offer = page.locator("#sheet[open] .to-review")
    expect(offer).to_be_visible()
    expect(offer).to_have_text("Review the match" if moved else "No moves to review")
    if moved:
        offer.get_by_role("button").click()
        expect(page.locator("#story")).to_contain_text("You resigned", timeout=120_000)
        expect(page.locator("#grade")).to_be_visible(timeout=120_000)
