"""What OpenSpiel calls an observer: one seat's knowledge of a state, as a string and as a tensor."""

from collections.abc import Iterable
from typing import Protocol

import numpy as np

from spadille.envs.actions import is_extended
from spadille.envs.deal import Deal
from spadille.envs.observation import CARD_PLACES, Tensor, encode, layout_for, observation_size
from spadille.envs.text import describe
from spadille.game.cards import EVERY_CARD, STANDARD_DECK, Card
from spadille.game.rules import Rules
from spadille.game.tricks import TRICKS

_ORDERS = {"drawn_in_order": TRICKS, "discards_in_order": TRICKS, "plays_in_order": 2 * TRICKS}
"""What perfect recall adds to an observation, with a row for each card."""


class _State(Protocol):
    deal: Deal


class Observer:
    def __init__(self, rules: Rules, perfect_recall: bool) -> None:
        self._perfect_recall, self._size = perfect_recall, observation_size(rules)
        width = len(EVERY_CARD if is_extended(rules) else STANDARD_DECK.cards)
        rows = _ORDERS if perfect_recall else {}
        self.tensor = np.zeros(self._size + sum(rows.values()) * width, np.float32)
        self.dict: dict[str, Tensor] = {name: self.tensor[place] for name, place in layout_for(rules).items()}
        spare = self.tensor[self._size :].reshape(-1, width)
        for name, count in rows.items():
            self.dict[name], spare = spare[:count], spare[count:]

    def set_from(self, state: _State, player: int) -> None:
        view = state.deal.view(player)
        self.tensor[: self._size], self.tensor[self._size :] = encode(view), 0
        if self._perfect_recall:
            for name, cards in zip(
                _ORDERS, (state.deal.drawn(player), view.discards, view.plays), strict=True
            ):
                for row, card in enumerate(cards):
                    self.dict[name][row, CARD_PLACES[card]] = 1

    def string_from(self, state: _State, player: int) -> str:
        view = state.deal.view(player)
        lines = [describe(view)]
        if self._perfect_recall:
            lines += [_listed("Drawn", state.deal.drawn(player)), _listed("Discarded", view.discards)]
        return "\n".join(lines)


def _listed(title: str, cards: Iterable[Card]) -> str:
    return " ".join([f"{title} in order:", *cards])
