"""Every order in which two friends can leave, return, move, pause and wait, held against a few invariants."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, reduce
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spadille import IllegalError, Rules
from spadille.server.server import TEMPLATES
from spadille.site.table import listing_of, store
from spadille.table.changes import apply_event, table_from
from spadille.table.duties import attendance_event, duty_event, next_duty, outage_event
from spadille.table.events import Expiry, Move, Sit, Wish
from spadille.table.opening import Person, Plan, opening_events
from spadille.table.requests import grant
from spadille.table.settings import Settings
from spadille.table.snapshot import snapshot
from spadille.table.table import Table
from tests.support.club import SeededDeals

DEPTH = 4
WAIT, WEEK = 120, 7 * 86_400
ACTS = ("come", "go", "drop", "move", "pause", "resume", "decline")
STEPS = [(act, seat) for act in ACTS for seat in (0, 1)]
STEPS += [("wait", 2), ("wait", 20), ("wait", 130), ("outage", 200)]
MACROS = TEMPLATES.environment.get_template("frame/macros.html").module


@dataclass(frozen=True)
class Friends:
    """A table, and what an onlooker has noted of it without asking the rules."""

    table: Table
    now: float
    gone_since: tuple = (None, None)
    long_gone: frozenset = frozenset()
    """The seats that have ever been gone for two minutes on end, while a server ran."""
    ever_left: frozenset = frozenset()
    """The seats that have ever closed their page, or let the clock pause the table."""

    def after(self, step):
        act, n = step
        if act == "wait":
            return self.waiting(n)
        if act == "outage":
            gone_since = tuple(at and at + n for at in self.gone_since)
            later = replace(self, now=self.now + n, gone_since=gone_since)
            event = outage_event(self.table, self.now, later.now)
            return later.adding(event) if event else replace(self, now=later.now)
        if act in ("come", "go", "drop"):
            event = attendance_event(n, act == "come", self.table, self.now, dropped=act == "drop")
            return self.adding(event, left=act == "go") if event else self
        event = n not in self.table.attendance.away and self.granted(n, act)
        return self.adding(event) if event else self

    def waiting(self, seconds):
        friends, until = self, self.now + seconds
        while (duty := next_duty(friends.table)) and duty.at <= until:
            friends = friends.at(max(duty.at, friends.now))
            friends = friends.adding(duty_event(SeededDeals(), friends.table, friends.now))
        return friends.at(until)

    def at(self, now):
        late = {seat for seat, at in enumerate(self.gone_since) if at and now - at >= WAIT}
        return replace(self, now=now, long_gone=self.long_gone | late)

    def adding(self, event, left=False):
        table = apply_event(self.table, event)
        check_event(self, event, table)
        gone = table.attendance.away | {table.clock.absent}
        since = tuple((at or self.now) if seat in gone else None for seat, at in enumerate(self.gone_since))
        ever_left = self.ever_left | {table.clock.absent, event.seat if left else None}
        return replace(self, table=table, gone_since=since, ever_left=ever_left)

    def granted(self, seat, kind):
        legal = self.table.match.legal or ("keep",)
        with suppress(IllegalError):
            message = {"type": kind, "position": self.table.position, "action": legal[0]}
            return grant("ab"[seat], message, self.table, self.now)

    def ending(self, seat):
        return next((kind for kind in ("claim", "call_off") if self.granted(seat, kind)), None)


def check_event(before, event, table):
    if isinstance(event, Expiry):
        assert 1 - event.seat not in before.table.attendance.away, "the clock moved with nobody waiting"
    for seat, way in enumerate(before.table.ways_out):
        if way and way.wins and way.at <= before.table.changed_at and table.status == "playing":
            # Its owner gives it up by agreeing to pause, or by playing on with the other there.
            pauses = isinstance(event, Wish) and event.seat == seat and table.clock.paused
            plays_on = not table.attendance.away and seat in table.clock.moved and type(event) in (Move, Wish)
            assert Friends(table, before.now).ending(seat) == "claim" or pauses or plays_on, (
                "a claim was lost"
            )


def check(friends):
    table, endings = friends.table, (friends.ending(0), friends.ending(1))
    if table.status != "playing":
        return
    for seat, way in enumerate(table.ways_out):
        other = table.ways_out[1 - seat]
        if way and way.wins:
            assert not other, "the one who walked out can end the match"
            assert 1 - seat in friends.ever_left, "a claim against one who was only cut off"
        if endings[seat] == "claim":
            assert 1 - seat in friends.long_gone, "a claim against one who was back in time"
        if way and other:
            assert None not in friends.gone_since, "one is at the table, and each waits for the other"
        check_row(friends, seat, endings)


def check_way_out(friends, seat):
    """The seat comes and does all that it can, and the friend never does anything again."""
    for _ in range(12):
        friends = friends.after(("come", seat)).after(("resume", seat))
        while (moved := friends.after(("move", seat))) is not friends:
            friends = moved
        # Against a claim, the way out is to accept the loss.
        if friends.ending(seat) or friends.ending(1 - seat) == "claim" or friends.table.status == "over":
            return
        if friends.table.attendance.walked_out == seat and friends.table.attendance.away:
            assert friends.waiting(WEEK).ending(seat) == "call_off"
            return
        friends = friends.waiting(15 if friends.table.deadline else WAIT / 2)
    pytest.fail("a player is kept waiting with no way out")


def check_row(friends, seat, endings):
    table, now = friends.table, friends.now
    row = SimpleNamespace(id="t", **store._progress(table), **store._summary(table))
    listing = listing_of(row, "ab"[seat])
    # Only whether a time has passed shows in the words, so alike rows are rendered once.
    passed = tuple(at and (1 if at <= now else 3) for at in listing.may_end_at)
    words = row_words(replace(listing, may_end_at=passed, changed_at=0, scores=(0, 0)))
    assert not ("You can" in words and ("Your turn" in words or "Go back" in words)), words
    assert not (re.search("[AB] can", words) and ("Their turn" in words or "Waiting" in words)), words

    told = snapshot(table, seat, now)["ways_out"]
    for who, subject in ((seat, "You"), (1 - seat, "BA"[seat])):
        at_table = told[who] and ("claim" if told[who]["wins"] else "call", told[who]["after"] == 0)
        said = re.search(rf"{subject} can (claim|call) (?:the match|it off)( from)?", words)
        in_row = said and (said[1], not said[2])
        assert in_row == at_table or (who != seat and told[seat] and not said), words
        assert bool(at_table and at_table[1]) == bool(endings[who])


@cache
def row_words(listing):
    return re.sub("<[^>]*>", "", str(MACROS.listings([listing], 2)))


def seated(newcomer=False):
    plan, now = Plan(Settings(Rules.of("duel"), 15), first=0), 1_000.0
    opening = opening_events(plan, Person("a", "A", newcomer), SeededDeals(), now)
    return Friends(table_from("t", [*opening, Sit(now, 1, "B", "b")]), now).waiting(8)


def play(friends, *steps):
    return reduce(Friends.after, steps, friends)


BEGIN = ("move", 0), ("move", 1)
THREE_EXPIRIES = (("move", 0), ("wait", 18)) * 3
STARTS = {
    "before play": lambda: seated(),
    "in play": lambda: play(seated(), *BEGIN),
    "guided": lambda: play(seated(newcomer=True), *BEGIN),
    "paused": lambda: play(seated(), *BEGIN, ("pause", 0), ("pause", 1)),
    "three expiries": lambda: play(seated(), *BEGIN, *THREE_EXPIRIES),
    "both left": lambda: play(seated(), *BEGIN, ("go", 1), ("wait", 20), ("go", 0)),
    "claim": lambda: play(seated(), *BEGIN, ("pause", 0), ("go", 1), ("wait", 130)),
}


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.slow
def test_every_short_order_keeps_the_invariants(start):
    latest, seen = [STARTS[start]()], set()
    for _ in range(DEPTH):
        found = {essence(one): one for friends in latest for one in map(friends.after, STEPS)}
        latest = [one for key, one in found.items() if key not in seen]
        seen |= found.keys()
        for friends in latest:
            check(friends)
            check_way_out(friends, 0)
            check_way_out(friends, 1)
    assert len(seen) > 200


def essence(friends):
    table = friends.table
    return replace(friends, table=None), table.position, table.moved_at, table.clock, table.attendance


@settings(max_examples=100)
@given(
    st.sampled_from(list(STARTS)),
    st.lists(st.sampled_from(STEPS + 2 * list(BEGIN)), min_size=30, max_size=80),
)
def test_long_orders_keep_the_invariants(start, steps):
    friends = STARTS[start]()
    for step in steps:
        check(friends := friends.after(step))
    check_way_out(friends, 0)
    check_way_out(friends, 1)


def test_while_both_may_draw_no_row_says_whose_turn_it_is_and_that_the_other_must_move():
    plan = Plan(Settings(Rules.of("duel"), None, days=1), first=0)
    table = table_from("t", opening_events(plan, Person("a", "A", False), SeededDeals(), 0.0))
    table = apply_event(table, Sit(0.0, 1, "B", "b"))
    table = apply_event(table, duty_event(SeededDeals(), table, next_duty(table).at))
    row = SimpleNamespace(id="t", **store._progress(table), **store._summary(table))
    first, second = (row_words(listing_of(row, player)) for player in "ab")
    assert ("Your turn" in first, "You have" in first) == (True, True)
    assert ("Your turn" in second, "They have" in second) == (True, False)
