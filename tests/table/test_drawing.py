"""The draw in one sitting."""

from contextlib import closing
from dataclasses import replace
from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spadille import IllegalError, Rules
from spadille.coach.advice import advise
from spadille.coach.odds import chances_held
from spadille.site.table.rooms import Viewer
from spadille.table.changes import apply_event, table_from
from spadille.table.duties import LAST_CARD_WAIT, duty_event
from spadille.table.events import Sit
from spadille.table.opening import Person, Plan, opening_events
from spadille.table.requests import StaleError, grant
from spadille.table.settings import Settings
from spadille.table.snapshot import snapshot
from spadille.table.unhurried import position_for, view_for
from tests.support.club import Club, SeededDeals
from tests.support.helpers import any_rules


def dealt(rules="duel", **options):
    deals, plan = SeededDeals(), Plan(Settings(Rules.of(rules), **options))
    table = table_from(
        "t", [*opening_events(plan, Person("0", "Ada", False), deals, 0), Sit(0, 1, "Bo", "1")]
    )
    return apply_event(table, duty_event(deals, table, 60))


def after(table, seat, action, position=None, now=60):
    request = {"type": "move", "action": action, "position": position or position_for(table, seat)}
    return apply_event(table, grant(str(seat), request, table, now))


def draw(club, seat, times=1, action="refuse"):
    for _ in range(times):
        club.ask(seat, "move", position=position_for(club.table, seat), action=action)


def turns(club):
    return [club.run(club.matches.unfinished(one.id))[0].my_turn for one in club.people]


@settings(max_examples=15, deadline=None)
@given(st.permutations([0, 1] * 13), st.randoms(), any_rules)
def test_any_order_gives_the_strict_record_and_a_draw_ahead_shows_nobody_anything(order, rng, rules):
    rules = Rules.of(rules, target=300) if rules.bidding else rules
    start = table = dealt(rules, days=3, head_start=(0, 100 * rules.bidding))
    if table.match.phase == "blind":
        start = table = after(table, 0, rng.choice(["blind", "pass"]))
    choices = [[rng.choice(["keep", "refuse"]) for _ in range(13)] for _ in range(2)]
    first = start.turn
    strict = [start.match]
    for turn in range(26):
        strict.append(strict[-1].apply(choices[first ^ turn % 2][turn // 2]))
    for now, seat in enumerate(order, 100):
        view = view_for(table, seat)
        drawn = len(view.hand)
        due = strict[2 * drawn + (seat ^ first)].view()
        assert replace(view, draws=due.draws) == due
        assert due.draws[1 - seat][: len(view.draws[1 - seat])] == view.draws[1 - seat]
        before, table = table, after(table, seat, choices[seat][drawn], now=now)
        if seat != before.turn:
            assert table.record == before.record
            for reader in (1 - seat, None):
                assert snapshot(table, reader, 500) == snapshot(before, reader, 500)
    assert (table.match, table.ahead.choices) == (strict[-1], ())
    assert [position_for(table, seat) for seat in (0, 1, None)] == [start.position + 26] * 3


def test_the_others_draws_do_not_make_a_tap_stale_but_ones_own_does():
    table = dealt()
    first, second = table.turn, 1 - table.turn
    table = after(after(table, first, "keep"), first, "keep")
    table = after(table, second, "refuse", position=1)
    table = after(table, first, "keep", position=3)
    for seat, position in ((second, 1), (second, 2), (first, 3), (first, 4), (first, 9)):
        with pytest.raises(StaleError):
            after(table, seat, "keep", position)
    assert view_for(table, first).draws[first] == ("keep",) * 3


def test_nobody_draws_ahead_of_a_blind_choice_on_a_fast_clock_or_a_fourteenth_time():
    blind = dealt(Rules.of("duel", blind=6), head_start=(0, 100))
    full = dealt()
    for _ in range(13):
        full = after(full, 1 - full.turn, "keep")
    for table in (blind, dealt(clock=15), full):
        assert view_for(table, 1 - table.turn).offer is None
        with pytest.raises(IllegalError, match="not your turn"):
            after(table, 1 - table.turn, "keep")
    chosen = after(blind, 0, "blind")
    assert all(view_for(chosen, seat).offer and view_for(chosen, seat).blind == 0 for seat in (0, 1))


def test_the_coach_answers_a_player_who_is_far_ahead():
    table = dealt()
    seat = 1 - table.turn
    view = view_for(reduce(lambda at, _: after(at, seat, "refuse"), range(12), table), seat)
    assert advise(view).action in view.legal
    assert set(chances_held(view).values()) == {0}


def test_both_are_to_move_until_one_has_drawn_and_a_restart_loses_nothing(club):
    club.sit_down(clock=None)
    first, second = club.table.turn, 1 - club.table.turn
    assert turns(club) == [True, True]
    draw(club, second, 13)
    assert (turns(club)[first], turns(club)[second]) == (True, False)
    club.stay_down(100)
    draw(club, first, 13, "keep")
    assert club.table.match.hand.actions == ("keep", "refuse") * 13


def test_a_draw_ahead_is_sent_to_no_other_page_and_moves_no_listing(quick_club):
    club = quick_club
    club.sit_down(clock=None, days=1)
    first, told = club.table.turn, []
    players = [club.people[1 - first].id, club.people[first].id, None]
    visits = [
        club.referee.subscribe(club.id, Viewer(one, lambda *_, one=one: told.append(one))) for one in players
    ]
    for visit in visits:
        club.run(visit.__aenter__())
    listed = club.run(club.matches.unfinished(players[1]))
    told.clear()
    club.wait(3)
    draw(club, 1 - first, 13)
    assert told == [players[0]] * 13
    assert club.run(club.matches.unfinished(players[1])) == listed


def test_one_tap_that_reaches_two_servers_draws_once(club, database):
    club.sit_down(clock=None)
    seat = 1 - club.table.turn
    with closing(Club(database)) as other:
        other.id, other.people = club.id, club.people
        assert other.table.position == 1
        draw(club, seat)
        with pytest.raises(StaleError):
            other.ask(seat, "move", position=1, action="keep")
        other.move()
    assert club.table.match.hand.actions == ("keep", "refuse")


@pytest.mark.parametrize("ending", ["concede", "resign"])
def test_giving_up_in_the_draw_leaves_out_what_was_drawn_ahead(quick_club, ending):
    club = quick_club
    club.sit_down("honeymoon", clock=None)
    seat = 1 - club.table.turn
    draw(club, seat, 5)
    club.ask(seat, ending, hand=1)
    assert club.table.record.public().to_json()["hands"][0]["actions"] == ""
    assert position_for(club.table, seat) == position_for(club.table, 1 - seat) + 5
    if ending == "concede":
        club.wait(9)
        draw(club, club.table.turn)
        assert club.table.match.hand.actions == ("refuse",)


def test_the_last_trick_plays_itself_and_the_next_hand_is_dealt(quick_club):
    club = quick_club
    club.sit_down(clock=None)
    club.move(26 + 2 + 23)
    club.wait(3 * LAST_CARD_WAIT)
    assert len(club.table.match.hand.plays) == 23
    club.move()
    club.wait(2 * LAST_CARD_WAIT)
    assert (len(club.table.match.results), club.table.match.phase, turns(club)) == (1, "draw", [True, True])
