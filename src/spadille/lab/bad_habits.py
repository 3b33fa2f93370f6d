"""Players that are `expert` but for one habit, to check that the coach finds it. Each is named for its habit.

In the arena: `spadille.lab.bad_habits:refusing_low_spades`.
"""

from spadille.bots import book, expert
from spadille.bots.bot import Bot, bid_for
from spadille.game.actions import KEEP, NIL, REFUSE, Action
from spadille.game.cards import JACK, SPADES, TEN
from spadille.game.view import View


def _usual(view: View) -> Action:
    # Not the coach's seed, or the coach would agree with every move.
    return expert.choose(view, 1, effort=0.2) if len(view.legal) > 1 else view.legal[0]


def _shifted_bid(view: View, by: int, first: bool) -> Action:
    usual = _usual(view)
    shifts = view.phase == "bid" and usual != NIL and (view.seat == view.first) == first
    return bid_for(view.rules, int(usual) + by) if shifts else usual


def refusing_low_spades(view: View) -> Action:
    low_spade = view.offer and view.suit_of(view.offer) == SPADES and view.rank_of(view.offer) < TEN
    return REFUSE if low_spade else _usual(view)


def keeping_low_cards(view: View) -> Action:
    return KEEP if view.offer and view.rank_of(view.offer) in (TEN, JACK) else _usual(view)


def overbidding_second(view: View) -> Action:
    return _shifted_bid(view, 1, first=False)


def underbidding_first(view: View) -> Action:
    return _shifted_bid(view, -1, first=True)


def bags_near_the_limit(view: View) -> Action:
    """At 8 and 9 bags, it goes on winning tricks once its bid is made."""
    bid, tricks = view.bids[view.seat], view.tricks[view.seat]
    if view.phase == "play" and bid and tricks >= bid and view.bags[view.seat] + tricks - bid in (8, 9):
        return book.play(view, to_win=True)
    return _usual(view)


def leading_trumps(view: View) -> Action:
    spades = view.rules.deck.in_suit(view.legal, SPADES) if view.phase == "play" and not view.led else []
    return spades[-1] if spades else _usual(view)


PLANTED: dict[str, Bot] = {
    bot.__name__: bot
    for bot in (
        refusing_low_spades,
        keeping_low_cards,
        overbidding_second,
        underbidding_first,
        bags_near_the_limit,
        leading_trumps,
    )
}
