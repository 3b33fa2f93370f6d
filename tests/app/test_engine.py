"""The bots and the coach under Pyodide, with the export's NumPy and kernels."""

import json
import shutil
from itertools import product
from pathlib import Path

import pytest

from spadille.app.export import tools
from spadille.app.export.contents import app_files
from spadille.coach.advice import PRECISION
from spadille.game.cards import Deck
from tests.app import replay
from tests.app.positions import positions
from tests.support.helpers import need

pytestmark = pytest.mark.slow

FROM_A_HAND = {"blind": 1, "draw": 3, "bid": 2, "play": 10}
ROUNDING, ONE_PLAY_OUT = 1e-6, PRECISION / 10
"""Sums are rounded otherwise there. Now and then that tips a close choice in one play-out of hundreds."""


@pytest.fixture(scope="module")
def in_pyodide():
    need(shutil.which("npm"), "Node.js and npm")
    files = {Path(name).name: content for name, content in app_files().items() if name.endswith(".zip")}

    def call(function, *arguments):
        asked = {"call.json": json.dumps([function.__name__, arguments]).encode()}
        return json.loads(tools.run_in_pyodide(Path(replay.__file__), files | asked)["answer.json"])

    return call


@pytest.mark.timeout(900)
def test_500_positions_get_the_native_moves_and_worths(in_pyodide):
    views = positions(500, FROM_A_HAND)
    assert {(view.phase, view.rules.deck) for view in views} == set(product(FROM_A_HAND, Deck))
    assert {view.rules.bidding for view in views} == {False, True}
    sent = [view.to_json() for view in views]
    alike = 0
    for view, native, app in zip(sent, replay.answers(sent), in_pyodide(replay.answers, sent), strict=True):
        assert app["moves"] == native["moves"], view
        assert app["numbers"] == pytest.approx(native["numbers"], abs=ONE_PLAY_OUT), view
        alike += app["numbers"] == pytest.approx(native["numbers"], abs=ROUNDING)
    assert alike >= 0.95 * len(views)


def test_a_kernel_frees_its_arrays_and_refuses_what_it_cannot_take(in_pyodide):
    found = in_pyodide(replay.calls)
    before, after = found.pop("bytes in use")
    assert 0 < after < before + 10_000
    assert "was not built for these types: ['float64[2]'" in found.pop("floats")
    assert found == {
        "narrow and strided": True,
        "written through a view": True,
        "too large": "MemoryError",
        "negative": "ValueError",
    }
