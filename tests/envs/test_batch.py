import numpy as np
import pytest
from hypothesis import example, given, settings

from spadille import IllegalError, MalformedError, Rules
from spadille.envs import action_mask, actions_for, encode
from spadille.envs.batch import Hands
from tests.support.helpers import FAMILY, any_rules, seeds


def any_legal(hands, rng):
    return (rng.random(hands.action_mask.shape) * hands.action_mask).argmax(axis=1)


@settings(max_examples=40, deadline=None)
@given(any_rules, seeds)
@example(Rules.of(FAMILY), 1)
@example(Rules.of("honeymoon", deck="jokers", see_discard=False, break_spades=True), 1)
def test_every_step_is_what_a_match_gives(rules, seed):
    hands, rng, ends = Hands(rules, size=3, seed=seed), np.random.default_rng(seed), 0
    matches = [hands.match(slot) for slot in range(3)]
    for _ in range(60):
        for slot, match in enumerate(matches):
            assert hands.seat[slot] == match.turn
            assert hands.observation[slot].tolist() == encode(match.view()).tolist()
            assert hands.action_mask[slot].tolist() == action_mask(match.view()).tolist()
        actions = any_legal(hands, rng)
        rewards, done = hands.step(actions)
        for slot, action in enumerate(actions):
            match = matches[slot].apply(actions_for(rules)[action])
            assert done[slot] == bool(match.results)
            paid = [match.results[0].margin(seat) for seat in (0, 1)] if done[slot] else [0, 0]
            assert rewards[slot].tolist() == paid
            ends += done[slot]
            matches[slot] = hands.match(slot) if done[slot] else match
            assert not (done[slot] and matches[slot].hand.actions)
    assert ends == 3
    assert [hands.match(slot) for slot in range(3)] == matches


def test_a_spade_led_before_they_are_broken_shows_three_voids():
    hands, shown = Hands(size=400, seed=1), 0
    for _ in range(53):
        # The highest numbers are the side suits, so spades are left to the last.
        hands.step((hands.action_mask * np.arange(1, 69)).argmax(axis=1))
        for slot in np.flatnonzero(
            hands.observation[:, 420:428].reshape(-1, 2, 4)[..., 1:].all(axis=2).any(axis=1)
        )[:3]:
            assert hands.observation[slot].tolist() == encode(hands.match(slot).view()).tolist()
            shown += 1
    assert shown


def test_a_seed_fixes_the_deals_and_either_seat_may_be_first():
    one, same, other = (Hands(size=64, seed=seed) for seed in (1, np.int64(1), 2))
    assert (one.observation == same.observation).all()
    assert (one.observation != other.observation).any()
    assert set(one.seat) == {0, 1}
    assert len({one.match(slot).hand.stock for slot in range(64)}) == 64
    assert (one.observation.dtype, one.observation.shape) == (np.float32, (64, 439))


def test_a_step_leaves_the_arrays_that_were_given_before_alone():
    hands = Hands(size=4, seed=1)
    given = hands.observation, hands.action_mask, hands.seat
    copies = [array.copy() for array in given]
    hands.step([52] * 4)
    assert all((array == copy).all() for array, copy in zip(given, copies, strict=True))


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([52, 53, 60], IllegalError, "slot 2: The draw is not over"),
        ([52, 68 + 52, 52], MalformedError, "slot 1: .* from 0 to 67"),
        ([-16, 52, 52], MalformedError, "slot 0: "),
        ([52, 52], MalformedError, "each of 3 slots"),
        ([52.0] * 3, MalformedError, "float64"),
        ([[52], [52, 52], 52], MalformedError, "each of 3 slots"),
        (None, MalformedError, "each of 3 slots"),
    ],
)
def test_a_bad_action_names_its_slot_and_changes_nothing(actions, error, words):
    hands, twin = Hands(size=3, seed=1), Hands(size=3, seed=1)
    hands.action_mask[:] = 1
    with pytest.raises(error, match=words):
        hands.step(actions)
    hands.step([52] * 3), twin.step(np.array([52] * 3, np.uint8))
    assert (hands.observation == twin.observation).all()


@pytest.mark.parametrize("bad", [{"size": 0}, {"size": 10**9}, {"seed": "x"}])
def test_a_bad_argument_is_named(bad):
    with pytest.raises(MalformedError, match=f"^{next(iter(bad))}: "):
        Hands(**bad)
