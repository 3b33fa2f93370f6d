"""Undo, hints, drawing the rest and finishing a hand."""

from dataclasses import replace
from functools import partial, reduce
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spadille import IllegalError, Record, Rules, get_bot
from spadille.game.finish import reason_to_finish
from spadille.site.table.rooms import Viewer
from spadille.table import events as e
from spadille.table.assists import rest_of_hand
from spadille.table.changes import apply_event, table_from
from spadille.table.duties import advice_event, bot_event, duty_event, next_duty
from spadille.table.opening import Person, Plan, opening_events, plan_retry
from spadille.table.requests import StaleError, grant
from spadille.table.settings import Settings
from spadille.table.snapshot import snapshot
from spadille.table.unhurried import position_for, secret_keeper, view_for
from tests.support.club import SeededDeals
from tests.support.helpers import after, any_rules, drawn, random_positions, seeds, stock_for

book = get_bot("book")
NOW = 60


def opened(plan):
    events = opening_events(plan, Person("0", "Ada", False), SeededDeals(), 0)
    return table_from("t", events if plan.bot else [*events, e.Sit(0, 1, "Bo", "1")])


def dealt(rules="duel", bot="book", stock=None, **options):
    table = opened(Plan(Settings(Rules.of(rules), **options), bot, first=0))
    deal = duty_event(SeededDeals(), table, NOW)
    return apply_event(table, replace(deal, stock=" ".join(stock), preset=True) if stock else deal)


def ask(table, kind, seat=0, **fields):
    request = {"type": kind, "position": position_for(table, seat), "hand": table.hands_dealt, **fields}
    return apply_event(table, grant(str(seat), request, table, NOW))


def played(table, moves):
    for _ in range(moves):
        table = apply_event(table, e.Move(NOW, table.turn, book(table.match.view())))
    return table


def mine(table, seat=0):
    return snapshot(table, seat, NOW)["mine"]


@settings(max_examples=15, deadline=None)
@given(any_rules, st.randoms(use_true_random=False), st.integers(1, 42))
def test_undo_retraces_each_decision_to_the_start_of_the_hand(rules, rng, moves):
    rules = Rules.of(rules, target=300) if rules.bidding else rules
    table, decisions = dealt(rules, head_start=(0, 100 * rules.bidding)), []
    for _ in range(min(moves, 42 if rules.bidding else 39)):
        if table.turn == 0 and len(table.match.legal) > 1:
            decisions.append(table.record)
        table = apply_event(table, e.Move(NOW, table.turn, rng.choice(table.match.legal)))
    for record in reversed(decisions):
        assert mine(table)["may_undo"]
        before, table = table, ask(table, "undo")
        assert (table.record, table.position) == (record, before.position + 1)
    assert not mine(table)["may_undo"]
    with pytest.raises(IllegalError, match="no move to take back"):
        ask(table, "undo")


def test_an_undo_outlasts_the_bots_move_but_a_repeat_and_all_that_it_overtook_are_dropped():
    tapped = played(dealt(), 5)
    undone = ask(played(tapped, 1), "undo", position=tapped.position)
    assert len(undone.match.hand.actions) == 4
    for late in ({"kind": "undo"}, {"kind": "move", "action": "keep"}):
        for position in range(undone.position):
            with pytest.raises(StaleError):
                ask(undone, **late, position=position)
    assert bot_event("keep", tapped.position, played(undone, 1), NOW) is None
    with pytest.raises(StaleError):  # another tab has made a new move
        ask(played(undone, 1), "undo", position=undone.position)


def test_undo_takes_back_the_clocks_move_with_its_mark_and_gives_the_full_time():
    table = played(dealt(clock=15), 2)
    late = table.deadline + 5
    table = apply_event(table, duty_event(SeededDeals(), table, late))
    assert table.record.timeouts == {1: (3,)}
    table = apply_event(table, grant("0", {"type": "undo", "position": table.position}, table, late))
    assert (table.record.timeouts, mine(table)["missed"], table.clock.expiries) == ({}, [], (0, 0))
    assert table.deadline >= late + 15


