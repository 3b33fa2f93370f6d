"""What an agent is given in both environments: actions as numbers, and a view as numbers or as text.

Trained agents rely on the numbers and the layout, so those never change.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import accumulate
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from spadille.envs.deal import blind_choice
from spadille.game.actions import BIDS, BLIND_CHOICES, CHOICES, KEEP, REFUSE, Action
from spadille.game.cards import BIG_JOKER, EVERY_CARD, JOKERS, LITTLE_JOKER, STANDARD_DECK, SUITS, Deck
from spadille.game.fields import OTHER, unexpected
from spadille.game.hand import may_bid_blind
from spadille.game.notation import format_hand
from spadille.game.rules import Rules, RulesLike
from spadille.game.tricks import TRICKS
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
    mask = bytearray(len(_EXTENDED_ACTIONS if is_extended(view.rules) else ACTIONS))
    for action in view.legal:
        mask[NUMBERS[action]] = 1
    return np.frombuffer(mask, np.int8)


def from_numpy(number: object) -> object:
    """A NumPy scalar as Python's own. Anything else is left for its reader to check."""
    return number.item() if isinstance(number, np.generic) else number


def action_of(number: object, actions: tuple[Action, ...]) -> Action:
    """Read a number as Python or NumPy gives it."""
    if isinstance(number, np.integer):
        number = int(number)
    elif isinstance(number, (np.generic, np.ndarray)) and number.ndim == 0:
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
    return _PLAIN_SIZE + (sum(_EXTENSION.values()) if is_extended(rules) else 0)


CARD_ENTRIES = tuple(
    {
        card: place + number * len(STANDARD_DECK.cards)
        if card not in JOKERS
        else _EXTENDED_LAYOUT["jokers"].start + number * len(JOKERS) + place - len(STANDARD_DECK.cards)
        for card, place in CARD_PLACES.items()
    }
    for number in range(_CARD_SETS)
)
"""Where a card lies in the observation, for each of the sets of cards."""
_FLAGS = {KEEP: bytes([1, 0]), REFUSE: bytes([0, 1])}
_PLAIN_SIZE = sum(_SIZES.values())
_AT: dict[str, int] = {name: place.start for name, place in _EXTENDED_LAYOUT.items()}
_PHASE_ENTRIES = {"blind": _AT["blind_phase"]} | {name: _AT["phase"] + n for n, name in enumerate(_PHASES)}


def _half(part: str, side: int) -> int:
    return _AT[part] + side * _SIZES[part] // 2


_HALVES = [
    (
        slice(_half("draws", side), _half("draws", side + 1)),
        _half("bids", side),
        _half("tricks", side),
        _half("voids", side),
    )
    for side in (0, 1)
]
"""For the viewer and then the opponent: where their draws lie, and where their other parts begin."""


@cache
def _chosen(choices: tuple[Action, ...]) -> bytes:
    """There are 16,383 of these."""
    flags = b"".join([_FLAGS[choice] for choice in choices])
    return flags.ljust(TRICKS * len(CHOICES), b"\0")


def encode(view: View) -> Tensor:
    """The observation of a view: one flat array, laid out as `layout_for` says."""
    rules, seats, shown = view.rules, (view.seat, OTHER[view.seat]), view.shown
    # A bytearray's entries are set several times as fast as an array's.
    flags = _flags_of(rules)
    hand, discards, offer, led, *played = CARD_ENTRIES
    for card in view.hand:
        flags[hand[card]] = 1
    for card in view.discards:
        flags[discards[card]] = 1
    if view.offer:
        flags[offer[view.offer]] = 1
    if lead := view.led:
        flags[led[lead]] = 1
    for seat, entries, (draws, bids, tricks, voids) in zip(seats, played, _HALVES, strict=True):
        for card in shown.cards[seat]:
            flags[entries[card]] = 1
        flags[draws] = _chosen(tuple(view.draws[seat]))
        if (bid := view.bids[seat]) is not None:
            flags[bids + bid] = 1
        flags[tricks + view.tricks[seat]] = 1
        for suit in shown.voids[seat]:
            flags[voids + SUITS.index(suit)] = 1
    flags[_PHASE_ENTRIES[view.phase]] = 1
    flags[_AT["first"]] = view.first == view.seat
    flags[_AT["to_move"]] = bool(view.legal)
    flags[_AT["broken"]] = shown.broken
    if (behind := may_bid_blind(rules, view.scores)) is not None:
        flags[_AT["may_bid_blind"] + seats.index(behind)] = 1
    if view.blind is not None:
        flags[_AT["bid_blind"] + seats.index(view.blind)] = 1
    tensor = np.frombuffer(flags, np.uint8).astype(np.float32)
    target, hands = (rules.target, rules.hand_limit) if rules.bidding else (rules.hands_to_win, rules.best_of)
    for side, seat in enumerate(seats):
        if score := view.scores[seat]:
            tensor[_AT["scores"] + side] = max(-MOST_TARGETS, min(score / target, MOST_TARGETS))
        if view.bags[seat] and rules.bag_limit:
            tensor[_AT["bags"] + side] = view.bags[seat] / rules.bag_limit
    tensor[_AT["hand_number"]] = view.hand_number / hands
    return tensor


def _flags_of(rules: Rules) -> bytearray:
    """An observation that shows only the rules."""
    if not is_extended(rules):
        return bytearray(_PLAIN_SIZE)
    flags = bytearray(observation_size(rules))
    flags[_AT["deck"] + _DECKS.index(rules.deck)] = 1
    if rules.bidding:
        flags[_AT["min_bid"] + rules.min_bid - 1] = 1
        flags[_AT["ten_for_200"]], flags[_AT["set_penalty"]] = rules.ten_for_200, rules.set_penalty
        if rules.blind is not None:
            flags[_AT["blind"] + rules.blind] = 1
    return flags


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
