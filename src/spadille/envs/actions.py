"""Actions as numbers. Trained agents rely on them, so they never change."""

import numpy as np
from numpy.typing import NDArray

from spadille.game.actions import BIDS, CHOICES, Action
from spadille.game.cards import STANDARD_DECK
from spadille.game.fields import unexpected
from spadille.game.view import View

ACTIONS: tuple[Action, ...] = (*STANDARD_DECK.cards, *CHOICES, *BIDS)
"""Cards come first, so a card has one number whether it is dealt, held or played."""
NUMBERS = {action: number for number, action in enumerate(ACTIONS)}


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each action that is open to the seat, by its number."""
    mask = np.zeros(len(ACTIONS), np.int8)
    mask[[NUMBERS[action] for action in view.legal]] = 1
    return mask


def action_of(number: object) -> Action:
    """Read a number as Python or NumPy gives it."""
    if isinstance(number, np.generic | np.ndarray) and number.ndim == 0:
        number = number.item()
    if isinstance(number, bool) or not isinstance(number, int) or not 0 <= number < len(ACTIONS):
        raise unexpected(f"the number of an action, from 0 to {len(ACTIONS) - 1}", number)
    return ACTIONS[number]
