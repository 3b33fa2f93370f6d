"""Bots take the deck, the legal bids and the scoring from the game."""

import pytest

from spadille import Match, Rules, get_bot, play_out
from spadille.bots import expert
from spadille.bots.roster import BOTS, hurried_bot
from spadille.bots.thinking import belief, equity
from spadille.bots.thinking.weights import shipped_weights
from spadille.game.scoring import Tally, tally
from spadille.lab.study.playing import bidding_nil, bolder, counting_halves, drawing_for_nil
from tests.bots.positions import holding
from tests.support.helpers import after, drawn

BIDDERS = {name: get_bot(name, 1) for name in BOTS} | {
    bot.__name__: bot for bot in (counting_halves, bolder, bidding_nil, drawing_for_nil)
}
HOPELESS, UNBEATABLE = ".5432.5432.65432", "AKQJT9876543.A.."


@pytest.fixture
def rules():
    """Rules that no other test uses, since match equity is cached by the rules."""
    yield Rules.of("duel", target=301, hand_limit=2)
    for cached in (belief._payoffs, equity.chances_and_aims, equity._tallies, equity._continuations):
        cached.cache_clear()


@pytest.mark.parametrize("name", BIDDERS)
@pytest.mark.parametrize(("cards", "heard"), [(HOPELESS, ""), (HOPELESS, "9"), (UNBEATABLE, "4")])
def test_every_bot_keeps_to_narrower_bids(rules, name, cards, heard):
    narrow, rules = tuple(map(str, range(4, 14))), Rules.of(rules, min_bid=4, nil=0)
    view = after(holding(cards, rules=rules, first=int(bool(heard))), heard).view()
    assert view.legal == narrow
    assert BIDDERS[name](view) in narrow


def test_the_thinking_bots_play_a_match_in_which_bids_start_at_four(rules):
    match = play_out(Match.new(Rules.of(rules, min_bid=4), seed=3), [BIDDERS["expert"], BIDDERS["strong"]])
    assert all(bid == 0 or bid >= 4 for played in match.hands for bid in played.bids)


def test_the_hands_that_match_equity_looks_ahead_to_are_scored_by_the_tally(monkeypatch, rules):
    def a_point_a_hand(rules, bid, tricks, bags):
        return Tally(1)

    monkeypatch.setattr(equity, "tally", a_point_a_hand)
    running = equity._continuations(rules, shipped_weights(), 1, 0)
    assert running[:, :4, 0].tolist() == [[hands, 0, hands, 0] for hands in range(1, 11)]


def test_a_score_table_is_by_bid_and_tricks(rules):
    assert equity.score_table(rules, lambda one: one.points)[5, 7] == tally(rules, 5, 7, 0).points == 52


@pytest.mark.parametrize("name", ["novice", "book"])
def test_a_bot_knows_that_a_promoted_deuce_beats_the_ace(name):
    rules = Rules.of("honeymoon", deck="joker-deuce")
    match = drawn("A87654.AKQ.AK.AK", "KQJT932.543.32.3", rules)
    assert BIDDERS[name](after(match, "AS").view()) == "2S"


@pytest.mark.parametrize(
    ("blind", "scores", "choice"),
    [(6, (180, 280), "blind"), (11, (0, 100), "pass"), (0, (0, 100), "pass"), (13, (180, 280), "pass")],
)
def test_expert_bids_blind_for_the_chance_of_the_match(blind, scores, choice):
    view = Match.new({"blind": blind}, scores=scores).deal().view()
    worths, outcomes = expert.evaluate(view, 1)
    assert BIDDERS["expert"](view) == max(worths, key=lambda action: worths[action].chance) == choice
    for action, worth in worths.items():
        assert sum(one.weight for one in outcomes(action)) == pytest.approx(1)
        assert sum(one.weight * one.chance for one in outcomes(action)) == pytest.approx(worth.chance)


@pytest.mark.parametrize("name", BOTS)
@pytest.mark.parametrize("blind", [0, 6])
def test_every_bot_plays_on_after_a_blind_bid_by_either_seat(name, blind):
    rules = Rules.of(deck="joker-deuce-deuce", min_bid=4, ten_for_200=True, blind=blind, hand_limit=1)
    match = Match.new(rules, seed=2, first=int(not blind), scores=(0, 100)).deal().apply("blind")
    assert play_out(match, [hurried_bot(name, 0.05)] * 2).hands[0].bids[0] == blind
