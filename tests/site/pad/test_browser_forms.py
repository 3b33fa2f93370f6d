"""What is typed on the pad survives, and what is wrong with it is said in sight."""

import json

from playwright.sync_api import expect

from tests.support.player import two_tabs


def penalise(page, points):
    page.click("#add-free")
    page.fill("[name=points]", points)
    page.click("#free >> text=Save")


def test_a_correction_finds_its_line_after_another_tab_deletes_one(player):
    first, second = two_tabs(player, "/pad")
    for points, score in (("10", "−10"), ("20", "−30"), ("40", "−70")):
        penalise(first, points)
        expect(first.locator("#score0")).to_have_text(score)

    def delete_the_top_line(score):
        second.click("[data-line='0']")
        second.click("#free [data-delete]")
        expect(first.locator("#score0")).to_have_text(score)

    first.click("[data-line='1']")
    delete_the_top_line("−60")
    first.fill("[name=points]", "1")
    first.click("#free >> text=Save")
    expect(second.locator("#score0")).to_have_text("−41")
    first.click("[data-line='0']")
    delete_the_top_line("−40")
    first.click("#free >> text=Save")
    expect(first.locator("#free .problem")).to_have_text("This line has been deleted in another tab.")


def test_the_pad_keeps_bids_quotes_bad_points_and_holds_a_name_in_its_place(player):
    page = player().page
    page.goto("/pad")
    # As version 0.1 stored it, with no ids.
    row = {"points": [5, 0], "penalties": [0, 0], "standing": {"scores": [5, 0], "bags": [0, 0]}, "hands": 0}
    pad = {"choices": {"name0": "Ada\u2069\u202e"}, "lines": [{"seat": 0, "points": 5}], "bidding": True}
    pad |= {"rows": [row | {"winner": None, "counts": True}], "terms": []}
    page.evaluate("pad => localStorage.pad = pad", json.dumps(pad))
    page.check("#new-hand [name=bid0][value='6']")
    page.reload()
    expect(page.locator("#new-hand [name=bid0]:checked")).to_have_value("6")
    assert page.text_content("#state bdi") == "Ada"
    page.click("[data-line='0']")
    for typed in ("abc", "1.5", "99999"):
        page.fill("[name=points]", typed)
        page.click("#free >> text=Save")
        expect(page.locator("#free .problem")).to_have_text(
            f'Expected a whole number up to 10,000, such as 50, but found "{typed}".'
        )
    page.fill("[name=points]", "7")
    page.click("#free >> text=Save")
    expect(page.locator("#score0")).to_have_text("7")


def test_the_pad_refuses_a_bid_below_board_at_once_and_keeps_a_blind_bid(player):
    page = player().page
    page.goto("/pad")
    page.click("[data-open=setup]")
    page.click("#sets >> text=The works")
    page.click("#setup >> text=Done")
    page.check("#new-hand [name=bid1][value='3']")
    expect(page.locator("#new-hand .problem")).to_contain_text("The lowest bid is 4")
    expect(page.locator("#new-hand [data-blind]:visible")).to_have_count(0)
    penalise(page, "100")
    page.check("#new-hand [name=blind0]")
    page.reload()
    page.check("#new-hand [name=bid1][value='4']")
    page.check("#new-hand [name=took0][value='8']")
    page.click("#new-hand >> text=Score the hand")
    expect(page.locator("[data-line='1']")).to_contain_text("Bid blind 7, took 8: +141")
    page.click("[data-line='1']")
    page.check("#correct [name=took0][value='9']")
    page.click("#correct >> text=Score the hand")
    expect(page.locator("#score0")).to_have_text("42")
    page.click("[data-line='0']")
    page.fill("[name=points]", "50")
    page.click("#free >> text=Save")
    expect(page.locator("#score0")).to_have_text("22")
    expect(page.locator(".remark")).to_contain_text("scored as an ordinary bid")
