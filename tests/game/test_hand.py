from collections import Counter

import pytest

from spadille import IllegalError, MalformedError, Match, Rules
from spadille.game.cards import STANDARD_DECK
from spadille.game.stock import cut, new_stock
from tests.support.helpers import after, drawn, random_match

NORTH, SOUTH = "AK2.A2.AKQJ.5432", "QJ43.K3..AKQJT98"


def refusal(match, action):
    with pytest.raises(IllegalError) as caught:
        match.apply(action)
    return str(caught.value)


def test_keeping_takes_the_offer_and_discards_the_next_card():
    view = Match.new(first=0).deal(STANDARD_DECK.cards).apply("keep").view(0)
    assert (view.hand, view.discards, view.offer) == (("2S",), ("3S",), None)


def test_refusing_discards_the_offer_and_takes_the_next_card():
    view = Match.new(first=0).deal(STANDARD_DECK.cards).apply("refuse").view(0)
    assert (view.hand, view.discards) == (("3S",), ("2S",))


def test_without_see_discard_only_refused_cards_are_seen():
    match = after(
        Match.new(Rules.of(see_discard=False), first=0).deal(STANDARD_DECK.cards), "keep keep refuse"
    )
    assert (match.view(0).discards, match.view(1).discards) == (("6S",), ())


def test_the_opponent_learns_the_choice_and_neither_card():
    view = Match.new(first=0).deal(STANDARD_DECK.cards).apply("refuse").view(1)
    assert (view.draws, view.offer, len(view.unseen)) == ((("refuse",), ()), "4S", 51)


def test_the_first_seat_draws_bids_and_leads_first():
    match = Match.new(first=1).deal()
    turns = []
    for action in ["keep"] * 26 + ["13", "12"]:
        turns.append(match.turn)
        match = match.apply(action)
    assert (turns, match.turn, match.view().bids) == ([1, 0] * 14, 1, (12, 13))


def test_the_first_seat_alternates():
    match = random_match(Rules.of(hand_limit=4), 1)
    assert [hand.first ^ match.first for hand in match.hands] == [0, 1, 0, 1]


def test_honeymoon_has_no_bids():
    assert refusal(drawn(NORTH, SOUTH, "honeymoon"), "6") == "Honeymoon has no bids: play a card."


def test_without_nil_the_lowest_bid_is_one():
    match = drawn(NORTH, SOUTH, {"nil": 0})
    assert match.legal == tuple(map(str, range(1, 14)))
    assert refusal(match, "nil") == "These rules have no nil: bid from 1 to 13."


def test_a_revoke_is_refused_with_the_cards_that_could_follow():
    assert refusal(after(drawn(NORTH, SOUTH), "6 6 AH"), "AC") == "You must follow hearts: you hold K♥ 3♥."


def test_a_move_out_of_its_phase_says_what_is_wanted():
    match = drawn(NORTH, SOUTH)
    assert refusal(Match.new().deal(STANDARD_DECK.cards), "AS") == "The draw is not over: keep or refuse 2♠."
    assert refusal(match, "AS") == "It is time to bid: say a number from 1 to 13, or nil."
    assert refusal(after(match, "6 6"), "keep") == "The draw is over: play a card."
    assert refusal(after(match, "6 6"), "9H") == "You do not hold 9♥."
    assert refusal(Match.new(), "keep") == "No hand has been dealt yet."


def test_nonsense_is_malformed_rather_than_illegal():
    with pytest.raises(MalformedError):
        drawn(NORTH, SOUTH).apply("1X")


@pytest.mark.parametrize(("cards", "winner"), [("AH 3H", 0), ("2H KH", 1), ("AD 3S", 1), ("JD AC", 0)])
def test_the_higher_card_of_the_suit_wins_unless_trumped_and_leads_next(cards, winner):
    match = after(drawn(NORTH, SOUTH), f"6 6 {cards}")
    assert (match.turn, match.hand.tricks[winner]) == (winner, 1)


def test_a_spade_may_not_be_led_until_one_has_been_played():
    match = after(drawn(NORTH, SOUTH), "6 6")
    assert refusal(match, "AS").startswith("Spades are not broken")
    assert "QS" in after(match, "AD 3S").legal


def test_a_leader_with_nothing_but_spades_may_lead_one():
    assert len(after(drawn("AKQJT98765432...", ".AKQJT98765432.."), "13 0").legal) == 13


def test_spades_may_be_led_at_once_in_honeymoon():
    assert "AS" in drawn(NORTH, SOUTH, "honeymoon").legal


def test_the_high_card_wins_the_cut_and_equal_ranks_cut_again():
    cuts = [cut(seed) for seed in range(200)]
    for seed, made in enumerate(cuts):
        *ties, last = made.rounds
        assert all(STANDARD_DECK.rank_of[a] == STANDARD_DECK.rank_of[b] for a, b in ties)
        assert STANDARD_DECK.rank_of[last[made.winner]] > STANDARD_DECK.rank_of[last[1 - made.winner]]
        assert Match.new(seed=seed).first == made.winner
    assert any(len(made.rounds) > 1 for made in cuts)


def test_a_seed_gives_the_same_stock_on_every_python():
    assert " ".join(new_stock(7, 1, STANDARD_DECK)[:8]) == "2H QC 4H 7D 3S TD JD QH"


def test_a_seeded_stock_does_not_depend_on_the_play():
    assert [hand.stock for hand in random_match(Rules.of(hand_limit=3), 5).hands] == [
        new_stock(5, number, STANDARD_DECK) for number in (1, 2, 3)
    ]


def test_without_a_seed_every_deal_is_new():
    match = Match.new()
    assert match.deal().hand.stock != match.deal().hand.stock


def test_the_shuffle_favours_no_place():
    places = Counter(new_stock(seed, 1, STANDARD_DECK).index("AS") for seed in range(5_200))
    chi_squared = sum((places[place] - 100) ** 2 / 100 for place in range(52))
    assert chi_squared < 88  # the 99.9th percentile for 51 degrees of freedom
