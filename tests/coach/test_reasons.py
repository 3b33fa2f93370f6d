import re
from dataclasses import replace
from itertools import chain
from random import Random

import pytest
from hypothesis import given, settings

from spadille import Match, Rules, get_bot
from spadille.bots import expert
from spadille.bots.thinking.equity import aims_by_tricks
from spadille.bots.thinking.weights import shipped_weights
from spadille.bots.thinking.worths import Outcome
from spadille.coach.advice import DOUBT, advise, reason_for
from spadille.coach.reasons import claims
from spadille.coach.reasons.bid import bid_reason, next_bid
from spadille.coach.reasons.wording import worded
from spadille.coach.typed_position import typed_view
from spadille.game.fields import by_seat
from tests.coach.claim_checks import Position, holds
from tests.support.helpers import after, any_rules, drawn, seeds

HANDS = "T98.AK432.AKQJ.2", "765432.QJT965..A"
EITHER = {choice: [Outcome(1, 0.5, 6, 6, bid=5)] for choice in ("keep", "refuse")}
HOUSE_RULES = [
    {},
    {"floor": -200},
    {"floor": -100, "nil": 50, "nil_bags": False},
    {"bag_limit": 0},
    {"bag_limit": 3, "bag_penalty": 40, "break_spades": False},
    {"hand_limit": 1, "see_discard": False},
    {"scoring": "hands"},
    {"deck": "joker-deuce-deuce", "min_bid": 4, "ten_for_200": True, "blind": 6},
    {"deck": "jokers", "set_penalty": False, "blind": 0},
    {"deck": "joker-deuce", "scoring": "hands"},
]


def late_hand(seed, rules=None):
    """Every view of a hand near the end of a match, with a move: mostly `book`'s, but often nil or any."""
    dice, book, rules = Random(seed), get_bot("book"), rules or Rules.of(HOUSE_RULES[seed % len(HOUSE_RULES)])
    low, top = (rules.floor or -200) + 1, rules.target
    near = max(low, top - 80), top
    spans = [dice.choice([near, near, (low, min(top, low + 80)), (0, top)]) for _ in "ab"]
    scores = tuple(dice.randrange(*span if rules.bidding else [rules.hands_to_win]) for span in spans)
    bags = tuple(dice.randrange(rules.bag_limit or 10) * rules.bidding for _ in "ab")
    match = Match.new(rules, seed=seed, scores=scores, bags=bags).deal()
    while match.legal:
        view, whim = match.view(), dice.random()
        action = "0" if "0" in view.legal and whim > 0.85 else None
        action = "blind" if view.phase == "blind" and whim > 0.3 else action
        action = action or (dice.choice(view.legal) if whim < 0.2 else book(view))
        yield view, action
        match = match.apply(action)


def any_outcomes(view, action, dice):
    """Outcomes that fit the position. A claim must follow from whichever it is given."""
    at, fewest = Position(view, action, {}), dice.randrange(14)
    totals = range(at.taken, at.taken + at.left + 1)
    near = sorted(totals, key=lambda total: abs(total - fewest))[:4]
    theirs = [at.theirs] * 8 if at.theirs is not None or view.phase == "play" else [0, 0, 3, 4, 5, 6, 7, 8]
    mine = dice.choice([[0], [0, 2, 3], [1, 5]]) if view.offer and view.rules.bidding else [None]
    mine = [at.bid] if at.bid is not None else [bid for bid in mine if bid != 0 or view.rules.nil] or [1]
    return [
        Outcome(1 / 8, dice.random(), bid, dice.choice(near), dice.random() < 0.5, dice.choice(mine))
        for bid in theirs
    ]


def false_claims(reason, view, action, outcomes):
    text = worded(reason, view.rules.deck)
    assert text
    assert not re.search(r"\b[BL]J\b|joker of", text)
    at = Position(view, action, outcomes)
    return [claim for claim in reason if not holds(claim, at)]


