"""The joker decks: their order, their play, and how their cards are written."""

import json
import pickle
from hashlib import sha256

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spadille import IllegalError, MalformedError, Match, Rules, read_view
from spadille.game.cards import EVERY_CARD, RANKS, STANDARD_DECK, SUITS, Deck, card_name
from spadille.game.notation import format_hand, parse_card, parse_cards
from spadille.game.tricks import beats, objection, tricks_won
from tests.support.helpers import after, drawn, random_positions

WILD = Deck("joker-deuce-deuce")


def test_the_standard_deck_keeps_the_order_that_numbers_the_cards():
    assert STANDARD_DECK.cards == tuple(rank + suit for suit in "SHDC" for rank in RANKS)
    assert [STANDARD_DECK.rank_of[card] for card in ("2C", "TH", "AS")] == [2, 10, 14]


@pytest.mark.parametrize(
    ("name", "top", "lowest", "lengths"),
    [
        ("standard", "AS KS", "2S", [13, 13, 13, 13]),
        ("jokers", "BJ LJ AS", "2S", [15, 12, 13, 12]),
        ("joker-deuce", "BJ LJ 2S AS", "3S", [15, 12, 13, 12]),
        ("joker-deuce-deuce", "BJ LJ 2D 2S AS", "3S", [16, 12, 12, 12]),
    ],
)
def test_each_deck_has_its_spades_in_order(name, top, lowest, lengths):
    deck = Rules.of(deck=name).deck
    spades = deck.in_suit(deck.cards, "S")
    assert (spades[: len(top.split())], spades[-1]) == (top.split(), lowest)
    assert [len(deck.in_suit(deck.cards, suit)) for suit in SUITS] == lengths


def test_the_rule_is_a_plain_name_wherever_it_goes():
    rules = Rules.of(deck=" Joker Deuce")
    assert rules.deck == "joker-deuce"
    assert type(rules.to_json()["deck"]) is str
    assert "deck='joker-deuce'" in repr(rules)
    assert pickle.loads(pickle.dumps(rules)) == rules


def test_promoted_cards_are_spades_for_following_suit():
    assert beats("2D", "AD", WILD)
    assert not beats("AS", "2D", WILD)
    assert objection("AD", ("AD", "3S"), "2D", True, WILD) == "You must follow spades: you hold 3♠."


@pytest.mark.parametrize(
    ("card", "held", "led", "reason"),
    [
        ("AD", "AD 2D BJ 3S", "KS", "You must follow spades: you hold the big joker, 2♦ 3♠."),
        ("AD", "AD LJ BJ", "KS", "You must follow spades: you hold the big joker, the little joker."),
        ("LJ", "AD", None, "You do not hold the little joker."),
        ("2D", "AD 2D", "KD", "The 2 of diamonds is a spade. You must follow diamonds: you hold A♦."),
        ("BJ", "AD BJ", "KD", "The big joker is a spade. You must follow diamonds: you hold A♦."),
        ("2S", "AD BJ 2S", "KD", "You must follow diamonds: you hold A♦."),
    ],
)
def test_a_refusal_names_a_joker_and_says_what_is_a_spade(card, held, led, reason):
    assert objection(card, tuple(held.split()), led, True, WILD) == reason


def test_a_promoted_deuce_waits_for_spades_to_be_broken_and_breaks_them():
    match = after(drawn("B.AKQJT9.2.AKQJT", "3.87.AKQJT.98765", {"deck": WILD}), "6 6")
    assert not {"BJ", "2D"} & set(match.legal)
    match = after(drawn("B.AKQJT9.2.3456T", "3.87.AKQJT.98AKQ", {"deck": WILD}), "6 6 3C AC AD 2D")
    assert (match.hand.tricks, match.view().broken, match.view().voids(0)) == ((1, 1), True, {"D"})


