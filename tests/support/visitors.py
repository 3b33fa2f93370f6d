"""People who play shared deals at a `Club`, and who visit its site without a server process."""

import asyncio
import re
from functools import partial
from itertools import count

import httpx

from spadille import get_bot
from spadille.server.asgi import create_app
from spadille.server.guard import COOKIE
from spadille.site.daily.pages import OFFSET_COOKIE
from spadille.site.frame.players import new_token
from spadille.site.review import queries as reviews
from spadille.table.requests import grant
from spadille.table.shared_deal import daily_id, day_of
from tests.support.guests import table_fields

_addresses = count(1)


def todays_deal(club):
    return club.run(club.shared_deals.find(daily_id(day_of(club.now))))


def words(answer):
    return " ".join(re.sub(r"<[^>]+>", " ", answer.text.partition("<main")[2]).split())


class Site:
    def __init__(self, club):
        self.club, self.app = club, create_app(club.server)

    def close(self):
        self.club.server.host.slow.close()


class Visitor:
    def __init__(self, site, name="", hours_ahead=0):
        self.club, self.app, self.token = site.club, site.app, new_token()
        self.offset = str(60 * hours_ahead)
        self.player = self.club.run(self.club.players.create(self.token))
        if name:
            self.player = self.club.run(self.club.lobby.rename(self.player, name))

    def request(self, method, address, **options):
        transport = httpx.ASGITransport(self.app, client=(f"client {next(_addresses)}", 1))
        cookies = {COOKIE: self.token, OFFSET_COOKIE: self.offset}
        client = httpx.AsyncClient(transport=transport, base_url="http://site", cookies=cookies)
        return self.club.run(client.request(method, address, **options))

    def get(self, address):
        return self.request("GET", address)

    def post(self, address, **form):
        return self.request("POST", address, data=form)

    def is_let_into(self, address):
        """Whether a socket is accepted."""
        return any(message["type"] == "websocket.accept" for message in self.listen(address))

    def listen(self, address):
        """What a socket is sent as it opens."""
        sent, to_receive = [], [{"type": "websocket.disconnect", "code": 1000}, {"type": "websocket.connect"}]

        async def receive():
            await asyncio.sleep(0)  # the server sends from a task of its own
            return to_receive.pop()

        async def send(message):
            sent.append(message)

        scope = {"type": "websocket", "path": address, "query_string": b"", "scheme": "ws"}
        scope |= {"headers": [(b"cookie", f"{COOKIE}={self.token}".encode())], "server": ("site", 80)}
        self.club.run(self.app(scope | {"extensions": {"websocket.http.response": {}}}, receive, send))
        return sent

    def review(self, address):
        """What a review's page is sent. The slow part, judging the moves, is left out."""
        path = address.partition("?")[0]
        review_id, run = path.removeprefix("/review/"), self.club.database.run
        progress = self.club.run(run(reviews.progress, review_id))
        for hand in range(progress.done, progress.hands):
            self.club.run(run(reviews.add_hand, review_id, hand + 1, []))
        return self.get(f"{path}/data").json()

    def open(self, form="duel", bot=None, **options):
        return self.start("/tables", **table_fields(form, bot, options))

    def start(self, address="/daily", **form):
        self.table_id = self.post(address, **form).headers["location"].removeprefix("/t/").partition("?")[0]
        # A page sends this as it opens, and the first hand is dealt.
        return self if self.table.hands_dealt else self.ask("value", hand=1, value="0" * 64)

    @property
    def table(self):
        return self.club.run(self.club.referee.table(self.table_id))

    def ask(self, kind, **fields):
        decision = partial(grant, self.player.id, {"type": kind, **fields})
        self.club.run(self.club.referee.submit(self.table_id, decision))
        return self

    def move(self, bot="book", seed=0):
        table = self.table
        return self.ask("move", position=table.position, action=get_bot(bot, seed)(table.match.view()))

    def play(self, bot="book", seed=0, hands=2):
        while (table := self.table).status != "over" and len(table.match.results) < hands:
            self.move(bot, seed)
        return self
