"""The kinds of error that players repeat, and which kind a decision is."""

from typing import NamedTuple

from spadille.game.actions import BLIND, KEEP, NIL, Action
from spadille.game.cards import JACK, KING, QUEEN, SPADES, TEN, Card
from spadille.game.tricks import beats
from spadille.game.view import View

_NEAR_THE_LIMIT = 2
"""Bags short of the penalty."""
_LONG_SUIT, _LONG_TRUMPS = 4, 5
"""As the guide counts them."""


class Habit(NamedTuple):
    name: str
    advice: str
    point: str
    """Where the strategy guide says more."""


HABITS = {
    "refusing_low_spades": Habit(
        "Refusing low spades",
        "Keep every spade. Even the two wins a trick once you are out of a suit.",
        "keep-every-spade",
    ),
    "refusing_high_spades": Habit(
        "Refusing high spades",
        "Keep every spade. A high one is worth most of a trick more than a card unseen.",
        "keep-every-spade",
    ),
    "refusing_honours": Habit(
        "Refusing aces and kings",
        "Keep an ace or a king, unless you already hold four of that suit.",
        "keep-aces-and-kings-in-short-suits",
    ),
    "keeping_honours": Habit(
        "Keeping high cards that will not win",
        "A queen seldom pays, and an ace or a king in a long suit is likely to be trumped.",
        "refuse-a-side-queen-or-lower",
    ),
    "keeping_low_cards": Habit(
        "Keeping low cards",
        "Outside spades, refuse a jack or lower. The next card may be a spade or an ace.",
        "refuse-a-side-queen-or-lower",
    ),
    "overbidding": Habit(
        "Overbidding",
        "Count in halves, and bid the whole number just below. A set costs far more than a bag.",
        "count-in-halves",
    ),
    "underbidding": Habit(
        "Underbidding",
        "Count your long spades and the good cards that you threw away. Spare tricks become bags.",
        "count-in-halves",
    ),
    "rash_nils": Habit(
        "Bidding nil too readily",
        "Few hands can lose every trick. Bid nil only with no high spade and low cards in every suit.",
        "forget-nil",
    ),
    "missed_nils": Habit(
        "Passing up a nil",
        "Look again at a very weak hand, above all when only a nil would catch up.",
        "forget-nil",
    ),
    "rash_blinds": Habit(
        "Bidding blind too readily",
        "A blind bid doubles the loss too. A blind nil is a last resort, for when they are about to go out.",
        "blind-bids",
    ),
    "missed_blinds": Habit(
        "Passing up a blind bid",
        "A hundred behind, you need a swing. Bid blind when you may, but save a blind nil for a last resort.",
        "blind-bids",
    ),
    "bags_near_the_limit": Habit(
        "Taking bags just short of the penalty",
        "With the penalty a bag or two away, throw your winners once your bid is safe.",
        "duck-spare-tricks",
    ),
    "taking_spare_tricks": Habit(
        "Taking tricks that you do not need",
        "Once your bid is made and theirs cannot be set, another trick is only a bag.",
        "duck-spare-tricks",
    ),
    "ducking": Habit(
        "Ducking tricks that you should win",
        "Take the trick while you still need tricks, or might keep them short of theirs.",
        "duck-spare-tricks",
    ),
    "not_ruffing": Habit(
        "Not trumping",
        "Trump freely. A low spade that is saved for later often wins nothing.",
        "ruff-freely",
    ),
    "wasting_high_cards": Habit(
        "Wasting high cards",
        "While you need tricks, win as cheaply as you can, and lose with your lowest card.",
        "play-the-cards",
    ),
    "leading_trumps": Habit(
        "Leading trumps too soon",
        "Keep spades for trumping. Leading them pays only in a Duel, from length with the top one.",
        "lead-trumps-only-from-length-with-the-top-one",
    ),
    "not_leading_trumps": Habit(
        "Leaving their trumps in",
        "With five or more spades and the top one, lead them, so that your winners are not trumped.",
        "lead-trumps-only-from-length-with-the-top-one",
    ),
    "not_cashing": Habit(
        "Sitting on winners",
        "Cash your winners early, before they are out of the suit and can trump.",
        "cash-winners-early",
    ),
    "leading_honours": Habit(
        "Leading high cards that can be beaten",
        "Lead from high cards that touch. A lone king or queen does better if they lead the suit.",
        "leave-a-lone-king-alone",
    ),
}


