import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spadille import MalformedError
from spadille.game.actions import parse_action
from spadille.game.cards import STANDARD_DECK, SUIT_NAMES, show
from spadille.game.notation import format_hand, parse_card, parse_cards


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


@pytest.mark.parametrize(
    "text",
    [
        "♠AQ10 ♥2",
        "S AQT H 2 D - C -",
        "SAQTH2DC",
        "SAQT.H2.D.C",
        "AQT.2.—.—",
        "AQT 2 - -",
        "AQ10♠ 2♥",
        "♠\ufe0f A Q 10\n♥\ufe0f 2",
        "Spades: A, Q, 10; hearts: 2; clubs: void",
    ],
)
def test_a_hand_reads_as_people_write_it(text):
    assert parse_cards(text) == ("AS", "QS", "TS", "2H")


@st.composite
def written_hands(draw):
    """Any hand, and the same in any style."""

    def pick(*options):
        return draw(st.sampled_from(options))

    cards = draw(st.lists(st.sampled_from(STANDARD_DECK.cards), unique=True, max_size=13))
    ten, void = pick("T", "10"), pick("", "-", "--", "–", "—", "void")
    names = dict(zip("SHDC", pick("SHDC", "♠♥♦♣", "♤♡♢♧", tuple(SUIT_NAMES.values())), strict=True))
    ranks = {s: [card[0].replace("T", ten) for card in cards if card[1] == s] for s in "SHDC"}
    suits = [s for s in draw(st.permutations("SHDC")) if ranks[s] or draw(st.booleans())]
    match pick("list", "unnamed", "suit first", "suit last"):
        case "list":
            form = pick("{0}{1}", "{1}{0}")
            text = pick(" ", ",", ", ").join(form.format(r, names[s]) for s in suits for r in ranks[s])
        case "unnamed":
            mark = pick(".", " . ", "/", "|", ",", " ")
            text = mark.join("".join(ranks[s]) or void or "-" * (mark == " ") for s in "SHDC")
        case "suit first":
            after, within = pick("", " ", ":", ": "), pick("", " ", ", ")
            parts = [names[s] + after + (within.join(ranks[s]) or void) for s in suits]
            # "S 2H 2" would be a mixture of two styles.
            text = pick(" " * (" " in after + within), " ", ".", ", ", " / ", "\n").join(parts)
        case "suit last":
            parts = [("".join(ranks[s]) or "-") + names[s] for s in suits]
            text = pick("", " ", ".", ", ").join(parts)
    return cards, pick(str, str.lower, str.upper)(text)


@settings(max_examples=200)
@given(written_hands())
def test_any_hand_in_any_style_reads_back(written):
    cards, text = written
    assert sorted(parse_cards(text)) == sorted(cards)


@pytest.mark.parametrize("text", ["SAQX.H2", "AKQ", "♠AQ 2♥", "AK.2", "aq.2.x.", "hello", "SS"])
def test_a_refusal_quotes_what_was_typed_and_shows_forms_that_work(text):
    with pytest.raises(MalformedError) as caught:
        parse_cards(text)
    mistake, forms = str(caught.value).split("Write")
    assert mistake.startswith(f'"{text}" is not a')
    assert parse_cards(re.search(r"as in (\S+)", forms)[1])
    assert all(map(parse_cards, re.findall(r'"(.+?)"', forms)))


def test_a_huge_hand_is_refused_before_it_is_read():
    with pytest.raises(MalformedError, match="over 10,000 characters"):
        parse_cards("as " * 1_000_000)


def test_a_hand_needs_four_suits_and_no_card_twice():
    with pytest.raises(MalformedError, match="four suits"):
        parse_cards("AK.2")
    with pytest.raises(MalformedError, match="A♠ is there twice"):
        parse_cards("AA...")


@given(st.sets(st.sampled_from(STANDARD_DECK.cards)))
def test_cards_read_back_from_both_ways_of_writing_them(cards):
    assert set(parse_cards(format_hand(cards))) == cards == set(parse_cards(" ".join(map(show, cards))))


@pytest.mark.parametrize(
    ("text", "action"), [("Keep", "keep"), ("NIL", "0"), (0, "0"), ("07", "7"), (13, "13"), ("qh", "QH")]
)
def test_an_action_has_one_spelling_once_read(text, action):
    assert parse_action(text) == action


@pytest.mark.parametrize("text", ["14", "-1", "9" * 5000, "6.5", "fold", True, None])
def test_a_non_action_is_malformed_and_the_message_stays_short(text):
    with pytest.raises(MalformedError) as caught:
        parse_action(text)
    assert len(str(caught.value)) < 150


def test_an_error_never_repeats_control_characters():
    with pytest.raises(MalformedError, match=r"\\x1b\[2J"):
        parse_action("\x1b[2J")
