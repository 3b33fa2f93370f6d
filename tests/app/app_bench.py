"""Measure the app against its targets, in Chromium: python -m tests.app.app_bench [CHECKOUT]

With a checkout of an earlier version that has its own .venv, it compares the start with that version's.
"""

import gzip
import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from spadille.app.export import tools
from spadille.app.export.cache import write_files
from spadille.app.export.contents import app_files
from spadille.app.export.folder import write_folder
from tests.support.drivers import chromium_path
from tests.support.file_host import FileHost
from tests.support.guests import Server
from tests.support.player import Player

STARTS = 5
LOOKS = 0, 2
"""Seconds for which a player looks at the home page before Play."""
FLAGS = ["--disable-background-networking", "--no-proxy-server", "--disable-gpu"]
FIRST_CARD = "#keep[aria-disabled=false]"
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; loadPyodide().then(() => postMessage(0));'
BARE_START = """() => new Promise(done => {
    const began = performance.now(), worker = new Worker("worker.js", {type: "module"});
    worker.onmessage = () => { done(performance.now() - began); worker.terminate(); };
})"""
# From the click to the frame after the table has moved on.
TIME_TAPS = """() => {
    let tapped;
    const table = document.querySelector("#table"), taps = window.taps = [];
    addEventListener("click", () => tapped = [performance.now(), table.dataset.position], true);
    new MutationObserver(() => {
        if (!tapped || tapped[1] === table.dataset.position) return;
        const [at] = tapped;
        tapped = null;
        requestAnimationFrame(() => taps.push(performance.now() - at));
    }).observe(table, {attributeFilter: ["data-position"]});
}"""


def zipped(contents):
    return sum(len(gzip.compress(content)) for content in contents)


def first_page(browser, url):
    """Its bytes, compressed, up to the worker that runs Python."""
    with closing(Player(browser, url)) as player:
        responses = []
        player.page.on("response", lambda response: responses.append(response))
        player.page.add_init_script("delete window.SharedWorker; window.Worker = class { postMessage() {} }")
        player.page.goto(url, wait_until="networkidle")
        return zipped(response.body() for response in responses)


def launch(playwright, profile, **options):
    """With what earlier visits have stored, and no Python running."""
    options |= {"executable_path": chromium_path(), "args": FLAGS}
    context = playwright.chromium.launch_persistent_context(profile, **options)
    for page in context.pages:
        page.close()
    return context


@contextmanager
def new_browser(playwright, profile):
    with closing(launch(playwright, profile)) as context:
        yield context.new_page()


def first_visit(playwright, folder):
    """Returns the address, whose host is then gone."""
    with closing(FileHost(folder)) as host, new_browser(playwright, f"{folder}-profile") as page:
        page.goto(host.url)
        page.wait_for_selector("[data-offline=true]", timeout=120_000)
        to_first_card(page, host.url)
    return host.url


def to_first_card(page, url, look=0):
    """In milliseconds, without the look."""
    began = time.perf_counter()
    page.goto(url)
    time.sleep(look)
    page.evaluate("document.querySelector('[name=bot][value=book]').checked = true")
    page.dispatch_event("#new-match .starts .primary", "click")
    page.wait_for_function(f"() => document.querySelector('{FIRST_CARD}')", timeout=120_000)
    return 1000 * (time.perf_counter() - began - look)


def starts(playwright, root, urls):
    """The versions take turns, so that each meets the same load."""
    times = {}
    write_files(root / "bare", tools.pyodide() | {"worker.js": BARE_WORKER.encode()})
    with closing(FileHost(root / "bare")) as bare:
        for _ in range(STARTS):
            with new_browser(playwright, root / "bare-profile") as page:
                page.goto(bare.url)
                times.setdefault("a bare start of Pyodide", []).append(page.evaluate(BARE_START))
            for look in LOOKS:
                for folder, url in urls.items():
                    with new_browser(playwright, f"{folder}-profile") as page:
                        case = f"{folder.name}, a new browser, Play after {look} s"
                        times.setdefault(case, []).append(to_first_card(page, url, look))
                        page.goto("about:blank")
                        case = f"{folder.name}, opened again at once"
                        times.setdefault(case, []).append(to_first_card(page, url))
    return {case: median(found) for case, found in sorted(times.items())}


def memory_in_review(player):
    """The most bytes that the browser's page processes hold between them, workers included. Linux only."""
    session, most = player.context.browser.new_browser_cdp_session(), 0
    player.page.click("text=Review the match")
    while not player.page.locator("#grade b:not(:empty)").count():
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        files = [Path(f"/proc/{one['id']}/status") for one in processes if one["type"] == "renderer"]
        found = re.findall(r"RssAnon:\s+(\d+)", "".join(file.read_text() for file in files if file.exists()))
        most = max(most, 1024 * sum(map(int, found)))
        time.sleep(0.2)
    return most


def taps(player):
    """The median and the slowest, over one hand."""
    player.await_turn()
    player.page.evaluate(TIME_TAPS)
    while (wanted := player.await_turn()) != "summary":
        player.act(wanted)
    times = player.page.evaluate("taps")
    return f"{median(times):.0f} ms (the slowest of {len(times)}: {max(times):.0f} ms)"


def main():
    files = app_files()  # before Playwright starts its event loop
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        root = Path(scratch)
        write_folder(root / "this", files)
        folders = [root / "this"]
        for checkout in sys.argv[1:2]:
            folders.append(root / "earlier")
            subprocess.run([Path(checkout, ".venv/bin/spadille"), "export", folders[-1]], check=True)

        browser = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
        with closing(FileHost(root / "this")) as host:
            print(f"The first page: {first_page(browser, host.url) / 1e3:.0f} KB")
            print(f"Everything, compressed: {zipped(files.values()) / 1e6:.1f} MB")
        urls = {folder: first_visit(playwright, folder) for folder in folders}
        returning = SimpleNamespace(new_context=partial(launch, playwright, f"{folders[0]}-profile"))
        with closing(Player(returning, urls[folders[0]], service_workers="allow")) as player:
            player.context.set_default_timeout(120_000)
            player.start_from_home(bot="book", hand_limit=2)
            print(f"A tap in the app: {taps(player)}")
            player.play_until("sheet")
            print(f"Memory in a review: {memory_in_review(player) / 1e6:.0f} MB", flush=True)
        with closing(Server(root / "site.db")) as server, closing(Player(browser, server.url)) as player:
            player.start_from_home(bot="book")
            print(f"A tap at the served site: {taps(player)}")
        browser.close()

        print("Offline, from opening to the first card:")
        times = starts(playwright, root, urls)
        for case, taken in times.items():
            print(f"  {case}: {taken:.0f} ms, {taken / times['a bare start of Pyodide']:.2f} bare starts")


if __name__ == "__main__":
    main()
