import pytest

from tests.support.browsers import play_duel

OTHERS = [pytest.param(name, marks=pytest.mark.other_browsers) for name in ("firefox", "webkit")]


@pytest.mark.parametrize("name", ["chromium", *OTHERS])
def test_a_short_duel_against_expert_is_played_to_its_end(name, own_server):
    _, match = play_duel(own_server.url, [name], quick=True, clock=0, hand_limit=1)
    first = match.hands[0]
    assert (first.bids[0], sum(first.tricks)) == (5, 13)
