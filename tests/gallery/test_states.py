"""Every state of the gallery can be read and used, on every screen."""

import pytest

from tests.gallery.checks import faults_of
from tests.gallery.tour import play, scenes


@pytest.mark.slow
@pytest.mark.parametrize("scene", scenes())
def test_no_state_has_a_fault(browser, scene):
    faults = [fault for state in play(browser, scene) for fault in faults_of(state)]
    assert not faults, "\n".join(faults)
