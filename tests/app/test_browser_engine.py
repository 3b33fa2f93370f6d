"""Fox and the coach in the exported app, its two workers, and its addresses."""

import re

import pytest
from playwright.sync_api import expect

from spadille.app.export.folder import write_folder
from tests.support.drivers import chromium_path
from tests.support.file_host import FileHost
from tests.support.player import Player

POSITION = "analysis?hand=AQ9.K3.A.J&offer=2D"
THINKING = 240_000
"""Milliseconds, for a whole review on a busy machine."""


def shared_workers(browser):
    """Their ids, which change if one starts again."""
    targets = browser.new_browser_cdp_session().send("Target.getTargets")["targetInfos"]
    return {target["targetId"] for target in targets if target["type"] == "shared_worker"}


def test_play_begins_without_the_engine_and_whoever_waits_for_it_is_told(host, player):
    host.serves_engine.clear()
    one = player(host.url, service_workers="allow")
    page, notice = one.page, one.page.locator("#no-engine")
    one.start_from_home("duel", bot="expert")
    while not notice.is_visible():
        page.dispatch_event("#keep", "click")  # in case the player draws first
    expect(notice).to_contain_text("still downloading", use_inner_text=True)
    notice.get_by_role("link").click()

    page.check("[name=bot][value=book]")
    page.click(".starts .primary")
    assert one.await_turn() == "keep"
    expect(notice).to_be_hidden()
    page.click("#ask-hint")
    expect(notice).to_be_visible()
    host.serves_engine.set()
    page.wait_for_selector("#take-hint", timeout=THINKING)
    expect(notice).to_be_hidden()
    assert sum("numpy" in path for path, _ in host.served) == 1


@pytest.mark.slow
@pytest.mark.timeout(900)  # a whole match and its review, in WebAssembly
def test_with_no_host_a_duel_against_fox_with_hints_gives_a_review_and_a_puzzle(
    visitor, host, browser, tmp_path
):
    host.close()
    visitor.context.set_default_timeout(THINKING)
    page = visitor.page
    visitor.start_from_home("duel", bot="expert")
    workers = shared_workers(browser)
    while visitor.await_turn() != "sheet":
        for phase in ("keep", "bid", "card"):
            visitor.play_until(phase)
            if phase != "bid":  # a bid of 5 on any hand gives the review something to find
                page.click("#ask-hint")
                page.click("#take-hint")
                page.wait_for_selector("#hint", state="hidden")
        while (wanted := visitor.await_turn()) not in ("summary", "sheet"):
            visitor.act(wanted)
        if wanted == "summary":
            visitor.act(wanted)
            page.wait_for_selector("#summary", state="hidden")

    with page.expect_download() as download:
        page.locator("a[download]").dispatch_event("click")
    download.value.save_as(record := tmp_path / "record.json")

    page.click("text=Review the match")
    page.wait_for_selector("#hand option", state="attached")
    review = page.url
    assert re.fullmatch(rf"{host.url}review/\w+\?seat=0", review)
    page.click("nav >> text=You")
    page.wait_for_selector("#past-matches")
    page.goto(review)
    page.wait_for_selector("#grade b:not(:empty)")
    assert page.locator("#costliest li").count()

    page.goto(f"{host.url}puzzles")
    page.wait_for_selector("#give-up")
    page.get_by_label("Choose puzzles").click()
    page.check("[name=topic][value=mistakes]")
    page.click("text=Done")
    page.wait_for_timeout(1000)
    # The puzzles are made once the review is done, and their page does not wait for them.
    while page.locator("#no-puzzle").is_visible():
        page.wait_for_timeout(3000)
        page.reload()
        page.wait_for_selector("#give-up:visible, #no-puzzle:visible")
    page.click("#give-up")
    page.click("#verdict a[href*='/review/']")
    page.wait_for_selector("#diagram")

    page.click("nav >> text=You")
    page.wait_for_load_state()
    page.click("#open-record summary")
    page.set_input_files("#record", record)
    page.wait_for_selector("#grade b:not(:empty)")
    assert (len(workers), shared_workers(browser)) == (2, workers)


@pytest.mark.slow
@pytest.mark.parametrize("service_workers", ["allow", "block"])
def test_the_sites_addresses_work_on_a_first_visit_and_a_reload(usual_host, player, service_workers):
    one = player(usual_host.url, service_workers=service_workers)
    page = one.page
    one.context.set_default_timeout(THINKING)
    for address, sign in [("rules", "h2"), (POSITION, "#keep .worth"), ("analysis/setup", "#state")]:
        page.goto(usual_host.url + address)
        page.wait_for_selector(f"main {sign}")
        page.reload()
        page.wait_for_selector(f"main {sign}")
        assert page.url.startswith(usual_host.url + address) or service_workers == "block"
    one.start_from_home("duel", bot="random")
    one.act(one.await_turn())
    page.goto(usual_host.url)
    page.click("#history a")
    one.await_turn()
    page.reload()
    expect(page.locator("#hand button")).to_have_count(1)


@pytest.mark.slow
def test_a_hosts_404_page_leads_to_an_address_with_an_id(files, tmp_path, cleanup, player):
    write_folder(tmp_path / "spades", files)
    host = cleanup(FileHost(tmp_path / "spades", shows_404=True))
    page = player(host.url, service_workers="allow").page
    page.goto(f"{host.url}nothing/here")
    expect(page.locator("h1")).to_be_visible()
    page.goto(f"{host.url}t/nothing")
    page.wait_for_selector("text=This browser has no such match", timeout=THINKING)
    assert page.url == f"{host.url}t/nothing"

    # A link from elsewhere sends no form.
    page.goto(f"{host.url}open.html?post=/tables#bot=book")
    expect(page.locator("#new-match")).to_be_visible()
    expect(page.locator("#history")).to_be_empty()


@pytest.mark.slow
def test_with_no_shared_workers_each_page_has_its_own(host, player):
    one = player(host.url, service_workers="allow")
    one.context.add_init_script("delete window.SharedWorker")
    one.context.set_default_timeout(THINKING)
    one.start_from_home("duel", bot="expert")
    one.act(one.await_turn())
    one.page.reload()
    one.act(one.await_turn())
    expect(one.page.locator("#hand button")).to_have_count(2)


@pytest.mark.slow
def test_a_browser_with_too_little_memory_is_told_so(host, browser, cleanup):
    flags = ["--no-proxy-server", "--disable-gpu", "--js-flags=--wasm-max-mem-pages=256"]
    small = cleanup(browser.browser_type.launch(executable_path=chromium_path(), args=flags))
    page = Player(small, host.url, service_workers="allow").page
    page.goto(host.url + POSITION)
    page.wait_for_selector("text=This device has too little memory", timeout=THINKING)


@pytest.mark.slow
def test_an_engine_that_is_refused_its_memory_says_so_and_comes_after_a_reload(usual_host, player):
    thinker = next(usual_host.folder.glob("app-*/worker/thinker.js"))
    sound = thinker.read_text("utf-8")
    thinker.write_text(
        "WebAssembly.Memory = function () { throw new RangeError('Out of memory') };" + sound, "utf-8"
    )
    page = player(usual_host.url).page
    page.goto(usual_host.url + POSITION)
    page.wait_for_selector("text=too little memory for Bear, Fox and the coach", timeout=THINKING)
    thinker.write_text(sound, "utf-8")
    page.reload()
    page.wait_for_selector("#keep .worth", timeout=THINKING)
