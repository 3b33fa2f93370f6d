"""An offer is worth what can follow it."""

from dataclasses import replace
from random import Random
from statistics import fmean

import numpy as np
import pytest

from spadille import Match, Rules, get_bot, play_out
from spadille.bots import book, expert
from spadille.bots.thinking.belief import chance_of_nil_draw, worlds_to_come
from spadille.bots.thinking.equity import Situation
from spadille.bots.thinking.kernels.worlds import HAND
from spadille.bots.thinking.weights import shipped_weights
from spadille.coach.advice import advise
from spadille.coach.review import choices
from spadille.coach.typed_position import typed_view
from spadille.game.record import Record
from spadille.solver.masks import mask_of

DUEL = Rules.of("duel")
BAGS_DECIDE = {"scores": "240,250", "bags": "2,8"}


def evaluated(view, precision=0.0075):
    return expert.evaluate(view, 0, 800, precision=precision)


def best(view, precision=0.0075):
    return max(worth.chance for worth in evaluated(view, precision).worths.values())


def shown(view):
    return max(worth.chance for worth in advise(view).worths.values())


@pytest.mark.parametrize(
    "typed",
    [
        {"hand": ".6432.5432.5432", "offer": "9H", "scores": "210,90"},
        {"hand": "AKJ6.QJ.KQJ.KJ8", "offer": "7S", "discards": "4.A432.9872.753", "scores": "240,250"},
        {"hand": "A84.QJ65.K.K762", "offer": "QD", "discards": "T2.974.7654.943", **BAGS_DECIDE},
    ],
)
def test_the_last_keep_is_worth_the_best_bid_and_names_it(typed):
    offer = typed_view(DUEL, **typed)
    bid = typed_view(DUEL, **typed | {"hand": " ".join((*offer.hand, offer.offer)), "offer": None})
    before = advise(offer)
    # Their last choice is still to come. They keep about two offers in five.
    kept, refused = (offer.after("keep", choice) for choice in ("keep", "refuse"))
    assert before.worths["keep"].chance == pytest.approx(0.6 * shown(refused) + 0.4 * shown(kept), abs=0.015)
    assert before.worths["keep"].chance == pytest.approx(shown(bid), abs=0.04)
    named = int(advise(refused).action)
    assert sum(one.weight for one in before.outcomes["keep"] if one.bid == named) > 0.5


def test_an_earlier_offer_is_worth_the_mean_of_those_that_can_come_next():
    typed = {"hand": "A84.QJ65.K.K7", "offer": "6C", "discards": "T2.974.765.94", **BAGS_DECIDE}
    view, rng, nexts = typed_view(DUEL, **typed), Random(1), []
    *_, stock = worlds_to_come(view, 24, np.random.default_rng(1), shipped_weights())
    cards = {mask_of([card]).bit_length() - 1: card for card in view.unseen}
    for second, offer in stock[:, :2].tolist():
        after = view.after("keep", second=cards[second])
        after = after.after("keep" if rng.random() < 0.42 else "refuse")
        nexts.append(best(replace(after, offer=cards[offer]), 0.03))
    assert fmean(nexts) == pytest.approx(evaluated(view).worths["keep"].chance, abs=0.04)


def test_the_cards_to_come_are_not_in_the_opponents_hand():
    view = typed_view(DUEL, hand="A8.Q6..", offer="6C", discards="T2.9.7.", their_draw="kkrr")
    worlds, keeps, stock = worlds_to_come(view, 200, np.random.default_rng(1), shipped_weights())
    mine = (1 << stock).sum(axis=1)
    assert not (mine & worlds[:, HAND]).any()
    assert not ((mine | worlds[:, HAND]) & ~mask_of(view.unseen)).any()
    assert {hand.bit_count() for hand in worlds[:, HAND].tolist()} == {13}
    assert 2 <= keeps.min() < keeps.max() <= 11


def low_cards_drawn(**start):
    low = 0
    for seed in range(4):
        match = Match.new(seed=seed, first=0, **start).deal()
        while match.phase == "draw":
            match = match.apply(get_bot("book" if match.turn else "expert", 1)(match.view()))
        low += sum(card[0] in "234567" and card[1] != "S" for card in match.view(0).hand)
    return low


def test_it_draws_to_duck_when_their_bags_decide_the_match_even_with_no_nil_to_bid():
    start = {"rules": Rules.of(nil=0), "scores": (240, 250)}
    assert low_cards_drawn(bags=(2, 8), **start) > 1.5 * low_cards_drawn(bags=(8, 2), **start)


def test_it_sees_a_nil_coming_from_their_keeps():
    def view(keeps):
        return typed_view(DUEL, hand="KQ742.A85.K93.A6", discards="J9.KQJ.AQJT.KQJT", their_draw=keeps)

    def nils(keeps):
        return sum(one.weight for one in expert.evaluate(view(keeps), 0).outcomes("6") if one.their_bid == 0)

    assert chance_of_nil_draw(view("5"), shipped_weights()) < 0.02
    assert chance_of_nil_draw(view("11"), shipped_weights()) > 0.5
    assert nils("11") > 0.1 > 0.05 > nils("5")


def test_what_a_hand_shows_of_their_style_counts_before_it_ends():
    def takes_all(view):
        return book.play(view, to_win=True) if view.phase == "play" else book.choose(view, 0)

    jumps = []
    for seed in range(6):
        match = play_out(Match.new({"hand_limit": 2}, seed=seed), [get_bot("book"), takes_all])
        last = [before.view() for _, before, _ in choices(Record(match), 1) if before.turn == 0][-1]
        late, then = Situation.so_far(last), Situation.of(match.rewound(2).view(0))
        jumps.append(abs(then.greed(shipped_weights()) - late.greed(shipped_weights())))
        assert then.greed(shipped_weights()) > Situation.of(last).greed(shipped_weights())
    assert fmean(jumps) < 0.15
