"""Rivalries: the score, challenges, hiding, and results that both players agree to."""

import asyncio
import json
import shutil
from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spadille import IllegalError, Rules
from spadille.game.fields import by_seat
from spadille.server.storage.database import ServerDatabase
from spadille.site.frame.http import LimitError
from spadille.site.frame.players import FORMER_NAME
from spadille.site.rivals import offers, proposals
from spadille.site.rivals import queries as rivals
from spadille.table.results import Side, sides_of
from spadille.table.settings import Settings
from tests.released.test_released import RELEASES
from tests.support.club import Club

PAD = Side(1, 310, 5, 1, 7), Side(0, 220, 4, 2, 3)


class Person:
    """One of two rivals, at one server."""

    def __init__(self, club, player, other):
        self.club, self.player, self.id, self._other = club, player, player.id, other.id
        self._rivalries = club.rivalries

    @property
    def rival(self):
        return self.club.run(self._rivalries.find(self.id, self._other))

    @property
    def score(self):
        return self.rival.won, self.rival.lost

    @property
    def offers(self):
        return self.club.run(self._rivalries.offers(self.id))

    def do(self, action, *arguments):
        return self.club.run(getattr(self._rivalries, action)(self.id, self.rival, *arguments))

    def challenge(self, settings=None):
        return self.club.run(self._rivalries.challenge(self.player, self.rival, settings))

    def seen(self):
        """What a page that is loaded now says of the tally from paper."""
        paper = self.do("paper")
        return proposals.state_of(paper and paper.sides, self.offers.tally)

    def answer(self, proposal, agrees=True):
        return self.do("answer", proposal.id, proposal.version, agrees)


def two_rivals(club, elsewhere=None, **settings):
    """The first has lost their one match."""
    club.sit_down(clock=None, newcomers=True, **settings)
    club.ask(0, "resign")
    club.now += 1
    return Person(club, *club.people), Person(elsewhere or club, *club.people[::-1])


@pytest.fixture
def pair(club, database, cleanup):
    """On PostgreSQL, each is at a server of their own."""
    return two_rivals(club, cleanup(Club(database)) if "://" in database else None)


def test_a_played_match_counts_once_for_both_with_its_bids(club):
    club.sit_down(Rules.of("duel", hand_limit=1), clock=None, newcomers=True)
    club.move(54)
    if club.table.status != "over":
        club.ask(0, "resign")
    ada, bo = Person(club, *club.people), Person(club, *club.people[::-1])
    ada.challenge()  # one more event at the finished table
    mine, theirs = sides_of(club.table.match)
    assert mine.made + mine.sets == theirs.made + theirs.sets == mine.wins + theirs.wins == 1
    assert (ada.do("history").totals, bo.do("history").totals) == ((mine, theirs), (theirs, mine))
    assert club.run(club.rivalries.find(club.player().id, ada.id)) is None


def test_a_challenge_has_the_last_rules_and_waits_for_both_until_it_is_answered(quick_club):
    club = quick_club
    ada, bo = two_rivals(club, head_start=(50, 0))
    table_id = bo.challenge()
    # Neither a second tap nor a challenge in return makes another, or accepts this one.
    assert bo.challenge() == ada.challenge() == table_id
    [sent], [received] = bo.offers.challenges, ada.offers.challenges
    assert (sent.mine, received.mine, received.settings) == (True, False, club.table.settings.swapped())
    assert club.run(club.lobby.accept(table_id, club.player())).status == "inviting"
    club.run(club.lobby.rematch(received.follows, ada.player, received.id))
    assert club.run(club.referee.table(table_id)).status == "playing"
    assert ada.offers.challenges == bo.offers.challenges == []


def test_a_challenge_can_be_declined_or_withdrawn_at_any_server(pair):
    ada, bo = pair
    honeymoon = Settings(Rules.of("honeymoon"))
    ada.challenge(honeymoon)
    [offer] = bo.offers.challenges
    assert offer.settings == honeymoon
    bo.club.run(bo.club.lobby.decline(offer.follows, bo.id, offer.id))
    assert ada.offers.challenges == []
    bo.club.run(bo.club.lobby.cancel(bo.challenge(), bo.id))
    assert ada.offers.challenges == bo.offers.challenges == []
    assert ada.challenge() == bo.offers.challenges[0].id


def test_two_who_challenge_at_once_get_one_table(club):
    both = two_rivals(club)
    calls = [club.rivalries.challenge(one.player, one.rival) for one in both]

    async def together():
        return await asyncio.gather(*calls)

    first, second = club.run(together())
    assert {first, second} == {one.id for p in both for one in club.run(club.matches.unfinished(p.id))}
    assert first == second


def test_hiding_declines_what_waits_and_stops_more_until_it_is_undone(pair):
    ada, bo = pair
    ada.challenge()
    ada.do("propose_paper", 3, 2)
    bo.do("hide", True)
    assert ada.offers.challenges == ada.offers.proposals == []
    assert {one.kind for one in ada.offers.declines} == {"challenge", "paper"}
    assert not bo.offers.names
    assert (bo.club.record_of(bo.id), bo.rival.hidden, bo.score) == ({}, True, (1, 0))
    for attempt in (ada.challenge, lambda: ada.do("propose_paper", 3, 2)):
        with pytest.raises(IllegalError, match="is not taking"):
            attempt()
    bo.do("hide", False)
    assert ada.challenge() == bo.offers.challenges[0].id