def habit_of(view: View, action: Action, best: Action) -> str | None:
    """The key of the habit that choosing `action` over `best` shows.

    Many errors fit none. One counts only if the habit's advice would have led away from it.
    """
    if action == best:
        return None
    if view.phase == "blind":
        return "rash_blinds" if action == BLIND else "missed_blinds"
    if view.phase == "bid":
        return _in_the_bid(action, best)
    if view.bids[view.seat] == 0:  # the usual advice is the wrong way round for a nil
        return None
    if view.offer:
        return _in_the_draw(view, view.offer, kept=action == KEEP)
    if view.bids[view.opponent] == view.tricks[view.opponent] == 0:  # a duck is to break their nil
        return None
    if _wins(view, action) and not _wins(view, best) and (habit := _of_bags(view)):
        return habit
    if view.bids[view.opponent] == 0:
        return None
    return _in_a_reply(view, view.led, action, best) if view.led else _in_a_lead(view, action, best)


def _in_the_draw(view: View, offer: Card, kept: bool) -> str | None:
    """Keeping a spade, or refusing a low card, is wrong only in a draw for nil."""
    rank = view.rank_of(offer)
    if view.suit_of(offer) == SPADES:
        return None if kept else "refusing_low_spades" if rank < TEN else "refusing_high_spades"
    if rank < KING:
        return None if not kept else "keeping_honours" if rank == QUEEN else "keeping_low_cards"
    if len(view.rules.deck.in_suit(view.hand, view.suit_of(offer))) >= _LONG_SUIT:
        return "keeping_honours" if kept else None
    return None if kept else "refusing_honours"


def _in_the_bid(bid: Action, best: Action) -> str:
    if NIL in (bid, best):
        return "rash_nils" if bid == NIL else "missed_nils"
    return "overbidding" if int(bid) > int(best) else "underbidding"


def _of_bags(view: View) -> str | None:
    """For a card that goes for the trick, where the best card does not."""
    rules, bid, tricks = view.rules, view.bids[view.seat], view.tricks[view.seat]
    if bid is None or not rules.bags_hurt:
        return None
    # A penalty that this hand has already brought starts the count again.
    if (view.bags[view.seat] + max(0, tricks - bid)) % rules.bag_limit >= rules.bag_limit - _NEAR_THE_LIMIT:
        return "bags_near_the_limit"
    return "taking_spare_tricks" if tricks >= bid else None


def _in_a_reply(view: View, led: Card, card: Card, best: Card) -> str | None:
    if _wins(view, best) and not _wins(view, card):
        return "ducking" if view.suit_of(best) == view.suit_of(led) else "not_ruffing"
    dearer = view.rules.deck.dearness(card) > view.rules.deck.dearness(best)
    high = view.suit_of(card) == SPADES or view.rank_of(card) >= JACK
    return "wasting_high_cards" if dearer and high and _wins(view, card) == _wins(view, best) else None


def _in_a_lead(view: View, card: Card, best: Card) -> str | None:
    trump, best_is_trump = (view.suit_of(one) == SPADES for one in (card, best))
    if trump != best_is_trump:
        if _should_draw_trumps(view):
            return "not_leading_trumps" if best_is_trump else None
        return "leading_trumps" if trump else None
    if trump or _wins(view, card):
        return None
    if _wins(view, best):
        return "not_cashing"
    held = view.rules.deck.in_suit(view.hand, view.suit_of(card))
    touches = any(abs(view.rank_of(other) - view.rank_of(card)) == 1 for other in held)
    return "leading_honours" if view.rank_of(card) >= QUEEN > view.rank_of(best) and not touches else None


def _should_draw_trumps(view: View) -> bool:
    spades = view.rules.deck.in_suit(view.hand, SPADES)
    return view.rules.bidding and len(spades) >= _LONG_TRUMPS and _wins(view, spades[0])


def _wins(view: View, card: Card) -> bool:
    """Whether a reply takes the trick, or a lead is the highest of its suit and no ruff is in sight."""
    deck, voids = view.rules.deck, view.voids(view.opponent)
    if view.led:
        return beats(card, view.led, deck)
    may_trump = bool(view.outstanding_in(SPADES))
    return not (deck.higher(card, view.unseen) or (view.suit_of(card) in voids and may_trump))
