import numpy as np

from spadille.bots.thinking.weights import SHIPPED_FILE, load_weights
from tests.helpers import run


def test_training_rebuilds_every_learned_array(tmp_path):
    done = run("train", tmp_path / "new.npz", "--card-steps", 10, "--draw-steps", 2, timeout=280)
    assert done.returncode == 0
    with np.load(tmp_path / "new.npz") as new, np.load(SHIPPED_FILE) as shipped:
        assert {name: (new[name].shape, new[name].dtype) for name in new} == {
            name: (shipped[name].shape, shipped[name].dtype) for name in shipped
        }
        # Even so little practice teaches what a hand is worth.
        bids, tricks = new["hands"][..., 0].ravel(), new["hands"][..., 2].ravel()
        assert np.corrcoef(bids, tricks)[0, 1] > 0.5
    assert load_weights(tmp_path / "new.npz").continuations[..., 0].ravel().tolist() == bids.tolist()


def test_a_place_that_cannot_be_written_is_refused_before_any_work(tmp_path):
    done = run("train", tmp_path / "missing" / "new.npz")
    assert done.returncode == 2
    assert "cannot be written" in done.stderr
