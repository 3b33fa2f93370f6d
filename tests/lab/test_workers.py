import os

import pytest

from spadille import SpadilleError
from spadille.lab.arena import pools
from spadille.lab.arena.pools import local_pool
from spadille.system import installation


def test_a_worker_that_dies_is_told_in_a_sentence():
    with pytest.raises(SpadilleError, match="A worker process was killed"), local_pool(1) as pool:
        pool.submit(os._exit, 1).result()


def test_every_folder_in_a_workers_fingerprint_exists():
    assert all(any((installation._ROOT / part).glob("*.py")) for part in pools._PARTS)
