"""The frames that Chromium shows and drops while a hand is played, with the page's processor slowed.

Run it with `python -m tests.site.table.frames_bench`.
"""

import json
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.support.drivers import chromium_path
from tests.support.guests import Server
from tests.support.player import SIGNS, Player

SLOWDOWNS, MOVES = (1, 4), 8

# It plays from inside the page, so that Playwright's own scripts cost no frames.
PLAY = """async ([sign, moves]) => {
    const pause = milliseconds => new Promise(done => setTimeout(done, milliseconds));
    for (let made = 0; made < moves; made++) {
        while (!document.querySelector(sign)) await pause(200);
        document.querySelector(sign).click();
        await pause(2500);
    }
}"""


def frames(browser, url, phase, slowdown):
    """How many frames were due while something moved, and how many of those were dropped."""
    with closing(Player(browser, url, preferences={"pace": "1"})) as player:
        player.start("duel", bot="book")
        player.play_until(phase)
        player.context.new_cdp_session(player.page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        browser.start_tracing(page=player.page, categories=["disabled-by-default-devtools.timeline.frame"])
        player.page.evaluate(PLAY, [SIGNS[phase], MOVES])
        events = json.loads(browser.stop_tracing())["traceEvents"]
    reports = [event["args"]["frame_reporter"] for event in events if "frame_reporter" in event["args"]]
    # A frame may have a report from each thread.
    due, shown = set(), set()
    for report in reports:
        frame, state = (report["frame_source"], report["frame_sequence"]), report["state"]
        if state.startswith("STATE_PRESENTED"):
            shown.add(frame)
        if state != "STATE_NO_UPDATE_DESIRED" and (
            report["has_compositor_animation"] or report["has_main_animation"]
        ):
            due.add(frame)
    return len(due), len(due - shown)


def main():
    with (
        TemporaryDirectory() as folder,
        closing(Server(Path(folder, "site.db"))) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=chromium_path(), args=["--disable-gpu", "--no-proxy-server"]
        )
        for slowdown in SLOWDOWNS:
            for phase, name in (("keep", "draws"), ("card", "tricks")):
                wanted, dropped = frames(browser, server.url, phase, slowdown)
                rate = 60 * (1 - dropped / wanted)
                print(f"{name}, slowed {slowdown} times: {rate:.1f} frames a second, over {wanted} frames")


if __name__ == "__main__":
    main()