def test_challenges_and_results_have_limits(quick_club):
    club = quick_club
    ada, _ = two_rivals(club)
    for _ in range(offers.MAX_AN_HOUR):
        club.run(club.lobby.cancel(ada.challenge(), ada.id))
    with pytest.raises(LimitError, match="in an hour"):
        ada.challenge()
    club.now += 3_600
    old_tables = []
    for _ in range(offers.MAX_OPEN + 1):
        club.id = club.run(club.lobby.accept(ada.challenge(), club.people[1])).id
        club.ask(0, "resign")
        old_tables.append(club.id)
        club.now += 1
    for old in old_tables[:-1]:
        club.run(club.lobby.rematch(old, ada.player))
    with pytest.raises(LimitError, match="already wait"):
        club.run(club.lobby.rematch(old_tables[-1], ada.player))
    for key in range(proposals.MAX_WAITING):
        ada.do("propose_pad", str(key), "Duel", PAD)
    with pytest.raises(LimitError, match="already wait"):
        ada.do("propose_pad", "one more", "Duel", PAD)
    assert (len(ada.offers.challenges), len(ada.offers.proposals)) == (offers.MAX_OPEN, proposals.MAX_WAITING)


def test_a_tally_counts_only_as_the_other_saw_it_and_can_be_corrected_and_removed(pair):
    ada, bo = pair
    ada.do("propose_paper", 90, 2)
    [old] = bo.offers.proposals
    with pytest.raises(IllegalError, match="Only your rival"):
        ada.answer(ada.offers.proposals[0])
    ada.do("propose_paper", 40, 38, ada.seen())
    assert (bo.answer(old), ada.score) == (False, (0, 1))
    [tally] = bo.offers.proposals
    assert bo.answer(tally)
    assert bo.answer(tally)
    assert (ada.score, bo.score, ada.do("history").streak) == ((40, 39), (39, 40), -1)
    bo.do("propose_paper", 39, 40, bo.seen())
    assert ada.offers.proposals[0].replaces == (Side(40), Side(38))
    ada.answer(ada.offers.proposals[0])
    assert ada.score == (40, 40)
    ada.do("propose_removal", tally.id, ada.seen())
    assert ada.score == (40, 40)
    bo.answer(bo.offers.proposals[0])
    assert ada.score == (0, 1)


def test_a_pad_match_counts_once_and_a_table_cannot_be_removed(pair):
    ada, bo = pair
    ada.do("propose_pad", "k", "Duel", PAD)
    [declined] = bo.offers.proposals
    assert bo.answer(declined, False)
    assert not bo.answer(declined)
    assert ada.do("propose_pad", "k", "Duel", PAD)
    assert ada.do("propose_pad", "k", "Duel", PAD)
    [match] = bo.offers.proposals
    bo.answer(match)
    assert not ada.do("propose_pad", "k", "Duel", PAD)
    ada.do("propose_removal", ada.club.id, "")
    assert (ada.score, ada.do("history").streak, bo.offers.proposals) == ((1, 1), 1, [])
    assert bo.do("past", 0, 1)[0].sides == PAD[::-1]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_the_matches_in_a_released_database_become_rivalries(release, database, cleanup):
    if "://" in database:
        with cleanup(ServerDatabase(database)).engine.begin() as connection:
            connection.connection.cursor().execute((release / "site.postgres.sql").read_text("utf-8"))
    else:
        shutil.copy(release / "site.db", database)
    club, expected = cleanup(Club(database)), json.loads((release / "expected.json").read_text("utf-8"))
    host, rivalries = club.run(club.players.find(expected["tokens"][0])), club.rivalries
    tables = [club.run(club.referee.table(table_id)) for table_id in expected["tables"]]
    played = {
        one.id: by_seat(one.seat_of(host.id), *sides_of(one.match))
        for one in tables
        if one.status == "over" and not one.prearranged
    }
    listed = club.run(rivalries.listed(host.id, 0, 50))
    counted = {
        one.id: one.sides for rival in listed for one in club.run(rivalries.past(host.id, rival, 0, 50))
    }
    assert played
    on_paper = {"0.2": [(12, 9)]}.get(release.name, [])
    assert [(one.wins, other.wins) for key, (one, other) in counted.items() if key not in played] == on_paper
    assert {key: counted.get(key) for key in played} == played
    offered = {one.id for one in tables if one.status == "inviting" and one.follows}
    assert {one.id for one in club.run(rivalries.offers(host.id)).challenges} == offered
    assert all(club.run(rivalries.challenge(host, rival)) for rival in listed if rival.name != FORMER_NAME)


@given(st.lists(st.sampled_from([1, -1]), max_size=40), st.integers(1, 40))
def test_a_long_plot_keeps_its_ends_and_the_greatest_leads(results, times):
    leads = list(accumulate(results * times, initial=0))
    points = [rivals.Point(number, lead, number) for number, lead in enumerate(leads)]
    kept = rivals.thinned(points)
    assert len(kept) <= rivals.MOST_POINTS + 3
    assert (kept[0], kept[-1]) == (points[0], points[-1])
    assert {min(leads), max(leads)} <= {point.lead for point in kept}
