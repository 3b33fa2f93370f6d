"""When a hand may be finished at once. It follows from one seat's view, so the offer tells of no card."""

from collections import defaultdict
from itertools import pairwise
from math import inf
from typing import Literal

from spadille.game.cards import Card
from spadille.game.lines import EXACT_CARDS, Lines, possible_totals
from spadille.game.scoring import Tally
from spadille.game.sure import MOST_STEPS, winner_on
from spadille.game.tricks import TRICKS
from spadille.game.view import View

Reason = Literal["settled", "yours"]


def reason_to_finish(view: View) -> Reason | None:
    """For the seat to play: no card can change the score, or it can take every trick that is left.

    Both are proved against any hand that the opponent may hold. A long proof is given up, and gives None.
    """
    if view.phase != "play" or not view.legal or view.tricks_left < 2:
        return None
    if _is_settled(view):
        return "settled"
    if _has_a_loser(view):
        return None
    every_trick = view.tricks[view.seat] + view.tricks_left
    # A nil or a bag penalty can make it better to lose a trick, and then the player must choose.
    best = all(_margin(view, total) <= _margin(view, every_trick) for total in possible_totals(view))
    return "yours" if best and Lines(view, steps=MOST_STEPS).reach([every_trick]) else None


def card_that_takes_the_rest(view: View) -> Card:
    lines, every_trick = Lines(view, steps=inf), view.tricks[view.seat] + view.tricks_left
    return next(card for card in view.legal if lines.reach([every_trick], card))


def _has_a_loser(view: View) -> bool:
    """Whether the opponent may hold the top card of one of the seat's suits, and keep it until that is led.

    A table asks at every card, and this spares nearly all of its searches.
    """
    deck, live = view.rules.deck, {*view.hand, *view.outstanding}
    top = {deck.suit_of[card]: card for card in deck.cards if card in live}
    losers = sum(top[deck.suit_of[card]] not in view.hand for card in view.hand)
    return losers > bool(view.led)  # one may still beat the card that is led


def _is_settled(view: View) -> bool:
    by_outcome, totals = defaultdict(list), possible_totals(view)
    if view.rules.bidding and len(view.hand) > EXACT_CARDS:
        # This early in a Duel, a search all but never proves more than the count of trumps does.
        return all(_outcome(view, a) == _outcome(view, b) for a, b in pairwise(totals))
    # A middling total is quickly shown to be in reach, and two outcomes are enough.
    for total in sorted(totals, key=lambda total: abs(2 * total - totals[0] - totals[-1])):
        by_outcome[_outcome(view, total)].append(total)
    reachable = filter(Lines(view, helped=True, steps=MOST_STEPS).reach, by_outcome.values())
    next(reachable, None)
    return next(reachable, None) is None


def _outcome(view: View, total: int) -> tuple[tuple[Tally, Tally], int | None]:
    return _tallies(view, total), winner_on(view, view.bids, total)


def _tallies(view: View, total: int) -> tuple[Tally, Tally]:
    """The seat's own and the opponent's, if the seat ends on `total` tricks."""
    mine, theirs = view.bids[view.seat], view.bids[view.opponent]
    if mine is None or theirs is None:
        won = winner_on(view, view.bids, total) == view.seat
        return Tally(int(won)), Tally(int(not won))
    return view.tally(view.seat, mine, total), view.tally(view.opponent, theirs, TRICKS - total)


def _margin(view: View, total: int) -> int:
    mine, theirs = _tallies(view, total)
    return mine.points - theirs.points
