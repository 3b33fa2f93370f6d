"""What an agent is given in both environments: actions as numbers, and a view as numbers or as text.

Trained agents rely on the numbers and the layout, so those never change.
"""

from collections.abc import Iterable, Mapping
from itertools import accumulate
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from spadille.envs.deal import blind_choice
from spadille.game.actions import BIDS, BLIND_CHOICES, CHOICES, Action
from spadille.game.cards import BIG_JOKER, EVERY_CARD, JOKERS, LITTLE_JOKER, STANDARD_DECK, SUITS, Card, Deck
from spadille.game.fields import unexpected
from spadille.game.hand import may_bid_blind
from spadille.game.notation import format_hand
from spadille.game.rules import Rules, RulesLike
from spadille.game.tricks import TRICKS, played_by
from spadille.game.view import View

ACTIONS: tuple[Action, ...] = (*STANDARD_DECK.cards, *CHOICES, *BIDS)
"""A card has one number whether it is dealt or played."""
_EXTENDED_ACTIONS = (*ACTIONS, LITTLE_JOKER, BIG_JOKER, *BLIND_CHOICES)
NUMBERS = {action: number for number, action in enumerate(_EXTENDED_ACTIONS)}

Tensor = NDArray[np.float32]
Layout = Mapping[str, slice]

MOST_TARGETS = 4
"""A score is measured in targets, and clipped to this many either way."""

_PHASES = ("draw", "bid", "play")
_SIZES = {
    "hand": len(STANDARD_DECK.cards),
    "discards": len(STANDARD_DECK.cards),
    "offer": len(STANDARD_DECK.cards),
    "led": len(STANDARD_DECK.cards),
    "played": 2 * len(STANDARD_DECK.cards),
    "draws": 2 * TRICKS * len(CHOICES),
    "bids": 2 * len(BIDS),
    "tricks": 2 * (TRICKS + 1),
    "voids": 2 * len(SUITS),
    "phase": len(_PHASES),
    "first": 1,
    "to_move": 1,
    "broken": 1,
    "scores": 2,
    "bags": 2,
    "hand_number": 1,
}
_CARD_SETS = 6
"""The sets of cards that begin an observation: `hand`, `discards`, `offer`, `led` and both `played`."""
_DECKS = (Deck.STANDARD, Deck.JOKERS, Deck.JOKER_DEUCE, Deck.JOKER_DEUCE_DEUCE)
_EXTENSION = {
    "jokers": _CARD_SETS * len(JOKERS),
    "blind_phase": 1,
    "may_bid_blind": 2,
    "bid_blind": 2,
    "deck": len(_DECKS),
    "min_bid": 7,
    "ten_for_200": 1,
    "set_penalty": 1,
    "blind": len(BIDS),
}
CARD_PLACES = {card: place for place, card in enumerate(EVERY_CARD)}
"""A card's place in a row of cards. The jokers follow the standard deck."""


def is_extended(rules: Rules) -> bool:
    """Whether these rules get the longer list of actions and the longer observation."""
    bidding = rules.min_bid > 1 or rules.ten_for_200 or not rules.set_penalty or rules.blind is not None
    return rules.deck != STANDARD_DECK or (rules.bidding and bidding)


def actions_for(rules: RulesLike) -> tuple[Action, ...]:
    """The actions under these rules, by number. They begin with `ACTIONS`."""
    return _EXTENDED_ACTIONS if is_extended(Rules.of(rules)) else ACTIONS


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each action that is open to the seat, by its number."""
    mask = np.zeros(len(actions_for(view.rules)), np.int8)
    mask[[NUMBERS[action] for action in view.legal]] = 1
    return mask


def action_of(number: object, rules: Rules) -> Action:
    """Read a number as Python or NumPy gives it."""
    actions = actions_for(rules)
    if isinstance(number, np.generic | np.ndarray) and number.ndim == 0:
        number = number.item()
    if isinstance(number, bool) or not isinstance(number, int) or not 0 <= number < len(actions):
        raise unexpected(f"the number of an action, from 0 to {len(actions) - 1}", number)
    return actions[number]


def _layout(sizes: Mapping[str, int]) -> Layout:
    ends = zip(sizes.items(), accumulate(sizes.values()), strict=True)
    return MappingProxyType({name: slice(end - size, end) for (name, size), end in ends})


LAYOUT = _layout(_SIZES)
"""Where each part lies. A part for both seats has the viewer's half first."""
_EXTENDED_LAYOUT = _layout(_SIZES | _EXTENSION)


