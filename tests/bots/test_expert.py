import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings

from spadille import Match, Rules, get_bot, play_out
from spadille.bots import expert as expert_module
from spadille.bots.bot import is_quiet_start
from spadille.bots.roster import is_ready, warm_up
from spadille.game.notation import parse_cards
from tests.bots.positions import ending, holding
from tests.support.helpers import after, any_rules, random_positions, seeds

expert, book = get_bot("expert", 1), get_bot("book")
AVERAGE, STRONG, HOPELESS = "KQ742.A85.K93.Q6", "AKQJ82.AK4.A7.K5", ".5432.5432.65432"


def take_or_duck(**position):
    """The ace takes both of the last tricks, and the two gives both away."""
    return expert(ending("AH 2H", "QH 3D", led="QH", **position).view())


def bid(hand, heard="", **options):
    return int(expert(after(holding(hand, first=int(bool(heard)), **options), heard).view()))


def test_it_takes_bags_to_set_the_opponent_and_not_otherwise():
    assert take_or_duck(bids="5 7", taken=5) == "AH"
    assert take_or_duck(bids="5 6", taken=5) == "2H"


def test_it_ducks_the_tenth_bag_even_at_the_cost_of_a_set():
    assert take_or_duck(bids="8 4", taken=8, bags=(0, 0)) == "AH"
    assert take_or_duck(bids="8 4", taken=8, bags=(8, 0), scores=(240, 200)) == "2H"


def test_it_gives_up_a_small_contract_to_feed_the_opponent_their_tenth_bag():
    assert take_or_duck(bids="2 9", taken=1, scores=(270, 100)) == "AH"
    assert take_or_duck(bids="2 9", taken=1, scores=(230, 230), bags=(0, 7)) == "2H"


def test_it_follows_house_rules_under_which_a_bag_is_only_a_point():
    assert take_or_duck(bids="5 6", taken=5, rules={"bag_limit": 0}) == "AH"


def test_it_takes_the_bags_that_win_the_match():
    assert take_or_duck(bids="5 6", taken=5, scores=(249, 240)) == "AH"


def test_it_bids_up_when_the_opponent_is_about_to_go_out():
    assert bid(AVERAGE, "4", scores=(230, 265)) > bid(AVERAGE, "4")


def test_it_bids_safe_when_that_is_enough():
    assert 4 <= bid(STRONG, "3", scores=(260, 200)) < bid(STRONG, "3")


def test_it_bids_to_the_hand_limit():
    last_hand = {"hand_limit": 1}
    assert bid(AVERAGE, "4", scores=(0, 35), rules=last_hand) > bid(AVERAGE, "4", scores=(0, 35))


def test_it_bids_nil_when_nil_is_best_and_allowed():
    assert bid(HOPELESS) == 0
    # A bid of 2 is only a seventh of a point worse, which takes many worlds to see.
    assert expert_module.choose(holding(HOPELESS, rules={"nil": 0}).view(), 1, effort=20) == "1"
    assert bid(AVERAGE) > 0


def test_it_plays_a_nil_better_than_the_book():
    def nils_made(bot):
        deals = (
            after(holding("2.J632.9432.T542", seed=n, rules={"hand_limit": 1}), "0 8") for n in range(16)
        )
        return sum(play_out(match, [bot, book]).results[0].hand.tricks[0] == 0 for match in deals)

    assert nils_made(expert) > nils_made(book)


def test_on_a_nil_it_sheds_the_highest_card_that_loses():
    assert expert(ending("TH 2H", "JH 5H", led="JH", bids="0 9", taken=0).view()) == "TH"


@pytest.mark.parametrize("contract", [11, 12])
def test_it_busts_a_nil_without_throwing_away_its_own_contract(contract):
    match = ending("AD AH 2H", "KH 5H 4D", bids=f"{contract} 0", taken=10, rules={"hand_limit": 1})
    tricks = play_out(match, [expert, book]).results[0].hand.tricks
    assert tricks[0] >= contract
    assert tricks[1] > 0


def test_it_keeps_a_big_contract_rather_than_bust_a_cheap_nil():
    match = ending("AH 2H", "KH 5H", bids="12 0", taken=11, rules={"nil": 50, "hand_limit": 1})
    assert play_out(match, [expert, book]).results[0].hand.tricks[0] >= 12


def test_it_wastes_no_ace_when_the_queen_does_as_well():
    assert expert(ending("AH QH 3S", "JH KS QS", led="JH", bids="6 6", taken=5).view()) == "QH"


def test_it_makes_no_needless_ruff():
    # The trump takes the seventh trick, now or next.
    match = ending("2S 3H", "KD AH", led="KD", bids="", taken=6, rules="honeymoon")
    worths = expert_module.worths(match.view(), 1)
    assert worths["2S"].chance == pytest.approx(worths["3H"].chance)
    assert expert(match.view()) == "3H"


def test_it_still_plays_for_its_contract_when_the_match_is_all_but_decided():
    for scores in ((9_000, -9_000), (-9_000, 9_000)):
        assert take_or_duck(bids="7 6", taken=5, scores=scores, rules={"target": 10_000}) == "AH"


def test_in_a_honeymoon_hand_it_races_to_seven():
    assert take_or_duck(bids="", taken=5, rules="honeymoon") == "AH"


def offered(card, hand=(), discards=()):
    return replace(Match.new(first=0).deal().view(), offer=card, hand=tuple(hand), discards=tuple(discards))


def test_it_keeps_spades_and_aces_and_refuses_small_cards():
    assert [expert(offered(card)) for card in ("3S", "AH", "4D")] == ["keep", "keep", "refuse"]


