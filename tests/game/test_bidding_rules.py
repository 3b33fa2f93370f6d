"""Board, ten for 200, no penalty for a set, and the blind bid."""

import pytest

from spadille import IllegalError, MalformedError, Match, Record, Rules, load_rules, read_view
from spadille.game.scoring import tally
from spadille.game.wording import arithmetic, house_rules
from tests.support.helpers import after, stock_for

BLIND_SIX = Rules.of(blind=6)
STOCK = stock_for("AKQJT98765432...", ".AKQJT98765432..")


@pytest.mark.parametrize(
    ("rules", "bid", "blind", "tricks", "points"),
    [
        ({"ten_for_200": True}, 10, False, 11, 201),
        ({"ten_for_200": True}, 11, False, 10, -200),
        ({"ten_for_200": True}, 9, False, 10, 91),
        ({"ten_for_200": True, "set_penalty": False}, 10, False, 9, 0),
        ({"set_penalty": False}, 0, False, 2, -98),
        ({"blind": 6}, 6, True, 8, 122),
        ({"blind": 6, "set_penalty": False}, 6, True, 5, -120),
        ({"blind": 0, "nil": 50}, 0, True, 0, 100),
        ({"blind": 0}, 0, True, 3, -197),
        ({"blind": 10, "ten_for_200": True}, 10, True, 10, 400),
    ],
)
def test_a_bid_scores_its_stake(rules, bid, blind, tricks, points):
    assert tally(Rules.of(rules), bid, tricks, 0, blind).points == points


@pytest.mark.parametrize(
    ("keys", "named"),
    [({"blind": 0, "nil": 0}, '"blind".*"nil"'), ({"blind": 3, "min_bid": 4}, '"blind".*"min_bid"')],
)
def test_an_impossible_mix_names_both_keys_but_is_unused_in_honeymoon(keys, named):
    with pytest.raises(MalformedError, match=named):
        Rules.of(keys)
    assert Match.new(Rules.of("honeymoon", **keys), scores=(1, 0)).deal().phase == "draw"


def test_a_rule_file_spells_no_blind_bid_and_a_blind_nil_as_words(tmp_path):
    (path := tmp_path / "house.toml").write_text('blind = "none"\ndeck = "jokers"')
    assert load_rules(path) == Rules.of(deck="jokers")
    assert load_rules(path, ["blind=nil"]).blind == 0


def test_a_mix_is_judged_after_the_changes_to_a_file(tmp_path):
    (path := tmp_path / "house.toml").write_text("min_bid = 4\nblind = 3")
    assert load_rules(path, ["blind=6"]) == Rules.of(min_bid=4, blind=6)
    with pytest.raises(MalformedError, match=r'house\.toml: The rule "blind" is 3'):
        load_rules(path)
    with pytest.raises(MalformedError, match=r'house\.toml with --rule: The rule "blind" is 6.*"min_bid"'):
        load_rules(path, ["blind=6", "min_bid=7"])


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ("board=4", 'Did you mean "min_bid"'),
        ("jokers=yes", 'Did you mean "deck"'),
        ("deck=joker, joker, deuce", 'found "joker, joker, deuce". Did you mean "joker-deuce"'),
        ("deck=Joker-Joker-Deuce-Deuce", 'Did you mean "joker-deuce-deuce"'),
        ("blind=yes", 'such as 6 or "nil", or none'),
    ],
)
def test_a_rule_in_the_players_words_is_pointed_to_its_spelling(change, advice):
    with pytest.raises(MalformedError, match=advice):
        load_rules("duel", [change])


def test_the_new_keys_are_written_only_when_they_are_set():
    assert len(Rules.of(deck="standard", min_bid=1).to_json()) == 11
    assert Rules.of(blind=0).to_json().keys() - Rules.of().to_json().keys() == {"blind"}


def test_board_leaves_nil_and_the_bids_from_there_up():
    match = after(Match.new({"min_bid": 4}, first=0).deal(STOCK), "keep " * 26)
    assert match.legal == ("0", *map(str, range(4, 14)))
    with pytest.raises(IllegalError, match="The lowest bid is 4: bid from 4 to 13, or nil"):
        match.apply(3)
    with pytest.raises(IllegalError, match="The lowest bid is 4"):
        read_view(match.apply(4).view().to_json() | {"bids": [3, None]})


@pytest.mark.parametrize(("scores", "seat"), [((0, 100), 0), ((-20, -120), 1), ((0, 99), None)])
def test_only_a_player_100_behind_chooses_and_sees_no_card(scores, seat):
    match = Match.new(BLIND_SIX, first=0, scores=scores).deal(STOCK)
    assert (match.phase, match.turn) == (("draw", 0) if seat is None else ("blind", seat))
    if seat is not None:
        assert (match.view().legal, match.view(1 - seat).legal) == (("blind", "pass"), ())
        assert all(len(match.view(each).unseen) == 52 for each in (0, 1))
        with pytest.raises(IllegalError, match="say blind, or pass"):
            match.apply("keep")


@pytest.mark.parametrize("behind", [0, 1])
def test_after_a_blind_bid_only_the_other_bids_and_the_first_seat_leads(behind):
    match = (
        Match.new(BLIND_SIX, first=0, scores=(100 * behind, 100 - 100 * behind)).deal(STOCK).apply("Blind")
    )
    seen = match.view(1 - behind)
    assert (match.turn, seen.blind, seen.bids[behind], seen.bids[1 - behind]) == (0, behind, 6, None)
    match = after(match, "keep " * 26)
    assert (match.phase, match.turn) == ("bid", 1 - behind)
    match = match.apply(1)
    assert (match.phase, match.turn, match.hand.first_play) == ("play", 0, 28)
    while match.hand:
        match = match.apply(match.legal[0])
    [hand] = Record.from_json(Record(match).to_json()).sheet()["hands"]
    assert (hand["blind"], hand["points"]) == [(0, [127, -10]), (1, [-78, -120])][behind]
    assert arithmetic(match.results[0], behind)[0][0].startswith("Bid blind 6, took")


def test_after_a_pass_both_bid_and_there_is_no_second_chance():
    match = Match.new(BLIND_SIX, first=0, scores=(100, 0)).deal(STOCK).apply("pass")
    with pytest.raises(IllegalError, match="no blind bid"):
        match.apply("blind")
    match = after(match, "keep " * 26 + "6 6")
    assert (match.phase, match.hand.blind, match.hand.first_draw, match.hand.first_play) == (
        "play",
        None,
        1,
        29,
    )


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rules": "duel"}, "no blind bid"),
        ({"scores": [100, 0]}, "100 or more behind"),
        ({"bids": [7, None]}, "A blind bid is 6"),
        ({"blind": None}, "a bid before the draw is over"),
        ({"phase": "blind"}, "before any card or bid"),
    ],
)
def test_an_impossible_blind_bid_in_a_view_is_named(change, cause):
    view = Match.new(BLIND_SIX, first=0, scores=(0, 100)).deal(STOCK).apply("blind").view()
    with pytest.raises(IllegalError, match=cause):
        read_view(view.to_json() | change)


def test_a_view_without_the_key_has_no_blind_bid():
    view = Match.new(seed=1).deal().view()
    assert read_view({key: value for key, value in view.to_json().items() if key != "blind"}) == view


def test_each_rule_has_the_players_words():
    rules = Rules.of(deck="joker-deuce", min_bid=4, blind=0, ten_for_200=True, set_penalty=False)
    assert house_rules(rules) == [
        "joker, joker, deuce",
        "board is 4",
        "blind nil when 100 behind",
        "ten for 200",
        "a set scores 0",
    ]
