"""The exported app, from a sub-folder of a plain file host, and then with no host at all."""

import json
import re
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest
from playwright.sync_api import expect

from spadille.app.export.contents import MARK, SERVICE_WORKER
from spadille.app.export.folder import write_folder
from tests.server.push.test_browser_phones import HOME_SCREEN
from tests.site.table.test_browser_one_device import play_hand, start
from tests.support.browsers import Person, play_to_the_end
from tests.support.drivers import BROWSERS
from tests.support.file_host import FileHost
from tests.support.helpers import run


def next_version(files):
    """The same app under another version, as a later export would write it."""
    head, script = files[SERVICE_WORKER].decode().removeprefix(MARK).split("\n", 1)
    old, new = re.search(r"app-\w{10}", head)[0], "app-0123456789"
    renamed = {name.replace(old, new): content for name, content in files.items() if name != SERVICE_WORKER}
    renamed |= {name: files[name].replace(old.encode(), new.encode()) for name in files if ".html" in name}
    listed = {name: [len(content), sha256(content).hexdigest()] for name, content in renamed.items()}
    engine = [name for name in listed if name.endswith(("/numpy.zip", "/engine.zip"))]
    head = f"{MARK}const APP = {json.dumps({'version': new, 'files': listed, 'engine': engine})};\n"
    return renamed | {SERVICE_WORKER: (head + script).encode()}


@pytest.mark.slow
def test_with_no_host_whole_matches_are_played_and_their_records_replay(visitor, host, tmp_path, faults_in):
    host.close()
    page = visitor.page

    def replayed():
        with page.expect_download() as download:
            page.click("text=Download the record")
        download.value.save_as(file := tmp_path / download.value.suggested_filename)
        return json.loads(run("replay", file, "--json").stdout)

    visitor.start_from_home("duel", bot="strong", deck="joker-deuce", min_bid=4, hand_limit=1)
    visitor.play_until("card")
    held = visitor.hand
    page.reload()
    assert (visitor.await_turn(), visitor.hand, faults_in(page)) == ("card", held, [])
    visitor.play_until("sheet")
    scores = [int(text.replace("−", "-")) for text in page.locator("#podium b").all_text_contents()]
    assert replayed()["scores"] == scores

    page.goto(f"{host.url}me")
    expect(page.locator("#past-matches")).to_contain_text("Bear")
    page.click("nav >> text=Play")
    page.check("[name=form][value=honeymoon]")
    page.eval_on_selector_all("details", "all => all.forEach(group => group.open = true)")
    visitor.choose("honeymoon.best_of", "1")
    start(visitor, host.url)
    assert play_hand(visitor) == 2
    visitor.play_until("sheet")
    assert sorted(replayed()["scores"]) == [0, 1]

    page.goto(host.url)
    page.click("text=Score pad")
    for name, value in {"bid0": "5", "bid1": "6", "took0": "7", "took1": "6"}.items():
        page.check(f"#new-hand [name={name}][value='{value}']")
    page.click("#new-hand >> text=Score the hand")
    expect(page.locator("#score0")).to_have_text("52")
    page.click("nav >> text=Learn")
    page.click("text=Strategy guide")
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    page.goto(f"{host.url}rules")
    expect(page.locator("main")).to_contain_text("Honeymoon")
    page.goto(f"{host.url}puzzles.html")
    page.click("text=Give up")
    expect(page.locator("#verdict")).to_be_visible()
    page.click("#analyze")
    expect(page.locator("main")).to_contain_text("Best:")
    assert page.url.startswith(f"{host.url}analysis?")


def test_no_page_speaks_of_what_the_app_lacks(files):
    for name in ("index.html", "rules.html", "puzzles.html", "pad.html"):
        assert not re.findall("claim the match|call it off|for friends", files[name].decode())


