"""Two people on one device."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spadille import IllegalError, MalformedError, Record, Rules
from spadille.table.changes import apply_event, table_from
from spadille.table.duties import duty_event, next_duty
from spadille.table.opening import Person, Plan, opening_events
from spadille.table.requests import StaleError, grant
from spadille.table.settings import Settings
from spadille.table.snapshot import snapshot
from spadille.table.unhurried import two_names
from tests.support.club import SeededDeals
from tests.support.helpers import any_rules

NAMES = ("Ada", "Bo")


def ask(table, kind, **fields):
    return apply_event(table, grant("p", {"type": kind, **fields}, table, 0))


def seen(table):
    return snapshot(table, table.seat_of("p"), 0)


def dealt(rules="duel", **options):
    deals, plan = SeededDeals(), Plan(Settings(Rules.of(rules), **options), pair=NAMES)
    table = table_from("t", opening_events(plan, Person("p", "", False), deals, 0))
    table = ask(table, "value", hand=1, value="a" * 64)
    return apply_event(table, duty_event(deals, table, 0))


@settings(max_examples=12, deadline=None)
@given(any_rules, st.randoms(use_true_random=False))
def test_a_hand_is_sent_only_while_its_owner_holds_the_device(rules, rng):
    rules = Rules.of(rules, target=300) if rules.bidding else rules
    table, drawers = dealt(rules, head_start=(0, 100 * rules.bidding)), []
    while hand := table.match.hand:
        page = seen(table)
        device, mine = page["device"], page["mine"]
        sent = set(re.findall(r'"(\w\w)"', json.dumps(page | {"cut": None}))) & set(hand.stock)
        own = [] if not mine else hand.stock[2 * (device["holder"] ^ hand.first) :]
        assert sent <= {*hand.plays, *own[::4], *own[1::4]}
        if device["next"] is None:
            table = apply_event(table, duty_event(None, table, 0))
        elif device["next"] != device["holder"]:
            assert not mine or (len(mine["hand"]), mine["legal"], hand.plays) == (13, (), ())
            table = ask(table, "take", holder=device["next"])
        else:
            drawers += [device["holder"]] * bool(mine["offer"])
            table = ask(table, "move", position=page["position"], action=rng.choice(mine["legal"]))
    assert drawers == [drawers[0]] * 13 + [1 - drawers[0]] * 13
    assert Record.from_json(table.record.to_json()).match.results == table.match.results


def test_nothing_is_done_for_a_player_who_has_not_taken_the_device():
    table = dealt(clock=15, days=3)
    assert (seen(table)["mine"], next_duty(table), table.ways_out) == (None, None, (None, None))
    taken = ask(table, "take", holder=table.turn)
    for at, request in [
        (table, {"kind": "move", "position": 1, "action": "keep"}),
        (table, {"kind": "resign"}),
        (table, {"kind": "take", "holder": 1 - table.turn}),
        (taken, {"kind": "take", "holder": table.turn}),
        (ask(taken, "move", position=1, action="keep"), {"kind": "take", "holder": 1 - table.turn}),
    ]:
        with pytest.raises(StaleError):
            ask(at, **request)
    assert ask(taken, "resign").match.winner == 1 - table.turn
    with pytest.raises(IllegalError, match="watching"):
        grant("other", {"type": "take", "holder": table.turn}, table, 0)


def test_the_two_need_names_that_differ():
    assert two_names(" ", "you") == ("Player 1", "Player 2")
    with pytest.raises(MalformedError, match="different names"):
        two_names("Ada", " ada")


def test_the_match_survives_a_restart_and_has_a_rematch(club):
    club.people = [player] = [club.player()]
    club.id = club.run(club.lobby.open(player, Plan(Settings(Rules.of("duel")), pair=NAMES)))
    club.ask(0, "value", hand=1, value="a" * 64)
    first = club.table.turn
    club.ask(0, "take", holder=first)
    for position in (1, 2, 3):
        club.ask(0, "move", position=position, action="keep")
    club.stay_down(100)
    assert len(snapshot(club.table, club.table.seat_of(player.id), 0)["mine"]["hand"]) == 3
    club.ask(0, "resign")
    again = club.run(club.lobby.rematch(club.id, player))
    assert again == club.run(club.lobby.rematch(club.id, player))
    club.id = again
    assert (club.table.one_device, club.table.record.players) == (True, NAMES)
