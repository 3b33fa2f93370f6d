"""The reason for a bid or a blind choice: how often it is made, how it ends the match, why no higher."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby
from math import fsum
from typing import Literal

from spadille.bots.thinking.worths import Outcome
from spadille.coach.reasons.claims import (
    BlindFails,
    BlindStake,
    Board,
    Drawback,
    EndsMatch,
    Escape,
    FreeMiss,
    LongShot,
    Makes,
    NotHigher,
    Reason,
    Sacrifice,
    TenFor200,
    Threat,
)
from spadille.coach.reasons.stakes import DOOMED, WORTH_A_WORD, is_proved, runs, share, winners
from spadille.game.actions import BLIND, Action
from spadille.game.scoring import made, stake
from spadille.game.sure import TOTALS
from spadille.game.tricks import TRICKS
from spadille.game.view import View

_LIKELY, _SAFE = 0.5, 0.8
_TRIFLE = 0.002
"""A cost to the chance of the match that is too small to explain anything."""


def next_bid(view: View, bid: Action) -> Action | None:
    """The bid that a player would weigh against this one."""
    higher = str(int(bid) + 1)
    return higher if int(bid) and higher in view.legal else None


def bid_reason(view: View, action: Action, outcomes: Mapping[Action, Sequence[Outcome]]) -> Reason:
    """`outcomes` has those of the bid and of the next one up, which must be worth no more."""
    bid, mine = int(action), outcomes[action]
    makes, ends = _makes(view, bid, mine), ending(view, bid, mine)
    # If making the bid is just what wins the match, or saves it, its chance is given once.
    making = tuple(total for total in TOTALS if made(bid, total))
    aims = [
        claim for claim in ends if isinstance(claim, Escape) or (isinstance(claim, EndsMatch) and claim.won)
    ]
    reason: Reason = makes, *(ends or _house_rule(view, makes))
    if aims:
        reason = ends if aims[0].totals == making else (*ends, makes)
    if bid and not view.rules.set_penalty and makes.chance < _LIKELY:
        reason = FreeMiss(), *reason
    elif makes.chance < DOOMED:
        purpose = _purpose(view, bid, mine)
        if isinstance(purpose, Sacrifice) and any(
            isinstance(one, Escape) and one.by == purpose.by for one in ends
        ):
            # The way out is the purpose.
            return purpose, makes, *ends[1:]
        return purpose, *reason
    if not (higher := next_bid(view, action)):
        return reason
    why_not = _not_higher(view, bid, mine, outcomes[higher])
    return reason if ends and why_not.because == "unlikely" else (*reason, why_not)


def _makes(view: View, bid: int, outcomes: Sequence[Outcome]) -> Makes:
    totals = [total for total in TOTALS if made(bid, total)]
    return Makes(bid, share(outcomes, lambda one: one.tricks in totals), is_proved(view, totals, outcomes))


def _purpose(view: View, bid: int, outcomes: Sequence[Outcome]) -> Sacrifice | LongShot:
    """What a bid that nearly always fails is for: whatever most of its worth comes from."""

    def harm(one: Outcome) -> Literal["set", "penalty"] | None:
        assert one.their_bid is not None
        if made(bid, one.tricks):
            return None
        if not made(one.their_bid, TRICKS - one.tricks):
            return "set"
        return "penalty" if view.tally(view.opponent, one.their_bid, TRICKS - one.tricks).penalty else None

    worths: dict[Literal["set", "penalty"] | None, float] = {None: 0, "set": 0, "penalty": 0}
    for one in outcomes:
        worths[harm(one)] += one.weight * one.chance
    if not (by := max(worths, key=worths.__getitem__)):
        return LongShot()
    return Sacrifice(bid, by, share(outcomes, lambda one: harm(one) == by))


def _house_rule(view: View, makes: Makes) -> Reason:
    """What explains a bid that looks too bold."""
    if view.rules.ten_for_200 and makes.bid >= 10:
        return (TenFor200(),)
    return (Board(makes.bid),) if 1 < makes.bid == view.rules.min_bid and makes.chance < _SAFE else ()


def ending(view: View, bid: int, outcomes: Sequence[Outcome]) -> Reason:
    ends, theirs = cache(lambda their_bid: winners(view, bid, their_bid)), view.bids[view.opponent]

    def ends_for(seat: int) -> EndsMatch:
        seen = {one.tricks for one in outcomes}
        totals = (
            [] if theirs is None else [total for total, winner in enumerate(ends(theirs)) if winner == seat]
        )
        return EndsMatch(
            seat == view.seat,
            share(outcomes, lambda one: ends(one.their_bid)[one.tricks] == seat),
            tuple(total for run in runs(totals) if seen.intersection(run) for total in run),
        )

    won, lost = ends_for(view.seat), ends_for(view.opponent)
    if won.chance >= WORTH_A_WORD and bid in won.totals:
        return (won,)
    if theirs is not None and ends(theirs)[TRICKS - theirs] == view.opponent:
        escape = _escape(view, theirs, ends(theirs), outcomes)
        return (escape, Threat(theirs)) if escape else (lost,)
    likelier = max(won, lost, key=lambda claim: claim.chance)
    return (likelier,) if likelier.chance >= WORTH_A_WORD else ()


def _escape(
    view: View, theirs: int, ends: Sequence[int | None], outcomes: Sequence[Outcome]
) -> Escape | None:
    def cause(total: int) -> Literal["set", "nil", "penalty", "score"]:
        if not made(theirs, TRICKS - total):
            return "set" if theirs else "nil"
        return "penalty" if view.tally(view.opponent, theirs, TRICKS - total).penalty else "score"

    def way(run: tuple[int, ...]) -> Escape:
        return Escape(run, cause(run[0]), share(outcomes, lambda one: one.tricks in run))

    safe = [total for total, winner in enumerate(ends) if winner != view.opponent]
    ways = [way(run) for _, alike in groupby(safe, cause) for run in runs(alike)]
    # Of ways that never came up, the nearest to what did.
    usual = fsum(one.weight * one.tricks for one in outcomes)
    return min(ways, key=lambda way: (-way.chance, min(abs(n - usual) for n in way.totals)), default=None)


def _not_higher(view: View, bid: int, outcomes: Sequence[Outcome], higher: Sequence[Outcome]) -> NotHigher:
    """Compare the two bids world by world, and name what costs the higher one most."""
    makes = _makes(view, bid + 1, higher)
    if makes.chance < _LIKELY:
        return NotHigher(bid + 1, makes.chance, "unlikely", makes.proved)
    ends = cache(lambda own_bid, their_bid: winners(view, own_bid, their_bid))

    def wins(own_bid: int, one: Outcome) -> bool:
        return ends(own_bid, one.their_bid)[one.tricks] == view.seat

    def their_bags_count(one: Outcome) -> bool:
        """Once the match is over, only a penalty that they paid has made a difference."""
        assert one.their_bid is not None
        paid = view.tally(view.opponent, one.their_bid, TRICKS - one.tricks).penalty
        return view.rules.bags_hurt and (bool(paid) or ends(bid, one.their_bid)[one.tricks] is None)

    wins_less = share(higher, partial(wins, bid + 1)) < share(outcomes, partial(wins, bid))
    costs: dict[Drawback, float] = {"no gain": _TRIFLE, "risk": 0, "nil": 0, "bags": 0, "ending": 0}
    for one, other in zip(outcomes, higher, strict=True):
        cost = one.weight * (one.chance - other.chance)
        if one.tricks >= bid >= other.tricks:
            costs["risk"] += cost
        elif one.their_bid == 0 and one.tricks < other.tricks == TRICKS:
            costs["nil"] += cost
        elif their_bags_count(one) and one.tricks < min(other.tricks, TRICKS - (one.their_bid or TRICKS)):
            costs["bags"] += cost
        elif wins_less and wins(bid, one) != wins(bid + 1, other):
            costs["ending"] += cost
    because = max(costs, key=costs.__getitem__)
    same_stake = because == "risk" and stake(view.rules, bid + 1) == stake(view.rules, bid)
    return NotHigher(bid + 1, makes.chance, "same stake" if same_stake else because, makes.proved)


def blind_reason(view: View, action: Action, outcomes: Sequence[Outcome]) -> Reason:
    """The stake, and how often the blind bid is made. `outcomes` are that bid's, whichever is advised."""
    bid = view.rules.blind
    assert bid is not None
    stakes = BlindStake(
        bid, stake(view.rules, bid, blind=True), view.scores[view.opponent] - view.scores[view.seat]
    )
    if action != BLIND:
        return stakes, BlindFails(share(outcomes, lambda one: not made(bid, one.tricks)))
    makes = Makes(bid, share(outcomes, lambda one: made(bid, one.tricks)))
    return stakes, makes, *ending(replace(view, blind=view.seat), bid, outcomes)
