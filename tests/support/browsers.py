"""Play Duels by tapping, in any browser, against a server that is running.

python -m tests.support.browsers URL firefox            # against expert
python -m tests.support.browsers URL firefox webkit     # against each other
"""

import argparse
import json
import math
import time
from contextlib import ExitStack

import httpx
from playwright.sync_api import Error as PlaywrightError

from spadille import Record
from tests.support.drivers import BROWSERS, DriverError

PATIENCE = 240
"""Seconds without progress. `expert` may have to be compiled first."""
DOUBLE_TAP = 0.45
"""A page drops a tap that comes sooner than this on the same spot, if another control is there now."""

# What to tap, by what the page shows. The first that matches wins.
_STEPS = {
    "#summary[open]": "#carry-on",
    "dialog[open]": None,
    "#keep[aria-disabled=false]": "#keep",
    "#hand .playable": "#hand .playable",
    "#table:has(#status.mine) #bid:not([hidden]) :checked": "#bid button",
    "#table:has(#status.mine) #bid:not([hidden])": "#bid label:has([value='5'])",
}
_AIM = """selector => {
    const control = document.querySelector(selector);
    if (!control) return null;
    control.scrollIntoView({block: "center", behavior: "instant"});
    // Cards overlap, so try a corner too.
    const box = control.getBoundingClientRect();
    return [[box.width / 2, box.height / 2], [10, 20]]
        .map(([x, y]) => [Math.round(box.left + x), Math.round(box.top + y)])
        .find(point => control.contains(document.elementFromPoint(...point)));
}"""
_HINTED = """() => {
    const request = new XMLHttpRequest();
    request.open("GET", `${location.pathname}/hint`, false);
    request.send();
    if (request.status !== 200) return null;
    const {action} = JSON.parse(request.responseText);
    if (action === "keep" || action === "refuse") return `#${action}`;
    return isNaN(action) ? `#hand [data-card='${action}']` : `#bid label:has([value='${action}'])`;
}"""
_CATCH_ERRORS = """() => {
    window.faults = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
        addEventListener(type, e => faults.push(`${type}: ${e.message ?? e.reason ?? e.blockedURI}`));
}"""


class Person:
    def __init__(self, driver, url, quick=False):
        self._driver, self._url, self._last_tap = driver, url, (None, (0, 0), -math.inf)
        driver.open(url)
        if quick:
            self.call("saved => { localStorage.preferences = saved }", json.dumps({"pace": "0"}))

    def call(self, function, *arguments):
        return self._driver.evaluate(f"({function})(...{json.dumps(arguments)})")

    def text(self, selector):
        return self.call("selector => document.querySelector(selector)?.textContent", selector)

    def shows(self, selector):
        return self.text(selector) is not None

    def await_page(self, selector):
        def loaded():
            try:
                return self._driver.evaluate("document.readyState") == "complete" and self.shows(selector)
            except (DriverError, PlaywrightError):
                return False  # the last page went away under the script

        _until(loaded, selector)

    def try_tap(self, selector):
        if not (point := self.call(_AIM, selector)):
            return False
        control, spot, at = self._last_tap
        if not selector == control == "#keep" and math.dist(point, spot) < 60:
            time.sleep(max(0, at + DOUBLE_TAP - time.monotonic()))
            if point != self.call(_AIM, selector):
                return False
        self._driver.tap(*point)
        self._last_tap = selector, point, time.monotonic()
        return True

    def tap(self, selector):
        _until(lambda: self.try_tap(selector), selector)

    def start(self, bot, rules):
        """With no bot, it invites a friend. Returns the table's address."""
        self.tap("label:has([name=form][value=duel])")
        self.tap(f"label:has([name=bot][value={bot or 'book'}])")
        for key, value in rules.items():
            self.call(
                "(name, value) => { document.getElementsByName(name)[0].value = value }", f"duel.{key}", value
            )
        self.tap("#new-match .starts .primary" if bot else "#new-match [name=friend]")
        self.await_page("#table" if bot else "form[action$='/cancel']")
        return self._driver.evaluate("location.href")

    def accept(self, link):
        self._driver.open(link)
        self.tap("form[action$='/accept'] button")

    def step(self, by_hints):
        """Make a tap, if one is wanted. Returns how far the match has gone."""
        find = """steps => [
            steps.find(([shown]) => document.querySelector(shown))?.[1],
            document.querySelector("#table").dataset.position,
        ]"""
        control, position = self.call(find, list(_STEPS.items()))
        if by_hints and control not in (None, "#carry-on", "#bid button"):
            control = self.call(_HINTED)
        if control:
            self.try_tap(control)
        return position


def play_to_the_end(people, by_hints):
    for one in people:
        one.await_page("#table[data-position]")
        one.call(_CATCH_ERRORS)

    reached = None

    def moved_on():
        nonlocal reached
        before, reached = reached, [one.step(by_hints) for one in people]
        return before != reached or ended()

    def ended():
        return all(one.shows("#sheet[open]") for one in people)

    while not ended():
        _until(moved_on, f"a move after {reached}")
    assert [fault for one in people for fault in one.call("() => faults")] == []


def play_duel(url, browsers, *, quick=False, **rules):
    """One browser plays `expert`, and two play each other. Each must show the result that the record has."""
    with ExitStack() as stack:
        people = [Person(stack.enter_context(BROWSERS[name]()), url, quick) for name in browsers]
        # Friends follow the hints. Two who played at random would never reach 300.
        friends = len(people) == 2
        link = people[0].start(
            None if friends else "expert", {"hints": "true", **rules} if friends else rules
        )
        for friend in people[1:]:
            friend.accept(link)
        play_to_the_end(people, by_hints=friends)
        match = Record.from_json(httpx.get(f"{link}/record.json", trust_env=False).json()).match
        assert match.over
        for seat, one in enumerate(people):
            assert int(one.text("#near .score dd").replace("−", "-")) == match.scores[seat]
            assert (one.text("#sheet-title") == "You win") == (match.winner == seat)
        return link, match


def _until(holds, what):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.03)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("url")
    parser.add_argument("browser", choices=BROWSERS)
    parser.add_argument("friend", choices=BROWSERS, nargs="?", help="another browser, in place of expert")
    parser.add_argument("--quick", action="store_true", help="without animations")
    asked = parser.parse_args()
    if asked.friend == asked.browser:
        parser.error("name two different browsers")
    link, match = play_duel(asked.url, filter(None, (asked.browser, asked.friend)), quick=asked.quick)
    print(f"{link} ended {match.scores[0]} to {match.scores[1]}, after {len(match.hands)} hands.")


if __name__ == "__main__":
    main()
