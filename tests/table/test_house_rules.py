"""A table under jokers, board, ten for 200 and blind bids."""

from functools import reduce
from random import Random

from hypothesis import example, given
from hypothesis import strategies as st

from spadille import Match, Record, Rules
from spadille.table.changes import apply_event, table_from
from spadille.table.events import Deal, Move, Open, Sit
from spadille.table.opening import Person, opening_events, plan_rematch, plan_retry
from spadille.table.settings import Settings
from spadille.table.snapshot import snapshot
from tests.support.club import SeededDeals
from tests.support.helpers import any_rules, seeds

HOUSE = Rules.of(deck="joker-deuce-deuce", min_bid=4, ten_for_200=True, set_penalty=False, blind=6)


def dealt(settings, stock):
    events = [
        Open(0, 0, settings.to_json(), [("AS", "KS")], "0" * 64, None),
        Sit(0, 0, "Ada", "a"),
        Sit(0, 1, "Bo", "b"),
        Deal(0, 0, " ".join(stock), "1" * 64, True),
    ]
    return table_from("t", events)


def stirred(table, seat, random):
    """The stock, with the cards that the seat has not seen moved about."""
    hand, view = table.match.hand, table.match.view(seat or 0)
    seen = {*hand.plays} if seat is None else {*hand.plays, *view.hand, *view.discards, view.offer}
    hidden = [card for card in hand.stock if card not in seen]
    # Once play has begun, a card changes places only within its suit, so that every move stays legal.
    groups = [hand.rules.deck.in_suit(hidden, suit) for suit in "SHDC"] if hand.plays else [hidden]
    swaps = {}
    for group in groups:
        random.shuffle(group)
        swaps |= zip(group, group[1:] + group[:1], strict=True)
    return [swaps.get(card, card) for card in hand.stock]


@given(any_rules, seeds, st.integers(0, 1) | st.integers(2, 52), st.sampled_from([0, 1, None]))
@example(HOUSE, 0, 0, 0)
@example(HOUSE, 0, 0, 1)
@example(HOUSE, 0, 0, None)
def test_hidden_cards_change_nothing_in_a_snapshot(rules, seed, moves, seat):
    random, events = Random(seed), []
    start = (0, 100) if rules.bidding and rules.target > 100 else (0, 0)
    settings = Settings(rules, 15, head_start=start)
    table = dealt(settings, random.sample(rules.deck.cards, 52))
    for at in range(moves):
        move = Move(at, table.turn, random.choice(table.match.legal))
        if not (following := apply_event(table, move)).match.hand:
            break
        table, events = following, [*events, move]

    twin = reduce(apply_event, events, dealt(settings, stirred(table, seat, random)))
    assert twin.match.hand.stock != table.match.hand.stock
    assert snapshot(twin, seat, 60) == snapshot(table, seat, 60)


def test_the_clock_passes_and_a_table_with_every_new_rule_is_stored_whole(club):
    club.sit_down(Rules.of(HOUSE, target=2_000), head_start=(0, 900))
    club.move(1 + 26 + 1 + 26)
    club.wait(20 + 15 + 2, step=1.4)
    before = club.table
    assert [(hand.actions[0], hand.blind) for hand in before.match.hands] == [("blind", 0), ("pass", None)]
    assert snapshot(before, 0, club.now)["mine"]["missed"] == [
        {"phase": "blind", "action": "pass", "offer": None}
    ]

    club.restart()
    assert club.table == before
    replayed = Record.from_json(before.record.to_json())
    assert (replayed.match.hands, replayed.timeouts) == (before.match.hands, {2: (1,)})


def test_a_retry_and_a_rematch_give_the_blind_choice_to_the_player_who_was_behind():
    def opened(plan):
        return table_from("t", opening_events(plan, Person("a", "Ada", False), SeededDeals(), 0))

    for first in (0, 1):
        match = Match.new(HOUSE, first=first, scores=(100, 0)).deal(HOUSE.deck.cards)
        retry = opened(plan_retry(match, "book"))
        assert (retry.match.phase, retry.turn, retry.match.first) == ("blind", 0, 1 - first)
        for moves in (0, 26, 27):
            before = reduce(lambda at, _: at.apply(at.legal[0]), range(moves), match.apply("blind"))
            was, now = before.view(), opened(plan_retry(before, "book")).match.view()
            assert (now.seat, now.blind, now.hand, now.legal) == (0, 1 - was.seat, was.hand, was.legal)
    old = dealt(Settings(HOUSE, head_start=(100, 0)), HOUSE.deck.cards)
    rematch = opened(plan_rematch(old, 1)).match.deal(HOUSE.deck.cards)
    assert (rematch.rules, rematch.phase, rematch.turn) == (HOUSE, "blind", 0)
