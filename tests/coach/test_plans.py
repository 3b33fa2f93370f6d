"""The plan that a reason names is the one that the coach then follows."""

from random import Random

import pytest

from spadille import Match, Rules, get_bot
from spadille.coach.advice import advise, reason_for
from spadille.coach.reasons import claims
from spadille.coach.reasons.wording import worded
from spadille.coach.typed_position import typed_view
from spadille.lab.coach_bench import promise_of

DUEL = Rules.of()


def promises_in_a_late_hand(seed):
    """The coach follows its own advice through a whole hand against `strong`, near the end of a Duel."""
    dice, rival = Random(seed), get_bot("strong", seed)
    scores, bags = (
        (dice.randrange(150, 300), dice.randrange(220, 300)),
        (dice.randrange(10), dice.randrange(10)),
    )
    match, said = Match.new(seed=seed, scores=scores, bags=bags).deal(), []
    while match.legal:
        view = match.view()
        advice = advise(view) if view.seat == 0 and len(view.legal) > 1 else None
        match = match.apply(advice.action if advice else rival(view))
        said += [(claim, match.hands[0].tricks[0]) for claim in (advice.claims if advice else ())]
    return [
        one for claim, taken in said if (one := promise_of(claim, taken, match.hands[0], 0, match.winner))
    ]


def test_a_firm_plan_is_followed_to_the_end_of_a_late_hand():
    """`spadille bench plans` does this for thousands of hands."""
    promises = [one for seed in range(3, 6) for one in promises_in_a_late_hand(seed)]
    firm = [one for one in promises if one.plan in ("draw for nil", "sure win", "proved")]
    assert firm
    assert all(one.kept == (one.chance > 0.5) for one in firm)


def test_a_hand_with_the_ace_of_spades_is_not_drawn_for_nil():
    position = {"hand": "AT4.KQ65.K5.Q94", "discards": "K.42.8764.T8763", "scores": "270,280"}
    assert "nil" not in advise(typed_view(DUEL, offer="AD", second=True, **position)).reason


def test_a_hand_that_is_drawn_for_nil_is_bid_so():
    advice = advise(typed_view(DUEL, hand=".6432.5432.5432", offer="5H", scores="210,90"))
    assert (advice.action, advice.claims[-2]) == ("keep", claims.NilPlan(pytest.approx(1)))
    assert advise(typed_view(DUEL, hand=".65432.5432.5432", scores="210,90")).action == "0"


@pytest.mark.parametrize(("offer", "words"), [("2S", "any trump may have to win"), ("2H", "better off with")])
def test_a_card_that_beats_nothing_is_not_refused_for_what_it_beats(offer, words):
    view = typed_view(Rules.of(blind=0), offer=offer, bids="blind,?", scores="0,100")
    assert words in worded(reason_for(view, "refuse", {}), DUEL.deck)