@pytest.mark.parametrize("deck", Deck)
def test_a_hand_and_its_views_agree(deck):
    for match in random_positions(Rules.of(hand_limit=3, deck=deck), 1):
        if hand := match.hand:
            view = match.view()
            assert (view.open_actions, view.broken) == (hand.legal, hand.broken)
            assert tricks_won(view.history) == hand.tricks


def test_a_shuffle_sorts_the_decks_own_names_and_the_cut_is_the_standard_one():
    names = [rank + suit for suit in SUITS for rank in RANKS if rank + suit not in ("2H", "2C")]
    stock = sorted([*names, "BJ", "LJ"], key=lambda card: sha256(f"7:hand 1:{card}".encode()).digest())
    assert list(Match.new({"deck": "jokers"}, seed=7).deal().hand.stock) == stock
    assert all(Match.new({"deck": WILD}, seed=n).first == Match.new(seed=n).first for n in range(20))


def test_a_card_from_another_deck_is_named_in_a_move_a_stock_and_a_view():
    match = Match.new({"deck": "jokers"}, seed=1)
    with pytest.raises(IllegalError, match='2♥ is not in the deck "jokers"'):
        match.deal().apply("2h")
    with pytest.raises(MalformedError, match='2♥ is not in the deck "jokers"'):
        match.deal(STANDARD_DECK.cards)
    view = json.loads(json.dumps(Match.new(seed=1).deal().view().to_json()))
    with pytest.raises(MalformedError, match='The big joker is not in the deck "standard"'):
        read_view(view | {"offer": "BJ"})


@pytest.mark.parametrize(
    ("text", "card"),
    [("bj", "BJ"), ("Big Joker", "BJ"), (" little-joker", "LJ"), ("small joker", "LJ")],
)
def test_a_joker_is_read_as_people_type_it(text, card):
    assert parse_card(text) == card
    assert parse_card(card_name(card).removeprefix("the ")) == card


@pytest.mark.parametrize(
    "text",
    [
        "BLA2.K9.Q2.J",
        "bla2/k9/q2/j",
        "BJ LJ AS 2S KH 9H QD 2D JC",
        "big joker, little joker, AS, 2S, KH, 9H, QD, 2D, JC",
        "♠ BJ LJ A 2 ♥ K 9 ♦ Q 2 ♣ J",
        "spades: big joker, little joker, A, 2; hearts: K9; diamonds: Q2; clubs: J",
        "BLA2♠ K9♥ Q2♦ J♣",
        "BIG-JOKER little-joker A♠ 2♠*   K♥ 9♥   Q♦ 2♦★   J♣",
    ],
)
def test_a_hand_with_jokers_is_read_in_every_form(text):
    assert parse_cards(text) == ("BJ", "LJ", "AS", "2S", "KH", "9H", "QD", "2D", "JC")


def test_in_a_run_of_ranks_a_j_is_the_jack():
    assert parse_cards("BJ9...") == ("BJ", "JS", "9S")
    assert parse_cards("BJ.2..") == ("BJ", "JS", "2H")


@pytest.mark.parametrize("text", ["spades: big joker; hearts: K", "♠ big joker ♥ K", "big joker.K.."])
def test_a_joker_that_is_spelled_out_brings_no_jack(text):
    assert parse_cards(text) == ("BJ", "KH")


def test_a_stock_may_spell_out_its_jokers():
    match = Match.new({"deck": "jokers"}, seed=1)
    stock = match.deal().hand.stock
    assert match.deal(" ".join(stock).replace("BJ", "big joker")).hand.stock == stock


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A.BK..", "among the spades, not the hearts"),
        ("BJ LJ ♠A2 ♥K9", "B and L among the spades"),
        ("big joker, joker, AS", "does not say which joker"),
        ("big joker, XS", '"XS" is not a card'),
    ],
)
def test_a_hand_with_a_misplaced_joker_says_what_to_write(text, cause):
    with pytest.raises(MalformedError, match=cause):
        parse_cards(text)


@given(st.sets(st.sampled_from(EVERY_CARD)))
def test_any_hand_reads_back_from_its_dots(cards):
    assert set(parse_cards(format_hand(cards))) == cards
