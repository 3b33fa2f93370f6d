from dataclasses import replace
from itertools import count, islice
from random import Random

import numpy as np
import pytest

from spadille import Match, Rules, get_bot
from spadille.bots.thinking.equity import aims_by_tricks
from spadille.bots.thinking.weights import shipped_weights
from spadille.bots.thinking.worths import Evaluation, Outcome, Worth, best_action, compare, with_proofs
from spadille.coach.advice import advise
from spadille.coach.review import judge
from spadille.coach.typed_position import typed_view
from spadille.game.cards import Deck
from spadille.game.sure import sure_actions
from tests.support.helpers import after, stock_for

DUEL, HONEYMOON = Rules.of("duel"), Rules.of("honeymoon")
SEVEN_WITH_A_RUFF = {"hand": "AK7..K7.", "plays": "KC AC KH 2H QH 3S QC 2C TC 3C 4D JD 3H 4S 5D 5S 8C"}
NIL_ENDING = {
    "hand": ".A8743..",
    "bids": "nil,5",
    "plays": "2H KH QD 8D 4D 2D KD 8C 6C 5C 7C 3C QC 9C AC TC AD",
}
expert = get_bot("expert")


@pytest.mark.parametrize(
    ("view", "card", "reason"),
    [
        (
            typed_view(HONEYMOON, scores="1,1", **SEVEN_WITH_A_RUFF),
            "7S",
            "Whatever they hold, you can take at least 2 of the 4 tricks after this one, "
            "and that wins the hand. The 7 of spades trumps it as cheaply as you can.",
        ),
        (
            typed_view(DUEL, scores="240,230", **NIL_ENDING),
            "AH",
            "Whatever they hold, you can lose every trick after this one, and that wins the match. "
            "The ace of hearts loses this trick, so your nil is rid of it.",
        ),
    ],
)
def test_the_card_that_is_sure_to_win_is_played_and_it_alone_is_worth_100_percent(view, card, reason):
    answer = advise(view).to_json()
    assert (expert(view), answer["action"], answer["reason"]) == (card, card, reason)
    assert [action for action, worth in answer["worth"].items() if worth > 0.999] == [card]
    assert answer["worth"][card] == 1


def test_a_sure_hand_or_nil_is_taken_even_if_it_does_not_end_the_match():
    hand = advise(typed_view(HONEYMOON, **SEVEN_WITH_A_RUFF))
    assert (hand.action, hand.worths["7S"].chance) == ("7S", 0.75)
    assert expert(typed_view(DUEL, **NIL_ENDING)) == "AH"


def test_a_card_is_worth_at_least_what_it_can_force_though_the_play_outs_missed_it():
    view, weights = typed_view(DUEL, **NIL_ENDING), shipped_weights()
    payoffs = aims_by_tricks(view, view.bids, weights)
    sampled = dict.fromkeys(view.legal, Worth(payoffs[0] - 0.01, 0)) | {"AH": Worth(payoffs[1], 0)}
    proved = with_proofs(view, Evaluation(sampled, lambda _: [Outcome(1, payoffs[1], 5, 1)]), weights)
    assert (best_action(view, proved.worths), proved.worths["AH"].chance) == ("AH", payoffs[0])
    assert [proved.outcomes(card)[0].tricks for card in ("AH", "3H")] == [0, 1]


def test_a_nil_sheds_its_dangerous_card_though_every_sample_made_it():
    position = {"hand": "2..K65432.765432", "bids": "nil,7", "plays": "QH", "second": True}
    view = typed_view(DUEL, scores="200,100", **position)
    assert expert(view) == advise(view).action == "KD"
    assert max(advise(view).to_json()["worth"].values()) < 1


@pytest.mark.parametrize(
    ("bids", "plays", "hand", "card"),
    [
        ("5,5", "2H AH KD", "A32.543.Q92.432", "2D"),
        ("nil,5", "2H AH KD", "A32.543.Q92.432", "QD"),
        ("nil,5", "2H AH TD", "A32.543.Q92.432", "9D"),
        ("nil,5", "", "A32.6543.Q98.K95", "6H"),
        # The bid is made and theirs cannot be, so a trick is only a bag.
        ("1,13", "AH 2H 3H KH KD", "A32.54.Q92.432", "QD"),
    ],
)
def test_of_equal_cards_it_spends_the_cheapest_unless_it_wants_no_tricks(bids, plays, hand, card):
    view = typed_view(DUEL, hand=hand, bids=bids, plays=plays)
    assert best_action(view, dict.fromkeys(view.legal, Worth(0.5, 0))) == card


def test_an_action_is_not_dropped_while_one_that_it_beats_goes_on():
    # In the first round "steady" is surely behind "early". "erratic" is further behind, but less surely.
    first_round = np.arange(400) < 24
    steady = np.where(first_round, 0.48, 0.9)
    results = {"early": np.where(first_round, 0.5, 0.1), "steady": steady, "erratic": steady.copy()}
    results["erratic"][0] = 0

    def trial(actions, part):
        return np.stack([results[action][part] for action in actions], axis=1)

    worths = compare(list(results), 400, trial, stakes=1)
    assert max(worths, key=lambda action: worths[action].chance) == "steady"


@pytest.mark.parametrize(("scores", "worth"), [((1, 1), 1), ((0, 0), 0.75)])
def test_a_hand_that_is_won_in_the_draw_has_no_mistake_in_it(scores, worth):
    stock = stock_for("AS KS QS JS TS 9S 8S 3H 2H 3D 2D 2C 4H", "765432.AKQJT9.A.")
    match = after(Match.new(HONEYMOON, first=0, scores=scores).deal(stock), "keep " * 24)
    assert advise(match.view()).reason == (
        "Your trumps are sure to take 7 tricks, so you can win the hand whatever they hold."
    )
    for position in (match, after(match, "keep keep"), after(match, "keep keep 2C 2S AH")):
        for action in position.legal[:3]:
            decision = judge(1, position, action)
            assert (set(decision.worth.values()), decision.loss, decision.mistake) == ({worth}, 0, False)


def test_only_a_move_that_cannot_win_is_worth_nothing():
    view = typed_view(Rules.of(hand_limit=1, nil=0), hand="5432.432.432.432", bids="?,9", scores="0,200")
    worths = advise(view).to_json()["worth"]
    # With them set on 110, a bid of 10 and all 13 tricks make only 103.
    assert [int(bid) for bid in view.legal if worths[bid] == 0] == list(range(1, 11))


def endings_with_a_sure_card(deck):
    """Several cards are sure, so the evaluation must choose, and some other is not."""
    book = get_bot("book")
    for seed in count():
        dice = Random(seed)
        start = {"scores": (dice.randrange(240, 300), dice.randrange(240, 300))} if seed % 2 else {}
        match = Match.new(replace(DUEL if start else HONEYMOON, deck=deck), seed=seed, **start).deal()
        while match.legal:
            view = match.view()
            if view.phase == "play" and 1 < len(sure := sure_actions(view)) < len(view.legal):
                yield view, sure
            match = match.apply(book(view))


@pytest.mark.parametrize("deck", Deck)
def test_expert_never_passes_over_a_sure_card(deck):
    for view, sure in islice(endings_with_a_sure_card(deck), 5):
        assert expert(view) in sure
