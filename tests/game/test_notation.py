import pytest
from hypothesis import given
from hypothesis import strategies as st

from spadille import MalformedError
from spadille.game.actions import parse_action
from spadille.game.cards import DECK, format_hand, parse_card, parse_cards, show


@pytest.mark.parametrize("text", ["TD", "td", "10D", "10d", "10♦", "♦10", "♦T", " 10 d ", "10♦\ufe0f", "T♢"])
def test_a_card_reads_however_it_is_typed(text):
    assert parse_card(text) == "TD"


@pytest.mark.parametrize("text", ["", "A", "1S", "11H", "AX", "ASS", "AS KS", None, 7])
def test_anything_else_is_not_a_card(text):
    with pytest.raises(MalformedError, match="is not a card"):
        parse_card(text)


@pytest.mark.parametrize("text", ["AK.T..2", "ak.10.-.2", "AS KS TH 2C", "as, ks,10h , 2♣"])
def test_a_hand_reads_by_suits_or_as_a_list(text):
    assert parse_cards(text) == ("AS", "KS", "TH", "2C")


def test_a_hand_needs_four_suits_and_no_card_twice():
    with pytest.raises(MalformedError, match="four suits"):
        parse_cards("AK.2")
    with pytest.raises(MalformedError, match="A♠ is there twice"):
        parse_cards("AA...")


@given(st.sets(st.sampled_from(DECK)))
def test_cards_read_back_from_both_ways_of_writing_them(cards):
    assert set(parse_cards(format_hand(cards))) == cards == set(parse_cards(" ".join(map(show, cards))))


@pytest.mark.parametrize(
    ("text", "action"), [("Keep", "keep"), ("NIL", "0"), (0, "0"), ("07", "7"), (13, "13"), ("qh", "QH")]
)
def test_an_action_has_one_spelling_once_read(text, action):
    assert parse_action(text) == action


@pytest.mark.parametrize("text", ["14", "-1", "9" * 5000, "6.5", "pass", True, None])
def test_a_non_action_is_malformed_and_the_message_stays_short(text):
    with pytest.raises(MalformedError) as caught:
        parse_action(text)
    assert len(str(caught.value)) < 150


def test_an_error_never_repeats_control_characters():
    with pytest.raises(MalformedError, match=r"\\x1b\[2J"):
        parse_action("\x1b[2J")
