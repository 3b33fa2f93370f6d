from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from spadille.site.pairing.matching import FIRST_GAP, GAP_A_SECOND, Seat, changes_for


def seat(player, rating, since=0, form="duel"):
    return Seat(player, form, False, rating, since, until=10**6)


def pairs(seats, now, hidden=()):
    return [{one.player for one in change.after} for change in changes_for(seats, (), hidden, now)]


def test_the_longest_wait_gets_the_nearest_rating():
    seats = [
        seat("old", 1000),
        seat("far", 1090, 1),
        seat("near", 960, 2),
        seat("other", 1000, 1, "honeymoon"),
    ]
    assert pairs(seats, 2) == [{"old", "near"}]
    assert pairs(seats, 2, {("near", "old")}) == [{"old", "far"}]


def test_the_gap_widens_with_the_wait():
    seats = [seat("weak", 700), seat("strong", 1300, 5)]
    assert (pairs(seats, 19), pairs(seats, 20)) == ([], [{"weak", "strong"}])


@given(
    st.lists(st.tuples(st.integers(900, 1400), st.integers(0, 12), st.sampled_from(["duel", "honeymoon"]))),
    st.sets(st.tuples(st.sampled_from("012345"), st.sampled_from("012345"))),
)
def test_nobody_is_paired_twice_or_wrongly_or_left_beside_a_free_opponent(drawn, hidden):
    seats, now = {str(number): seat(str(number), *one) for number, one in enumerate(drawn)}, 10

    def suit(a, b):
        near = abs(a.rating - b.rating) <= FIRST_GAP + GAP_A_SECOND * (now - min(a.since, b.since))
        apart = {(a.player, b.player), (b.player, a.player)} & hidden
        return near and a.form == b.form and max(a.since, b.since) <= now and not apart

    for pair in pairs(list(seats.values()), now, hidden):
        assert suit(*(seats.pop(player) for player in pair))
    assert not any(suit(a, b) for a, b in combinations(seats.values(), 2))
