"""Every page on the smallest phones, with large text and a long name."""

from pathlib import Path

from playwright.sync_api import expect

NAME = "Wolfeschlegelsteinhausen"
MISFITS = Path(__file__).with_name("misfits.js").read_text()
# Width, height, and the size of text in the browser's settings.
SCREENS = [(320, 568, 32), (320, 568, 16), (360, 640, 16)]


def test_everything_fits(player):
    ada, friend = player(), player()
    page, found = ada.page, []
    browser_settings = ada.context.new_cdp_session(page)

    def check(name):
        for width, height, text in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            browser_settings.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
            assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{text}px"
            found.extend(f"{name}, {width} px, text {text}: {one}" for one in page.evaluate(MISFITS, NAME))

    def check_dialogs(*names):
        for name in names:
            page.eval_on_selector(f"#{name}", "dialog => dialog.showModal()")
            check(name)
            page.eval_on_selector(f"#{name}", "dialog => dialog.close()")

    ada.start()
    check("inviting")
    friend.page.goto("/me")
    friend.page.fill("[name=name]", NAME)
    friend.page.click("text=Save")
    page.goto(friend.start(clock=60))
    check("invited")
    page.click("text=Accept and play")
    ada.reach(1)
    check("friend")
    for button in ("[data-open=menu]", "#resign", "[data-send=resign]"):
        page.dispatch_event(button, "click")
    page.wait_for_selector("#sheet[open]")
    check("resigned")
    page.keyboard.press("Escape")
    check("over")
    friend.close()

    ada.start(bot="book", hand_limit=1, clock=60, tracker="true", show_discards="true")
    for phase in ("keep", "bid", "card"):
        ada.play_until(phase)
        expect(page.locator("#tip")).to_be_visible()
        check(phase)
    page.click("#show-tracker")
    page.wait_for_selector(".tracker td", timeout=120_000)
    check("tracker")
    page.keyboard.press("Escape")
    check_dialogs("menu", "rules", "settings", "resigning")
    ada.play_until("summary")
    check("summary")
    ada.play_until("sheet")
    check("sheet")
    page.click("text=Review the match")
    page.wait_for_selector("#plot svg", timeout=120_000)
    page.fill("#move", "28")
    check("review")

    page.goto("/pad")
    page.click("[data-open=setup]")
    page.fill("[name=name0]", NAME)
    page.click("#sets >> text=Quick")
    page.click("summary:visible >> text=Scoring")
    page.fill("[name='duel.target']", "400")
    page.click("#keep-set")
    page.fill("[name=set]", NAME)
    page.click("#own-sets .primary")
    page.click("#keep-set:text('Your own sets')")
    check("own sets")
    page.keyboard.press("Escape")
    check("setup")
    page.click("#setup .primary")
    for field in ("bid0", "bid1", "took0"):
        page.select_option(f"#new-hand [name={field}]", "10")
    page.click("#new-hand >> text=Score the hand")
    page.wait_for_selector("#lines li")
    check("pad")
    check_dialogs("correct", "free", "clearing")
    pages = "/ /rules /me /matches /coach /strategy /nowhere /rivals /rivals/book /progress /daily /analysis"
    for route in pages.split():
        page.goto(route)
        page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
        check(route)
    assert not found, "\n".join(found)
