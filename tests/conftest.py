import os
import signal
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from spadille.bots.roster import warm_up
from spadille.lab.load.harness import scratch_database
from spadille.server.storage.database import ServerDatabase
from spadille.server.storage.upgrading import upgrade
from spadille.site.frame.storage.schema import metadata
from tests.support.club import Club
from tests.support.drivers import chromium_path
from tests.support.guests import Guest, Server
from tests.support.helpers import need
from tests.support.player import Player

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")

# A run in the background ignores SIGINT, and so would every program that a test starts and interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)
# The tests start hundreds of processes, and each would compile its imports again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# As in cli/main.py: NumPy's threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """Many tests wait for a browser or a server, so one more process than there are cores keeps them busy."""
    workers = yield
    return workers if "PYTEST_XDIST_AUTO_NUM_WORKERS" in os.environ else workers + 1


def pytest_xdist_setupnodes():
    """Compile the bots once, and not in each test process and each server at the same time."""
    warm_up("expert")


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SPADILLE_HOME", str(tmp_path / "home"))
    for name in ("UV", "SPADILLE_DATABASE", "SPADILLE_HOST", "SPADILLE_PORT", "SPADILLE_WORKERS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield lambda thing: stack.enter_context(closing(thing))


@pytest.fixture
def postgres_url():
    return need(os.environ.get("SPADILLE_TEST_POSTGRES"), "a PostgreSQL URL in SPADILLE_TEST_POSTGRES")


@pytest.fixture
def postgres(postgres_url):
    """The address of an empty schema."""
    with scratch_database(postgres_url) as address:
        yield address


class UsedSchema:
    """A PostgreSQL schema that passes from test to test, since making and dropping one takes a second."""

    SHAPE = """SELECT table_name, column_name, data_type, (SELECT max(version_num) FROM alembic_version)
        FROM information_schema.columns WHERE table_schema = current_schema() ORDER BY 1, 2"""

    def __init__(self):
        self._stack, self._database = ExitStack(), None

    def emptied(self, url):
        """Its address. One whose shape a test has changed is replaced."""
        if not self._database or self._shape() != self._first_shape:
            self.close()
            self._address = self._stack.enter_context(scratch_database(url))
            self._database = upgrade(self._stack.enter_context(closing(ServerDatabase(self._address))))
            self._first_shape = self._shape()
        with self._database.engine.begin() as connection:
            for table in reversed(metadata.sorted_tables):
                connection.execute(table.delete())
        return self._address

    def _shape(self):
        with self._database.engine.connect() as connection:
            return connection.exec_driver_sql(self.SHAPE).all()

    def close(self):
        self._database = None
        self._stack.close()


@pytest.fixture(scope="session")
def used_schema():
    with closing(UsedSchema()) as schema:
        yield schema


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path, used_schema):
    """The address of an empty database, of each kind. For a `club`, it may have its tables already."""
    if request.param == "sqlite":
        return str(tmp_path / "club.db")
    if "club" in request.fixturenames:
        return used_schema.emptied(request.getfixturevalue("postgres_url"))
    return request.getfixturevalue("postgres")


@pytest.fixture
def club(database, cleanup):
    return cleanup(Club(database))


@pytest.fixture
def quick_club(tmp_path, cleanup):
    """On SQLite alone, for a test in which the kind of database cannot matter."""
    return cleanup(Club(str(tmp_path / "club.db")))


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
    path = Path(__file__).parents[1] / "node_modules/axe-core/axe.min.js"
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
