from contextlib import closing

import pytest

from tests.table.club import Club


@pytest.fixture
def club(tmp_path):
    with closing(Club(tmp_path / "club.db")) as opened:
        yield opened
