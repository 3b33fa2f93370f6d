"""The score pad."""

import pytest
from playwright.sync_api import expect

JSON = {"Accept": "application/json"}


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff{", b'{"choices": {}, "lines": [7]}'])
def test_the_pad_refuses_a_bad_body_with_a_reason(guest, body):
    answer = guest().http.post("/pad", content=body, headers=JSON)
    assert (answer.status_code, list(answer.json())) == (400, ["error"])


def test_the_score_pad_scores_refuses_corrects_and_survives_a_reload(player, faults_in):
    page = player().page

    def enter(form, **fields):
        for name, value in fields.items():
            page.check(f"{form} [name={name}][value='{value}']")
        page.click(f"{form} >> text=Score the hand")

    page.goto("/pad")
    enter("#new-hand", bid0=6, bid1=7)
    expect(page.locator("#new-hand .problem")).to_contain_text("the tricks that one of you took")
    enter("#new-hand", took1=6)
    expect(page.locator("#state")).to_have_text("Hand 2: Player 2 goes first")
    page.click("text='Penalty'")
    page.fill("[name=points]", "30")
    assert faults_in(page) == []
    page.click("#free >> text=Save")
    expect(page.locator(".totals b")).to_have_text(["31", "−70"])
    page.click("[data-line='0']")
    enter("#correct", bid1=6)
    expect(page.locator(".totals b")).to_have_text(["31", "60"])
    page.reload()
    expect(page.locator(".totals b")).to_have_text(["31", "60"])
    assert faults_in(page) == []

    page.click("text='New match'")
    expect(page.locator("#lines")).to_be_hidden()
    page.click("button:text('Names and rules')")
    page.fill("[name=name1]", "Bo")
    page.check("[value=honeymoon]")
    assert faults_in(page) == []
    page.click("#setup >> text=Done")
    for score in ("1", "2"):
        page.click("#new-hand >> text=Bo won")
        expect(page.locator("#score1")).to_have_text(score)
    expect(page.locator("#state")).to_have_text("Bo wins the match")
