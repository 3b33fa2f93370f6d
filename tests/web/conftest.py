from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.helpers import need
from tests.web.drivers import chromium_path
from tests.web.player import Player
from tests.web.site import Guest, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with closing(Server(tmp_path_factory.mktemp("site") / "site.db")) as running:
        yield running


@pytest.fixture
def own_server(tmp_path, cleanup):
    return cleanup(Server(tmp_path / "own.db"))


@pytest.fixture
def guest(server, cleanup):
    return lambda at=server: cleanup(Guest(at))


@pytest.fixture(scope="module")
def browser():
    path = chromium_path()
    # A name other than localhost makes the page an insecure context, as on a home network.
    flags = [
        "--host-resolver-rules=MAP *.test 127.0.0.1",
        "--disable-background-networking",
        "--no-proxy-server",
        "--disable-gpu",  # drawing on an emulated one is slower
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)


@pytest.fixture
def player(browser, server, cleanup):
    """Makes people with browsers. A script error, or a request to another site, fails the test."""
    made = []

    def make(url=server.url, **options):
        made.append(cleanup(Player(browser, url, **options)))
        return made[-1]

    yield make
    assert [fault for one in made for fault in one.faults] == []


@pytest.fixture(scope="session")
def axe():
    path = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
    need(path.exists(), "axe-core: run `npm ci`")
    return path.read_text()


@pytest.fixture
def faults_in(axe):
    """What axe-core finds on a page."""

    def check(page):
        if not page.evaluate("!!window.axe"):
            page.evaluate(axe)
        # Describing all that passes, and sending it here, takes longer than the check.
        options = {
            "preload": False,
            "resultTypes": ["violations"],
            "rules": {"target-size": {"enabled": True}},
        }
        faults = page.evaluate("async options => (await axe.run(options)).violations", options)
        return [(fault["id"], node["html"][:90]) for fault in faults for node in fault["nodes"]]

    return check