@pytest.mark.parametrize(
    "lack", ["delete window.WebAssembly", "CSS.supports = () => false", "delete Array.prototype.toSorted"]
)
def test_an_old_browser_is_told_so_and_fetches_no_app(host, player, lack):
    one = player(host.url, service_workers="allow")
    one.context.add_init_script(lack)
    for address in ("", "open.html?/matches"):
        one.page.goto(host.url + address)
        expect(one.page.locator("h1:visible, h2:visible")).to_have_text("This browser cannot run Spadille")
    assert not [path for path, _ in host.served if "service-worker" in path or "pyodide" in path]


FORGET = """async name => {
    for (const key of await caches.keys()) {
        const cache = await caches.open(key);
        for (const kept of await cache.keys()) if (kept.url.includes(name)) await cache.delete(kept);
    }
}"""
COUNT = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"


def test_cleared_files_are_fetched_again_and_it_is_not_ready_without_them(visitor, host, files):
    page = visitor.page
    page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name) }")
    page.reload()
    page.wait_for_selector("[data-offline=true]")
    assert page.evaluate(COUNT) == len(files) - 1

    host.close()
    page.evaluate(FORGET, "learn.html")
    page.reload()
    page.wait_for_selector("[data-offline=false]")
    page.click("nav >> text=Learn")
    expect(page.locator("h1")).to_have_text("Spadille needs the network")


def test_with_its_files_cleared_and_a_newer_version_on_the_host_the_app_still_opens(visitor, host, files):
    visitor.page.evaluate(FORGET, "")
    write_folder(host.folder, next_version(files))
    visitor.page.goto(f"{host.url}rules.html")
    expect(visitor.page.locator("main")).to_contain_text("Honeymoon")


RELEASED_STORE = """texts => new Promise(done => {
    const request = indexedDB.open("spadille", 1);
    request.onupgradeneeded = () => {
        const store = request.result.createObjectStore("texts");
        for (const [key, text] of Object.entries(texts)) store.put(text, key);
    };
    request.onsuccess = () => done(request.result.close());
})"""


def test_two_copies_on_one_host_start_from_the_released_store_and_then_keep_apart(host, files, player):
    stored = json.loads((Path(__file__).parents[1] / "released/0.2/app.json").read_text("utf-8"))
    write_folder(host.folder / "beta", files)
    page, beta = player(host.url, service_workers="allow").page, f"{host.url}beta/"
    page.goto(f"{host.url}licences.txt")
    page.evaluate(RELEASED_STORE, stored["texts"])
    pad = {"choices": {"name0": "Ada"}, "lines": [], "rows": [], "bidding": True, "terms": []}
    page.evaluate("pad => localStorage.pad = pad", json.dumps(pad))

    page.goto(f"{host.url}me")
    expect(page.locator("#past-matches li")).to_have_count(1)
    page.click("text=Delete finished matches")
    page.click("#delete-finished")
    expect(page.locator("#past-matches")).to_contain_text("Finish a match")
    page.click("[data-open=settings]")
    page.check("[name=theme][value=dark]")
    page.goto(f"{host.url}pad.html")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#state bdi")).to_have_text("Ada")

    # A reload before Python has started loses no line, and does not offer it a second time.
    for name, value in {"bid0": "5", "bid1": "6", "took0": "7"}.items():
        page.check(f"#new-hand [name={name}][value='{value}']")
    page.click("#new-hand >> text=Score the hand")
    page.reload()
    expect(page.locator("#new-hand [name=bid0]:checked")).to_have_count(0)
    expect(page.locator("#score0")).to_have_text("52")

    page.goto(f"{beta}me")
    page.wait_for_selector("[data-offline=true]")
    assert page.evaluate("navigator.serviceWorker.controller.scriptURL") == beta + SERVICE_WORKER
    expect(page.locator("#past-matches li")).to_have_count(1)
    page.goto(f"{beta}pad.html")
    expect(page.locator("#state")).to_have_text("Hand 1: Ada goes first")
    expect(page.locator("html")).not_to_have_attribute("data-theme", "dark")


