"""Bots take the deck, the legal bids and the scoring from the game."""

import pytest

from spadille import Match, Rules, get_bot, play_out
from spadille.bots.roster import BOTS
from spadille.bots.thinking import equity, scores
from spadille.bots.thinking.weights import shipped_weights
from spadille.game.scoring import Tally, tally
from spadille.lab.study.experiments.counting import counting_halves
from spadille.lab.study.playing import bidding_nil, bolder, drawing_for_nil
from tests.bots.positions import holding
from tests.helpers import after, drawn

BIDDERS = {name: get_bot(name, 1) for name in BOTS} | {
    bot.__name__: bot for bot in (counting_halves, bolder, bidding_nil, drawing_for_nil)
}
HOPELESS, UNBEATABLE = ".5432.5432.65432", "AKQJT9876543.A.."


@pytest.fixture
def rules():
    """Rules that no other test uses, since match equity is cached by the rules."""
    yield Rules.of("duel", target=301, hand_limit=2)
    for cached in (equity._duel, equity._terms, equity._continuations):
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

    monkeypatch.setattr(scores, "tally", a_point_a_hand)
    running = equity._continuations(rules, shipped_weights())
    assert running[:, :, 0].tolist() == [[hands, 0, hands, 0] for hands in range(1, 11)]


def test_a_score_table_is_by_bid_and_tricks(rules):
    assert scores.score_table(rules, lambda one: one.points)[5, 7] == tally(rules, 5, 7, 0).points == 52


@pytest.mark.parametrize("name", ["novice", "book"])
def test_a_bot_knows_that_a_promoted_deuce_beats_the_ace(name):
    rules = Rules.of("honeymoon", deck="joker-deuce")
    match = drawn("A87654.AKQ.AK.AK", "KQJT932.543.32.3", rules)
    assert BIDDERS[name](after(match, "AS").view()) == "2S"
