"""A real server process, and visitors who reach it without a browser."""

import json
import re
import secrets
import subprocess
from contextlib import ExitStack
from itertools import count

import httpx
from websockets.sync.client import connect

from tests.support.helpers import SPADILLE

_addresses = count(1)


def own_address():
    """Headers that give a visitor their own rate limit, as a proxy on this machine would."""
    number = next(_addresses)
    return {"X-Forwarded-For": f"127.1.{number // 250}.{number % 250 + 1}"}


def table_fields(form, bot, options):
    """What the home page sends for a new table, with no clock unless one is named."""
    fields = {f"{form}.{key}": value for key, value in {"clock": 0, **options}.items()}
    return {"form": form, **fields, **({"bot": bot} if bot else {"friend": 1})}


class Server:
    def __init__(self, database, *options, stderr=None, program=SPADILLE):
        self.database, self._options, self._stderr, self.port = database, options, stderr, 0
        self._program = program
        self.start()

    def start(self):
        command = [
            *self._program,
            "serve",
            "--database",
            self.database,
            "--port",
            self.port,
            "--bot-pause",
            0,
            "--review-after",
            86_400,  # only a test that looks at its progress pays for reviews
        ]
        self.process = subprocess.Popen(
            [*map(str, command), *self._options], stdout=subprocess.PIPE, stderr=self._stderr, text=True
        )
        self.printed, self.url = re.search(r"((http://[^/\s]+)\S*)", self.process.stdout.readline()).groups()
        self.port = int(self.url.rpartition(":")[2])
        assert httpx.get(f"{self.url}/healthz", timeout=60, trust_env=False).status_code == 200

    def close(self):
        """As `kill -9` does."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class Guest:
    """One browser's worth of cookies."""

    def __init__(self, server):
        self.http = httpx.Client(base_url=server.url, headers=own_address(), trust_env=False, timeout=30)
        self._sockets = ExitStack()

    def open_table(self, form="duel", *, bot=None, **options):
        answer = self.http.post("/tables", data=table_fields(form, bot, options))
        assert answer.status_code == 303, answer.text
        return answer.headers["location"]

    def connect(self, path, **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        address = str(self.http.base_url.join(f"{path}/live")).replace("http", "ws")
        socket = connect(
            address,
            additional_headers={"Cookie": cookies, **own_address()},
            proxy=None,
            max_queue=None,
            **options,
        )
        return Line(self._sockets.enter_context(socket))

    def close(self):
        self._sockets.close()
        self.http.close()


class Line:
    def __init__(self, socket):
        self.socket, self.frames, self.table = socket, [], None

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def until(self, wanted):
        while True:
            self.frames.append(self.socket.recv(60))
            message = json.loads(self.frames[-1])
            if message["type"] == "table":
                self.table = message
            if wanted(message):
                return message

    def hear(self, kind):
        return self.until(lambda message: message["type"] == kind)

    def at(self, position):
        if not self.table or self.table["position"] < position:
            self.until(lambda message: message.get("position", -1) >= position)
        return self.table

    def add_value(self):
        self.send("value", hand=self.at(0)["promise"]["hand"], value=secrets.token_hex(32))


def move_over_tls(origin, trust):
    """Open a table through a proxy, which must give a secure cookie and refuse another origin, and draw."""
    with httpx.Client(base_url=origin, verify=trust, trust_env=False, headers={"Origin": origin}) as browser:
        opened = browser.post("/tables", data={"form": "duel", "bot": "book"})
        assert "Secure" in opened.headers["set-cookie"]
        assert browser.post("/tables", headers={"Origin": "https://other.example"}).status_code == 403
        cookie = {"Cookie": f"spadille={browser.cookies['spadille']}"}
    address = f"wss{origin[5:]}{opened.headers['location']}/live"
    with connect(address, ssl=trust, origin=origin, additional_headers=cookie, proxy=None) as connection:
        line = Line(connection)
        line.add_value()
        position = line.until(lambda message: message["mine"]["legal"])["position"]
        line.send("move", position=position, action="keep")
        assert len(line.at(position + 1)["mine"]["hand"]) == 1


class Pair:
    """Two friends at a table whose first hand is dealt."""

    def __init__(self, host, friend, form="duel", **options):
        self.guests, self.path = (host, friend), host.open_table(form, **options)
        friend.http.post(f"{self.path}/accept")
        self.reconnect()
        for line in self.lines:
            line.add_value()
        self.position = self.lines[0].at(1)["position"]

    def reconnect(self):
        self.lines = [guest.connect(self.path) for guest in self.guests]

    @property
    def mover(self):
        table, _ = (line.at(self.position) for line in self.lines)
        return self.lines[table["turn"]]

    def move(self, times=1):
        for _ in range(times):
            line = self.mover
            line.send("move", position=self.position, action=line.table["mine"]["legal"][0])
            self.position = line.at(self.position + 1)["position"]
