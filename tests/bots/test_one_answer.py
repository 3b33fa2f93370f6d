"""One position has one answer, and each worth knows how good it is."""

from dataclasses import replace
from statistics import fmean, stdev

from spadille import Match, get_bot
from spadille.bots import expert
from spadille.bots.thinking.worths import FAR_BEHIND
from tests.bots.positions import holding


def retold(view):
    """The same position from the other seat, with all that has no order turned round."""
    pairs = {name: getattr(view, name)[::-1] for name in ("scores", "bags", "bids", "tricks")}
    lists = {name: getattr(view, name)[::-1] for name in ("hand", "discards", "legal")}
    draws = tuple(choices[::-1] for choices in view.draws[::-1])
    return replace(view, seat=view.opponent, first=1 - view.first, draws=draws, **pairs, **lists)


def test_the_order_of_the_cards_and_the_seat_change_no_worth():
    match = Match.new(seed=3, scores=(240, 250), bags=(2, 8)).deal()
    while match.legal:
        view = match.view()
        assert expert.worths(retold(view), 0, samples=8) == expert.worths(view, 0, samples=8)
        match = match.apply(get_bot("book")(view))


def test_a_precision_is_reached_and_the_errors_are_true():
    view = holding("KQ742.A85.K93.Q6", scores=(200, 210)).view()
    looks = [expert.evaluate(view, seed, 800, precision=0.015).worths for seed in range(12)]
    for worths in looks:
        best = max(worth.chance for worth in worths.values())
        assert all(worth.error <= 0.015 for worth in worths.values() if worth.chance > best - FAR_BEHIND)
    sixes = [worths["6"] for worths in looks]
    assert 0.5 < stdev(worth.chance for worth in sixes) / fmean(worth.error for worth in sixes) < 1.6
