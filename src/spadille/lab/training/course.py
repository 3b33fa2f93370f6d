"""The whole course, from random weights to the file that the bots read."""

from collections.abc import Callable
from typing import Any

from numpy.random import default_rng
from numpy.typing import NDArray

from spadille.lab.training.cards import learn_cards
from spadille.lab.training.counting import learn_counts
from spadille.lab.training.draws import learn_draw
from spadille.lab.training.futures import likely_futures


def learn(
    card_steps: int, draw_steps: int, seed: int, advance: Callable[[], None]
) -> dict[str, NDArray[Any]]:
    """The arrays of learned.npz. `advance` is called after each step."""
    instinct, rough = learn_cards(card_steps, default_rng([seed, 0]), advance)
    counts = learn_counts(1 + card_steps // 100, instinct, rough, default_rng([seed, 3]))
    return {
        "instinct": instinct,
        "counts": counts,
        "draw": learn_draw(draw_steps, instinct, counts, default_rng([seed, 1]), advance),
        "hands": likely_futures(instinct, counts, default_rng([seed, 2])),
    }
