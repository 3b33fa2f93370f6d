"""Reasons, checked against the position by playing the rest of the hand's arithmetic afresh."""

import re
from dataclasses import replace
from random import Random

import pytest

from spadille import Match, get_bot
from spadille.coach.reasons import reason_for
from spadille.game.scoring import match_winner, tally
from tests.helpers import after, drawn

HANDS = "T98.AK432.AKQJ.2", "765432.QJT965..A"
FIVE_OR_SIX = (0,) * 5 + (0.1, 0.7, 0.2) + (0,) * 6


def winner_after(view, more):
    mine = view.tricks[view.seat] + more
    tricks = (mine, 13 - mine) if view.seat == 0 else (13 - mine, mine)
    tallies = (tally(view.rules, view.bids[seat], tricks[seat], view.bags[seat]) for seat in (0, 1))
    scores = tuple(score + one.points for score, one in zip(view.scores, tallies, strict=True))
    return match_winner(view.rules, scores, view.hand_number, tricks)


def faults(view, reason):
    """The claims of a card's reason in a Duel that the position belies."""
    left, need = 13 - sum(view.tricks), view.bids[view.seat] - view.tricks[view.seat]
    lost = [winner_after(view, more) == view.opponent for more in range(left + 1)]
    claims = {
        r"bid is made": lambda: need <= 0 < view.bids[view.seat],
        r"need no more|do not need|Let it go: another": lambda: not lost[0] or all(lost),
        r"need (\d+) more to save": lambda more: all(lost[:more]) and not lost[more],
        r"need (\d+) more\.": lambda more: more == need <= left and (not all(lost[: more + 1]) or all(lost)),
        r"(\d+) more would win": lambda more: winner_after(view, more) == view.seat,
        r"out of reach": lambda: need > left,
        r"bag for them|costs them": lambda: view.tricks[view.opponent] >= view.bids[view.opponent],
        r"fight their bid|can be set": lambda: (
            0 < view.bids[view.opponent] - view.tricks[view.opponent] <= left
        ),
        r"about (\d+)%": lambda percent: 0 < percent < 100,
    }
    found = ((re.search(claim, reason), holds) for claim, holds in claims.items())
    return [claim[0] for claim, holds in found if claim and not holds(*map(int, claim.groups()))]


def test_what_a_reason_says_of_the_stakes_is_true_near_the_end_of_a_match():
    dice, book, reasons = Random(1), get_bot("book"), []
    for seed in range(16):
        scores, bags = ([dice.randrange(*span) for _ in "ab"] for span in ((220, 300), (4, 10)))
        match = Match.new(seed=seed, scores=tuple(scores), bags=tuple(bags)).deal()
        while match.legal:
            view = match.view()
            action = dice.choice(view.legal) if dice.random() < 0.2 else book(view)
            if view.phase == "play":
                reasons.append(reason_for(view, action, None))
                assert not faults(view, reasons[-1]), reasons[-1]
            match = match.apply(action)
    for phrase in ("save the match", "bid is made"):
        assert any(phrase in reason for reason in reasons), phrase


@pytest.mark.parametrize(
    ("heard", "start", "bid", "reason"),
    [
        (
            "7",
            {"scores": (250, 0)},
            "5",
            "Their bid would win them the match, so you must set them with 7 tricks, "
            "which you can do about 20% of the time.",
        ),
        (
            "5",
            {"scores": (250, 0), "bags": (8, 0)},
            "2",
            "Their bid would win them the match, so you must set them with 9 tricks, "
            "which you can do under 1% of the time, or give them 2 bags for the penalty.",
        ),
        (
            "5",
            {"scores": (250, 245)},
            "2",
            "Their bid would win them the match, so you must set them with 9 tricks, "
            "which you can do under 1% of the time, or bid and make 6.",
        ),
        ("nil", {"scores": (250, 0)}, "5", "Their nil would win them the match, so you must break it."),
        (
            "5",
            {"scores": (250, 260)},
            "6",
            "Making 6 wins the match, and you can make it about 90% of the time.",
        ),
        ("nil", {}, "5", "You could take 6 about 90% of the time, but 5 lets you duck and break their nil."),
        ("5", {}, "7", "You can take 7 or more about 20% of the time, and 8 or more under 1% of the time."),
    ],
)
def test_the_reason_for_a_bid_gives_the_plan(heard, start, bid, reason):
    assert reason_for(after(drawn(*HANDS, **start), heard).view(), bid, FIVE_OR_SIX) == reason


def test_a_lead_is_not_said_to_keep_a_small_card_for_later():
    view = after(drawn("T98.AK432.AKQJ.2", "765432.QJT965..A"), "5 6").view()
    small = replace(view, hand=tuple(card.replace("AH", "7H").replace("KH", "3C") for card in view.hand))
    assert "keeps your ace for later" in reason_for(view, "2H", None)
    assert "keeps" not in reason_for(small, "2H", None)


def test_a_duck_that_brings_them_the_penalty_says_so():
    view = after(drawn(*HANDS, bags=(9, 0)), "1 5 AH 5H AD").view()
    assert reason_for(view, "6H", None) == "Let it go: it is the bag that costs them 100."


def test_a_bid_that_cannot_be_made_is_not_played_for():
    view = after(drawn(*HANDS), "13 5 2H 5H QH").view()
    assert reason_for(view, "3H", None) == "Let it go: your bid is out of reach."
