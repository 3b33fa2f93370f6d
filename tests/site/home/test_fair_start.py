"""What a newcomer is offered, and how it moves on with them."""

import re

import pytest

from tests.support.visitors import Site, Visitor, words


@pytest.fixture
def site(quick_club, cleanup):
    return cleanup(Site(quick_club))


def offered(visitor):
    """The bot and the Duel's clock that the home page's form has."""
    page = visitor.get("/").text
    clock = re.search(r'name="duel.clock">.*?value="(\d+)" selected', page, re.DOTALL)
    return re.search(r'name="bot" value="(\w+)" checked', page)[1], clock[1]


def finish(visitor, wins, bot="novice", clock="0"):
    """A Duel of one hand, which a head start decides. Returns its next step."""
    start = {"duel.my_start" if wins else "duel.their_start": "5000", "duel.target": "9000"}
    visitor.start("/tables", bot=bot, **start, **{"duel.hand_limit": "1", "duel.clock": clock}).play()
    step = visitor.get(f"/t/{visitor.table_id}/next-step").text
    # The next call's head start may be the other player's.
    visitor.start("/tables", **{"duel.my_start": "0", "duel.their_start": "0"})
    return step


def fields_in(html):
    """What its form would send."""
    return dict(re.findall(r'name="([\w.]+)" value="([^"]*)"', html))


def test_a_newcomer_is_offered_the_lesson_and_pup_with_no_clock(site):
    ada = Visitor(site)
    page = words(ada.get("/"))
    for line in ("Learn to play", "no bot can see your cards", "Bid and score , about 15 minutes"):
        assert line in page
    assert offered(ada) == ("novice", "0")
    ada.start("/tables", bot="novice", **{"duel.clock": "0"})
    assert offered(ada) == ("novice", "0")
    assert "Learn to play" not in words(ada.get("/"))


def test_a_win_leads_up_the_ladder_and_turns_the_clock_on_until_it_is_turned_off(site):
    ada = Visitor(site)
    step = finish(ada, wins=True)
    assert ("Play Owl" in step, "Add the clock" in step, "worst" in step) == (True, True, False)
    assert offered(ada) == ("book", "15")
    assert "Pup Beaten Owl Bear" in words(ada.get("/"))

    table = ada.start("/tables", **fields_in(step)).table
    assert (table.bot, table.settings.clock, table.settings.head_start) == ("book", 15, (0, 0))
    step = finish(ada, wins=True, bot="book", clock="0")
    assert ("Play Bear" in step, "Add the clock" in step) == (True, False)
    assert offered(ada) == ("strong", "0")


def test_a_loss_leads_to_the_costliest_move_and_leaves_pup_unbeaten(site):
    ada = Visitor(site)
    step = finish(ada, wins=False)
    assert ('name="worst"' in step, "15 s clock" in step, "Owl" in step) == (True, True, False)
    assert offered(ada) == ("novice", "15")
    assert "Beaten" not in words(ada.get("/"))


def test_there_is_no_next_step_before_the_end_or_for_a_watcher(site):
    ada = Visitor(site).open(bot="novice")
    step = f"/t/{ada.table_id}/next-step"
    assert ada.get(step).text == ""
    ada.ask("resign")
    assert (bool(ada.get(step).text), Visitor(site).get(step).text) == (True, "")
