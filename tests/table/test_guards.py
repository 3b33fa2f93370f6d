import pytest

from spadille import IllegalError
from spadille.table.events import Event
from spadille.table.room import MAX_WATCHERS, Room, Visitor
from spadille.table.storage import store
from spadille.table.storage.database import RaceError


def test_an_event_is_stored_only_on_the_table_that_it_was_decided_on(club):
    club.sit_down(newcomers=True)
    stored, keep = club.table, Event("move", club.now, club.table.match.turn, {"action": "keep"})
    resign = Event("resign", club.now, 0)
    # The number after a gap is free, so the unique key alone would let this in.
    ahead = stored.after(keep).after(resign)
    with pytest.raises(RaceError):
        club.run(club.database.run(store.append, [(ahead, resign)]))
    assert club.table == stored


def test_watchers_are_limited_and_never_keep_a_player_out(club):
    club.sit_down(newcomers=True)
    room = Room(club.id, lambda _: 0, club.table)
    for _ in range(MAX_WATCHERS):
        room.admit(Visitor(None, print))
    with pytest.raises(IllegalError, match="50 watchers"):
        room.admit(Visitor(None, print))
    room.admit(Visitor(club.people[0].id, print))
