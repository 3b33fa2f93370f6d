import pytest

from spadille import IllegalError, MalformedError, Match, Rules
from spadille.game.scoring import match_winner, tally
from spadille.game.wording import arithmetic, outcome, scoring
from tests.support.helpers import after, drawn

SPADES, HEARTS = "AKQJT98765432...", ".AKQJT98765432.."


def score(bid, tricks, bags=0, **rules):
    line = tally(Rules.of(rules), bid, tricks, bags)
    return line.points, line.bags


def winner(scores, hands=1, tricks=(7, 6), **rules):
    return match_winner(Rules.of(rules), scores, hands, tricks)


def sweep(bids, rules="duel", **start):
    """A hand in which seat 0 takes every trick."""
    match = after(drawn(SPADES, HEARTS, rules, **start), bids)
    while match.legal:
        match = match.apply(match.legal[0])
    return match


def test_a_bid_made_exactly_scores_ten_a_trick():
    assert score(6, 6) == (60, 0)


def test_each_overtrick_is_a_point_and_a_bag():
    assert score(5, 8, bags=2) == (53, 5)


def test_a_missed_bid_loses_ten_a_trick_bid_and_takes_no_bags():
    assert score(7, 6, bags=4) == (-70, 4)


def test_a_nil_made_scores_its_worth():
    assert (score(0, 0), score(0, 0, nil=50)) == ((100, 0), (50, 0))


def test_a_failed_nil_loses_its_worth_and_its_tricks_are_bags():
    assert score(0, 3) == (-97, 3)


def test_without_nil_bags_a_failed_nil_only_loses_its_worth():
    assert score(0, 3, nil_bags=False) == (-100, 0)


def test_the_ninth_bag_is_free_and_the_tenth_costs_the_penalty():
    assert (score(5, 6, bags=8), score(5, 6, bags=9)) == ((51, 9), (-49, 0))


def test_bags_past_the_limit_carry_over():
    assert score(5, 8, bags=9) == (-47, 2)


def test_a_player_is_not_warned_of_bags_that_cost_nothing():
    assert "Every 10 bags, you lose 100." in scoring(Rules.of("duel"))
    assert not any("bags" in line for line in scoring(Rules.of(bag_penalty=0)))


def test_the_penalty_can_come_twice_in_a_hand():
    match = sweep("1 nil", bags=(9, 0))
    assert (match.scores, match.bags) == ((-178, 100), (1, 0))
    assert arithmetic(match.results[0], 0) == [
        ("Bid 1, took 13", 10),
        ("12 bags", 12),
        ("Penalty for 20 bags", -200),
    ]


def test_a_failed_nil_can_bring_the_bag_penalty():
    assert score(0, 1, bags=9) == (-199, 0)


def test_with_no_limit_bags_just_add_up():
    assert score(1, 13, bags=9, bag_limit=0) == (22, 21)


def test_a_penalty_of_nothing_still_removes_the_bags():
    assert score(5, 7, bags=9, bag_penalty=0) == (52, 1)


def test_bags_are_counted_apart_from_a_negative_score():
    match = sweep("10 5", scores=(-207, 0), bags=(3, 0))
    assert (match.scores, match.bags) == ((-104, -50), (6, 0))


def test_reaching_the_target_exactly_ends_the_match():
    assert (winner((299, 0)), winner((0, 300))) == (None, 1)


def test_when_both_pass_the_target_the_higher_score_wins():
    assert winner((310, 320)) == 1


def test_a_bag_penalty_can_pull_a_score_back_under_the_target():
    assert not sweep("12 1", scores=(250, 0), bags=(9, 0)).over


def test_equal_scores_past_the_target_play_another_hand():
    assert sweep("13 nil", scores=(200, 230)).phase == "deal"


def test_after_a_tie_the_same_test_is_made_again():
    assert sweep("13 1", scores=(300, 300)).winner == 0
    assert not sweep("1 1", scores=(300, 300)).over


def test_a_score_at_the_floor_ends_the_match():
    assert (winner((-199, 0), floor=-200), winner((-200, -199), floor=-200)) == (None, 1)


def test_equal_scores_at_the_floor_play_another_hand():
    assert winner((-200, -200), floor=-200) is None


def test_without_a_floor_no_score_is_too_low():
    assert winner((-20_000, 0)) is None


def test_at_the_hand_limit_the_higher_score_wins():
    assert (winner((10, 20), hands=49), winner((10, 20), hands=50)) == (None, 1)


def test_a_tie_at_the_hand_limit_goes_to_more_tricks_in_the_last_hand():
    assert winner((90, 90), hands=50, tricks=(6, 7)) == 1
    match = sweep("13 nil", {"hand_limit": 1}, scores=(0, 30))
    assert outcome(match, ("Ada", "You")).startswith("Ada wins the match, tied at 130 at the hand limit")


def test_a_honeymoon_hand_ends_at_seven_tricks_and_scores_one():
    match = sweep("", "honeymoon")
    assert (match.results[0].hand.tricks, match.scores, match.bags, match.over) == (
        (7, 0),
        (1, 0),
        (0, 0),
        False,
    )


def test_honeymoon_is_won_by_more_than_half_of_best_of():
    assert (winner((2, 2), scoring="hands", best_of=5), winner((2, 3), scoring="hands", best_of=5)) == (
        None,
        1,
    )


def test_keys_that_honeymoon_does_not_use_have_no_effect():
    assert not sweep("", Rules.of("honeymoon", hand_limit=1, target=1)).over


@pytest.mark.parametrize("seat", [0, 1])
def test_either_seat_may_concede_a_honeymoon_hand_at_any_moment(seat):
    match = Match.new("honeymoon", first=0).deal().concede(seat)
    assert (match.scores[1 - seat], match.scores[seat], match.phase) == (1, 0, "deal")


def test_a_duel_hand_cannot_be_conceded():
    with pytest.raises(IllegalError, match="cannot be conceded"):
        Match.new().deal().concede(0)


def test_resigning_or_forfeiting_ends_the_match_whatever_the_score():
    match = Match.new(scores=(290, 0))
    assert match.resign(0).winner == match.deal().forfeit(0).winner == 1


def test_nothing_follows_the_end():
    match = Match.new("honeymoon").deal().resign(0)
    assert (match.turn, match.legal, match.view(0).legal, match.view(1).legal) == (None, (), (), ())
    for act in (match.deal, lambda: match.apply("keep"), lambda: match.concede(1), lambda: match.resign(1)):
        with pytest.raises(IllegalError, match="The match is over"):
            act()


@pytest.mark.parametrize(
    ("rules", "scores"), [("duel", (300, 0)), ({"floor": -200}, (0, -200)), ("honeymoon", (0, 2))]
)
def test_a_head_start_may_not_have_ended_the_match(rules, scores):
    with pytest.raises(IllegalError, match="already ended"):
        Match.new(rules, scores=scores)


def test_a_head_start_may_not_carry_impossible_bags():
    with pytest.raises(IllegalError, match="bags: A player cannot carry 10 when the limit is 10"):
        Match.new(bags=(10, 0))
    with pytest.raises(MalformedError, match="starting bags"):
        Match.new(bags=(-1, 0))
