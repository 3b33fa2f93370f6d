"""Each `environments.json` was made by its release, with the functions in trained_agents.py."""

import json
from pathlib import Path

import pyspiel
import pytest

import spadille.envs.openspiel  # noqa: F401
from tests.released.trained_agents import state_digest, views_digest

STORED = [json.loads(path.read_text("utf-8")) for path in Path(__file__).parent.glob("*/environments.json")]


@pytest.mark.parametrize("case", [case for stored in STORED for case in stored["views"]])
def test_observations_and_masks_have_not_changed_by_a_bit(case):
    assert views_digest(case["rules"], case["seed"]) == case["digest"]


@pytest.mark.parametrize("case", [case for stored in STORED for case in stored["openspiel"]])
def test_a_state_that_openspiel_serialized_loads_and_plays_on(case):
    _, state = pyspiel.deserialize_game_and_state(case["serialized"])
    assert state_digest(state) == case["digest"]
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[0])
    assert state_digest(state) == case["digest_at_the_end"]
