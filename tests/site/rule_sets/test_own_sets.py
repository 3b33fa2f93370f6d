import asyncio

import pytest

from spadille import IllegalError, Rules, SpadilleError
from spadille.server.cleanup import KEEP_FOR, remove_unused
from spadille.site.frame.http import LimitError
from spadille.site.rule_sets.own_sets import MAX_SETS, new_set

JOKERS, BOARD = Rules.of(deck="jokers"), Rules.of(min_bid=4)


def test_a_name_holds_one_set_and_a_repeat_changes_nothing(club):
    sets, player = club.rule_sets, club.player().id
    for _ in range(2):
        club.run(sets.save(player, new_set("Café", JOKERS)))
    with pytest.raises(IllegalError, match='already have a set called "Café"'):
        club.run(sets.save(player, new_set("CAFE\u0301\u200d", BOARD)))
    club.run(sets.save(player, new_set("café", BOARD), replace=True))
    assert club.run(sets.of(player)) == [("café", BOARD)]
    for _ in range(2):
        club.run(sets.delete(player, "Café"))
    assert club.run(sets.of(player)) == []
    club.run(sets.save(player, new_set("Café", JOKERS), replace=True))
    assert club.run(sets.of(player)) == [("Café", JOKERS)]


def test_saves_that_race_stop_at_the_limit_and_their_player_outlasts_a_week(club):
    sets, player = club.rule_sets, club.player().id

    async def race():
        saves = (sets.save(player, new_set(f"Set {number}", JOKERS)) for number in range(MAX_SETS + 4))
        return await asyncio.gather(*saves, return_exceptions=True)

    assert [type(error) for error in club.run(race()) if error] == [LimitError] * 4
    club.run(club.database.run(remove_unused, club.now + KEEP_FOR + 1))
    kept = club.run(sets.of(player))
    club.run(sets.save(player, new_set(kept[0].name, BOARD), replace=True))
    assert [one.rules for one in club.run(sets.of(player))] == [BOARD] + [JOKERS] * (MAX_SETS - 1)


@pytest.mark.parametrize(
    ("name", "reason"), [(" \u200d\u202e", "a name"), ("STANDARD", "built-in"), ("x" * 25, "at most 24")]
)
def test_a_name_that_will_not_do_is_refused(name, reason):
    with pytest.raises(SpadilleError, match=reason):
        new_set(name, JOKERS)
