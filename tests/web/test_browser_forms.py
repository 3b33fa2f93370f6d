"""What is typed survives a reload and a second tab, and what is wrong with it is said in sight."""

import json

from playwright.sync_api import expect


def two_tabs(player, route):
    ada = player(reduced_motion="reduce")
    tabs = ada.page, ada.context.new_page()
    for tab in tabs:
        tab.goto(route)
    return tabs


def penalise(page, points):
    page.click("#add-free")
    page.fill("[name=points]", points)
    page.click("#free >> text=Save")


def test_two_tabs_keep_each_others_settings(player):
    first, second = two_tabs(player, "/nowhere")
    for tab, choice in ((first, "[name=theme][value=dark]"), (second, "[name=fourColours]")):
        tab.click("[data-open=settings]")
        tab.check(choice)
        expect(second.locator("html")).to_have_css("color-scheme", "dark")
    first.reload()
    expect(first.locator("#preferences :is([value=dark], [name=fourColours]):checked")).to_have_count(2)


def test_house_rules_survive_a_reload(player):
    page = player().page
    page.goto("/")
    page.check("[name=form][value=honeymoon]")
    page.click("summary")
    page.fill("[name='honeymoon.best_of']", "7")
    page.reload()
    expect(page.locator("[name='honeymoon.best_of']")).to_have_value("7")
    expect(page.locator("#options-in-short")).to_contain_text("1 changed")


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
    page = player(reduced_motion="reduce").page
    page.goto("/pad")
    # As version 0.1 stored it, with no ids.
    row = {"points": [5, 0], "penalties": [0, 0], "standing": {"scores": [5, 0], "bags": [0, 0]}, "hands": 0}
    pad = {"choices": {"name0": "Ada\u2069\u202e"}, "lines": [{"seat": 0, "points": 5}], "bidding": True}
    pad |= {"rows": [row | {"winner": None, "counts": True}], "terms": []}
    page.evaluate("pad => localStorage.pad = pad", json.dumps(pad))
    page.select_option("#new-hand [name=bid0]", "6")
    page.reload()
    expect(page.locator("#new-hand [name=bid0]")).to_have_value("6")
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


def test_a_broken_records_message_is_on_a_phones_screen(player):
    page = player().page
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto("/coach")
    page.set_input_files("#record", {"name": "list.json", "mimeType": "text/plain", "buffer": b"[1]"})
    expect(page.locator("#problem")).to_contain_text("list.json")
    expect(page.locator("#problem")).to_be_in_viewport(ratio=1)
