import pytest
from playwright.sync_api import expect

from tests.support.player import sit_together


@pytest.mark.slow
def test_friends_leave_the_draw_to_the_table_and_one_tap_ends_a_settled_hand_for_both(player):
    friends = sit_together(player, "honeymoon", best_of=7)
    for one in friends:
        one.play_until("keep")
        one.act("keep")
    for one in friends:
        one.page.click("text=Draw the rest for me")
    while not (asked := [one for one in friends if one.page.query_selector("[data-send=finish]")]):
        for one in friends:
            if (wanted := one.look()) and not one.page.query_selector("[data-send=finish]"):
                one.act(wanted)
    asked[0].page.click("text=Finish the hand")
    for one in friends:
        expect(one.page.locator("#summary[open]")).to_contain_text("the score was settled")


def test_two_on_one_device_each_leave_the_draw_to_the_table_and_still_pass_it_on(player):
    both = player()
    both.post("/tables", {"form": "honeymoon", "two": "yes", "name_0": "Ada", "name_1": "Bo"})
    for _ in range(2):
        both.page.click("[data-cover=off]")
        both.play_until("keep")
        both.act("keep")
        both.page.click("text=Draw the rest for me")
        expect(both.page.locator("#hand button")).to_have_count(13)
        both.page.click("[data-cover=on]")
        expect(both.page.locator("#hand button")).to_have_count(0)
