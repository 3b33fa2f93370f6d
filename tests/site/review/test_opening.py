"""What a review opens with, while it is made and once it is ready."""

from dataclasses import asdict, replace

import pytest

from spadille import Record
from spadille.coach.playback import playback
from spadille.coach.review import Decision, choices
from spadille.game.actions import show_action
from spadille.site.review import queries as reviews
from spadille.site.table.lobby import MAX_RETRIES
from tests.support.helpers import random_match
from tests.support.visitors import Site, Visitor


def judged(record, hand, phase, loss, mistake=True):
    """Seat 0's first choice of that phase, as if another move were better by `loss`."""
    move, before, action = next(
        one for one in choices(record, hand) if (one[1].turn, one[1].view().phase) == (0, phase)
    )
    best = next(other for other in before.legal if other != action)
    return Decision(hand, move, 0, "", action, best, loss, mistake, {best: 0.5, action: 0.5 - loss}, "")


@pytest.fixture
def ada(quick_club, cleanup, monkeypatch):
    """She has no name, and has played two hands."""
    monkeypatch.setattr("spadille.table.shared_deal.DAILY_BOT", "random")
    return Visitor(cleanup(Site(quick_club))).start().play()


def test_three_mistakes_are_named_and_a_larger_loss_within_the_noise_is_not():
    record = Record(random_match("duel", 1), ("Ada", "Bo"))
    decisions = [
        judged(record, 1, "draw", 0.03),
        judged(record, 1, "bid", 0.09, mistake=False),
        judged(record, 1, "play", 0.02),
        bid := judged(record, 2, "bid", 0.05),
        judged(record, 2, "play", 0.04),
    ]
    mistakes = playback(record, decisions)["seats"][0]["mistakes"]
    assert [(one["hand"], one["move"]) for one in mistakes] == [
        (decisions[index].hand, decisions[index].move) for index in (3, 4, 0)
    ]
    best, made = show_action(bid.best), show_action(bid.action)
    assert mistakes[0]["words"] == f"Ada’s bid in hand 2 cost the most: {best} was better than {made}."


def test_a_helped_move_is_marked_and_leaves_the_grade():
    record = Record(random_match("duel", 1), ("Ada", "Bo"))
    bad, fine = judged(record, 1, "bid", 0.05), judged(record, 1, "draw", 0.0, mistake=False)
    helped = playback(replace(record, helped={1: (bad.move,)}), [fine, bad])
    assert playback(record, [fine, bad])["seats"][0]["grade"] < helped["seats"][0]["grade"] == 100
    assert [move for move, one in enumerate(helped["hands"][0]["frames"], 1) if one["helped"]] == [bad.move]


def test_hands_are_shown_as_they_come_and_the_worst_mistake_only_at_the_end(ada):
    club, asking = ada.club, f"/t/{ada.table_id}/review"
    assert ada.get(asking).json() == {"mistake": None}
    review, _, query = ada.post(asking, worst=1).headers["location"].partition("?")
    assert query == "seat=0&worst=1"

    def add_hand(hand, loss):
        decisions = [asdict(judged(ada.table.record, hand, "bid", loss))]
        club.run(club.database.run(reviews.add_hand, review.removeprefix("/review/"), hand, decisions))
        return ada.get(f"{review}/data?have={hand - 1}").json()

    first = ada.get(f"{review}/data").json()
    assert (first["result"], first["hands"], first["finished"]) == ("After 2 hands", [], False)
    partway = add_hand(1, 0.02)
    assert (len(partway["hands"]), partway["finished"], partway["seats"][0]["grade"]) == (1, False, None)
    assert partway["seats"][0]["mistakes"][0]["words"].startswith("Your bid in hand 1: ")
    assert ada.get(asking).json() == {"mistake": None}
    last = add_hand(2, 0.05)
    assert ([one["hand"] for one in last["decisions"]], len(last["hands"]), last["finished"]) == (
        [2],
        1,
        True,
    )
    assert 0 <= last["seats"][0]["grade"] < 100
    assert (partway["seats"][0]["few_moves"], last["seats"][0]["few_moves"]) == (0, 2)
    assert ada.get(asking).json()["mistake"].startswith("Your bid in hand 2 cost the most: ")
    assert ada.get(f"{review}/data?have=x").status_code == 400


def test_a_player_with_no_name_is_you_at_the_table_and_in_their_file(ada):
    from_table = ada.post(f"/t/{ada.table_id}/review").headers["location"]
    assert ada.review(from_table)["names"] == ["You", "Dodo"]
    assert ada.get(f"/t/{ada.table_id}/review").json() == {"mistake": ""}
    assert playback(ada.table.record, [])["names"][0] == "You"


def test_a_retry_has_verdicts_for_the_move_that_is_tried_again_and_for_no_other(ada):
    review = ada.post(f"/t/{ada.table_id}/review").headers["location"].partition("?")[0]
    made = ada.table.match.hands[1].actions[2]
    table, _, query = ada.post(f"{review}/retry", hand=2, move=3).headers["location"].partition("?")
    ada.table_id, asking = table.removeprefix("/t/"), f"{table}/verdicts?{query}"
    verdicts = ada.get(asking).json()
    assert (set(verdicts), verdicts[made][:23]) == ({"keep", "refuse"}, "The same move as before")
    assert ada.get(f"{table}/verdicts?was=AS").json() == {}
    assert ada.move().get(asking).json() == {}
    assert "Your turn against" not in ada.get("/").text


def test_retries_that_are_left_behind_make_way_for_new_ones(ada):
    review = ada.post(f"/t/{ada.table_id}/review").headers["location"].partition("?")[0]
    going, tables = ada.open(bot="random").table_id, []
    for _ in range(MAX_RETRIES + 2):
        ada.club.wait(1)
        tables.append(ada.post(f"{review}/retry", hand=2, move=3).headers["location"].partition("?")[0])
    home, past = ada.get("/").text, ada.get("/matches").text
    assert [table in home for table in tables] == [False] * 2 + [True] * MAX_RETRIES
    assert going in home
    assert not any(table in past for table in tables)
    assert ada.get(tables[0]).status_code == 200
