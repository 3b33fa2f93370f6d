import json
import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings

from spadille import Match, Rules, SpadilleError, get_bot, play_out
from spadille.bots import expert
from spadille.bots.thinking.worths import Worth, best_action
from spadille.coach.advice import Advice, advise
from spadille.coach.odds import chances_held
from spadille.coach.typed_position import typed_view
from spadille.game.fields import by_seat
from tests.support.helpers import after, any_rules, drawn, random_positions, run, seeds, stock_for

DUEL = Rules.of("duel")
HAND = "AQ94.K3.AT72.J63"


def first_hand(rules, seed):
    """Every position of a hand of random moves, with a blind choice if the rules have one."""
    behind = rules.bidding and rules.blind is not None
    rules = Rules.of(rules, target=max(101, rules.target)) if behind else rules
    match, dice = Match.new(rules, seed=seed, scores=by_seat(seed % 2, 100 * behind, 0)).deal(), Random(seed)
    while match.legal:
        yield match
        match = match.apply(dice.choice(match.legal))


@settings(max_examples=6)
@given(any_rules, seeds)
def test_any_decision_gets_a_legal_best_a_worth_for_each_action_and_a_short_reason(rules, seed):
    views = [match.view() for match in first_hand(rules, seed)]
    for view in [views[0], *views[1 + seed % 9 :: 9]]:
        answer = advise(view).to_json()
        assert set(answer["worth"]) == set(view.legal)
        assert all(0 <= worth <= answer["worth"][answer["action"]] <= 1 for worth in answer["worth"].values())
        assert re.fullmatch(r"([A-Z0-9][^.]+\. ?){1,4}", answer["reason"])


def test_an_even_match_starts_at_about_even():
    firsts = [advise(Match.new(seed=seed).deal().view()) for seed in range(20)]
    assert sum(advice.worths[advice.action].chance for advice in firsts) / 20 == pytest.approx(0.5, abs=0.03)


def test_what_expert_does_in_a_draw_that_decides_the_match_is_within_the_coachs_margin():
    views = [match.view() for match in random_positions({"hand_limit": 1}, 4) if match.phase == "draw"]
    assert max(advise(view).cost(get_bot("expert", 0)(view))[0] for view in views) < 0.025


def test_what_expert_does_in_an_ordinary_draw_is_no_mistake():
    match = Match.new(seed=4).deal()
    while match.phase == "draw":
        choice = get_bot("expert", 0)(view := match.view())
        assert view.seat or not advise(view).cost(choice)[1]
        match = match.apply(choice)


def test_a_bid_comes_with_the_chance_of_each_number_of_tricks():
    advice = advise(drawn("AKQJT98765432...", ".AKQJT98765432..").view())
    assert (advice.action, advice.tricks) == ("13", (0,) * 13 + (1,))


def test_a_king_is_high_because_the_ace_was_thrown_away():
    advice = advise(typed_view(DUEL, hand="K.Q2..", offer="KH", discards="AH 2C 3C"))
    assert advice.reason == "You threw away the ace of hearts, so your king is high."


@settings(max_examples=10)
@given(any_rules, seeds)
def test_the_trackers_chances_add_up_to_the_opponents_hand(rules, seed):
    for match in list(first_hand(rules, seed))[:: 5 + seed % 5]:
        view = match.view(0)
        chances = chances_held(view)
        assert set(chances) == set(view.unseen)
        assert sum(chances.values()) == pytest.approx(len(match.hand.held[1]), abs=0.05)
        assert not any(
            chance for card, chance in chances.items() if rules.deck.suit_of[card] in view.voids(1)
        )


def test_a_typed_position_is_the_view_of_the_real_one():
    real = after(drawn("T98.AK432.AKQJ.2", "765432.QJT965..A"), "5 6 AD 2S 5H").view()
    typed = typed_view(DUEL, hand="T98.AK432.KQJ.2", bids="5,6", plays="AD 2S 5H", their_draw="13")
    assert (typed.hand, typed.legal, typed.tricks, typed.draws[1]) == (
        real.hand,
        real.legal,
        (0, 1),
        real.draws[1],
    )


@pytest.mark.parametrize(
    ("position", "contradiction"),
    [
        ({"hand": HAND, "discards": "AS"}, "A♠ is there twice"),
        ({"hand": "AQ94..."}, "make 4, not 13"),
        ({"hand": HAND, "offer": "2C"}, "an offer after the draw"),
        ({"hand": HAND, "bids": "5,?"}, "not your turn"),
        ({"hand": HAND, "bids": "5"}, "--bids: Expected yours and then theirs"),
        ({"hand": "BQ94.K3.AT72.J63"}, '--hand: The big joker is not in the deck "standard"'),
        ({"offer": "little joker"}, "--offer: The little joker is not in the deck"),
        ({"hand": HAND, "bids": "5,5", "plays": "3C LJ"}, "--plays: The little joker is not in the deck"),
        ({"hand": HAND, "bids": "?,blind"}, "--bids: These rules have no blind bid"),
        ({"hand": HAND, "their_draw": "kkr"}, "They have drawn 13 times"),
        (
            {"hand": "AQ94.K3.AT72.J6", "bids": "5,5", "plays": "2H 3C 4H", "second": True},
            "must follow hearts",
        ),
    ],
)
def test_an_impossible_position_names_its_contradiction(position, contradiction):
    with pytest.raises(SpadilleError, match=contradiction):
        typed_view(DUEL, **position)


