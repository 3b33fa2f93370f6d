"""Steps a second of random play, each with an observation, as a learning agent takes them."""

import time
from collections.abc import Callable
from random import Random

import numpy as np

from spadille.envs.batch import Hands
from spadille.envs.pettingzoo import env
from spadille.system.installation import needs

with needs("openspiel", "The benchmark of steps"):
    import pyspiel

Work = Callable[[], int]
"""Plays for a moment, and says how many steps that was."""


def works() -> dict[str, Work]:
    """The first is the peer. Every rate includes choosing the moves."""
    return {"OpenSpiel's C++ Spades": _openspiel(), "PettingZoo": _pettingzoo(), "Hands": _batch()}


def rate(work: Work, seconds: float) -> float:
    work()
    steps, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        steps += work()
    return steps / spent


def _openspiel() -> Work:
    game, choose = pyspiel.load_game("spades"), Random(0).choice

    def hand() -> int:
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if not state.is_chance_node():
                state.observation_tensor()
                steps += 1
            state.apply_action(choose(state.legal_actions()))
        return steps

    return hand


def _pettingzoo() -> Work:
    game, choose = env(episode="hand"), Random(0).choice
    game.reset(seed=0)

    def hand() -> int:
        game.reset()
        steps = 0
        for _ in game.agent_iter():
            seen, _, ended, _, _ = game.last()
            game.step(None if ended else choose(seen["action_mask"].nonzero()[0]))
            steps += not ended
        return steps

    return hand


def _batch() -> Work:
    hands, rng = Hands(seed=0), np.random.default_rng(0)

    def step() -> int:
        ranks = 1 + rng.random(hands.action_mask.shape, np.float32)
        return len(hands.step((ranks * hands.action_mask).argmax(axis=1))[1])

    return step