def checked_reasons(moves, dice):
    for view, played in moves:
        for action in view.legal if view.phase in ("blind", "bid") else [played]:
            spoken_of = [action, next_bid(view, action)] if view.phase == "bid" else [action]
            spoken_of = view.legal if view.phase in ("blind", "draw") else spoken_of
            outcomes = {one: any_outcomes(view, one, dice) for one in spoken_of if one}
            reason = reason_for(view, action, outcomes)
            assert not false_claims(reason, view, action, outcomes), (view, action)
            yield reason


def test_every_claim_follows_from_its_outcomes_in_thousands_of_late_positions():
    hands = (
        [(view, move) for view, move in late_hand(seed) if not view.offer or seed % 7 == 0 or 0 in view.bids]
        for seed in range(100)
    )
    sure = typed_view(Rules.of("honeymoon", deck="jokers"), hand="BLAKQJ...", offer="TS"), "keep"
    promoted = typed_view(Rules.of("honeymoon", deck="joker-deuce-deuce"), offer="2D"), "keep"
    reasons = list(checked_reasons(chain([sure, promoted], *hands), Random(0)))
    assert len(reasons) > 5_000
    # That a choice hardly matters follows from the worths, and is tested with them.
    found = {type(claim) for reason in reasons for claim in reason} | {claims.HardlyMatters}
    assert found == set(claims.Claim.__subclasses__())


@settings(max_examples=12)
@given(any_rules, seeds)
def test_every_claim_holds_under_any_rules(rules, seed):
    assert all(checked_reasons(late_hand(seed, rules), Random(seed)))


@pytest.mark.parametrize("seed", range(len(HOUSE_RULES)))
def test_a_hints_worth_spread_and_claims_all_come_from_the_same_outcomes(seed):
    views = [view for view, _ in late_hand(seed) if not view.offer]
    for view in views[:2] + views[2 + seed % 3 :: 7]:
        advice = advise(view)
        reason = [claim for claim in advice.claims if claim != claims.HardlyMatters()]
        assert not false_claims(reason, view, advice.action, advice.outcomes), view
        if len(reason) < len(advice.claims):
            assert all(advice.cost(action)[0] < 0.006 for action in view.legal)
        for action, outcomes in advice.outcomes.items() if view.phase != "blind" else ():
            mine = int(action) if view.phase == "bid" else view.bids[view.seat]
            worth = sum(
                one.weight
                * aims_by_tricks(view, by_seat(view.seat, mine, one.their_bid), shipped_weights())[one.tricks]
                for one in outcomes
            )
            shown = advice.worths[action]
            if shown.wins is None:
                assert shown.chance == pytest.approx(min(1 - DOUBT, max(DOUBT, worth)))
            else:
                # The little weight that points have is left out of a proved result.
                assert shown.chance == pytest.approx(worth, abs=0.002)
            assert shown.chance <= advice.worths[advice.action].chance + 1e-9
        for total, chance in enumerate(advice.tricks or ()):
            outcomes = advice.outcomes[advice.action]
            seen = sum(one.weight for one in outcomes if one.tricks == total)
            assert chance == pytest.approx(
                seen, abs=1e-9 + DOUBT * (len({one.tricks for one in outcomes}) == 1)
            )


def test_an_outcome_knows_whether_the_lead_could_be_beaten():
    view = typed_view(Rules.of(break_spades=False), hand="AK2.A432.5432.32", bids="3,6", discards="KH QH JH")
    evaluation = expert.evaluate(view, 0)
    beaten = {
        card: sum(one.weight * one.beatable for one in evaluation.outcomes(card))
        for card in ("KS", "AH", "2S")
    }
    assert beaten["KS"] == 0 < beaten["AH"] < 0.9 < beaten["2S"]


def claim_of(kind, advice):
    (claim,) = (claim for claim in advice.claims if isinstance(claim, kind))
    return claim


