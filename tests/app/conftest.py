import asyncio
import json
import shutil
from contextlib import closing

import pytest

from spadille import get_bot
from spadille.app.app import App
from spadille.app.database import MemoryStore
from spadille.app.export.contents import app_files
from spadille.app.export.folder import write_folder
from spadille.app.open_table import LOOK_EVERY, PageSocket
from spadille.app.released import PLAYER
from spadille.app.stored_pages import app_templates
from spadille.site.table import Matches, Referee, Scheduler
from tests.support.club import SeededDeals
from tests.support.file_host import FileHost
from tests.support.helpers import need

TEMPLATES = app_templates("static")


class Tab:
    """One page's Python. Time passes, and a bot moves, only at a step with no request."""

    def __init__(self, runner, store, **options):
        self.run, self.store, self.now, self.messages = runner.run, store, 2e6, []
        self.hidden = False
        self.app = App(store, TEMPLATES, "./", now=lambda: self.now, deals=SeededDeals(), **options)

    def ask(self, address, body=None):
        return self.run(self.app.respond(address, body.encode() if isinstance(body, str) else body))

    def counts(self):
        """Of the finished matches and the unfinished ones."""
        matches = self.app[Matches]
        return len(self.run(matches.finished(PLAYER, 0, 99))), len(self.run(matches.unfinished(PLAYER)))

    def begin(self, form):
        return self.open(self.ask("/tables", form).address.rpartition("/")[2])

    def open(self, table_id):
        async def connect():
            self.serving = asyncio.create_task(self.app.serve(f"/t/{table_id}/live", self.socket))

        self.id, self.socket = table_id, PageSocket(lambda text: self.messages.append(json.loads(text)))
        self.run(connect())
        self.step({"type": "ping"})
        return self

    def table_at(self, table_id):
        return self.run(self.app[Referee].table(table_id))

    @property
    def table(self):
        return self.table_at(self.id)

    def step(self, request=None):
        """Returns the messages for the page."""
        self.messages.clear()
        self.run(asyncio.wait_for(self._step(request), 10))
        return self.messages[:-1]

    async def _step(self, request):
        if request:
            self.socket.put(json.dumps(request))
        else:
            self.now += LOOK_EVERY
            self.app[Referee].due.take()
            await self.app.open_tables.look(self.app)
            await self.app[Scheduler].settle()
        # A ping comes last, so its answer says that all is done.
        if not request or request["type"] != "ping":
            self.socket.put(json.dumps({"type": "ping", "hidden": self.hidden}))
        while {"type": "pong"} not in self.messages:
            await asyncio.sleep(0)

    def hide(self, hidden):
        self.hidden = hidden
        self.step({"type": "ping", "hidden": hidden})

    def wait(self, seconds):
        for _ in range(round(seconds / LOOK_EVERY)):
            self.step()

    def await_turn(self):
        for _ in range(100):
            if self.table.turn == 0 or self.table.status == "over":
                return self.table
            self.step()
        raise AssertionError("The table stands still.")

    def move(self):
        table = self.await_turn()
        if table.question:
            return self.step({"type": "answer", "position": table.position, "picked": []})
        action = get_bot("book", 0)(table.match.view())
        return self.step({"type": "move", "position": table.position, "action": action})

    def play(self):
        while self.await_turn().status != "over":
            assert self.move()[-1]["type"] == "table"
        return self.table


@pytest.fixture
def tab():
    with closing(asyncio.Runner()) as runner:
        yield lambda store=None, **options: Tab(runner, store or MemoryStore(), **options)


@pytest.fixture(scope="session")
def files():
    need(shutil.which("npm"), "Node.js and npm")
    return app_files()


@pytest.fixture
def host(files, tmp_path, cleanup):
    write_folder(tmp_path / "spades", files)
    return cleanup(FileHost(tmp_path / "spades", knows_types=False))


@pytest.fixture
def usual_host(files, tmp_path, cleanup):
    """For a browser with no service worker, which needs the host to know every file's type."""
    write_folder(tmp_path / "spades", files)
    return cleanup(FileHost(tmp_path / "spades"))


@pytest.fixture
def visitor(host, player):
    """Somebody who has been to the app once."""
    one = player(host.url, service_workers="allow")
    one.page.goto(host.url)
    one.page.wait_for_selector("[data-offline=true]")
    return one
