import pytest

from spadille import IllegalError
from spadille.site.frame.storage.database import RaceError
from spadille.site.table import store
from spadille.site.table.rooms import MAX_WATCHERS, Presence, Room, Viewer
from spadille.table.changes import apply_event
from spadille.table.events import Move, Resign
from spadille.table.snapshot import snapshot


def test_an_event_is_stored_only_on_the_table_that_it_was_decided_on(club):
    club.sit_down(newcomers=True)
    stored, keep = club.table, Move(club.now, club.table.match.turn, "keep")
    resign = Resign(club.now, 0)
    # The number after a gap is free, so the unique key alone would let this in.
    ahead = apply_event(apply_event(stored, keep), resign)
    with pytest.raises(RaceError):
        club.run(club.database.run(store.append, [(ahead, resign)]))
    assert club.table == stored


def test_watchers_are_limited_and_never_keep_a_player_out(club):
    club.sit_down(newcomers=True)
    room = Room(club.id, Presence(), club.table)
    for _ in range(MAX_WATCHERS):
        room.admit(Viewer(None, print))
    with pytest.raises(IllegalError, match="50 watchers"):
        room.admit(Viewer(None, print))
    room.admit(Viewer(club.people[0].id, print))


@pytest.mark.parametrize("seat", [0, 1, None])
def test_no_page_is_told_the_secret_of_a_deal_that_is_live_or_still_to_come(club, seat):
    club.sit_down(newcomers=True)
    table = club.table
    told = str(snapshot(table, seat, club.now))
    assert table.record.deals[1].secret not in told
    assert table.next_deal.secret not in told
