"""Bots take the deck, the legal bids and the scoring from the game."""

from dataclasses import asdict

import pytest

from spadille import IllegalError, Match, Rules, get_bot, play_out
from spadille.bots.roster import BOTS
from spadille.bots.thinking import equity, scores
from spadille.bots.thinking.weights import shipped_weights
from spadille.game import hand
from spadille.game.cards import Deck
from spadille.game.scoring import Tally, tally
from spadille.lab.study.experiments.counting import counting_halves
from spadille.lab.study.playing import bidding_nil, bolder, drawing_for_nil
from tests.bots.positions import holding
from tests.helpers import after, random_positions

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
def test_every_bot_keeps_to_narrower_bids(monkeypatch, rules, name, cards, heard):
    narrow = tuple(map(str, range(4, 11)))
    monkeypatch.setattr(hand, "BIDS", narrow)
    view = after(holding(cards, rules=rules, first=int(bool(heard))), heard).view()
    assert view.legal == narrow
    assert BIDDERS[name](view) in narrow


def test_the_thinking_bots_play_a_match_in_which_bids_start_at_four(monkeypatch, rules):
    monkeypatch.setattr(hand, "BIDS", ("0", *map(str, range(4, 14))))
    match = play_out(Match.new(rules, seed=3), [BIDDERS["expert"], BIDDERS["strong"]])
    assert all(bid == 0 or bid >= 4 for played in match.hands for bid in played.bids)


def test_the_hands_that_match_equity_looks_ahead_to_are_scored_by_the_tally(monkeypatch, rules):
    def a_point_a_hand(rules, bid, tricks, bags):
        return Tally(1)

    monkeypatch.setattr(scores, "tally", a_point_a_hand)
    running = equity._continuations(rules, shipped_weights())
    assert running[:, :, 0].tolist() == [[hands, 0, hands, 0] for hands in range(1, 11)]


def test_a_score_table_is_by_bid_and_tricks(rules):
    assert scores.score_table(rules, lambda one: one.points)[5, 7] == tally(rules, 5, 7, 0).points == 52


def with_deck(deck, rules="duel", **changes):
    return type("OtherRules", (Rules,), {"deck": deck})(**asdict(Rules.of(rules, **changes)))


@pytest.mark.parametrize("name", ["novice", "book", "strong", "expert"])
def test_a_bot_knows_that_a_promoted_deuce_beats_the_ace(name):
    rules = with_deck(Deck(promoted=["2S"]), "honeymoon")
    match = holding("KQJT932.432.32.2", "A87654.AKQ.AK.AK", rules=rules, first=1)
    assert BIDDERS[name](after(match, "AS").view()) == "2S"


def test_the_simple_bots_play_with_fifteen_spades_and_the_kernels_refuse_to():
    rules = with_deck(Deck(promoted=["2S", "2H", "2D"]), hand_limit=1)
    views = [match.view() for match in random_positions(rules, 1) if match.legal]
    assert all(BIDDERS[name](view) in view.legal for view in views for name in ("novice", "book"))
    with pytest.raises(IllegalError, match="13 cards in every suit"):
        BIDDERS["expert"](views[0])
