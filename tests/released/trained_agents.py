"""What a trained agent relies on. It uses public names alone, so that any release can run it."""

from hashlib import sha256
from random import Random

from spadille import Match
from spadille.envs import ACTIONS, LAYOUT, action_mask, encode


def views_digest(rules, seed):
    """A hash of both seats' observations and masks, at every position of a match of random moves."""
    digest, random = sha256(repr((ACTIONS, dict(LAYOUT))).encode()), Random(seed)
    match = Match.new(rules, seed=seed)
    while not match.over:
        match = (
            match.apply(match.legal[int(random.random() * len(match.legal))]) if match.legal else match.deal()
        )
        for view in match.view(0), match.view(1):
            for array in encode(view), action_mask(view):
                digest.update(array.dtype.str.encode() + array.tobytes())
    return digest.hexdigest()


def state_digest(state):
    """A hash of all that OpenSpiel tells of a state and of its game."""
    game = state.get_game()
    told = [
        game.num_distinct_actions(),
        game.max_chance_outcomes(),
        game.max_game_length(),
        game.max_utility(),
    ]
    told += [str(state), state.history(), state.current_player(), state.legal_actions(), state.returns()]
    for seat in (0, 1):
        told += [state.observation_string(seat), state.observation_tensor(seat)]
        told += [state.information_state_string(seat), state.information_state_tensor(seat)]
    return sha256(repr(told).encode()).hexdigest()
