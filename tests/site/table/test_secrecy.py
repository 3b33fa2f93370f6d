"""Two servers whose tables differ only in hidden cards must send the same bytes."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from random import Random

from spadille import IllegalError, Match, Rules
from tests.support.guests import Pair, Server

HOUSE = {"see_discard": False, "deck": "joker-deuce-deuce", "min_bid": 4, "ten_for_200": True, "blind": 6}
RULES = Rules.of(**HOUSE)
START = (0, 100)  # so the hand opens with the blind choice
MOVES = 44


def script(stock, first):
    match, random = Match.new(RULES, first=first, scores=START).deal(stock), Random(0)
    for _ in range(MOVES):
        match = match.apply(random.choice(match.legal))
    return match


def twin_stock(match, seat):
    """The stock with the cards that `seat` has not seen stirred, so that every move is still legal."""
    hand, random = match.hand, Random(1)
    seen = {*hand.plays} if seat is None else {*hand.plays, *hand.held[seat], *hand.discards[seat]}
    stock, hidden = list(hand.stock), [place for place, card in enumerate(hand.stock) if card not in seen]
    for _ in range(300):
        trial, (a, b) = stock.copy(), random.sample(hidden, 2)
        trial[a], trial[b] = trial[b], trial[a]
        twin = Match.new(RULES, first=match.first, scores=START).deal(trial)
        try:
            for action in hand.actions:
                twin = twin.apply(action)
        except IllegalError:
            continue
        stock = trial
    assert sum(old != new for old, new in zip(stock, hand.stock, strict=True)) > 15
    return stock


def stored_deal(path, stock=None):
    """Read the stock of the dealt hand, or put another in its place."""
    with closing(sqlite3.connect(path)) as database, database:
        deal = json.loads(database.execute("SELECT data FROM events WHERE kind = 'deal'").fetchone()[0])
        if stock:
            changed = json.dumps(deal | {"stock": " ".join(stock)})
            database.execute("UPDATE events SET data = ? WHERE kind = 'deal'", [changed])
            database.execute(
                "UPDATE events SET data = json_set(data, '$.secret', ?) WHERE kind = 'open'", ["f" * 64]
            )
        database.commit()
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return deal["stock"]


def everything_sent(pair, readers, actions):
    """For each reader, the frames and the pages that they are sent during the moves."""
    pair.reconnect()
    for line in pair.lines:
        line.at(1)
    lines, pages = [reader.connect(pair.path) for reader in readers], [[] for _ in readers]
    for line in lines:
        line.at(1)
    routes = ("/", "/me", "/matches", pair.path, f"{pair.path}/rules", f"{pair.path}/record.json")
    for pair.position, action in enumerate(actions, 1):
        pair.mover.send("move", position=pair.position, action=action)
        for reader, line, read in zip(readers, lines, pages, strict=True):
            line.at(pair.position + 1)
            if pair.position % 11 == 0:
                line.send("move", position=pair.position + 1, action="nonsense")
                line.hear("refused")
                for answer in map(reader.http.get, routes):
                    text = re.sub(r'data-at="\d+"', "", answer.text)
                    read.append((answer.status_code, sorted(answer.headers), text))
    # The first frame comes again for each reader who joins later.
    frames = [line.frames[line.frames.count(line.frames[0]) - 1 :] for line in lines]
    return list(zip(frames, pages, strict=True))


def test_hidden_cards_change_nothing_that_a_seat_or_a_watcher_is_sent(tmp_path, guest, cleanup):
    server = cleanup(Server(tmp_path / "real.db"))
    pair = Pair(guest(server), guest(server), their_start=START[1], **HOUSE)
    readers = {0: pair.guests[0], 1: pair.guests[1], None: guest(server)}
    opening = pair.mover.table
    assert opening["phase"] == "blind"
    server.close()
    match = script(stored_deal(server.database), opening["first"])
    for seat in readers:
        stored_deal(shutil.copy(server.database, tmp_path / f"{seat}.db"), twin_stock(match, seat))

    def sent_from(name, *to):
        server.database = tmp_path / f"{name}.db"
        server.start()
        with closing(server):
            return everything_sent(pair, to, match.hand.actions)

    for seat, (frames, pages) in zip(readers, sent_from("real", *readers.values()), strict=True):
        assert len(frames) > MOVES
        assert sent_from(seat, readers[seat]) == [(frames, pages)], f"seat {seat}"


def test_a_draw_in_one_sitting_sends_nobody_else_anything_until_strict_turns_would(tmp_path, guest, cleanup):
    server = cleanup(Server(tmp_path / "table.db"))
    pair = Pair(guest(server), guest(server), clock=0, their_start=START[1], **HOUSE)
    pair.move()  # the blind choice
    first = pair.mover.table["turn"]
    early, late = pair.lines[1 - first], pair.lines[first]
    readers = pair.guests[first], guest(server)
    lines = late, readers[1].connect(pair.path)

    def seen():
        """The pong comes after anything that was sent before it."""
        for line in lines:
            line.send("ping")
            line.hear("pong")
        pages = [one.http.get(route).text for one in readers for route in ("/", f"{pair.path}/record.json")]
        return [[frame for frame in line.frames if "pong" not in frame] for line in lines], pages

    lines[1].at(2)
    before, choices = seen(), Random(2).choices(["keep", "refuse"], k=13)
    for position, choice in enumerate(choices, 2):
        early.send("move", position=position, action=choice)
        early.at(position + 1)
    assert len(early.table["mine"]["hand"]) == 13
    assert seen() == before
    for drawn in range(1, 14):
        late.send("move", position=2 * drawn, action="keep")
        for line in lines:
            assert line.at(2 * drawn + 2)["draws"][1 - first] == choices[:drawn]
