"""What is within the noise costs nothing, and a reason says each thing once."""

from dataclasses import replace

from spadille import Rules
from spadille.bots.thinking.worths import Outcome
from spadille.coach.advice import advise
from spadille.coach.progress.grade import Losses, grade
from spadille.coach.reasons import claims
from spadille.coach.reasons.bid import bid_reason
from spadille.coach.review import Decision
from spadille.coach.typed_position import typed_view


def test_a_loss_within_the_noise_does_not_lower_the_grade():
    slip = Decision(1, 1, 0, "", "keep", "refuse", 0.004, False, {"refuse": 0.5, "keep": 0.496}, "")
    graded = [grade([Losses.of([replace(slip, noise=noise)])]).value for noise in (0.005, 0.001)]
    assert graded[0] == 100 > graded[1]


def test_a_bid_that_is_the_way_out_has_its_chance_given_once():
    view = typed_view(Rules.of(), hand="Q94.K3.AT72.J632", bids="?,8", scores="30,230")
    for chance in (0.08, 0.3):
        ends = [Outcome(chance, 0.2, 8, 6), Outcome(1 - chance, 0, 8, 4)]
        reason = bid_reason(view, "6", {"6": ends, "7": ends})
        assert [type(claim) for claim in reason if getattr(claim, "chance", 0) == chance] == [claims.Escape]


def test_the_last_keep_and_the_bid_are_valued_in_the_same_worlds():
    typed = {"discards": "4.A432.9872.753", "scores": "240,250"}
    offer = typed_view(Rules.of(), hand="AKJ6.QJ.KQJ.KJ8", offer="7S", **typed)
    bid = advise(offer.after("keep", "refuse"))
    kept = {(one.chance, one.their_bid, one.tricks) for one in advise(offer).outcomes["keep"]}
    assert {(one.chance, one.their_bid, one.tricks) for one in bid.outcomes[bid.action]} <= kept


def test_a_wild_bid_counts_for_more_than_the_worst_card():
    def lost(action, best):
        return Losses.of([Decision(1, 1, 0, "", action, best, 0.3, True, {best: 0.6, action: 0.3}, "")]).lost

    assert lost("13", "5") == 5 * lost("AS", "2S")
