import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spadille import IllegalError, Match, Rules, get_bot, play_out
from spadille.bots.book import count_tricks, worth_keeping
from spadille.game.cards import STANDARD_DECK, Deck
from tests.bots.positions import holding
from tests.support.helpers import after, any_rules, drawn, random_positions, seeds

book = get_bot("book")
SPLIT = "765432.KQJT98..A"


@settings(max_examples=20)
@given(any_rules, seeds, st.sampled_from(["random", "novice", "book"]))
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


@pytest.mark.parametrize("deck", Deck)
def test_two_counts_add_up_to_the_thirteen_tricks_on_every_deck(deck):
    def counted(seed):
        match = Match.new({"deck": deck}, seed=seed).deal()
        while match.phase == "draw":
            match = match.apply(book(match.view()))
        return sum(count_tricks(view.hand, view.discards, deck) for view in map(match.view, (0, 1)))

    assert sum(map(counted, range(40))) / 40 == pytest.approx(13, abs=0.6)


@pytest.mark.parametrize(
    ("blind", "scores", "choice"),
    [
        (6, (0, 100), "blind"),
        (8, (0, 100), "pass"),
        (8, (170, 270), "blind"),
        (13, (170, 270), "pass"),
        (0, (0, 100), "pass"),
        (0, (150, 270), "blind"),
    ],
)
def test_it_bids_blind_when_that_pays_or_is_the_last_chance(blind, scores, choice):
    assert book(Match.new({"blind": blind}, scores=scores).deal().view()) == choice


@pytest.mark.parametrize("name", ["novice", "book"])
@pytest.mark.parametrize(("offer", "choice"), [("AS", "refuse"), ("KH", "refuse"), ("3D", "keep")])
def test_after_a_blind_nil_it_draws_low_cards(name, offer, choice):
    stock = [offer, *(card for card in STANDARD_DECK.cards if card != offer)]
    match = Match.new({"blind": 0}, first=0, scores=(0, 100)).deal(stock).apply("blind")
    assert get_bot(name, 1)(match.view()) == choice


@pytest.mark.parametrize(
    ("cards", "rules", "usual", "changed"),
    [
        ("AKQJ987.AK.AK.Q2", {"ten_for_200": True}, "9", "10"),
        ("AKQJT98.AK.AK.A2", {"ten_for_200": True}, "10", "10"),
        ("AKQ98.A32.K32.32", {"set_penalty": False}, "5", "6"),
        (".5432.5432.65432", {"min_bid": 4}, "1", "0"),
        ("A.5432.5432.5432", {"min_bid": 4}, "2", "4"),
    ],
)
def test_its_bid_follows_the_house_rules(cards, rules, usual, changed):
    thrown = "" if int(usual) < 4 else ".T9876.9876.9876"
    views = (holding(cards, thrown=thrown, rules=Rules.of(keys)).view() for keys in ({}, rules))
    assert tuple(map(book, views)) == (usual, changed)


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
