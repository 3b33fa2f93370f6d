from random import Random
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import given, settings

from spadille import Match, Rules, SpadilleError
from spadille.bots.thinking.equity import Situation
from spadille.coach.position_address import analysis_address, position_in
from spadille.game.fields import by_seat
from tests.support.helpers import FAMILY, any_rules, drawn, random_match, seeds


def fields_in(address):
    return dict(parse_qsl(urlsplit(address).query))


def known(view):
    """What a view tells its player, whichever their seat."""
    me = view.seat
    pairs = [by_seat(me, *pair) for pair in (view.scores, view.bags, view.bids, view.tricks)]
    cards = set(view.hand), set(view.discards), view.offer, view.plays
    draws = sorted(view.draws[me]), view.draws[1 - me]
    return view.rules, view.phase, view.first == me, view.blind in (me, None), pairs, cards, draws


def random_hand(rules, seed):
    """Every position of a hand of random moves, with a blind choice if the rules have one."""
    behind = rules.bidding and rules.blind is not None
    rules = Rules.of(rules, target=max(101, rules.target)) if behind else rules
    match, dice = Match.new(rules, seed=seed, scores=by_seat(seed % 2, 100 * behind, 0)).deal(), Random(seed)
    while match.legal:
        action = dice.choice(match.legal)
        yield match, action
        match = match.apply(action)


@settings(max_examples=15)
@given(any_rules, seeds)
def test_the_address_of_any_decision_reads_back_as_that_decision(rules, seed):
    for match, _ in random_hand(rules, seed):
        read = position_in(fields_in(analysis_address(match.view())))
        assert known(read) == known(match.view())
        assert set(read.open_actions) == set(match.legal)


@pytest.mark.parametrize("rules", [{}, FAMILY])
def test_an_address_keeps_the_earlier_hands_so_that_the_board_reads_the_opponent_as_the_review_did(rules):
    match = random_match(Rules.of(rules, hand_limit=7, target=10_000), 1)
    for number in range(1, 8):
        for moves in (0, 1, 30, 31):
            view = match.rewound(number, moves).view()
            read = position_in(fields_in(analysis_address(view)))
            assert [hand.plays for hand in read.earlier] == [hand.plays for hand in view.earlier]
            assert Situation.of(read) == Situation.of(view)


def test_an_address_can_be_read_by_eye():
    view = drawn("T98.AK432.AKQJ.2", "765432.QJT965..A").apply(5).apply(0).apply("AD").apply("2S").view()
    address = analysis_address(view)
    assert address.startswith("/analysis?hand=76543.QJT965..A&discards=")
    assert address.endswith("&bids=nil,5&plays=AD,2S&second=yes")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("hnad=A...", 'Did you mean "hand"'),
        ("rules=pyproject.toml", "no rules called"),
        ("deck=joker", 'Did you mean "jokers"'),
        ("second=maybe", "second: "),
        ("hand-number=52", "match ended"),
        ("hand=A...&my-draw=2", "You have drawn 1 time\\."),
        ("hand-number=2&earlier=5.6.AH2", "earlier: Expected your bid, theirs and the cards"),
        ("hand-number=2&earlier=14.6.AH2H", "earlier: Expected your bid, theirs and the cards"),
        ("earlier=5.6.AH2H", "more hands than come before hand 1"),
        ("plays=" + "A" * 501, "over 500 characters"),
    ],
)
def test_a_slip_in_an_address_is_named(query, words):
    with pytest.raises(SpadilleError, match=words):
        position_in(fields_in(f"?{query}"))


def test_the_fields_that_other_sites_add_to_a_link_are_ignored():
    assert position_in({"offer": "KH", "fbclid": "x", "utm_source": "y"}).offer == "KH"
