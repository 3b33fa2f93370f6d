import pytest

from spadille import Rules, SpadilleError, read_view
from tests.helpers import after, drawn

VIEW = after(drawn("AK2.A2.AKQJ.5432", "QJ43.K3..AKQJT98"), "6 7 AD 3S AC 2C KH").view()


def test_a_view_has_exactly_the_documented_keys():
    assert VIEW.to_json() | {"discards": len(VIEW.discards)} == {
        "rules": Rules.of("duel").to_json(),
        "seat": 0,
        "first": 0,
        "hand_number": 1,
        "phase": "play",
        "scores": [0, 0],
        "bags": [0, 0],
        "hand": ["AS", "KS", "2S", "AH", "2H", "KD", "QD", "JD", "5C", "4C", "3C"],
        "discards": 13,
        "offer": None,
        "draws": [["keep"] * 13] * 2,
        "bids": [6, 7],
        "plays": ["AD", "3S", "AC", "2C", "KH"],
        "tricks": [0, 2],
        "legal": ["AH", "2H"],
        "blind": None,
    }


def test_a_view_works_out_what_the_play_has_shown():
    assert (VIEW.led, VIEW.broken, VIEW.voids(1), VIEW.voids(0)) == ("KH", True, {"D"}, set())


def test_a_spade_led_before_the_break_shows_a_hand_of_spades():
    view = after(drawn("AKQJT98765432...", ".AKQJT98765432.."), "13 0 AS").view()
    assert view.voids(0) == {"H", "D", "C"}


def test_a_reader_ignores_keys_that_it_does_not_know():
    assert read_view(VIEW.to_json() | {"mood": "calm"}) == VIEW


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"discards": ["AS"]}, "A♠ is there twice"),
        ({"hand": ["AH", "2H"]}, "the hand holds 2"),
        ({"tricks": [1, 1]}, r"give \[0, 2\] tricks"),
        ({"legal": ["AS"]}, '"legal" should be AH 2H'),
        ({"phase": "bid"}, 'show the phase "play"'),
        ({"scores": [900, 0]}, "the match ended before hand 1"),
        ({"hand_number": 51}, "the match ended before hand 51"),
        ({"bags": [10, 0]}, "cannot carry"),
        ({"plays": ["AD", "3S", "AC", "2C", "2D"], "discards": []}, "no diamonds left"),
        ({"plays": ["AD", "3S", "AC", "2D", "KH"], "discards": []}, "must follow clubs"),
        ({"seat": "0"}, '"seat": Expected a seat'),
    ],
)
def test_an_impossible_view_is_refused_with_its_contradiction(change, cause):
    with pytest.raises(SpadilleError, match=cause):
        read_view(VIEW.to_json() | change)


def test_a_view_must_leave_the_opponent_enough_cards():
    # An early spade says that they hold twelve more, and one of those is in this seat's hand.
    view = after(drawn("AKQJT9876543.2..", "2.AKQJT9876543.."), "6 6").view(1).to_json()
    with pytest.raises(SpadilleError, match="holds 12 cards, but only 11 are left"):
        read_view(view | {"plays": ["AS"]})
