"""How a match moves a rating, and what the simulation shows."""

from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from spadille.cli.bench import bench
from spadille.lab.rating_trials import Player, cheating, ordering
from spadille.site.ratings.scale import BOT_POINTS, MOST_FROM_ONE, Rating, bot_rating, is_listable


def test_ratings_put_players_of_known_strength_in_order():
    early, late = ordering(40, (5, 40), bots=0.5, seed=1)
    assert early.settled == 0
    assert early.in_order < 0.88 < late.in_order
    assert (late.far_in_order > 0.98, late.error < 70, late.settled) == (True, True, 1)


def test_a_site_where_nobody_plays_a_bot_gets_its_order_too():
    (standing,) = ordering(40, (40,), bots=0, seed=1)
    assert standing.far_in_order > 0.95
    assert standing.settled > 0.5


def test_beating_ones_own_browsers_gains_little_and_no_listing():
    gains = cheating(100, seed=1)
    for victim in (
        "a second browser",
        "a new browser each time",
        "five browsers, each first settled against bots",
    ):
        assert 0 < gains[victim].points <= MOST_FROM_ONE
        assert not gains[victim].listed


@settings(max_examples=30, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=40))
def test_no_run_of_results_with_a_second_browser_passes_the_limit(results):
    cheat, second = Player(), Player()
    for wins, second_plays_a_bot in results:
        before = cheat.rating
        cheat.beats(second) if wins else second.beats(cheat)
        assert (cheat.rating.points > before.points) == wins
        assert cheat.rating.deviation <= before.deviation
        assert abs(cheat.rating.points - Rating().points) <= MOST_FROM_ONE
        if second_plays_a_bot:
            second.has(True, "book", bot_rating("duel", "book"))
    assert not is_listable(cheat.history)


def test_only_a_rating_earned_against_strangers_can_be_listed():
    player = Player()
    for number in range(30):
        player.has(number % 2 == 0, "book", bot_rating("duel", "book"))
    assert player.rating.settled
    for number in range(10):
        assert not is_listable(player.history)
        player.has(number % 2 == 0, f"friend {number % 3}", Rating(1200, 80))
    for number in range(10):
        assert not is_listable(player.history)
        player.has(number % 2 == 0, f"person {number % 3}", Rating(1200, 80), paired=True)
    assert is_listable(player.history)


def test_the_bots_are_in_the_order_of_the_ladder():
    assert all(list(points.values()) == sorted(points.values()) for points in BOT_POINTS.values())


def test_the_benchmark_prints_both_tables():
    printed = CliRunner().invoke(bench, ["ratings", "--players", "4"]).output
    assert "people        80" in printed
    assert "+100, cannot be listed" in printed
