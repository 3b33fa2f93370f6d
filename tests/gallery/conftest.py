import pytest

from tests.gallery.stage import chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched
