"""All of training, from random weights to those that the bots play with.

The policy first learns the cards alone, in drills. Then every network learns together, in rounds. Each step
has its own random numbers, so a run that is stopped and resumed gives the same weights.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import jax
import numpy as np
import optax
from numpy.lib.npyio import NpzFile
from numpy.random import Generator, default_rng

from spadille.bots.thinking.inputs import CONTRACTS_SHAPE, COUNTS_SHAPE, DRAW_SHAPE, FOR_TRICKS, LAYOUT_HASH
from spadille.bots.thinking.weights import Weights
from spadille.game.errors import MalformedError, at, printable
from spadille.game.tricks import TRICKS
from spadille.lab.training.drills import drills, sample_continuations
from spadille.lab.training.lessons import (
    CARD_DEALS,
    card_lesson,
    card_loss,
    count_lesson,
    count_loss,
    draw_lesson,
    draw_loss,
    random_policy,
)
from spadille.lab.training.lines import joined
from spadille.lab.training.population import HEAD_TO_HEAD, POPULATION, EarlierSelves, Observations
from spadille.lab.training.self_play import (
    Situations,
    contract_lesson,
    contract_loss,
    deal_hands,
    new_situations,
)
from spadille.system.arrays import Singles

Loss = Callable[..., jax.Array]
_ADAM = optax.adamw(1.0, b2=0.995, eps=1e-6, weight_decay=0.04)

_ROUND = 100
"""Steps between saves. Each round of self-play also has new situations."""
_START, _DRILL, _SELF_PLAY, _SITUATIONS, _CONTINUATIONS = range(5)
"""The streams of random numbers."""
_CARD_RATE, _LATE_CARD_RATE, _RATE = 0.0045, 0.0005, 0.005
_EXPLORATION, _LATE_EXPLORATION = 0.003, 0.0005
_REPEATS = 4
_DRILLED = 96
"""The deals of each step of self-play that are still drills."""


class Learner:
    """One network and its optimizer."""

    def __init__(self, weights: Singles, loss: Loss) -> None:
        self._loss, self._state = loss, (weights, _ADAM.init(weights))

    @property
    def weights(self) -> Singles:
        # A copy, since kernels would be compiled again for JAX's read-only arrays.
        return np.array(self._state[0])

    def learn(self, lesson: tuple[Any, ...], rate: float) -> None:
        """One step down the gradient of `loss(weights, *lesson)`."""
        self._state = _step(self._loss, *self._state, lesson, rate)

    def saved(self) -> list[np.ndarray]:
        return [np.asarray(leaf) for leaf in jax.tree.leaves(self._state)]

    def restore(self, saved: list[np.ndarray]) -> None:
        self._state = jax.tree.unflatten(jax.tree.structure(self._state), saved)


@partial(jax.jit, static_argnums=0)
def _step(
    loss: Loss, weights: jax.Array, state: Any, lesson: tuple[Any, ...], rate: float
) -> tuple[Any, Any]:
    change, state = _ADAM.update(jax.grad(loss)(weights, *lesson), state, weights)
    return weights + rate * change, state


class Schedule(NamedTuple):
    card_steps: int
    draw_steps: int
    seed: int
    against: str = ""
    """The file of the frozen weights, if any."""


class Trainer:
    """With `frozen` it trains an exploiter, which starts from those weights and plays nobody else."""

    def __init__(self, plan: Schedule, frozen: Weights | None = None) -> None:
        self.plan, self.done, self._frozen, rng = plan, 0, frozen, default_rng([plan.seed, _START])
        policy, counts, draw, contracts = (
            (frozen.policy, frozen.counts, frozen.draw, frozen.contracts) if frozen else _random_nets(rng)
        )
        self._policy, self._counts = Learner(policy, card_loss), Learner(counts, count_loss)
        self._draw, self._contracts = Learner(draw, draw_loss), Learner(contracts, contract_loss)
        self._seen, self._earlier = Observations(), EarlierSelves()

    def rounds(self, advance: Callable[[], None]) -> Iterator[None]:
        """Train to the end, with a pause after each round. `advance` is called after each step."""
        card_steps, draw_steps, *_ = self.plan
        while self.done < card_steps + draw_steps:
            if self.done < card_steps:
                steps = self._drill(range(self.done, card_steps)[:_ROUND])
            else:
                steps = self._self_play(range(self.done - card_steps, draw_steps)[:_ROUND])
            for _ in steps:
                self.done += 1
                advance()
            yield

    def weights(self) -> Weights:
        policy, counts, seen = self._policy.weights, self._counts.weights, self._seen
        hands = sample_continuations(policy, counts, self._rng(_CONTINUATIONS, self.done))
        nets = policy, counts, self._draw.weights, self._contracts.weights
        return Weights(*nets, seen.meetings(), seen.keep_chances(), hands)

    def saved(self) -> dict[str, Any]:
        parts = self._parts().items()
        arrays = {f"{name}{n}": array for name, part in parts for n, array in enumerate(part.saved())}
        return arrays | {"done": self.done}

    def restore(self, saved: Mapping[str, Any]) -> None:
        self.done = int(saved["done"])
        for name, part in self._parts().items():
            part.restore([saved[f"{name}{n}"] for n in range(len(part.saved()))])

    def _parts(self) -> dict[str, Learner | Observations | EarlierSelves]:
        learners = {"policy": self._policy, "counts": self._counts, "draw": self._draw}
        return {**learners, "contracts": self._contracts, "records": self._seen, "earlier": self._earlier}

    def _rng(self, stream: int, step: int) -> Generator:
        return default_rng([self.plan.seed, stream, step])

    def _drill(self, steps: range) -> Iterator[None]:
        for step in steps:
            rng, to_go = self._rng(_DRILL, step), 1 - step / self.plan.card_steps
            exploration = _LATE_EXPLORATION + _EXPLORATION * to_go
            policy = self._policy.weights
            lesson, _ = card_lesson(drills(CARD_DEALS, rng), (policy, policy), exploration, rng)
            self._policy.learn(lesson, _LATE_CARD_RATE + _CARD_RATE * to_go)
            yield

    def _self_play(self, steps: range) -> Iterator[None]:
        weights, frozen, rng = self.weights(), self._frozen, self._rng(_SITUATIONS, steps[0])
        situations = new_situations(len(steps), frozen or weights, rng)
        self._seen.fade()
        self._earlier.add(frozen or weights, rng)
        lessons: list[tuple[tuple[Any, ...], ...]] = []
        for step in steps:
            rng, to_go = self._rng(_SELF_PLAY, step), 1 - step / self.plan.draw_steps
            weights = replace(
                weights, policy=self._policy.weights, counts=self._counts.weights, draw=self._draw.weights
            )
            counted = count_lesson(weights, self._seen, rng)
            drawn = draw_lesson(weights.draw, weights.counts, rng)
            lessons.append((counted, drawn, self._whole_hands(situations, weights, to_go, rng)))
            # Playing costs far more than learning, so the round's earlier lessons are gone over again.
            for chosen in (*rng.integers(len(lessons), size=_REPEATS), -1):
                for learner, one in zip(
                    (self._counts, self._draw, self._contracts), lessons[chosen], strict=True
                ):
                    learner.learn(one, _RATE * to_go)
            yield

    def _whole_hands(
        self, situations: Situations, weights: Weights, to_go: float, rng: Generator
    ) -> tuple[Any, ...]:
        """The policy learns from them at once. Returns the lesson for the contracts."""
        mix, drilled = (HEAD_TO_HEAD, 0) if self._frozen else (POPULATION, _DRILLED)
        policy, draw = self._earlier.pick(rng)
        counts = (self._frozen or weights).counts
        hands = deal_hands(CARD_DEALS - drilled, situations, mix, (weights.draw, draw), counts, rng)
        self._seen.note_keeps(
            situations.decks[hands.at], hands.stocks, hands.kept, hands.bids > 0, FOR_TRICKS
        )
        self._seen.note_meetings(hands.kinds, situations.blind_nils[hands.at])
        deals = joined(hands.deals, drills(drilled, rng)) if drilled else hands.deals
        lesson, tricks = card_lesson(deals, (weights.policy, policy), _LATE_EXPLORATION, rng)
        self._policy.learn(lesson, _LATE_CARD_RATE * to_go)
        return contract_lesson(hands, tricks[: len(hands.at)])


def _random_nets(rng: Generator) -> tuple[Singles, ...]:
    small = (COUNTS_SHAPE, 1), (DRAW_SHAPE, 1), (CONTRACTS_SHAPE, TRICKS + 1)
    return random_policy(rng), *(_random_net(shape, outputs, rng) for shape, outputs in small)


def _random_net(shape: tuple[int, ...], outputs: int, rng: Generator) -> Singles:
    net = rng.standard_normal(shape, np.float32)
    net /= 8
    net[..., -outputs:, :] /= 8
    return net


def save_progress(trainer: Trainer, path: Path) -> None:
    """A stop in the middle leaves the last save whole."""
    draft = path.with_name(f"{path.name}.tmp")
    with draft.open("wb") as file:
        np.savez(file, layout=LAYOUT_HASH, plan=_flags(trainer), **trainer.saved())
    draft.replace(path)


def resume(trainer: Trainer, path: Path) -> None:
    with at(printable(str(path))):
        try:
            with path.open("rb") as file, NpzFile(file) as saved:
                if str(saved["layout"]) != LAYOUT_HASH:
                    raise MalformedError("Another version of spadille wrote it. Delete it to start again.")
                if (flags := str(saved["plan"])) != _flags(trainer):
                    raise MalformedError(
                        f"It holds a run with {printable(flags)}. Repeat those to resume, or delete it."
                    )
                trainer.restore(saved)
        except MalformedError:
            raise
        except (BadZipFile, KeyError, OSError, ValueError):
            raise MalformedError(
                "It is not the progress of `spadille train`. Delete it to start again."
            ) from None


def _flags(trainer: Trainer) -> str:
    given = ((name, value) for name, value in trainer.plan._asdict().items() if value != "")
    return " ".join(f"--{name.replace('_', '-')} {value}" for name, value in given)
