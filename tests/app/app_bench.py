"""Measure the app against its targets, in Chromium: python -m tests.app.app_bench"""

import gzip
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from spadille.app.export import tools
from spadille.app.export.cache import write_files
from spadille.app.export.contents import app_files
from spadille.app.export.folder import write_folder
from tests.support.drivers import chromium_path
from tests.support.file_host import FileHost
from tests.support.guests import Server
from tests.support.player import Player

STARTS = 3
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
        player.page.add_init_script("window.Worker = class { postMessage() {} }")
        player.page.goto(url, wait_until="networkidle")
        return zipped(response.body() for response in responses)


def bare_start(browser, folder):
    write_files(folder, tools.pyodide())
    (folder / "worker.js").write_text(BARE_WORKER)
    with closing(FileHost(folder)) as host, closing(Player(browser, host.url)) as player:
        player.page.goto(host.url)
        return median([player.page.evaluate(BARE_START) for _ in range(STARTS + 1)][1:])


def to_first_card(player):
    player.page.goto("about:blank")
    began = time.perf_counter()
    player.page.goto(player.url)
    player.page.dispatch_event("#new-match .starts .primary", "click")
    player.page.wait_for_function(f"() => document.querySelector('{FIRST_CARD}')")
    return 1000 * (time.perf_counter() - began)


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
        write_folder(root / "app", files)
        flags = ["--disable-background-networking", "--no-proxy-server", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=flags)
        with closing(FileHost(root / "app")) as host:
            print(f"The first page: {first_page(browser, host.url) / 1e3:.0f} KB")
            print(f"Everything, compressed: {zipped(files.values()) / 1e6:.1f} MB")
            player = Player(browser, host.url, service_workers="allow")
            player.page.goto(host.url)
            player.page.wait_for_selector("[data-offline=true]")
        ours = median([to_first_card(player) for _ in range(STARTS + 1)][1:])
        print(f"A tap in the app: {taps(player)}")
        player.close()
        with closing(Server(root / "site.db")) as server, closing(Player(browser, server.url)) as player:
            player.start_from_home(bot="book")
            print(f"A tap at the served site: {taps(player)}")
        bare = bare_start(browser, root / "bare")
        print(
            f"Offline, to the first card: {ours:.0f} ms, {ours / bare:.2f} times a bare start ({bare:.0f} ms)"
        )


if __name__ == "__main__":
    main()
