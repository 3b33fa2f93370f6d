import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spadille import IllegalError, Match, get_bot, play_out
from spadille.bots.book import worth_keeping
from spadille.game.cards import STANDARD_DECK
from tests.helpers import after, drawn, random_positions, released_rules, seeds

book = get_bot("book")
SPLIT = "765432.KQJT98..A"


@settings(max_examples=20)
@given(released_rules, seeds, st.sampled_from(["random", "novice", "book"]))
def test_a_simple_bot_answers_any_view_legally_and_the_same_way_twice(rules, seed, name):
    one, two = get_bot(name, seed), get_bot(name, seed)
    for match in random_positions(rules, seed):
        if match.legal:
            assert one(match.view()) == two(match.view()) in match.legal


def test_a_bot_with_no_move_says_so():
    with pytest.raises(IllegalError, match="no move"):
        book(Match.new(first=0).deal().view(1))


@pytest.mark.parametrize(
    ("offer", "kept"), [("2S", True), ("AD", True), ("KC", True), ("QH", True), ("QD", False), ("JH", False)]
)
def test_it_keeps_spades_aces_kings_and_a_guarded_queen(offer, kept):
    assert worth_keeping(offer, ["4H"], STANDARD_DECK) == kept


def test_it_bids_as_high_on_average_when_it_cannot_see_its_discards():
    def first_bid(seed, see_discard):
        match = Match.new({"see_discard": see_discard}, seed=seed).deal()
        while match.phase == "draw":
            match = match.apply(book(match.view()))
        return int(book(match.view()))

    gap = sum(first_bid(seed, True) - first_bid(seed, False) for seed in range(100)) / 100
    assert abs(gap) < 0.25


def test_it_wins_as_cheaply_as_it_can():
    assert book(after(drawn("AKQJT98.A5432..2", SPLIT), "7 6 2H").view()) == "8H"


def test_it_ruffs_low():
    assert book(after(drawn("AKQJT98.5432.A.2", SPLIT), "7 6 AD").view()) == "2S"


def test_it_draws_trumps_when_strong():
    assert book(drawn("AKQJT98.A5432..2", SPLIT, "honeymoon").view()) == "AS"


def test_it_leads_low_at_a_nil():
    assert book(after(drawn("AKQJT98.A5432..2", SPLIT), "5 nil").view()) in ("2H", "2C")


def test_it_ducks_with_its_highest_loser_once_nobody_can_be_set():
    assert book(after(drawn("T98.AK432.AKQJ.2", "765432.QJT965..A"), "1 1 AH 5H 2C AC QH").view()) == "4H"


@pytest.mark.parametrize(("better", "worse"), [("book", "novice"), ("novice", "random")])
def test_the_simple_bots_are_in_order(better, worse):
    bots = [get_bot(better, 1), get_bot(worse, 1)]
    assert sum(play_out(Match.new(seed=seed), bots).winner == 0 for seed in range(40)) >= 26
