import json
import re
from functools import reduce

import pytest

from spadille import Match, Record, Rules, get_bot
from spadille.server.cleanup import remove_unused
from spadille.site.daily import queries as shared_deals
from spadille.table.settings import DAY
from spadille.table.shared_deal import shared_hand
from tests.support.helpers import random_match
from tests.support.visitors import Site, Visitor, words

HOUSE = Rules.of(deck="joker-deuce-deuce", min_bid=4, blind=6, see_discard=False)


def two_hands(rules, **start):
    match = Match.new(rules, seed=3, **start)
    while len(match.results) < 2:
        match = match.apply(get_bot("book", 0)(match.view())) if match.hand else match.deal()
    return match


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize(("rules", "start"), [(HOUSE, {"scores": (-200, 40)}), ("honeymoon", {})])
def test_the_taker_has_the_sharers_seat_score_and_rules(rules, start, seat, quick_club, cleanup):
    match, site = two_hands(rules, **start), cleanup(Site(quick_club))
    deal, target = shared_hand(Record(match, ("Ada", "Bo"), ("book", "book")), 2, seat, "owner")
    quick_club.run(site.club.shared_deals.share(deal, target))
    taker, played = Visitor(site).start(f"/deal/{deal.id}"), match.results[1]
    mine = taker.play().table.match
    assert (taker.table.status, len(mine.results), taker.table.hints) == ("over", 1, False)
    assert mine.hands[0].actions == played.hand.actions
    assert mine.scores == (match.scores[seat], match.scores[1 - seat])
    assert "Level with Owl" in words(taker.get(f"/deal/{deal.id}"))
    assert "Called off" not in words(taker.get("/matches"))


def test_a_conceded_hand_stays_conceded_by_the_same_player():
    match = reduce(Match.apply, ["keep"] * 5, Match.new("honeymoon", seed=1).deal()).concede(1)
    _, target = shared_hand(Record(match), 1, 1, "owner")
    assert (target.match.scores, target.players) == ((0, 1), ("", ""))


def test_a_link_from_a_live_match_gives_away_neither_the_cards_nor_the_match(club, cleanup):
    club.sit_down("honeymoon", clock=None, newcomers=True)
    club.move(8)
    site = cleanup(Site(club))
    sharer, taker = Visitor(site), Visitor(site)
    assert sharer.post(f"/t/{club.id}/deal", hand=1, seat=0).status_code == 400
    club.ask(1, "concede", hand=1)
    club.wait(9)
    for bad in ({"hand": 2, "seat": 0}, {"hand": 0, "seat": 0}, {"hand": 1, "seat": 2}, {"hand": "x"}):
        assert sharer.post(f"/t/{club.id}/deal", **bad).status_code == 400
    [address] = {sharer.post(f"/t/{club.id}/deal", hand=1, seat=0).json()["address"] for _ in range(2)}

    finished, live = (" ".join(hand.stock[:3]) for hand in club.table.match.hands)
    before = taker.get(address).text + taker.start(address).get(address).text
    before += taker.get(f"/t/{taker.table_id}").text + taker.get(f"/t/{taker.table_id}/record.json").text
    assert [secret for secret in (finished, live, club.id, "data-holdings") if secret in before] == []
    assert taker.get(f"/t/{taker.table_id}/hint").status_code == 400
    assert taker.table_id == taker.ask("concede", hand=1).start(address).table_id
    after = taker.get(address).text + taker.get(f"/t/{taker.table_id}/record.json").text
    assert (finished in after, live in after, club.id in after) == (True, False, False)
    assert f"1 player 1 {taker.player.public_name} Worse" in words(sharer.get(address))
    assert "Results" not in words(Visitor(site).get(address))


def test_a_hand_of_an_uploaded_record_can_be_shared(quick_club, cleanup):
    site = cleanup(Site(quick_club))
    visitor = Visitor(site)
    record = Record(random_match("honeymoon", 1), ("<i>A</i>", "B"), (None, "some engine"))
    review = visitor.request("POST", "/review", content=json.dumps(record.to_json())).json()["address"]
    page = words(Visitor(site).get(visitor.post(f"{review}/deal", hand=1, seat=0).json()["address"]))
    assert f"Try {visitor.player.public_name} ’s deal One hand of Honeymoon Against Fox" in page


def test_the_sender_finds_each_result_beside_their_own(club, cleanup):
    site = cleanup(Site(club))
    sender = Visitor(site).open(bot="random").play(hands=1)
    address, bots = (
        sender.post(f"/t/{sender.table_id}/deal", hand=1, seat=seat).json()["address"] for seat in (0, 1)
    )
    assert "Try Dodo ’s deal" in words(Visitor(site).get(bots))
    assert words(sender.get("/me")).count("No results yet") == 2

    club.now += 1
    takers = [Visitor(site).start(address).play(bot) for bot in ("book", "random")]
    for listing in ("/me", "/deals"):
        page = sender.get(listing)
        assert "Shared deals Duel to 300 2 results" in words(page)
        assert f'href="{address}"' in page.text
    assert address not in takers[0].get("/deals").text
    assert "data-holdings" in sender.get(address).text

    for taker in takers:
        link = f"{address}?result={taker.table_id}"
        assert f'href="{link}"' in sender.get(address).text
        theirs, mine = (one.table.match.results[0].hand for one in (taker, sender))
        results = rf"Result \S+ Bid \w+, took {theirs.tricks[0]} \S+ Bid \w+, took {mine.tricks[0]} "
        assert re.search(f"Hand {taker.player.public_name} You Drew {results}", words(sender.get(link)))
        assert "data-holdings" not in Visitor(site).get(link).text


def test_a_link_that_nobody_plays_is_deleted_in_time(club, cleanup, monkeypatch):
    site, record = cleanup(Site(club)), Record(two_hands("duel"), bots=("book", "book"))
    links = [shared_hand(record, 1, 0, f"owner {number}") for number in range(6)]

    def kept_after_sharing(link):
        club.now += 1
        club.run(club.shared_deals.share(*link))
        club.run(club.database.run(shared_deals.delete_untried, club.now))
        return [links.index(one) for one in links if club.run(club.shared_deals.find(one[0].id))]

    kept_after_sharing(links[0])
    kept_after_sharing(links[1])
    Visitor(site).start(f"/deal/{links[0][0].id}").ask("resign")
    club.now += shared_deals.UNTRIED_DAYS * DAY
    assert kept_after_sharing(links[2]) == [0, 2]
    monkeypatch.setattr(shared_deals, "MAX_UNTRIED", 1)
    assert kept_after_sharing(links[3]) == [0, 3]
    assert Visitor(site).get(f"/deal/{links[1][0].id}").status_code == 404


def test_a_table_at_which_nobody_moved_does_not_renew_a_link(club, cleanup):
    deal, target = shared_hand(Record(two_hands("duel"), bots=("book", "book")), 1, 0, "owner")
    club.run(club.shared_deals.share(deal, target))
    club.now += (shared_deals.UNTRIED_DAYS - 1) * DAY
    taker = Visitor(cleanup(Site(club))).start(f"/deal/{deal.id}")
    for days, status in ((2, 200), (6, 404)):
        club.now += days * DAY
        for step in (remove_unused, shared_deals.delete_untried):
            club.run(club.database.run(step, club.now))
        assert taker.get(f"/deal/{deal.id}").status_code == status