def layout_for(rules: RulesLike) -> Layout:
    """Where each part lies under these rules. It begins with `LAYOUT`."""
    return _EXTENDED_LAYOUT if is_extended(Rules.of(rules)) else LAYOUT


def observation_size(rules: Rules) -> int:
    return sum(_SIZES.values()) + (sum(_EXTENSION.values()) if is_extended(rules) else 0)


def encode(view: View) -> Tensor:
    """The observation of a view: one flat array, laid out as `layout_for` says."""
    rules, history = view.rules, view.history
    tensor = np.zeros(observation_size(rules), np.float32)
    part = {name: tensor[place] for name, place in layout_for(rules).items()}
    played = played_by(view.seat, history), played_by(view.opponent, history)
    cards = _rows(view.hand, view.discards, [view.offer], [view.led], *played)
    tensor[: LAYOUT["played"].stop] = cards[:, : -len(JOKERS)].flat
    for side, seat in enumerate((view.seat, view.opponent)):
        for turn, choice in enumerate(view.draws[seat]):
            part["draws"].reshape(2, TRICKS, -1)[side, turn, CHOICES.index(choice)] = 1
        if (bid := view.bids[seat]) is not None:
            part["bids"].reshape(2, -1)[side, bid] = 1
        part["tricks"].reshape(2, -1)[side, view.tricks[seat]] = 1
        for suit in view.voids(seat):
            part["voids"].reshape(2, -1)[side, SUITS.index(suit)] = 1
        targets = view.scores[seat] / (rules.target if rules.bidding else rules.hands_to_win)
        part["scores"][side] = max(-MOST_TARGETS, min(targets, MOST_TARGETS))
        part["bags"][side] = view.bags[seat] / rules.bag_limit if rules.bag_limit else 0
    part["phase"][:] = [view.phase == phase for phase in _PHASES]
    part["first"][0] = view.first == view.seat
    part["to_move"][0] = bool(view.legal)
    part["broken"][0] = view.broken
    part["hand_number"][0] = view.hand_number / (rules.hand_limit if rules.bidding else rules.best_of)
    if is_extended(rules):
        sides, behind = (view.seat, view.opponent), may_bid_blind(rules, view.scores)
        part["jokers"][:] = cards[:, -len(JOKERS) :].flat
        part["blind_phase"][0] = view.phase == "blind"
        part["may_bid_blind"][:] = [seat == behind for seat in sides]
        part["bid_blind"][:] = [seat == view.blind for seat in sides]
        _encode_rules(part, rules)
    return tensor


def _rows(*sets: Iterable[Card | None]) -> Tensor:
    rows = np.zeros((len(sets), len(EVERY_CARD)), np.float32)
    for row, cards in zip(rows, sets, strict=True):
        for card in filter(None, cards):
            row[CARD_PLACES[card]] = 1
    return rows


def _encode_rules(part: Mapping[str, Tensor], rules: Rules) -> None:
    part["deck"][_DECKS.index(rules.deck)] = 1
    if rules.bidding:
        part["min_bid"][rules.min_bid - 1] = 1
        part["ten_for_200"][0], part["set_penalty"][0] = rules.ten_for_200, rules.set_penalty
        if rules.blind is not None:
            part["blind"][rules.blind] = 1


def describe(view: View) -> str:
    """A view in ASCII, with pairs in seat order. The order in which cards were drawn does not show."""
    lines = [
        f"Seat {view.seat}, hand {view.hand_number}, {view.phase}. Seat {view.first} is first.",
        f"Scores: {_pair(view.scores)}" + (f", bags: {_pair(view.bags)}" if view.rules.bidding else ""),
        f"Hand: {format_hand(view.hand)}",
        f"Discards: {format_hand(view.discards)}",
        f"Draws: {_pair(''.join(choice[0] for choice in choices) or None for choices in view.draws)}",
    ]
    if view.rules.deck != STANDARD_DECK:
        lines.insert(1, f"Deck: {view.rules.deck}")
    if choice := blind_choice(view):
        lines.append(f"Seat {may_bid_blind(view.rules, view.scores)} chose: {choice}")
    if view.offer:
        lines.append(f"Offer: {view.offer}")
    if view.rules.bidding and (view.phase in ("bid", "play") or view.blind is not None):
        lines.append(f"Bids: {_pair(view.bids)}")
    if view.phase == "play":
        lines += [f"Tricks: {_pair(view.tricks)}", " ".join(["Plays:", *view.plays])]
    return "\n".join(lines)


def _pair(values: Iterable[object]) -> str:
    return " / ".join("-" if value is None else str(value) for value in values)