def test_its_draw_knows_that_a_jack_is_high_when_the_honours_are_dead():
    hand = ["4S", "5C", "9D"]
    assert expert(offered("JH", hand, ["2C", "3D", "4C"])) == "refuse"
    assert expert(offered("JH", hand, ["AH", "KH", "QH"])) == "keep"


def test_its_draw_looks_at_the_hand_so_far():
    # On the last turn, a queen is worth more beside her king than as the only card in a void.
    rest, thrown = parse_cards("AQ852...A9743"), parse_cards("J93.863.T62.KJ2")
    backed, alone = (offered("QH", [*rest, *parse_cards(two)], thrown) for two in ("KH 4H", "KD 4D"))

    def gain(view):
        return chances(view)["keep"] - chances(view)["refuse"]

    assert gain(backed) > gain(alone)


def chances(view):
    return {action: worth.chance for action, worth in expert_module.worths(view, 1).items()}


def test_it_refuses_the_ace_of_spades_to_keep_a_nil():
    view = replace(offered("AS", parse_cards(".5432.5432.5432")), scores=(200, 100))
    assert expert(view) == "refuse"
    assert expert(replace(view, rules=Rules.of(nil=0))) == "keep"


def test_it_draws_for_nil_from_the_first_card_when_that_pays():
    assert expert(replace(offered("AH"), rules=Rules.of(nil=1_000), scores=(0, 250))) == "refuse"
    assert expert(replace(offered("AH"), rules=Rules.of(blind=0), bids=(0, None), blind=0)) == "refuse"


def test_the_last_offer_is_worth_about_as_much_as_the_bid_that_follows():
    jumps = []
    for seed in range(6):
        match = Match.new(seed=seed, first=1, scores=(40 * seed, 100)).deal()
        while len(match.hand.drawn) < 24:
            match = match.apply(book(match.view()))
        before, match = chances(match.view())["keep"], after(match, "keep keep")
        jumps.append(max(chances(match.view()).values()) - before)
    assert sum(map(abs, jumps)) / len(jumps) < 0.04


def test_bidding_first_it_expects_the_second_bidder_to_bid_to_the_score():
    # Seven tricks are certain. After a bid of 5, a reply of 6 could win 350 to 342.
    view = holding("AKQJT98.32.432.2", scores=(290, 290)).view()
    assert expert(view) in ("6", "7")
    assert chances(view)["5"] < 0.95


def test_when_only_a_set_saves_the_match_it_bids_the_tricks_that_the_set_takes():
    assert bid("AQ94.K3.AT72.J63", "6", scores=(220, 280)) == 8


@settings(max_examples=12)
@given(any_rules, seeds)
def test_it_gives_every_action_of_any_view_a_chance_of_winning(rules, seed):
    for match in random_positions(replace(rules, best_of=1, hand_limit=min(2, rules.hand_limit)), seed):
        if match.legal and match.phase != "draw":
            worths = expert_module.worths(match.view(), seed, samples=4)
            assert set(worths) == set(match.legal)
            assert all(0 <= worth.chance <= 1 and worth.noise >= 0 for worth in worths.values())


@pytest.mark.parametrize("name", ["strong", "expert"])
def test_threads_and_the_order_of_views_change_no_answer(name):
    rules = Rules.of(hand_limit=1, see_discard=False)
    bot, views = get_bot(name, 3), [match.view() for match in random_positions(rules, 5) if match.legal]
    answers = [bot(view) for view in views]
    assert all(answer in view.legal for answer, view in zip(answers, views, strict=True))
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(bot, views[::-1])) == answers[::-1]


@pytest.mark.parametrize("trick", ["0", "1", "13", "keep", "refuse"])
def test_it_beats_a_player_with_one_fixed_trick(trick):
    def trickster(view):
        return trick if trick in view.legal else book(view)

    assert play_out(Match.new({"target": 200}, seed=1), [expert, trickster]).winner == 0


def test_the_draw_of_a_match_of_one_hand_is_played_out():
    assert is_quiet_start(Match.new(seed=1).deal().view())
    assert not is_quiet_start(Match.new({"hand_limit": 1}, seed=1).deal().view())


def test_the_first_draw_never_waits_for_the_compiler():
    code = """
import sys, spadille
from spadille.bots.roster import is_ready, waits_for_compiler
match = spadille.Match.new(seed=1).deal()
bots = [spadille.get_bot(name) for name in ("strong", "expert")]
while match.phase == "draw":
    match = match.apply(bots[match.turn](match.view()))
assert is_ready("book") and not is_ready("expert") and "numba" not in sys.modules
new, later = (spadille.Match.new(scores=(score, 0)).deal().view() for score in (0, 50))
blind = spadille.Match.new({"blind": 6}, scores=(0, 200)).deal().view()
assert [waits_for_compiler("expert", view) for view in (match.view(), later, new, blind)] == [1, 1, 0, 1]
assert not waits_for_compiler("strong", later)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_warming_up_can_be_asked_for_by_several_threads():
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(warm_up, ["expert", "strong", "book"]))
    assert is_ready("expert")


def test_far_ahead_it_goes_for_its_own_points_and_not_for_a_wider_lead():
    # Two more tricks would set them, at the price of two bags.
    assert take_or_duck(bids="5 7", taken=5, scores=(100, 0)) == "AH"
    assert take_or_duck(bids="5 7", taken=5, scores=(100, -900)) == "2H"


def test_it_goes_out_in_good_time_against_a_player_who_always_bids_nil():
    def reckless(view):
        return "0" if view.phase == "bid" else book(view)

    match = play_out(Match.new({"hand_limit": 12}, seed=111), [expert, reckless])
    assert match.scores[0] >= 300