BLIND_DRAW = "blind" + " keep" * 26


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        ({}, ""),
        ({"bids": "?,?", "second": True}, ""),
        ({"bids": "blind,?", "offer": "BJ"}, "blind"),
        ({"bids": "pass,?", "offer": "Big Joker"}, "pass"),
        ({"bids": "blind,5", "hand": "BLA2.K93.Q32.J43"}, f"{BLIND_DRAW} 5"),
        ({"bids": "Blind 6, 5", "hand": "BLA2.K93.Q32.J43"}, f"{BLIND_DRAW} 5"),
        ({"bids": "blind 5", "hand": "LA2.K93.Q32.J43", "plays": "big joker, 3S"}, f"{BLIND_DRAW} 5 BJ 3S"),
    ],
)
def test_a_position_at_or_after_the_blind_choice_can_be_typed(typed, moves):
    rules = Rules.of(deck="joker-deuce-deuce", blind=6, break_spades=False)
    stock = stock_for("BLA2.K93.Q32.J43", "3456.456.456.567", rules.deck)
    match = Match.new(rules, first=int("second" in typed), scores=(0, 100)).deal(stock)
    real, view = after(match, moves).view(), typed_view(rules, scores="0,100", **typed)
    keys = "phase", "first", "bids", "blind", "offer", "legal", "plays"
    assert [getattr(view, key) for key in keys] == [getattr(real, key) for key in keys]


@pytest.mark.parametrize(
    ("position", "contradiction"),
    [
        ({"scores": "0,99"}, "no blind choice unless the --scores are 100 apart"),
        ({"scores": "100,0"}, "not your turn.*their choice as --bids"),
        ({"scores": "0,100", "hand": HAND, "bids": "?,blind"}, "--bids: Only a player 100 behind"),
        ({"scores": "0,100", "hand": HAND, "bids": "blind 7,5"}, "A blind bid is 6"),
        ({"hand": "AQ94.K2.AT72.J63"}, "--hand: 2♥ is not in the deck"),
    ],
)
def test_an_impossible_position_under_house_rules_names_its_contradiction(position, contradiction):
    with pytest.raises(SpadilleError, match=contradiction):
        typed_view(Rules.of(deck="jokers", blind=6), **position)


def test_their_blind_bid_does_not_show_who_is_first():
    view = typed_view(Rules.of(blind=6), hand=HAND, bids="?,blind", scores="100,0")
    assert (view.first, view.blind, view.bids) == (0, 1, (None, 6))


@pytest.mark.parametrize(("blind", "scores", "best"), [(6, "170,280", "blind"), (13, "0,100", "pass")])
def test_a_hint_at_the_blind_choice_is_what_expert_does(blind, scores, best):
    view = typed_view(Rules.of(blind=blind), scores=scores)
    assert advise(view).action == get_bot("expert")(view) == best


def test_after_a_blind_nil_a_high_card_is_worth_less_than_a_low_one():
    rules, position = Rules.of(blind=0, deck="jokers"), {"bids": "blind,?", "scores": "0,100"}
    high, low = (advise(typed_view(rules, offer=card, **position)) for card in ("BJ", "3C"))
    assert (high.action, low.action) == ("refuse", "keep")
    assert high.worths["keep"].chance < high.worths["refuse"].chance < low.worths["keep"].chance


def test_the_command_gives_the_same_answer_for_a_view_and_for_the_typed_position():
    view = typed_view(DUEL, hand=HAND, bids="?,6", scores="120,-40")
    from_file = run("advise", "--view", "-", "--json", typed=json.dumps(view.to_json()))
    assert json.loads(from_file.stdout) == advise(view).to_json()
    assert advise(view).reason in " ".join(
        run("advise", "--hand", HAND, "--bids", "?,6", "--scores", "120,-40").stdout.split()
    )


def test_in_honeymoon_the_trick_that_would_lose_the_hand_is_never_let_go():
    match = drawn("T98.AK432.AKQJ.2", "765432.QJT965..A", "honeymoon")
    view = replace(after(match, "AD").view(), tricks=(6, 0))
    assert best_action(view, dict.fromkeys(view.legal, Worth(0, 0))) == "2S"


def test_a_large_gap_that_expert_left_in_doubt_is_measured_again():
    def in_doubt(worths):
        best = max(worth.chance for worth in worths.values())
        return sum(0.05 < best - worth.chance <= 3 * worth.noise for worth in worths.values())

    views, book = [], get_bot("book")
    play_out(Match.new({"hand_limit": 3}, seed=1), [lambda view: views.append(view) or book(view)] * 2)
    views = [view for view in views if view.phase == "play" and len(view.legal) > 1]
    before = sum(in_doubt(expert.worths(view, 0)) for view in views)
    assert sum(in_doubt(advise(view).worths) for view in views) < before / 3


@pytest.mark.parametrize(
    ("action", "was", "verdict"),
    [
        ("5", "9", "Better than before. It’s the coach’s choice."),
        ("6", "5", "About as good as before. It’s no mistake."),
        ("7", "9", "Better than before. It cuts your chance to win by 4.0%."),
        ("7", "8", "No better than before. It cuts your chance to win by 4.0%."),
        ("7", "7", "The same move as before. It cuts your chance to win by 4.0%."),
        ("9", "6", "Worse than before. It cuts your chance to win by over 10%."),
    ],
)
def test_a_retried_move_is_compared_with_the_one_that_was_made(action, was, verdict):
    chances = {"5": 0.5, "6": 0.495, "7": 0.46, "8": 0.455, "9": 0.3}
    advice = Advice("5", {bid: Worth(chance, 0.002) for bid, chance in chances.items()}, (), "", {}, None)
    assert advice.verdict(action, was) == verdict