def test_a_bid_that_wins_only_without_a_bag_says_so():
    view = typed_view(Rules.of(), hand="AQ94.Q3.AT72.J63", bids="?,6", scores="280,200", bags="9,0")
    advice = advise(view)
    ends = claim_of(claims.EndsMatch, advice)
    assert (ends.won, ends.totals) == (True, (int(advice.action),))
    assert ends.chance == pytest.approx(advice.tricks[int(advice.action)])
    assert ends.chance <= advice.worths[advice.action].chance
    # Their bags are nothing to a player who is going out.
    outcomes = {"4": outcomes_of(6, (4, 1), (4, 1)), "5": outcomes_of(6, (5, 1), (6, 0.4))}
    assert bid_reason(view, "4", outcomes)[-1].because == "ending"


def test_keeping_and_refusing_are_not_given_the_same_reason():
    view = typed_view(Rules.of(), hand="93...7", offer="QC")
    assert [worded(reason_for(view, choice, EITHER), view.rules.deck) for choice in ("keep", "refuse")] == [
        "Refusing is a gamble: 31 of the 48 unseen cards are side cards below a king. "
        "2 higher clubs are still out.",
        "The next card is a better bet: spades, aces and kings are 17 of the 48 unseen. "
        "2 higher clubs are still out.",
    ]


def test_the_way_out_may_be_their_bag_penalty():
    advice = advise(typed_view(Rules.of(), hand="K32.432.432.5432", bids="?,2", scores="100,280"))
    way_out = claim_of(claims.Escape, advice)
    assert (way_out.by, way_out.totals) == ("penalty", (0, 1))
    assert way_out.chance > 0.8


def test_a_set_that_ends_the_match_at_the_floor_offers_no_bags():
    view = typed_view(Rules.of(floor=-200), hand="AKQJT98.32.432.2", bids="?,7", scores="0,-150")
    advice = advise(view)
    assert advice.claims == (claims.TrumpsWin("match", 7),)
    # The same outcomes, as they would be worded with no proof.
    advice = replace(advice, claims=bid_reason(view, advice.action, advice.outcomes))
    assert claim_of(claims.EndsMatch, advice) == claims.EndsMatch(True, 1, tuple(range(7, 14)))
    assert claim_of(claims.NotHigher, advice).because == "no gain"


def test_a_bid_that_wins_the_match_if_it_is_made_gives_that_chance_once():
    view = after(drawn(*HANDS, scores=(0, 250)), "6").view()
    outcomes = dict.fromkeys("56", outcomes_of(6, (4, 0), (5, 1)))
    assert claims.Makes not in map(type, bid_reason(view, "5", outcomes))


def test_a_nil_that_is_meant_to_fail_says_what_it_is_for():
    view = after(drawn(*HANDS, scores=(250, 240), bags=(4, 0)), "5").view()
    assert worded(reason_for(view, "0", {"0": outcomes_of(5, (2, 0.3), (6, 0))}), view.rules.deck).startswith(
        "Bid nil not to make it but to give them the bag penalty, which works about 50% of the time."
    )


def test_a_nil_that_is_meant_to_fail_is_advised_only_if_it_is_clearly_best():
    position = {"hand": "JT643.862.AK9.A3", "discards": "5.T4.J8732.T9765", "their_draw": "krrkkrkkrkrkk"}
    advice = advise(typed_view(Rules.of(), my_draw="6", scores="240,250", bags="4,0", **position))
    assert advice.action != "0" or all(advice.cost(str(bid))[1] for bid in range(1, 14))


def test_a_bid_says_why_it_is_not_one_higher():
    advice = advise(typed_view(Rules.of(), hand="AKQ94.A3.A72.K63", bids="?,5"))
    why_not = claim_of(claims.NotHigher, advice)
    assert (why_not.bid, why_not.because) == (int(advice.action) + 1, "risk")
    assert why_not.chance > 0.5


def outcomes_of(theirs, *totals):
    """Equally likely totals, each with its chance of the match."""
    return [Outcome(1 / len(totals), chance, theirs, tricks, True) for tricks, chance in totals]


