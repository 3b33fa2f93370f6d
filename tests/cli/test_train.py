from dataclasses import replace

import numpy as np
import pytest

from spadille import MalformedError
from spadille.bots.thinking.weights import load_weights, shipped_weights
from spadille.cli.train import train
from tests.support.helpers import run

pytest.importorskip("optax", reason="JAX has no wheel for Intel Macs")

from spadille.lab.training.pipeline import Schedule, Trainer, save_progress
from spadille.lab.training.self_play import gains

PLAN = Schedule(card_steps=3, draw_steps=12, seed=1)


@pytest.mark.slow
def test_a_run_that_is_stopped_and_resumed_learns_the_same_as_one_that_is_not(tmp_path):
    trainer, progress = Trainer(PLAN), tmp_path / "new.npz.progress"
    rounds = trainer.rounds(lambda: None)
    next(rounds)
    save_progress(trainer, progress)
    list(rounds)
    train(tmp_path / "new.npz", *PLAN[:3])
    whole, resumed = trainer.weights(), load_weights(tmp_path / "new.npz")
    assert all(np.array_equal(array, getattr(resumed, field)) for field, array in vars(whole).items())
    assert not progress.exists()
    # Even so little practice teaches what a hand is worth.
    assert (
        np.corrcoef(resumed.continuations[..., 0].ravel(), resumed.continuations[..., 2].ravel())[0, 1] > 0.5
    )


def test_an_exploiter_gains_nothing_by_being_the_same_and_much_on_a_bad_policy():
    shipped = shipped_weights()
    assert not gains(shipped, shipped, 1, count=2).any()
    assert gains(shipped, replace(shipped, policy=-shipped.policy), 1, count=2).min() > 0


def test_the_progress_of_another_run_is_not_overwritten(tmp_path):
    save_progress(Trainer(PLAN), tmp_path / "new.npz.progress")
    with pytest.raises(MalformedError, match="holds a run with --card-steps 3 --draw-steps 12 --seed 1"):
        train(tmp_path / "new.npz", *PLAN[:2], seed=2)
    (tmp_path / "new.npz.progress").write_text("notes")
    with pytest.raises(MalformedError, match=r"new\.npz\.progress: It is not the progress"):
        train(tmp_path / "new.npz", *PLAN[:3])


def test_a_place_that_cannot_be_written_is_refused_before_any_work(tmp_path):
    done = run("train", tmp_path / "missing" / "new.npz")
    assert done.returncode == 2
    assert "cannot be written" in done.stderr
