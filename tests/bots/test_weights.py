from dataclasses import replace

import numpy as np
import pytest

from spadille import MalformedError
from spadille.bots import expert, strong
from spadille.bots.thinking.inputs import COUNTS_SHAPE
from spadille.bots.thinking.weights import SHIPPED_FILE, load_weights, save_weights, shipped_weights
from tests.support.helpers import random_positions

POSITIONS = random_positions({"hand_limit": 2}, 4)
VIEWS = [match.view() for match in POSITIONS if len(match.legal) > 1 and not match.results]


def answers(weights):
    """Something from each decision of a hand that any change in the weights would move."""
    return [(expert.worths(view, 1, 8, weights), strong.choose(view, 1, weights)) for view in VIEWS]


@pytest.mark.parametrize(
    "field", ["policy", "counts", "draw", "contracts", "meetings", "keeps", "continuations"]
)
def test_two_sets_of_weights_meet_in_one_process(tmp_path, field):
    shipped = shipped_weights()
    before = answers(shipped)
    save_weights(replace(shipped, **{field: getattr(shipped, field)[::-1]}), tmp_path / "other.npz")
    other = load_weights(tmp_path / "other.npz")
    assert answers(other) != before
    assert answers(shipped) == before


def test_a_bot_that_is_given_other_weights_never_reads_the_shipped_ones():
    other = load_weights(SHIPPED_FILE)
    shipped_weights.cache_clear()
    for view in VIEWS:
        assert expert.choose(view, 1, effort=0.05, weights=other) in view.legal
        assert strong.choose(view, 1, weights=other) in view.legal
    assert shipped_weights.cache_info().misses == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"layout": "0123abcd"}, 'trained on other inputs: their layout is "0123abcd".*`spadille train`'),
        ({"layout": None}, 'their layout is "none"'),
        (
            {"draw": np.zeros((3, 64), np.float32)},
            r'"draw" to be float32 of shape \(2, 2, \d+, 64\).*\(3, 64\)',
        ),
        ({"counts": np.zeros(COUNTS_SHAPE)}, '"counts" to be float32.*found float64'),
        ({"hands": None}, 'Expected "hands"'),
        ({"hands": np.array([print])}, "not a file of weights"),
    ],
)
def test_weights_of_another_layout_are_refused(tmp_path, changes, message):
    with np.load(SHIPPED_FILE) as shipped:
        arrays = {name: array for name, array in (dict(shipped) | changes).items() if array is not None}
    np.savez(tmp_path / "other.npz", **arrays)
    with pytest.raises(MalformedError, match=f"other.npz: .*{message}"):
        load_weights(tmp_path / "other.npz")


def test_a_file_that_is_missing_or_cut_short_is_refused(tmp_path):
    with pytest.raises(MalformedError, match=r"other\.npz: It cannot be read"):
        load_weights(tmp_path / "other.npz")
    (tmp_path / "other.npz").write_bytes(SHIPPED_FILE.read_bytes()[:5_000])
    with pytest.raises(MalformedError, match=r"other\.npz: It is not a file of weights"):
        load_weights(tmp_path / "other.npz")