def test_a_full_store_says_so(host, player):
    page = player(host.url, service_workers="allow").page
    origin = host.url.rsplit("/", 2)[0]
    tools = page.context.new_cdp_session(page)
    page.goto(f"{host.url}rules.html")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    page.click("nav >> text=Play")
    page.click(".starts .primary")
    expect(page.locator("main")).to_contain_text("storage is full")


@pytest.mark.slow
def test_two_tabs_and_an_update_lose_nothing(visitor, host, files):
    page, table = visitor.page, visitor.start_from_home("honeymoon", bot="book")
    visitor.act(visitor.await_turn())
    other = visitor.context.new_page()
    other.goto(table)
    other.click("#keep[aria-disabled=false]")
    expect(page.locator("#hand button")).to_have_count(2)
    other.close()

    def look_for_update():
        return page.evaluate("""async () => {
            const coming = (await (await navigator.serviceWorker.ready).update()).installing;
            while (coming?.state === "installing") await new Promise(done => coming.onstatechange = done);
            return coming?.state;
        }""")

    newer = next_version(files)
    write_folder(
        host.folder, {name: content for name, content in newer.items() if "spadille.zip" not in name}
    )
    assert look_for_update() == "redundant"
    write_folder(host.folder, newer)
    assert look_for_update() == "installed"
    held = len(visitor.hand)
    visitor.act(visitor.await_turn())
    expect(page.locator("#hand button")).to_have_count(held + 1)

    host.close()
    page.goto(host.url)
    assert "app-0123456789" not in page.content()
    page.click("#update button")
    page.wait_for_selector("link[href*=app-0123456789]", state="attached")
    page.click("text=Your turn against Owl")
    expect(page.locator("#hand button")).to_have_count(held + 1)


def test_on_an_iphones_home_screen_a_record_goes_to_the_share_sheet(usual_host, player):
    visitor = player(usual_host.url, has_touch=True)
    visitor.context.add_init_script(HOME_SCREEN)
    visitor.start_from_home("duel", bot="random")
    visitor.reach(0)
    visitor.page.locator("a[download]").dispatch_event("click")
    name, text = visitor.page.wait_for_function("() => window.shared").json_value()
    assert (name.endswith(".json"), "rules" in json.loads(text)) == (True, True)


def test_a_browser_that_keeps_nothing_says_so_and_still_plays(usual_host, player):
    visitor = player(usual_host.url)
    refusal = "indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
    store = next(usual_host.folder.glob("app-*/worker/store.js"))
    store.write_text(refusal + store.read_text("utf-8"), "utf-8")
    visitor.start_from_home("duel", bot="random")
    visitor.page.click("#not-kept button")
    visitor.act(visitor.await_turn())
    expect(visitor.page.locator("#hand button")).to_have_count(1)


def life_of_python(person):
    """It changes if Python starts again."""
    person.call("""() => void import(new URL("python.js", document.querySelector("[src$='/page.js']").src))
        .then(({watch}) => watch(({life}) => document.body.append(Object.assign(
            document.createElement("data"), {id: "life", hidden: true, textContent: life}))))""")
    person.await_page("#life")
    return person.text("#life")


@pytest.mark.other_browsers
@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_a_hand_is_played_against_fox_in_other_browsers(name, files, tmp_path):
    write_folder(tmp_path / "spades", files)
    with closing(FileHost(tmp_path / "spades")) as host, BROWSERS[name]() as driver:
        one = Person(driver, host.url, quick=True)
        one.await_page("[data-offline=true]:not([hidden])")
        one.start("expert", {"hand_limit": 1, "clock": 0})
        life = life_of_python(one)
        play_to_the_end([one], by_hints=False)
        assert one.shows("#podium .winner")
        one.call("() => document.querySelector('#sheet .to-review').requestSubmit()")
        one.await_page("#grade b:not(:empty)")
        assert life_of_python(one) == life