def test_there_is_no_undo_past_a_hand_a_match_or_a_retry_or_against_a_person_or_in_a_shared_deal():
    ended = played(dealt(), 54)
    shared = played(apply_event(dealt(), e.Given(NOW, 0, "d", None, ["", ""], 1, "")), 4)
    for table in (
        ended,
        apply_event(ended, duty_event(SeededDeals(), ended, 2 * NOW)),
        played(dealt(Rules.of("duel", hand_limit=1)), 54),
        ask(played(dealt(), 4), "resign"),
        opened(plan_retry(played(dealt(), 30).match, "book")),
        played(dealt(bot=None, hints=True), 4),
        shared,
    ):
        assert not mine(table)["may_undo"]
        with pytest.raises(IllegalError):
            ask(table, "undo")
    with pytest.raises(IllegalError, match="yourself"):
        ask(shared, "draw_rest")


def test_the_record_marks_only_the_moves_that_a_hint_or_an_undo_touched():
    table = played(dealt(), 2)
    asked_at = table.position
    table = apply_event(table, advice_event(0, asked_at, table, NOW))
    assert advice_event(0, asked_at, table, NOW) is None
    table = played(table, 8)
    assert advice_event(0, asked_at, table, NOW) is None  # the coach was too slow
    table = played(ask(ask(table, "undo"), "undo"), 48)
    table = played(apply_event(table, duty_event(SeededDeals(), table, 2 * NOW)), 12)
    assert table.record.helped == {1: (3, 7, 9)}
    assert Record.from_json(table.record.to_json()) == table.record
    assert not table.was_helped(0)


def test_warnings_or_an_old_releases_hint_mark_every_move_so_that_no_page_gives_a_grade():
    for table in (played(dealt(warnings=True), 4), apply_event(played(dealt(), 4), e.Hint(NOW, 0))):
        ended = ask(played(table, 2), "resign")
        assert (ended.record_to_review.helped, ended.record.helped) == ({1: (1, 3, 5)}, {})


def test_a_rated_match_allows_no_help():
    assert not any(dealt(rated=True).allowed)


def test_a_hint_for_a_draw_out_of_turn_marks_that_draw():
    table = ask(dealt(bot=None, hints=True), "move", 1, action="keep")
    table = apply_event(table, advice_event(1, position_for(table, 1), table, NOW))
    for seat in (1, 1, 0, 0, 0):
        table = ask(table, "move", seat, action="keep")
    assert table.record.helped == {1: (4,)}


def test_an_undo_is_stored(club):
    club.sit_down(bot="book", clock=None)
    club.move(3)
    club.ask(0, "undo", position=club.table.position)
    club.move()
    table = club.table
    club.restart()
    assert club.table == table
    assert len(table.match.hand.choices(0)) == 3


def test_one_undo_takes_back_a_draw_that_was_left_to_the_table(quick_club):
    club = quick_club
    club.sit_down(bot="book", clock=None)
    club.move(2)
    before = club.table.match
    club.ask(0, "draw_rest", hand=1)
    assert (club.table.match.phase, len(club.table.record.automatic[1])) == ("bid", 11)
    club.ask(0, "undo", position=club.table.position)
    assert (club.table.match, club.table.record.automatic) == (before, {})


@settings(max_examples=20, deadline=None)
@given(st.randoms(use_true_random=False), st.sampled_from([None, 15]), st.integers(0, 1), st.integers(0, 20))
def test_a_friend_is_sent_the_same_whether_the_table_draws_or_the_player_does(rng, clock, seat, moves):
    by_hand = played(dealt(bot=None, clock=clock), moves)
    table = ask(by_hand, "draw_rest", seat)
    assert secret_keeper(by_hand, table) == str(seat)
    while table.match.phase == "draw":
        for reader in (1 - seat, None):
            assert snapshot(table, reader, NOW) == snapshot(by_hand, reader, NOW)
        if (duty := next_duty(table)) and duty.kind == "draw":
            assert (duty.at >= NOW + 1) == (table.turn == seat)  # what the friend sees is never instant
            table = apply_event(table, replace(duty_event(None, table, duty.at), at=NOW))
            by_hand = ask(by_hand, "move", seat, action=book(view_for(by_hand, seat)))
        else:
            move = partial(ask, kind="move", seat=1 - seat, action=rng.choice(["keep", "refuse"]))
            table, by_hand = move(table), move(by_hand)
    assert table.record.public().to_json() == by_hand.record.public().to_json()
    assert table.match == by_hand.match


