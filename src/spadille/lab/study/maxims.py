"""Maxims of card play. From the first moment that one applies, the hand is played obeying it and defying it.

A maxim only narrows the choice. `strong` picks among the cards that are left. The Duel's maxims come first,
and then those of Honeymoon's race to seven.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from spadille.bots.bot import Bot
from spadille.game.actions import Action
from spadille.game.cards import ACE, JACK, KING, QUEEN, SPADES, SUITS, Card
from spadille.game.fields import by_seat
from spadille.game.hand import RACE
from spadille.game.match import Match
from spadille.game.rules import Rules
from spadille.game.tricks import beats
from spadille.game.view import View
from spadille.lab.study.playing import DUEL, HONEYMOON, best_of, dealt, finish, grabbing, open_result, steps
from spadille.lab.study.verdicts import Notes

Sides = tuple[list[Card], list[Card]]
"""The cards that obey a maxim and those that defy it. It applies when there are some of each."""
Maxim = Callable[[View], Sides]

DOES_NOT_APPLY: Sides = [], []
_EARLY, _LATE = 3, 7

_LONG = 6
_ENDING = 5


def side_suits(view: View) -> list[list[Card]]:
    return (
        [] if view.led else [cards for suit in "HDC" if (cards := view.rules.deck.in_suit(view.hand, suit))]
    )


def _headed_by(view: View, ranks: tuple[int, ...]) -> list[list[Card]]:
    rank_of = view.rules.deck.rank_of
    return [cards for cards in side_suits(view) if tuple(rank_of[c] for c in cards[: len(ranks)]) == ranks]


def outside(view: View, suits: Iterable[list[Card]]) -> list[Card]:
    shunned = {card for cards in suits for card in cards}
    return [card for card in view.legal if card not in shunned]


def is_master(view: View, card: Card) -> bool:
    return not view.rules.deck.higher(card, view.unseen)


def run_from(ranks: tuple[int, ...], view: View) -> Sides:
    suits = _headed_by(view, ranks)
    return [cards[0] for cards in suits], outside(view, suits)


def shun(ranks: tuple[int, ...], view: View) -> Sides:
    suits = _headed_by(view, ranks)
    return outside(view, suits), [card for cards in suits for card in cards]


def make_a_void(view: View) -> Sides:
    """With trumps in hand and nothing to cash, the shortest side suit rather than the longest."""
    suits = sorted(side_suits(view), key=len)
    trumps = view.rules.deck.in_suit(view.hand, SPADES)
    if not suits or not trumps or any(is_master(view, cards[0]) for cards in suits):
        return DOES_NOT_APPLY
    return (suits[0], suits[-1]) if len(suits[0]) <= 2 and len(suits[0]) < len(suits[-1]) else DOES_NOT_APPLY


def draw_trumps(with_the_top: bool, view: View) -> Sides:
    """Strong is five trumps or more, while the opponent may have some."""
    trumps = view.rules.deck.in_suit(view.legal, SPADES)
    if view.led or len(trumps) < 5 or SPADES in view.voids(view.opponent):
        return DOES_NOT_APPLY
    applies = is_master(view, trumps[0]) == with_the_top
    return (trumps, outside(view, [trumps])) if applies else DOES_NOT_APPLY


def probe(view: View) -> Sides:
    """Lead a king that has no queen behind it, to find out whether the ace is dead."""
    if sum(view.tricks) >= _EARLY:
        return DOES_NOT_APPLY
    bare = [cards for cards in _headed_by(view, (KING,)) if cards not in _headed_by(view, (KING, QUEEN))]
    suits = [cards for cards in bare if not is_master(view, cards[0])]
    return [cards[0] for cards in suits], outside(view, suits)


def cash_late(view: View) -> Sides:
    if sum(view.tricks) >= _LATE:
        return DOES_NOT_APPLY
    suits = [cards for cards in side_suits(view) if is_master(view, cards[0])]
    return outside(view, suits), [cards[0] for cards in suits]


def keep_two_trumps(ruffing: bool, view: View) -> Sides:
    trumps = view.rules.deck.in_suit(view.legal, SPADES)
    applies = len(trumps) <= 2 and bool(view.led) == ruffing
    return (outside(view, [trumps]), trumps) if applies else DOES_NOT_APPLY


MAXIMS: dict[str, Maxim] = {
    "run AK": partial(run_from, (ACE, KING)),
    "run KQ": partial(run_from, (KING, QUEEN)),
    "run QJ": partial(run_from, (QUEEN, JACK)),
    "shun AQ": partial(shun, (ACE, QUEEN)),
    "shun KJ": partial(shun, (KING, JACK)),
    "make a void": make_a_void,
    "draw with the top": partial(draw_trumps, True),
    "draw without the top": partial(draw_trumps, False),
    "probe": probe,
    "cash late": cash_late,
    "do not lead the last trumps": partial(keep_two_trumps, False),
    "do not ruff with the last trumps": partial(keep_two_trumps, True),
}


def _follower(maxim: Maxim, side: int, view: View) -> Action:
    sides = maxim(view)
    return best_of(view, sides[side] if all(sides) else view.legal)


def _outcome(match: Match, player: Bot) -> tuple[int, int]:
    """The mover's result with the hands hidden, and with them opened after this one card."""
    view = match.view()
    assert match.hand
    hidden = finish(match, by_seat(view.seat, player, grabbing)).tricks[view.seat]
    opened = open_result(match.hand.apply(player(view)), view.seat)
    return (hidden, opened) if view.rules.bidding else (hidden >= RACE, opened >= RACE)


