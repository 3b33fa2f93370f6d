"""Two rivals, each with a phone."""

import pytest
from playwright.sync_api import expect

from tests.support.player import sit_together

PRESS_SOON_AFTER_A_SWAP = """() => {
    window.watcher = new MutationObserver(() => window.frozenAt = performance.now() + 600);
    watcher.observe(document.querySelector("#waiting"), {childList: true});
}"""


def resign(one):
    for button in ("[data-open=menu]", "#resign", "[data-send=resign]"):
        one.page.click(button)


@pytest.mark.slow
def test_two_people_speak_challenge_each_other_and_agree_on_results(player, faults_in):
    host, friend = sit_together(player, "honeymoon")
    ada, bo = host.page, friend.page

    def say(phrase):
        ada.click(".bar .speak")
        ada.click(f"#phrases >> text={phrase}")
        expect(ada.locator("#near .said")).to_have_text(phrase)

    say("Good luck!")
    expect(bo.locator("#far .said")).to_have_text("Good luck!")
    bo.click(".bar .speak")
    bo.check("[name=mute]")
    assert faults_in(bo) == []
    bo.keyboard.press("Escape")
    say("Ouch")
    resign(host)
    expect(bo.locator("#notice .series-line")).to_have_text("You lead the series 1–0")
    assert "Ouch" not in bo.text_content("#log") + bo.text_content("#far")

    bo.goto("/")
    ada.goto("/rivals")
    ada.click("#rivals a")
    rivalry = ada.url
    ada.click("text=Use other rules")
    assert faults_in(ada) == []
    ada.check("[name=form][value=duel]")
    host.send("text=Send the challenge")
    expect(bo.locator("#waiting")).to_contain_text(" challenges you")
    expect(bo.locator("#waiting")).to_contain_text("Duel to 300")
    friend.send("#waiting >> text=Decline")
    ada.wait_for_selector("#table")

    ada.goto("/pad")
    ada.click("text=Names and rules")
    ada.fill("[name=name1]", "bo")
    ada.check("#setup [value=honeymoon]")
    ada.click("#setup >> text=Done")
    for score in "12":
        ada.click("#new-hand [data-honeymoon] [value='0']")
        expect(ada.locator("#score0")).to_have_text(score)
    ada.click("text=Ask them to agree")
    expect(bo.locator("#waiting")).to_contain_text("you lost 0 : 2")
    assert faults_in(ada) + faults_in(bo) == []
    ada.click("text=See your page")
    friend.send("#waiting >> text=Agree")
    expect(ada.locator(".series b")).to_have_text(["1", "1"])
    assert (bo.url, faults_in(ada)) == (rivalry, [])

    bo.click("button:has-text('Challenge')")
    ada.click("#waiting >> text=Accept")
    for page in (ada, bo):
        expect(page.locator("#near .presence")).to_have_text("1–1 series")


def test_an_open_page_learns_that_its_tally_was_agreed_or_declined(player, faults_in):
    host, friend = sit_together(player, "honeymoon")
    ada, bo = host.page, friend.page
    resign(host)
    bo.wait_for_selector("#notice .series-line")
    bo.goto("/")
    ada.goto("/rivals")
    ada.click("#rivals a")

    def send(won, lost):
        ada.click("#paper summary")
        ada.fill("[name=won]", won)
        ada.fill("[name=lost]", lost)
        ada.click("text=Send it")

    send("5", "3")
    friend.send("#waiting >> text=Agree")
    expect(ada.locator("#paper")).to_contain_text("The tally says that you won 5")
    send("2", "2")
    expect(bo.locator("#waiting")).to_contain_text("Your series would go from 4–5 to 3–2")
    bo.evaluate(PRESS_SOON_AFTER_A_SWAP)
    send("1", "0")
    expect(bo.locator("#waiting")).to_contain_text("Your series would go from 4–5 to 1–1")
    # That tap was meant for the tally before, so this one is still there to decline.
    bo.click("#waiting >> text=Agree")
    bo.evaluate("watcher.disconnect(), window.frozenAt = null")
    assert faults_in(bo) == []
    friend.send("#waiting >> text=Decline")
    expect(ada.locator("#waiting")).to_contain_text("declined the tally from paper")
    assert faults_in(ada) == []
    ada.click("#waiting button")
    expect(ada.locator("#waiting")).to_be_empty()
    expect(ada.locator(".series b")).to_have_text(["5", "4"])
