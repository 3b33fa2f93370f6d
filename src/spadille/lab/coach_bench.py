"""Whether the review tells good play from bad and finds a planted habit, and how long the coach takes.

A player with a habit also plays in the arena, as in `spadille.lab.coach_bench:refusing_low_spades`.
"""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from random import Random
from statistics import fmean
from typing import NamedTuple

from spadille.bots import book, expert
from spadille.bots.bot import Bot, bid_for, play_out
from spadille.bots.roster import get_bot, warm_up
from spadille.coach.advice import advise
from spadille.coach.progress.grade import error, grade
from spadille.coach.progress.report import PARTS, Summary, summarise
from spadille.coach.reasons import claims
from spadille.coach.reasons.draw import is_odd
from spadille.coach.review import choices, judge
from spadille.game.actions import KEEP, NIL, REFUSE, Action
from spadille.game.cards import JACK, SPADES, TEN
from spadille.game.fields import Json
from spadille.game.hand import Hand
from spadille.game.match import Match
from spadille.game.record import Record
from spadille.game.scoring import made
from spadille.game.view import View

# The grade's formula was chosen on seeds below this one.
_FIRST_SEED = 1_000
_LATE = 100
"""A hand is late if a score is this near the target."""
_BAGS_AT_THE_START = {"bags_near_the_limit": 7}
"""A careful player seldom gets near the limit, and the habit would then have no chance to show."""


def _usual(view: View) -> Action:
    # Not the coach's seed, or the coach would agree with every move.
    return expert.choose(view, 1, effort=0.2) if len(view.legal) > 1 else view.legal[0]


def _shifted_bid(view: View, by: int) -> Action:
    usual = _usual(view)
    shifts = view.phase == "bid" and usual != NIL
    return bid_for(view.rules, int(usual) + by) if shifts else usual


def refusing_low_spades(view: View) -> Action:
    low_spade = view.offer and view.suit_of(view.offer) == SPADES and view.rank_of(view.offer) < TEN
    return REFUSE if low_spade else _usual(view)


def keeping_low_cards(view: View) -> Action:
    return KEEP if view.offer and view.rank_of(view.offer) in (TEN, JACK) else _usual(view)


def overbidding(view: View) -> Action:
    return _shifted_bid(view, 1)


def underbidding(view: View) -> Action:
    return _shifted_bid(view, -1)


def bags_near_the_limit(view: View) -> Action:
    """At 8 and 9 bags, it goes on winning tricks once its bid is made."""
    bid, tricks = view.bids[view.seat], view.tricks[view.seat]
    if view.phase == "play" and bid and tricks >= bid and view.bags[view.seat] + tricks - bid in (8, 9):
        return book.play(view, to_win=True)
    return _usual(view)


def leading_trumps(view: View) -> Action:
    spades = view.rules.deck.in_suit(view.legal, SPADES) if view.phase == "play" and not view.led else []
    return spades[-1] if spades else _usual(view)


# Players that are `expert` but for one habit, to check that the coach finds it.
PLANTED: dict[str, Bot] = {
    bot.__name__: bot
    for bot in (
        refusing_low_spades,
        keeping_low_cards,
        overbidding,
        underbidding,
        bags_near_the_limit,
        leading_trumps,
    )
}


class Judged(NamedTuple):
    summary: Summary
    mistakes: float
    """Their share of the decisions."""


def judged_matches(pool: Executor, player: str, form: str, matches: int) -> list[Judged]:
    """Of a bot, or of a player with a planted habit, against `book`."""
    return list(pool.map(partial(_judged, player, form), range(_FIRST_SEED, _FIRST_SEED + matches)))


def _judged(player: str, form: str, seed: int) -> Judged:
    # The bot's seed is not the coach's, so `expert` is judged on other samples than it played by.
    bots = PLANTED.get(player) or get_bot(player, seed), get_bot("book")
    record = Record(play_out(Match.new(form, seed=seed, bags=(_BAGS_AT_THE_START.get(player, 0), 0)), bots))
    decisions = [
        judge(move, before, action)
        for hand in range(1, len(record.match.hands) + 1)
        for move, before, action in choices(record, hand)
        if before.turn == 0
    ]
    return Judged(summarise(record, decisions, 0), fmean(one.mistake for one in decisions))


