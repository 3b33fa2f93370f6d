"""What a scene is played with: a site of its own, the exported app, and visitors."""

import sys
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.drivers import chromium_path
from tests.support.file_host import FileHost
from tests.support.guests import Server
from tests.support.helpers import run
from tests.support.player import Player

LONG_NAME = "Wolfeschlegelsteinhausen"
START = datetime(2027, 3, 5, 15, tzinfo=UTC).timestamp()
PUBLIC_URL = "https://spades.example"

_HERE = Path(__file__).parent
_SEEDED = f"({(_HERE / 'seeded.js').read_text().rstrip().removesuffix(';')})({1000 * START});\n"


@contextmanager
def chromium():
    flags = [
        "--disable-background-networking",
        "--no-proxy-server",
        "--disable-gpu",
        "--disable-partial-raster",  # or an edge's shade would depend on what was drawn before
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path(), args=flags)


class Visitor(Player):
    """Each step returns the visitor, so that a state can be one line."""

    def __init__(self, browser, url, **options):
        super().__init__(browser, url, locale="en-US", timezone_id="UTC", **options)
        self.context.add_init_script(_SEEDED)
        self.context.set_default_timeout(120_000)  # the first hint or review may have to compile

    def go(self, address):
        self.page.goto(address)
        return self

    def sees(self, selector):
        self.page.wait_for_selector(selector)
        return self

    def press(self, *selectors):
        for selector in selectors:
            self.page.locator(selector).locator("visible=true").first.click()
        return self

    def fill(self, **fields):
        for name, text in fields.items():
            self.page.locator(f"[name={name}]:visible").last.fill(text)
        return self

    def follow(self, selector):
        """Press what loads another page."""
        with self.page.expect_navigation():
            return self.press(selector)

    def named(self, name):
        self.post("/me/name", {"name": name})
        return self

    def unfold(self):
        self.page.eval_on_selector_all("details", "all => all.forEach(group => group.open = true)")
        return self

    def escape(self):
        self.page.eval_on_selector_all("dialog[open]", "all => all.forEach(dialog => dialog.close())")
        return self

    def dialog(self, name):
        """In place of any that is open."""
        self.escape().page.eval_on_selector(f"#{name}", "dialog => dialog.showModal()")
        return self

    def until(self, goal):
        self.play_until(goal)
        return self

    def resign(self):
        self.escape()
        return self.press("[data-open=menu]", "#resign", "[data-send=resign]").sees("#sheet[open]")


class Stage:
    """Each scene has its own, so that its screens are the same whichever other scenes are played."""

    def __init__(self, browser, folder):
        self.browser, self.folder, self.visitors = browser, folder, []
        self.server, self._app, self._stack = None, None, ExitStack()
        self._now = START
        self.wait(0)

    def close(self):
        self._stack.close()

    def serve(self, *options):
        """Only a scene that needs other options than a public site's calls this."""
        program = [sys.executable, _HERE / "seeded.py", self.folder / "clock"]
        self.server = self._keep(Server(self.folder / "site.db", *options, program=program))

    def visitor(self, **options):
        if not self.server:
            self.serve("--public-url", PUBLIC_URL)
        return self._visitor_at(self.server.url, options)

    def app_host(self):
        self._app = self._app or self._keep(FileHost(_export(self.folder / "spades")))
        return self._app

    def app_visitor(self, **options):
        return self._visitor_at(self.app_host().url, {"service_workers": "allow"} | options)

    def wait(self, seconds):
        """Move the site's clock on. A page that is open learns of it with its next message."""
        self._now += seconds
        (new := self.folder / "new clock").write_text(str(self._now))
        new.replace(self.folder / "clock")

    def _visitor_at(self, url, options):
        self.visitors.append(self._keep(Visitor(self.browser, url, **options)))
        return self.visitors[-1]

    def _keep(self, thing):
        return self._stack.enter_context(closing(thing))


def _export(folder):
    exported = run("export", folder, timeout=280)
    assert exported.returncode == 0, exported.stderr
    # The cards are dealt in a worker, which a page's scripts do not reach.
    [worker], lister = folder.glob("*/worker/python.js"), folder / "service-worker.js"
    old = worker.read_bytes()
    worker.write_bytes(new := _SEEDED.encode() + old)
    listed_old, listed_new = (f'{len(one)}, "{sha256(one).hexdigest()}"'.encode() for one in (old, new))
    lister.write_bytes(lister.read_bytes().replace(listed_old, listed_new))
    return folder
