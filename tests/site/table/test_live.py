"""A real server, over real sockets."""

import asyncio
import json
import time
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from spadille import Record
from spadille.site.frame.http import GoneError, Request
from spadille.site.frame.visit import Visit
from spadille.site.table.live import Connection
from spadille.site.table.rooms import Viewer
from tests.support.guests import Pair


@pytest.fixture
def pair(guest):
    return Pair(guest(), guest())


def test_a_move_sent_twice_is_played_once(pair):
    line = pair.mover
    for _ in range(2):
        line.send("move", position=1, action="keep")
    assert line.hear("refused")["stale"]
    assert line.table["position"] == 2


def test_a_late_move_is_never_applied_to_the_next_decision(pair):
    line = pair.mover
    pair.move(2)
    line.send("move", position=1, action="refuse")
    assert line.hear("refused")["stale"]
    assert (line.table["position"], line.table["turn"]) == (3, line.table["seat"])


def test_the_opponent_sees_a_move_whose_page_went_away_while_it_was_being_stored(quick_club):
    class Dropping:
        async def receive(self):
            if not sent:
                raise GoneError
            return json.dumps(sent.pop(0))

        async def send(self, message):
            raise GoneError

    async def play():
        visit = Visit(Request("SOCKET", "/"), club.server, player=mover)
        line = Connection(visit, Dropping(), club.id, {})
        async with club.referee.subscribe(
            club.id, Viewer(None, lambda table, _: told.append(table.position))
        ):
            with suppress(GoneError):
                await line.serve()
            await asyncio.sleep(0)
            await club.database.run(lambda connection: None)  # queues behind the move

    club, told = quick_club, []
    club.sit_down(newcomers=True)
    mover = club.people[club.table.match.turn]
    sent = [{"type": "ping"}, {"type": "move", "position": 1, "action": "keep"}]
    club.run(play())
    assert (told[-1], club.table.position) == (2, 2)


def test_nobody_moves_for_a_seat_without_its_token(pair, guest):
    forger, other_player = guest(), guest()
    forger.http.cookies.set("spadille", "made-up")
    other_player.open_table()
    for visitor in (guest(), forger, other_player):
        visitor.http.post(f"{pair.path}/accept")
        line = visitor.connect(pair.path)
        for kind in ("move", "resign", "pause", "claim"):
            line.send(kind, position=1, action="keep", seat=0)
            assert "watching" in line.hear("refused")["reason"]
        assert (line.table["position"], line.table["mine"]) == (1, None)
        assert visitor.http.post(f"{pair.path}/cancel").status_code == 400


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null"])
def test_sockets_and_posts_from_another_origin_are_refused(pair, origin):
    host = pair.guests[0]
    assert host.http.post("/tables", headers={"Origin": origin}).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        host.connect(pair.path, origin=origin)


def test_each_player_sees_whether_the_other_is_connected(pair):
    assert pair.lines[0].table["online"] == [True, True]
    pair.lines[1].socket.close()
    assert pair.lines[0].until(lambda message: message["online"] == [True, False])


def test_a_malformed_message_gets_its_reason_and_harms_nothing(pair):
    line = pair.mover
    moves = [
        {"position": "1", "action": "keep"},
        {"position": 1, "action": ["keep"]},
        {"position": 1, "action": "AS"},
    ]
    texts = ["", "{", "[]", "null", "[" * 900, '{"type": 1}', '{"type": "\\ud800"}', b"\x00\xff"]
    for text in [*texts, *(json.dumps({"type": "move", **move}) for move in moves)]:
        line.socket.send(text)
        assert not line.hear("refused")["stale"]
    pair.move()
    assert pair.position == 2


@pytest.mark.parametrize(("messages", "code"), [(["x" * 1_025], 1009), (['{"type": "ping"}'] * 1_000, 1008)])
def test_a_message_too_long_or_a_flood_closes_only_that_socket(pair, messages, code):
    line = pair.guests[0].connect(pair.path)
    with suppress(ConnectionClosed):
        for message in messages:
            line.socket.send(message)
    with pytest.raises(ConnectionClosed) as closed:
        line.hear("nothing")
    assert closed.value.rcvd.code == code
    pair.move()


def test_a_seat_has_a_limit_on_tabs_and_an_unknown_table_says_so(pair):
    for _ in range(9):
        pair.guests[0].connect(pair.path).at(1)
    assert "open 10 times" in pair.guests[0].connect(pair.path).hear("closed")["reason"]
    assert "no such table" in pair.guests[0].connect("/t/nothing").hear("closed")["reason"]


def timed_pair(guest):
    """Friends who are no longer newcomers, with a one-second clock that has just started."""
    host, friend = guest(), guest()
    first = Pair(host, friend, "honeymoon", best_of=1)
    first.lines[0].send("concede", hand=1)
    first.lines[0].at(2)
    pair = Pair(host, friend, clock=1)
    pair.move(2)
    return pair


def test_against_a_bot_the_clock_expires_with_nobody_connected(guest):
    host = timed_pair(guest).guests[0]
    path = host.open_table(bot="book", clock=1)
    line = host.connect(path)
    line.add_value()
    line.until(lambda table: table["mine"]["legal"])
    line.send("move", position=line.table["position"], action="keep")
    line.until(lambda table: table["clock"]["left"])
    line.socket.close()
    time.sleep(line.table["clock"]["left"] + 2)
    assert host.connect(path).until(lambda table: table["mine"]["missed"])["draws"][0][0] == "keep"


def test_a_move_sent_at_the_deadline_counts_once(guest):
    pair = timed_pair(guest)
    line = pair.mover
    time.sleep(line.table["clock"]["left"] + 1.25)
    line.send("move", position=3, action="keep")
    line.send("resign")
    line.until(lambda message: message.get("status") == "over")
    [hand] = pair.guests[0].http.get(f"{pair.path}/record.json").json()["hands"]
    refused = any('"refused"' in frame for frame in line.frames)
    assert (len(hand["actions"].split()), hand.get("timeouts")) == (3, [3] if refused else None)


def test_every_acknowledged_move_survives_kill_9(own_server, guest):
    pair = Pair(guest(own_server), guest(own_server))
    for moves in (5, 30):
        pair.move(moves)
        before = [line.at(pair.position) for line in pair.lines]
        own_server.close()
        own_server.start()
        pair.reconnect()
        assert [line.at(0) | {"online": 0} for line in pair.lines] == [
            table | {"online": 0} for table in before
        ]


def test_the_record_of_an_unfinished_match_holds_finished_hands_only(pair):
    pair.move(40)
    http = pair.guests[0].http
    assert http.get(f"{pair.path}/record.json").json()["hands"] == []
    for line in pair.lines:
        line.add_value()
    pair.move(14)
    pair.lines[0].at(56)
    record = Record.from_json(http.get(f"{pair.path}/record.json").json())
    assert (len(record.match.hands), list(record.deals), record.match.seed) == (1, [1], None)


def test_expert_plays_a_hand_at_the_table(guest):
    visitor = guest()
    line = visitor.connect(visitor.open_table(bot="expert", hand_limit=1))
    line.add_value()
    while (table := line.hear("table"))["status"] != "over":
        if table["mine"]["legal"]:
            line.send("move", position=table["position"], action=table["mine"]["legal"][-1])
    assert sum(table["tricks"]) == 13
