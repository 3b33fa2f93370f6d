"""Actions as numbers. Trained agents rely on them, so they never change."""

import numpy as np
from numpy.typing import NDArray

from spadille.game.actions import BIDS, BLIND_CHOICES, CHOICES, Action
from spadille.game.cards import BIG_JOKER, LITTLE_JOKER, STANDARD_DECK
from spadille.game.fields import unexpected
from spadille.game.rules import Rules, RulesLike
from spadille.game.view import View

ACTIONS: tuple[Action, ...] = (*STANDARD_DECK.cards, *CHOICES, *BIDS)
"""A card has one number whether it is dealt or played."""
_EXTENDED_ACTIONS = (*ACTIONS, LITTLE_JOKER, BIG_JOKER, *BLIND_CHOICES)
NUMBERS = {action: number for number, action in enumerate(_EXTENDED_ACTIONS)}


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
