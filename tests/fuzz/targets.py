"""Our parsers, each as a function of bytes that may raise a `SpadilleError` and nothing else."""

import json
import tempfile
from functools import cache
from pathlib import Path

import orjson

from spadille import Record, Rules, SpadilleError, get_bot, load_rules, read_view
from spadille.files.records import read_record, record_text
from spadille.files.text import parse_json
from spadille.game.actions import parse_action
from spadille.game.cards import EVERY_CARD, STANDARD_DECK
from spadille.game.errors import printable
from spadille.game.notation import format_hand, parse_card, parse_cards
from spadille.solver.problem import Problem
from spadille.table.changes import apply_event, table_from
from spadille.table.events import Deal, Move, Open, Sit
from spadille.table.requests import grant
from spadille.table.settings import Settings
from spadille.table.snapshot import snapshot
from tests.support.helpers import FAMILY, random_match, random_positions

SHORT = Rules.of("duel", hand_limit=1), Rules.of("honeymoon", best_of=1)


def survive(target, raw):
    """Whether the input was accepted. A refusal must be short, and safe to print."""
    try:
        target(raw)
    except SpadilleError as error:
        refusal = str(error)
    else:
        return True
    assert len(refusal) < 600
    assert printable(refusal) == refusal
    return False


def cards(raw):
    text = raw.decode(errors="surrogateescape")
    if (action := parse_action(text)) in EVERY_CARD:
        assert parse_card(text) == action
    assert parse_action(action) == action


def hands(raw):
    text = raw.decode(errors="surrogateescape")
    if text.startswith("{"):
        Problem.from_json(parse_json(text))
    else:
        hand = parse_cards(text)
        assert set(parse_cards(format_hand(hand))) == set(hand)


def rules(raw):
    file, _, change = raw.partition(b"\x01")
    path = Path(_folder().name, "rules")
    path.write_bytes(file)
    found = load_rules(path, [change.decode(errors="surrogateescape")] if change else [])
    assert Rules.of(found.to_json()) == found


def records(raw):
    record = read_record(raw)
    assert Record.from_json(json.loads(record_text(record).encode())) == record


def views(raw):
    view = read_view(parse_json(raw))
    assert read_view(view.to_json()) == view
    if view.legal:
        assert get_bot("book", 1)(view) in view.legal


def messages(raw):
    """The first byte picks a table and a sender."""
    choice, tables = raw[0] if raw else 0, _tables()
    table, player = tables[choice // 3 % len(tables)], ("a", "b", None)[choice % 3]
    table = apply_event(table, grant(player, parse_json(raw[1:].decode(errors="replace")), table, 5.0))
    orjson.dumps(snapshot(table, 0, 5.0))


def _lines(*values):
    return [(value if isinstance(value, str) else json.dumps(value)).encode() for value in values]


def examples():
    """Good input for each target to start from."""
    positions = [match for form in SHORT for match in list(random_positions(form, 1))[2:-1:5]]
    family = list(random_positions(FAMILY | {"hand_limit": 1}, 1, scores=(0, 100)))
    positions += family[1:-1:9]
    extras = {
        "start": {"scores": [1, 0], "bags": [0, 0]},
        "end": {"by": "resign", "seat": 1},
        "bots": [None, "book"],
        "seed": 4,
    }
    unfinished = Record(positions[1], ("Ann", "Bo")).to_json() | extras
    unfinished["hands"][0]["timeouts"] = [1]
    finished = [*(random_match(form, 1) for form in SHORT), family[-1]]
    requests = [
        *({"type": kind, "hand": 1} for kind in ("concede", "resign", "pause", "resume", "decline", "claim")),
        *(
            {"type": "move", "position": 1, "action": action}
            for action in ("keep", "nil", "10d", "blind", "BJ")
        ),
        {"type": "answer", "position": 30, "picked": ["AS"]},
        {"type": "value", "hand": 2, "value": "ab" * 32},
    ]
    return {
        cards: _lines("AS", "10d", "♠A", "keep", "nil", "13", "BJ", "little joker", "blind", "pass"),
        hands: _lines(
            "AKQ2.T9..J8765",
            "AS, 10d ♥2",
            "S AQ10 H 2 D - C -",
            "AQ♠ 2♥",
            "BLA2.K9.Q2.J",
            "big joker, LJ 2d",
            {"hands": ["AQ.2..", "K3..."], "led": "4D", "broken": False, "goal": [0, 1, 2.5, 3]},
        ),
        rules: _lines(
            'target = 200\nfloor = "none"\nnil-bags = false\x01nil=1,000',
            SHORT[1].to_json(),
            FAMILY,
            'deck = "jokers"\nmin-bid = 4\x01blind=nil',
        ),
        records: _lines(unfinished, *(Record(match, ("A", "B")).to_json() for match in finished)),
        views: _lines(*(match.view().to_json() for match in positions)),
        messages: [bytes([first]) + line for first in range(0, 60, 7) for line in _lines(*requests)],
    }


@cache
def _folder():
    return tempfile.TemporaryDirectory()


@cache
def _tables():
    found = []
    for form, guest in zip(SHORT, ({"player": "b"}, {"bot": "book"}), strict=True):
        settings = Settings(form, clock=15, practice=True).to_json()
        table = table_from("t", [Open(0, 0, settings, [["AS", "2H"]], "0" * 64, None), Sit(0, 0, "A", "a")])
        found.append(table)
        table = apply_event(table, Sit(0, 1, "B", **guest))
        table = apply_event(table, Deal(0, 0, " ".join(STANDARD_DECK.cards), "1" * 64))
        while not table.match.over:
            if table.position % 13 == 1 or table.question:
                found.append(table)
            table = apply_event(table, Move(1, table.match.turn, table.match.legal[-1]))
        found.append(table)
    return found