def obeyed_and_defied(
    tested: Mapping[str, Maxim], rules: Rules, seed: int, going_on: Mapping[str, Maxim] | None = None
) -> Notes:
    """Tricks gained by obeying, or in Honeymoon hands. Obeying means `going_on`, for a maxim in that."""
    positions = steps(dealt(seed, rules), (grabbing, grabbing))
    choices = [(match, match.view()) for match in positions if match.phase == "play" and len(match.legal) > 1]
    for name, maxim in tested.items():
        if start := next((match for match, view in choices if all(maxim(view))), None):
            obeying = _outcome(start, partial(_follower, (going_on or {}).get(name, maxim), 0))
            defying = _outcome(start, partial(_follower, maxim, 1))
            yield f"{name}, hidden", obeying[0] - defying[0]
            yield f"{name}, open", obeying[1] - defying[1]


def maxims(seed: int) -> Notes:
    return obeyed_and_defied(MAXIMS, DUEL, seed)


def _trumps_to_lead(view: View) -> list[Card]:
    """None once the opponent is known to have none."""
    stripped = SPADES in view.voids(view.opponent)
    return [] if view.led or stripped else view.rules.deck.in_suit(view.legal, SPADES)


def strip_trumps(long: bool, with_the_top: bool, view: View) -> Sides:
    trumps = _trumps_to_lead(view)
    applies = trumps and (len(trumps) >= _LONG) == long and is_master(view, trumps[0]) == with_the_top
    return (trumps, outside(view, [trumps])) if applies else DOES_NOT_APPLY


def _go_on_stripping(view: View) -> Sides:
    """Whoever starts leads trumps for as long as the opponent may have one."""
    trumps = _trumps_to_lead(view)
    return trumps, outside(view, [trumps])


def _guarded(view: View, cards: list[Card]) -> bool:
    """A suit that does better if the opponent leads it: it has a card with just one above it, and a guard."""
    above = [len(view.rules.deck.higher(card, view.unseen)) for card in cards]
    return len(cards) > 1 and above.count(1) == 1


def _exits(view: View) -> list[Card]:
    """The lowest card of each side suit with nothing to cash or to guard."""
    return [
        cards[-1] for cards in side_suits(view) if not (is_master(view, cards[0]) or _guarded(view, cards))
    ]


def exit_before_cashing(view: View) -> Sides:
    suits = side_suits(view)
    masters = [cards[0] for cards in suits if is_master(view, cards[0])]
    return (_exits(view), masters) if any(_guarded(view, cards) for cards in suits) else DOES_NOT_APPLY


def exit_from_a_guard(view: View) -> Sides:
    suits = side_suits(view)
    if any(is_master(view, cards[0]) for cards in suits):
        return DOES_NOT_APPLY
    return _exits(view), [card for cards in suits if _guarded(view, cards) for card in cards]


def exit_from_trumps(view: View) -> Sides:
    trumps = _trumps_to_lead(view)
    applies = len(view.hand) <= _ENDING and _guarded(view, trumps)
    return (_exits(view), trumps) if applies else DOES_NOT_APPLY


def duck(view: View) -> Sides:
    """With a guarded honor in another suit, lose a trick that could be won."""
    deck, led = view.rules.deck, view.led
    others = (deck.in_suit(view.hand, suit) for suit in SUITS if led and suit != deck.suit_of[led])
    if not led or not any(_guarded(view, cards) for cards in others):
        return DOES_NOT_APPLY
    winners = [card for card in view.legal if beats(card, led, deck)]
    return outside(view, [winners]), winners


_STRIPPING: dict[str, Maxim] = {
    "strip, long with the top": partial(strip_trumps, True, True),
    "strip, long without it": partial(strip_trumps, True, False),
    "strip, short with the top": partial(strip_trumps, False, True),
    "strip, short without it": partial(strip_trumps, False, False),
}
_GIVING_THE_LEAD: dict[str, Maxim] = {
    "exit from a guard": exit_from_a_guard,
    "exit from trumps": exit_from_trumps,
    "exit before cashing": exit_before_cashing,
    "duck": duck,
}
RACE_MAXIMS = (
    _STRIPPING | _GIVING_THE_LEAD | {name: maxim for name, maxim in MAXIMS.items() if "draw" not in name}
)


def race_maxims(seed: int) -> Notes:
    going_on = dict.fromkeys(_STRIPPING, _go_on_stripping)
    return (
        (f"race: {name}", gain) for name, gain in obeyed_and_defied(RACE_MAXIMS, HONEYMOON, seed, going_on)
    )