@pytest.mark.parametrize(
    ("heard", "start", "bid", "higher", "reason"),
    [
        (
            "6",
            {"scores": (200, 280), "bags": (0, 9)},
            "5",
            [(5, 0.1)] * 4,
            "You win the match if you take exactly 5 tricks, which happens about 50% of the time. "
            "You take at least 5 tricks about 75% of the time.",
        ),
        (
            "7",
            {"scores": (250, 0)},
            "5",
            [(5, 0)] * 4,
            "To stay in the match, make them miss their bid by taking at least 7 tricks, "
            "which works about 25% of the time. "
            "They win the match if they take just their 7. You take at least 5 tricks about 75% of the time.",
        ),
        (
            "5",
            {"scores": (250, 0), "bags": (6, 0)},
            "4",
            [(4, 0)] * 4,
            "To stay in the match, give them the bag penalty by taking at most 4 tricks, "
            "which works about 25% of the time. "
            "They win the match if they take just their 5. "
            "You take at least 4 tricks more than 99% of the time.",
        ),
        (
            "nil",
            {"scores": (250, 0)},
            "5",
            [(5, 0)] * 4,
            "To stay in the match, break their nil, which works more than 99% of the time. "
            "They win the match if their nil lasts. You take at least 5 tricks about 75% of the time.",
        ),
        (
            "nil",
            {},
            "5",
            [(13, 0.1)] * 4,
            "You take at least 5 tricks about 75% of the time. "
            "If you played for 6 you would make it more than 99% of the time, "
            "but 5 leaves you freer to duck and break their nil.",
        ),
        (
            "5",
            {},
            "5",
            [(6, 0.5), (6, 0.5), (5, 0.1), (7, 0.5)],
            "You take at least 5 tricks about 75% of the time. "
            "A bid of 6 would fall short about 25% of the time, and its extra points do not pay for that.",
        ),
    ],
)
def test_the_reason_for_a_bid_gives_the_plan(heard, start, bid, higher, reason):
    view = after(drawn(*HANDS, **start), heard).view()
    theirs = view.bids[view.opponent]
    mine = outcomes_of(theirs, (4, 0.5), (5, 0.5), (5, 0.5), (7, 0.5))
    outcomes = {bid: mine, next_bid(view, bid): outcomes_of(theirs, *higher)}
    assert worded(reason_for(view, bid, outcomes), view.rules.deck) == reason


@pytest.mark.parametrize(
    ("totals", "words"),
    [
        (range(1, 14), "at least 1 trick,"),
        ((0, 1), "at most 1 trick,"),
        ((13,), "all 13 tricks,"),
        ((3, 4), "3 or 4 tricks,"),
        ((6, 7, 8, 10, 11), "6 to 8 or 10 to 11 tricks,"),
    ],
)
def test_totals_of_tricks_are_in_good_english(totals, words):
    assert words in worded((claims.EndsMatch(True, 0.5, tuple(totals)),), Rules.of().deck)


def card_reason(view, card):
    return reason_for(view, card, {card: outcomes_of(view.bids[view.opponent], (5, 0.5), (6, 0.5))})


@pytest.mark.parametrize(
    ("moves", "start", "card", "reason"),
    [
        (
            "5 6 2H",
            {},
            "5H",
            "Every card that you may play wins this trick, so spend the 5 of hearts on it. "
            "You need 5 of the 12 tricks left, and get there about 50% of the time.",
        ),
        ("5 6 AH", {}, "5H", "You cannot win this trick, so give it your cheapest card."),
        (
            "5 1 AD",
            {},
            "2S",
            "The 2 of spades trumps it as cheaply as you can. That makes your bid.",
        ),
        ("5 nil AH", {}, "QH", "The queen of hearts loses this trick, so your nil is rid of it."),
        (
            "5 nil AD",
            {},
            "2S",
            "Give up your nil with the 2 of spades. They still need 5 of the 12 tricks left.",
        ),
        (
            "5 nil",
            {},
            "2H",
            "If they hold a heart, they must beat the 2 of hearts and lose their nil. "
            "You need 5 of the 13 tricks left, and get there more than 99% of the time.",
        ),
        ("nil 6 AH", {}, "5H", "The 5 of hearts lets their lead win, which breaks their nil."),
        (
            "1 1 AH 5H 2C AC QH",
            {"bags": (9, 0)},
            "4H",
            "This trick is the bag that would cost you 100. "
            "Let it go, though the king of hearts would win it.",
        ),
        (
            "1 5 AH 5H AD",
            {"bags": (9, 0)},
            "6H",
            "This trick is the bag that would cost them 100. Let it go, though the 2 of spades would win it. "
            "You need 5 of the 11 tricks left, and get there more than 99% of the time.",
        ),
        (
            "13 5 2H 5H QH",
            {},
            "3H",
            "Let it go, though the king of hearts would win it. Your bid is out of reach.",
        ),
        ("5 13 AD", {}, "5H", "Let it go, though the 2 of spades would win it. That gives up your bid."),
        (
            "5 6 AD 2S 5H AH",
            {"scores": (260, 0), "bags": (8, 0)},
            "KD",
            "To win the match in this hand, take 4 or 5 of the 11 tricks left, "
            "which works more than 99% of the "
            "time. They have no diamonds left, so they must spend a trump or lose the trick.",
        ),
    ],
)
def test_the_reason_for_a_card_gives_what_it_does_and_what_is_left_to_do(moves, start, card, reason):
    view = after(drawn(*HANDS, **start), moves).view()
    assert worded(card_reason(view, card), view.rules.deck) == reason


