"""What a visitor who never plays leaves behind is bounded, and nobody who returns misses anything."""

import pytest
from sqlalchemy import func, select

from spadille import Rules
from spadille.game.record import Record
from spadille.server import cleanup
from spadille.server.push import subscriptions
from spadille.site.frame.storage.schema import finished, metadata, tables
from spadille.site.review import queries as reviews
from spadille.site.review.work import submission
from spadille.site.rule_sets.own_sets import new_set
from spadille.table.opening import Plan
from spadille.table.settings import DAY, Settings
from spadille.table.shared_deal import shared_hand
from tests.site.rivals.test_rivalries import Person, two_rivals
from tests.support.helpers import random_match
from tests.support.visitors import Site, Visitor

JOKERS = new_set("Ours", Rules.of(deck="jokers"))


@pytest.fixture
def site(club, request):
    return request.getfixturevalue("cleanup")(Site(club))


def left_after(club, days):
    """How many rows each of the database's tables has, once it is cleaned up."""
    club.now += days * DAY
    while club.run(club.database.run(cleanup.remove_unused, club.now)):
        pass
    with club.database.engine.connect() as connection:
        counts = {
            name: connection.scalar(select(func.count()).select_from(table))
            for name, table in metadata.tables.items()
        }
    return {name: count for name, count in counts.items() if count and name != "heartbeat"}


def execute(club, statement):
    club.run(club.database.run(lambda connection: connection.execute(statement)))


def subscribe(club, player, browsers=1):
    for number in range(browsers):
        club.now += 1
        one = subscriptions.Subscription(f"https://push.test/{player.id}/{number}", "key", "auth")
        club.run(club.database.run(subscriptions.save, player.id, one, club.now))


def do_puzzle(visitor, kind):
    assert visitor.post("/puzzles/now", at=visitor.get("/puzzles/now").json()["at"], type=kind).is_success


@pytest.mark.parametrize("table", [{"bot": "book"}, {}, {"days": 7}], ids=["bot", "friend", "days"])
def test_resigning_at_once_leaves_nothing(club, table):
    club.sit_down(clock=None, newcomers=True, **table)
    club.ask(0, "resign")
    subscribe(club, club.people[0])
    assert "results" in left_after(club, 6)
    assert left_after(club, 2) == {}


def test_conceding_at_once_leaves_no_review_and_nothing_that_waits(club):
    club.sit_down(Rules.of("honeymoon", best_of=1), clock=None, newcomers=True)
    club.ask(0, "concede", hand=1)
    review = submission(club.table.record.public())
    club.run(club.database.run(reviews.add, review, None))
    execute(club, finished.update().values(review_id=review.id))
    ada, bo = Person(club, *club.people), Person(club, *club.people[::-1])
    ada.do("propose_paper", 5, 3)
    bo.do("hide", True)
    bo.do("propose_paper", 1, 1)
    assert left_after(club, 8) == {}


def test_a_result_with_no_move_stays_for_one_who_has_played_and_so_does_their_rival(club):
    ada, bo = two_rivals(club)
    club.id = club.run(club.lobby.open(bo.player, Plan(Settings(Rules.of("duel")), "book")))
    club.people = [bo.player]
    club.ask(0, "value", hand=1, value="0" * 64)
    club.move()
    left_after(club, 8)
    assert (left_after(club, 1_000)["players"], ada.score, bo.score) == (2, (0, 1), (1, 0))


def test_rivals_who_play_only_with_real_cards_stay_but_an_old_decline_goes(club):
    ada, bo = two_rivals(club)
    ada.do("propose_paper", 5, 3)
    bo.answer(bo.offers.proposals[0])
    ada.do("propose_paper", 6, 3, ada.seen())
    bo.answer(bo.offers.proposals[0], False)
    assert "declines" in left_after(club, 29)
    assert ("declines" in left_after(club, 1_000), ada.score) == (False, (5, 4))
    assert ada.challenge()


def test_a_match_that_an_older_server_left_marked_as_unplayed_stays(club):
    club.sit_down(bot="book", clock=None, newcomers=True)
    club.move()
    execute(club, tables.update().values(unplayed_since=club.now))
    left = left_after(club, 1_000)
    assert (left["tables"], left["players"], club.table.played) == (1, 1, True)


def test_a_set_or_a_missed_puzzle_lasts_400_days_from_the_last_visit_and_a_skip_a_week(club, site):
    skipper, quitter, saver, regular = (Visitor(site) for _ in range(4))
    do_puzzle(skipper, "next")
    do_puzzle(quitter, "give up")
    for visitor in (saver, regular):
        club.run(club.rule_sets.save(visitor.player.id, JOKERS))
    for days in (8, 390):
        assert left_after(club, days) == {"players": 3, "rule_sets": 2, "students": 1}
    regular.get("/rules")
    assert left_after(club, 399) == {"players": 1, "rule_sets": 1}
    assert club.run(club.rule_sets.of(regular.player.id)) == [JOKERS]
    assert left_after(club, 2) == {}


def test_a_shared_hand_keeps_its_owner_until_it_goes_untried(club):
    deal, target = shared_hand(Record(random_match("honeymoon", 1)), 1, 0, club.player().id)
    club.run(club.shared_deals.share(deal, target))
    assert left_after(club, 29).keys() == {"players", "shared_deals", "targets"}
    assert left_after(club, 8) == {}


def test_a_flood_is_bounded_and_displaces_nobody_who_came_back_or_played(club, site, monkeypatch):
    monkeypatch.setattr(cleanup, "MOST_KEPT", 2)
    monkeypatch.setattr(cleanup, "_AT_ONCE", 2)
    monkeypatch.setattr(cleanup, "MOST_SUBSCRIPTIONS", 3)
    regular = Visitor(site)
    club.run(club.rule_sets.save(regular.player.id, JOKERS))
    club.now += 2 * DAY
    regular.get("/rules")
    club.sit_down(clock=None, newcomers=True)
    club.move()
    subscribe(club, club.people[0])
    for _ in range(8):
        visitor = club.player()
        club.run(club.rule_sets.save(visitor.id, JOKERS))
        subscribe(club, visitor, 2)
        club.run(club.lobby.open(visitor, Plan(Settings(Rules.of("duel")))))
    left = left_after(club, 1)
    assert (left["players"], left["tables"], left["subscriptions"]) == (1 + 2 + 2 * 2, 1 + 2, 1 + 3)
    assert club.run(club.rule_sets.of(regular.player.id)) == [JOKERS]