def figures_of(matches: Sequence[Judged]) -> Json:
    """A bot's entry in the file of grades."""
    overall = grade([one.summary.tally for one in matches])
    assert overall
    errors = {part: error([one.summary.parts[part] for one in matches]) for part in PARTS}
    return {
        "matches": len(matches),
        "grade": [round(figure, 1) for figure in overall],
        "errors": {part: round(found.value, 2) for part, found in errors.items() if found},
        "mistakes": round(fmean(one.mistakes for one in matches), 3),
    }


class Promise(NamedTuple):
    """A plan that a reason named, the chance that it gave it, and whether it came about."""

    plan: str
    chance: float
    kept: bool


def promises_in_a_record(record: Record, dice: Random) -> Iterator[list[Promise]]:
    """For each late hand that `expert` played: the reasons for some of its moves, where the coach agrees."""
    for number, hand in enumerate(record.match.hands, 1):
        if max(record.match.standing_after(number - 1).scores) < record.match.rules.target - _LATE:
            continue
        winner = record.match.winner if number == len(record.match.hands) else None
        for seat in (seat for seat in (0, 1) if record.bots[seat] == "expert"):
            moves = [(match, action) for _, match, action in choices(record, number) if match.turn == seat]
            said = [
                (claim, match.apply(action).hands[number - 1].tricks[seat])
                for match, action in _sampled(moves, dice)
                if (advice := advise(match.view())).action == action
                for claim in advice.claims
            ]
            yield [one for claim, taken in said if (one := promise_of(claim, taken, hand, seat, winner))]


def _sampled(moves: Sequence[tuple[Match, Action]], dice: Random) -> Iterator[tuple[Match, Action]]:
    """The bid, a few cards, and a few offers once the draw has left the book. How it ends has no say."""
    odd = False
    for match, action in moves:
        odd = odd or (match.phase == "draw" and is_odd(match.view(), action == KEEP))
        if dice.random() < {"draw": 0.2 * odd, "play": 0.15}.get(match.phase, 1):
            yield match, action


def promise_of(claim: claims.Claim, taken: int, hand: Hand, seat: int, winner: int | None) -> Promise | None:
    """`taken` is the seat's tricks just after the move that the claim explained."""
    bid, total = hand.bids[seat], hand.tricks[seat]
    match claim:
        case claims.NilPlan(chance):
            return Promise("draw for nil" if chance >= claims.FIRM else "nil in mind", chance, bid == 0)
        case claims.Sure() | claims.TrumpsWin():
            return Promise("sure win", 1, winner == seat)
        case claims.Makes(bid, chance, proved):
            return Promise("proved" if proved else "make the bid", chance, made(bid, total))
        case claims.EndsMatch(won, chance):
            return Promise("end the match", chance, winner is not None and (winner == seat) == won)
        case claims.Escape(totals, _, chance):
            return Promise("stay in the match", chance, total in totals)
        case claims.Needs(more, _, chance, proved):
            return Promise("proved" if proved else "make the bid", chance, total - taken >= more)
        case claims.MatchNeeds(_, numbers, _, chance, proved):
            return Promise("proved" if proved else "play for the match", chance, total - taken in numbers)
    return None


def time_coach() -> tuple[float, float]:
    """Processor seconds for the slowest hint in a six-hand Duel, and for the review of both its seats."""
    warm_up("expert")
    record = Record(play_out(Match.new({"target": 10_000, "hand_limit": 6}, seed=1), [get_bot("book")] * 2))
    seconds = []
    for hand in range(1, 7):
        for choice in choices(record, hand):
            began = time.thread_time()
            judge(*choice)
            seconds.append(time.thread_time() - began)
    return max(seconds), sum(seconds)