@pytest.mark.parametrize(
    ("position", "choice", "reason"),
    [
        (
            {"offer": "2D"},
            "keep",
            "In this deck the 2 of diamonds is the third highest spade. 2 higher spades are still out.",
        ),
        ({"offer": "big joker"}, "keep", "No spade beats the big joker."),
        ({"offer": "AS"}, "keep", "Any spade can trump, and you have none."),
        (
            {"hand": "BL..3.", "offer": "2S", "discards": "2D"},
            "keep",
            "You threw away the 2 of diamonds, so your 2 of spades is high.",
        ),
        (
            {"hand": ".3.3.", "offer": "2D", "discards": "BJ LJ"},
            "keep",
            "You threw away the big joker and the little joker, so your 2 of diamonds is high.",
        ),
        (
            {"offer": "2D", "bids": "blind,?", "scores": "0,100"},
            "refuse",
            "The 2 of diamonds is a danger to your nil: any trump may have to win a trick.",
        ),
    ],
)
def test_a_reason_names_jokers_and_promoted_deuces_in_full(position, choice, reason):
    view = typed_view(Rules.of(deck="joker-deuce-deuce", blind=0), **position)
    assert worded(reason_for(view, choice, EITHER), view.rules.deck) == reason


def test_the_reason_at_the_blind_choice_gives_the_doubled_stake():
    view = typed_view(Rules.of(blind=6), scores="180,290")
    outcomes = {"blind": outcomes_of(1, (5, 0), (6, 0), (7, 0), (13, 1))}
    assert [worded(reason_for(view, choice, outcomes), view.rules.deck) for choice in ("blind", "pass")] == [
        "You are 110 behind, and a blind 6 wins or loses 120. "
        "You take at least 6 tricks about 75% of the time. "
        "You lose the match in this hand about 75% of the time.",
        "You are 110 behind, and a blind 6 wins or loses 120. "
        "It fails about 25% of the time, so see your cards before you bid.",
    ]


def test_eleven_is_not_said_to_bring_extra_points_under_ten_for_200():
    view = after(drawn(*HANDS, {"ten_for_200": True}), "1").view()
    outcomes = {"10": outcomes_of(1, (10, 0.9), (11, 0.9)), "11": outcomes_of(1, (10, 0.1), (11, 0.9))}
    assert worded(reason_for(view, "10", outcomes), view.rules.deck) == (
        "You take at least 10 tricks more than 99% of the time. A bid of 10 or more stakes 200. "
        "A bid of 11 would fall short about 50% of the time, and stakes no more."
    )


def test_a_lead_is_not_said_to_keep_a_small_card_for_later():
    view = after(drawn(*HANDS), "5 6").view()
    small = replace(view, hand=tuple({"AH": "7H", "KH": "3C"}.get(card, card) for card in view.hand))
    assert claims.Keeps("AH") in card_reason(view, "2H")
    assert claims.Keeps not in map(type, card_reason(small, "2H"))
