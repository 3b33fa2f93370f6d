import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spadille import IllegalError, MalformedError, Match, Record
from spadille.game.cards import STANDARD_DECK
from spadille.game.stock import FairDeal
from tests.support.helpers import stock_for

STOCK = " ".join(stock_for("AKQJT98.A5432..2", "765432.KQJT98..A"))
DRAW = "keep " * 26
PLAY = "AH 8H 2C AC KH 2H QH 3H JH 4H TH 5H 9H 8S AS 2S KS 3S QS 4S JS 5S TS 6S 9S 7S"
HAND = {"stock": STOCK, "actions": f"{DRAW} 7 6 {PLAY}"}
RECORD = {"format": "spadille/1", "rules": "duel", "players": ["You", "book"], "first": 0, "hands": [HAND]}


def with_hand(**changes):
    return {"hands": [HAND | changes]}


def test_a_sheet_lists_finished_hands_in_seat_order():
    record = RECORD | {"hands": [HAND, HAND, HAND | {"actions": "keep"}]}
    assert Record.from_json(record).sheet() == {
        "hands": [
            {"bids": [7, 6], "tricks": [8, 5], "points": [71, -60], "blind": None},
            {"bids": [6, 7], "tricks": [5, 8], "points": [-60, 71], "blind": None},
        ],
        "scores": [11, 11],
        "bags": [1, 1],
        "winner": None,
    }


def test_a_head_start_counts_and_points_include_the_bag_penalty():
    sheet = Record.from_json(RECORD | {"start": {"scores": [120, -40], "bags": [9, 0]}}).sheet()
    assert (sheet["hands"][0]["points"], sheet["scores"], sheet["bags"]) == ([-29, -60], [91, -100], [0, 0])


def test_a_conceded_hand_has_no_bids_and_scores_one():
    record = RECORD | {"rules": "honeymoon"} | with_hand(actions=f"{DRAW} AH 8H", conceded=0)
    assert Record.from_json(record).sheet()["hands"] == [
        {"bids": [None, None], "tricks": [1, 0], "points": [0, 1], "blind": None}
    ]


def test_a_match_may_be_resigned_before_any_hand():
    assert Record.from_json(RECORD | {"hands": [], "end": {"by": "resign", "seat": 1}}).match.winner == 0


def test_rules_are_written_in_full_and_other_keys_are_kept():
    written = Record.from_json(RECORD | {"event": "Club night"} | with_hand(timeouts=[3])).to_json()
    assert (len(written["rules"]), written["event"], written["hands"][0]["timeouts"]) == (
        11,
        "Club night",
        [3],
    )


def test_the_public_record_has_no_seed_and_no_live_stock():
    data = Record(Match.new("honeymoon", seed=4).deal().concede(0).deal()).public().to_json()
    assert ("seed" in data, len(data["hands"])) == (False, 1)


def test_a_fair_deal_is_recomputed():
    deal = FairDeal("a" * 64, ("b" * 64, None))
    data = Record(Match.new().deal(deal.stock(STANDARD_DECK)), deals={1: deal}).to_json()
    assert Record.from_json(data).deals == {1: deal}
    data["hands"][0]["deal"]["values"][1] = "c" * 64
    with pytest.raises(IllegalError, match="hand 1: The stock is not the one"):
        Record.from_json(data)
    data["hands"][0]["deal"]["secret"] = "d" * 64
    with pytest.raises(IllegalError, match="not the one whose hash was published"):
        Record.from_json(data)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (with_hand(stock=STOCK.replace("KS", "AS")), 'hand 1: "stock": A♠ is there twice, as cards 1 and 5.'),
        (with_hand(stock=STOCK[3:]), "this has 51: it lacks A♠"),
        (with_hand(actions=f"{DRAW} 7 6 AH 2S"), 'hand 1, move 30 ("2S"): You must follow hearts'),
        (with_hand(actions=f"{HAND['actions']} AS"), 'hand 1, move 55 ("AS"): The hand is over.'),
        (with_hand(actions="keep kep"), 'hand 1, move 2 ("kep"): "kep" is not a move.'),
        (with_hand(actions=7), 'hand 1: "actions": Expected text, but found 7.'),
        (with_hand(actions="", conceded=0), "cannot be conceded"),
        (with_hand(timeouts=[55]), '"timeouts": Expected a number from 1 to 54'),
        ({"hands": [HAND | {"actions": "keep"}, HAND]}, "hand 2: Hand 1 is not finished"),
        ({"hands": [HAND, HAND], "rules": {"target": 50}}, "hand 2: The match is over."),
        ({"rules": {"target": 50}, "end": {"by": "resign", "seat": 0}}, '"end": The match is over.'),
        ({"end": {"by": "boredom", "seat": 0}}, '"by": Expected "resign" or "forfeit"'),
        ({"start": {"scores": [300, 0]}}, "already ended the match"),
        ({"format": "spadille/2"}, "newer than this version reads"),
        ({"first": True}, '"first": Expected a seat, 0 or 1, but found true.'),
        ({"players": ["You"]}, '"players": Expected a list of two'),
        ({"rules": {"targt": 5}}, 'Did you mean "target"?'),
    ],
)
def test_a_damaged_record_names_the_place_and_the_cause(change, message):
    with pytest.raises((MalformedError, IllegalError)) as caught:
        Record.from_json(RECORD | change)
    assert message in str(caught.value)


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["seat", "by", "bags", "nil"]), inner)
    ),
    max_leaves=4,
)
KEYS = [*RECORD, *HAND, "start", "end", "seed", "bots", "conceded", "timeouts", "deal"]


@settings(max_examples=300)
@given(st.sampled_from(KEYS), any_json)
def test_any_value_under_any_key_is_read_or_clearly_refused(key, value):
    data = copy.deepcopy(RECORD)
    (data["hands"][0] if key in (*HAND, "conceded", "timeouts", "deal") else data)[key] = value
    try:
        record = Record.from_json(data)
    except (MalformedError, IllegalError):
        return
    assert Record.from_json(record.to_json()) == record