def test_a_player_can_take_up_the_draw_again_and_nothing_is_drawn_for_one_who_has_left(quick_club):
    club, told = quick_club, []
    club.sit_down(clock=60)
    club.move(2)
    seat = club.table.turn
    watching = club.referee.subscribe(club.id, Viewer(club.people[1 - seat].id, lambda *_: told.append(1)))
    club.run(watching.__aenter__())
    told.clear()
    club.ask(seat, "draw_rest", hand=1)
    assert not told
    club.wait(3)
    club.move()
    club.leave(seat)
    club.wait(3)
    assert len(club.table.match.hand.actions) == 4
    club.ask(seat, "draw_myself", hand=1)
    club.arrive(seat)
    club.wait(3)
    club.move(2)
    assert (len(club.table.match.hand.actions), club.table.record.automatic) == (6, {1: (3,)})


def outcomes(match):
    """Every way in which the hand can end."""
    if not match.hand:
        return {(match.results[-1].tallies, match.winner)}
    return set().union(*(outcomes(match.apply(card)) for card in match.legal))


def with_other_hidden_cards(match, rng):
    """The same match, as far as the seat to move can tell."""
    view, hand = match.view(), match.hand
    theirs = tuple(rng.sample(view.outstanding, view.their_hand_size))
    held = (hand.held[0], theirs) if view.seat == 0 else (theirs, hand.held[1])
    return replace(match, hand=hand._replace(held=held))


@settings(max_examples=12, deadline=None)
@given(any_rules, seeds)
def test_a_finish_gives_one_score_whatever_the_opponent_holds(rules, seed):
    rng = Random(seed)
    for match in random_positions(Rules.of(rules, hand_limit=2) if rules.bidding else rules, seed):
        if len(match.results) > 1:
            break
        if not match.legal or not (reason := reason_to_finish(view := match.view())):
            continue
        ends = set()
        for twin in (match, *(with_other_hidden_cards(match, rng) for _ in range(3))):
            assert twin.view() == view
            end = reduce(type(match).apply, rest_of_hand(twin), twin)
            ends.add((end.results[-1].tallies, end.winner))
            if reason == "yours":
                assert end.results[-1].hand.tricks[view.opponent] == view.tricks[view.opponent]
            elif len(view.hand) <= 4:
                ends |= outcomes(twin)
        assert len(ends) == 1


SPADES = "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S"
HEARTS = SPADES.replace("S", "H")


def test_a_finish_ends_the_hand_for_both_friends_and_neither_is_graded_on_it():
    table = dealt(bot=None, stock=stock_for(SPADES, HEARTS))
    for action in ["keep"] * 26 + ["9", "1"]:
        table = apply_event(table, e.Move(NOW, table.turn, action))
    assert (mine(table)["finish"], mine(table, 1)["finish"]) == ("settled", None)
    with pytest.raises(IllegalError, match="not your turn"):
        ask(table, "finish", 1)
    done = ask(table, "finish")
    assert done.match.scores == (94, -10)
    assert done.record.unchosen(1) == tuple(range(29, 55))
    assert snapshot(done, 1, NOW)["results"][0]["tricks_skipped"] == 13
    with pytest.raises(StaleError):
        ask(done, "finish", position=table.position)
    with pytest.raises(IllegalError, match="play on"):
        ask(played(dealt(), 28), "finish")


@pytest.mark.parametrize(
    ("bids", "bags", "reason"),
    [("13 1", 0, "yours"), ("9 1", 0, "yours"), ("9 1", 6, None), ("13 0", 0, "yours"), ("0 0", 0, None)],
)
def test_the_rest_is_not_offered_if_losing_a_trick_could_score_more(bids, bags, reason):
    # The ace of hearts is safe only once the ace has drawn the opponent's spade, if they have it.
    match = drawn(
        "AS KS QS JS TS 9S 8S 7S 6S 5S 4S 3S AH",
        HEARTS.replace("AH", "2S"),
        Rules.of(break_spades=False),
        bags=(bags, 0),
    )
    assert reason_to_finish(after(match, bids).view()) == reason
